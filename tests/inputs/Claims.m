// Code about which a careless explanation says something false. A comment such as `// @name` marks a line.
__attribute__((objc_root_class)) @interface Obj
+ (Obj *)wrap:(id)object;
+ (id)arrayWithObjects:(const id[])objects count:(unsigned long)count;
- (Obj *)next;
- (Obj *)with:(id)object;
- (void)poke;
@end
@interface NSArray : Obj
@end
void use(id), run(void (^)(void));
int test(void (^)(void));

void statement(Obj *o) {
    use([o with: // @statement
        [o next]]);
}

int returned_block(Obj *o) {
    return test(^{ // @returned_block
        [o poke];
    });
}

Obj *returned_past_cleanup(Obj *o) {
    __block Obj *result = 0;
    run(^{ result = [o next]; });
    return result; // @result
}

void shared(Obj *o) {
    __block Obj *current = o; // @shared
    run(^{ current = [o next]; });
}

void weak_capture(__weak Obj *o) {
    run(^{ [o poke]; });
}

void lock(Obj *o) {
    use(0);
    @synchronized (o) { // @lock
        [o poke];
    }
    [o poke];
}

void handler(Obj *o) {
    @try {
        [o poke];
    } @catch (Obj *problem) {
        [problem poke];
        [problem poke];
    } // @handler_end
}

void reassigned(Obj *o, int flag) {
    [o poke];
    if (flag)
        o = [o next];
    [o poke];
}

Obj *sometimes(Obj *o, int flag) {
    Obj *found = [o next];
    if (flag)
        return found;
    [o poke];
    return 0;
}

void moved(Obj *o) {
    use([Obj wrap:
        @[ o ]]);
} // @moved_end

void continued(Obj *o) {
    [[o next] // @continued
        with:o];
}

void one_line(Obj *o) { Obj *kept = [o next]; [kept poke]; }

void fallback(Obj *o) {
    Obj *chosen = [o next] ?: [[o next] next]; // @fallback
    [chosen poke];
    use(chosen);
}

Obj *global;
void either(Obj *o, Obj *other, int flag) {
    global = flag ? o : other;
}

void now(__attribute__((noescape)) void (^)(void));
void not_escaping(Obj *o) {
    Obj *kept = [o next];
    now(^{ [kept poke]; }); // @not_escaping
}

void keep(void (^)(void)), take(id, id);
int more(void);

Obj *returned_local(Obj *o) {
    Obj *local = [o next];
    [local next];
    return local; // @returned_local
}

void captured_local(Obj *o) {
    Obj *local = [o next];
    keep(^{ [local next]; }); // @captured_local
}

void second_argument(Obj *__unsafe_unretained *items) {
    Obj *o = items[0];
    more();
    take(items[1], o);
}

void left_loop(Obj *o) {
    Obj *item;
    do
        item = [o next];
    while (more());
    [item next];
}

Obj *early_return(Obj *o) {
    if (!more())
        return [o with:o];
    return o;
}

void walk(Obj *o) {
    while (o)
        o = more() ? [o next] : 0;
}

void long_condition(Obj *o) {
    use(0);
    if (more() == 1 ||
        more() == 2) // @long_condition
        use(o);
    else if (more())
        use(0), use(o), use(0);
}

void weak_local(Obj *o) {
    __weak Obj *weak = o;
    keep(^{ [weak poke]; });
}

Obj *returned_past_release(Obj *o) {
    Obj *first = [o next];
    return [first next];
} // @returned_past_release

void copied_phi(Obj *o, int index) {
    Obj *candidate = index ? [o next] : 0;
    Obj *node;
    if (test((id)candidate))
        node = candidate;
    else
        node = [o with:o];
    [node poke];
}
