#include "objects.inc"

#ifdef FOLLOWED
#define ADVICE __attribute__((objc_externally_retained))
#define STRONG __strong
#else
#define ADVICE
#define STRONG
#endif

ADVICE void yes_plain(id x) { use(x); use(x); }
ADVICE void yes_named_self(id self) { use(self); use(self); }
ADVICE void yes_two(id x, id y) { other(); use(x); use(y); }
ADVICE void yes_beside_strong(__strong id x, id y) { other(); use(y); }
ADVICE void yes_beside_assigned(STRONG id x, id y) { if (!x) x = make(); other(); use(x); use(y); }
ADVICE void yes_stored(id x) { global = x; other(); [Obj tick]; }
ADVICE void yes_captured(id x) { other(); run(^(id unused) { use(x); }); }
ADVICE void yes_loop(id x, int n) { other(); while (n--) use(x); }
ADVICE int yes_early_return(id x, int n) {
    if (n)
        return 1;
    other();
    use(x);
    return 0;
}
void yes_block(void) { run(^(id x) ADVICE { use(x); use(x); }); }

ADVICE void no_bridged(void *context) { id x = (__bridge id)context; use(x); use(x); }
ADVICE void no_copied(id x) { id y = x; use(y); use(y); }
ADVICE void no_strong(__strong id x) { use(x); use(x); }
ADVICE void no_unretained(__unsafe_unretained id x) { id y = x; use(y); use(y); }
ADVICE void no_consumed(__attribute__((ns_consumed)) id x) { use(x); use(x); }
ADVICE void no_assigned(STRONG id x) { use(x); use(x); x = make(); use(x); }
ADVICE void no_only_stored(id x) { global = x; }
ADVICE void no_used_once(id x) { use(x); }

@interface Box : Obj { Obj *_item; }
@end

@implementation Box
- (instancetype)init_yes:(Obj *)item ADVICE {
    self = [super init];
    if (self)
        _item = item;
    return self;
}
- (void)yes_method:(id)x ADVICE { use(x); use(x); }
- (void)no_strong_self ADVICE { id strongSelf = self; use(strongSelf); use(strongSelf); }
- (void)no_strong:(__strong id)x ADVICE { use(x); use(x); }
@end
