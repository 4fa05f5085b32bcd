extern "C" {
#include "objects.inc"

#ifdef FOLLOWED
#define ADVICE __attribute__((pure))
#else
#define ADVICE
#endif

extern int table[8];

// LLVM infers nothing from an inline function's body, since the linker may keep another copy.
ADVICE __attribute__((noinline)) inline int lookup(int i) { return table[i]; }
__attribute__((noinline)) inline int bump(int i) { return table[i]++; }
__attribute__((noinline)) inline int poll(int i) { return __atomic_load_n(&table[i], __ATOMIC_ACQUIRE); }
__attribute__((weak)) int replaceable(int i) { return table[i]; }
int isUnseen(int);
int pthread_mutex_lock(void *);
int pthread_mutex_trylock(void *);

void yes_reads(id x, int i) { take(x, lookup(i)); }

void no_half(id x, int i) { take(x, isUnseen(i) + lookup(i)); }
void no_writes(id x, int i) { take(x, bump(i)); }
void no_atomic(id x, int i) { take(x, poll(i)); }
void no_weak(id x, int i) { take(x, replaceable(i)); }
void no_body(id x, int i) { take(x, isUnseen(i)); }
void no_lock(id x, void *mutex) { pthread_mutex_lock(mutex); use(x); }
void no_trylock(id x, void *mutex) { take(x, pthread_mutex_trylock(mutex)); }
}
