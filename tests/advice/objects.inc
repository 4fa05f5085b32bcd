// Compiling with -DFOLLOWED makes the change that a file is about, in every function, advised or not.
__attribute__((objc_root_class))
@interface Obj
+ (instancetype)alloc;
+ (void)tick;
- (instancetype)init;
- (void)poke;
- (void)lock;
- (signed char)tryLock;
- (signed char)isReady;
- (signed char)isReadyWithError:(int *)error;
- (unsigned long)count;
- (int)hasLocked;
@end

void use(id);
void take(id, int);
void other(void);
void run(void (^)(id));
id make(void);
extern id global;
