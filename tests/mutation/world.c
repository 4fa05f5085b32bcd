// A small Objective-C world with real reference counts, in which functions run against their originals.
// It shares nothing with the safety check. Objects own a child, and every opaque call may drop other owners'
// references.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { WORLDS = 2000, CAPACITY = 4096 };

typedef struct Object {
    int count;
    struct Object *child;
} Object;

typedef Object *(*Case)(Object *a, Object *b, int bits);

// What the functions under test link against.
#define EXPORTED(declaration) \
    declaration;              \
    declaration

extern const Case cases[]; // each original, then its variant
Object *slot0, *slot1, *weakSlot, *mailbox;
volatile int sum;

typedef struct {
    uint64_t random;
    unsigned restlessness; // of 8: the chance that an owner lets go when it can
    const char *fault;
    unsigned n_objects, n_owned, n_pooled;
} World;

static World world;
static Object objects[CAPACITY];
static Object *owned[CAPACITY]; // by the rest of the program
static Object *pooled[CAPACITY];

static unsigned draw(unsigned limit)
{
    world.random = world.random * 6364136223846793005U + 1442695040888963407U;
    return (world.random >> 33) % limit;
}

static bool is_alive(const Object *object, const char *otherwise)
{
    if (object && object->count == 0 && !world.fault)
        world.fault = otherwise;
    return object && object->count > 0;
}

static Object *retain(Object *object)
{
    if (is_alive(object, "retain of a freed object"))
        object->count++;
    return object;
}

static void release(Object *object)
{
    while (is_alive(object, "release of a freed object") && --object->count == 0)
        object = object->child;
}

static Object *autorelease(Object *object)
{
    if (is_alive(object, "autorelease of a freed object"))
        pooled[world.n_pooled++] = object;
    return object;
}

static void replace(Object **slot, Object *value)
{
    Object *old = *slot;
    *slot = value;
    release(old);
}

static Object *create(void)
{
    Object *object = NULL;
    for (int generation = 0; generation < 3; generation++) {
        objects[world.n_objects] = (Object){1, object};
        object = &objects[world.n_objects++];
    }
    return object;
}

// A borrowed object: new, or one that the program already has.
static Object *borrow(void)
{
    Object *known = world.n_owned > 0 ? owned[draw(world.n_owned)] : NULL;
    unsigned choice = draw(8);
    if (choice < 2)
        return choice == 0 ? NULL : known;
    return owned[world.n_owned++] = create();
}

EXPORTED(void other_thread(void))
{
    if (draw(8) < world.restlessness)
        replace(&mailbox, NULL);
}

EXPORTED(void disturb(void))
{
    for (unsigned i = 0; i < world.n_owned; i++) {
        if (draw(8) < world.restlessness)
            replace(&owned[i], NULL);
    }
    if (draw(8) < world.restlessness)
        replace(&slot0, draw(2) ? create() : NULL);
    if (draw(8) < world.restlessness)
        replace(&slot1, draw(2) ? create() : NULL);
    other_thread();
}

EXPORTED(int peek(Object *object))
{
    return is_alive(object, "use of a freed object");
}

EXPORTED(Object *childOf(Object *object))
{
    return peek(object) ? object->child : NULL;
}

EXPORTED(void use(Object *object))
{
    peek(object);
    if (draw(8) == 0)
        owned[world.n_owned++] = retain(object);
    disturb();
}

EXPORTED(void consume(Object *object))
{
    use(object);
    release(object);
}

EXPORTED(Object *make(void))
{
    disturb();
    return create();
}

EXPORTED(Object *get(void))
{
    disturb();
    return borrow();
}

EXPORTED(Object *world_retain(Object *object))
{
    return retain(object);
}

EXPORTED(Object *world_retainAutoreleasedReturnValue(Object *object))
{
    return retain(object);
}

EXPORTED(Object *world_unsafeClaimAutoreleasedReturnValue(Object *object))
{
    return object;
}

EXPORTED(void world_release(Object *object))
{
    release(object);
}

EXPORTED(Object *world_autorelease(Object *object))
{
    return autorelease(object);
}

EXPORTED(Object *world_autoreleaseReturnValue(Object *object))
{
    return autorelease(object);
}

EXPORTED(Object *world_retainAutorelease(Object *object))
{
    return autorelease(retain(object));
}

EXPORTED(Object **world_autoreleasePoolPush(void))
{
    return &pooled[world.n_pooled];
}

EXPORTED(void world_autoreleasePoolPop(Object **token))
{
    while (&pooled[world.n_pooled] > token)
        release(pooled[--world.n_pooled]);
}

EXPORTED(Object *world_storeWeak(Object **slot, Object *object))
{
    peek(object);
    return *slot = object;
}

EXPORTED(Object *world_loadWeakRetained(Object **slot))
{
    return *slot && (*slot)->count > 0 ? retain(*slot) : NULL;
}

// What went wrong, or NULL.
static const char *run(Case function, unsigned seed)
{
    world = (World){.random = seed};
    world.restlessness = 1 + draw(8);
    slot0 = create();
    slot1 = create();
    mailbox = draw(2) ? create() : NULL;
    weakSlot = borrow();
    Object *a = borrow();
    Object *b = borrow();
    peek(function(a, b, (int)draw(64)));

    world_autoreleasePoolPop(pooled);
    for (unsigned i = 0; i < world.n_owned; i++)
        release(owned[i]);
    release(slot0);
    release(slot1);
    release(mailbox);
    for (unsigned i = 0; i < world.n_objects && !world.fault; i++)
        world.fault = objects[i].count > 0 ? "leak" : NULL;
    return world.fault;
}

int main(void)
{
    for (const Case *pair = cases; *pair; pair += 2) {
        const char *fault = NULL;
        for (unsigned seed = 0; seed < WORLDS && !fault; seed++) {
            fault = run(pair[1], seed);
            fault = fault && !run(pair[0], seed) ? fault : NULL;
        }
        puts(fault ? fault : "");
    }
    return 0;
}
