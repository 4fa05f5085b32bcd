#include "objects.inc"

#ifdef FOLLOWED
#define NS_VALID_UNTIL_END_OF_SCOPE
#else
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#endif

void yes_used_once(void) { NS_VALID_UNTIL_END_OF_SCOPE id x = global; use(x); }

void no_used_twice(void) { NS_VALID_UNTIL_END_OF_SCOPE id x = global; use(x); use(x); }
void no_half(void) { NS_VALID_UNTIL_END_OF_SCOPE id x = global; if ([(Obj *)x isReady]) use(x); }
void no_assignment(void) { id x = global; use(x); global = 0; }
