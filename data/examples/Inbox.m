// Why is there still a retain in -deliver:? The message is used after a call that may release it.
// If isMuted() only read memory, the pair would go.

__attribute__((objc_root_class))
@interface Message
- (void)display;
@end

int isMuted(void);

__attribute__((objc_root_class))
@interface Inbox {
    Class isa;
    Message *_latest;
}
@end

@implementation Inbox

- (void)deliver:(Message *)message {
    if (!isMuted())
        [message display];
}

- (void)preview:(Message *)message {
    [message display];
}

- (void)remember:(Message *)message {
    _latest = message;
}

@end
