// Objective-C++ with templates, blocks, loops and exceptions, for comparison with clang's own result.
extern "C" void consume(id object);
extern "C" bool pending(void);
extern "C" id produce(void);

template <typename T> struct Holder {
    T value;
    explicit Holder(T given) : value(given) {}
    T get() const { return value; }
};

void held(id object)
{
    Holder<id> holder(object);
    consume(holder.get());
}

void looped(id object)
{
    while (pending()) {
        id next = produce();
        consume(next ? next : object);
    }
}

void deferred(id object, void (*later)(void (^)(void)))
{
    later(^{ consume(object); });
}

void guarded(id object)
{
    try {
        consume(object);
    } catch (...) {
        consume(produce());
    }
}
