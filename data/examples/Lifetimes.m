// How a variable is declared decides which retains and releases the optimizer may remove.

extern id shared;
void work(void);
void use(id object);

// An ordinary variable may die after its last use: no calls remain.
void ordinary(void) {
    id local = shared;
    use(local);
    work();
}

// This one must live to the end of its scope: its pair stays.
void precise(void) {
    __attribute__((objc_precise_lifetime)) id local = shared;
    use(local);
    work();
}

// work() may release the object before it is used: the pair stays.
void usedLater(id object) {
    work();
    use(object);
}

// The caller promises to keep the object alive: there is no pair to begin with.
__attribute__((objc_externally_retained)) void borrowed(id object) {
    work();
    use(object);
}
