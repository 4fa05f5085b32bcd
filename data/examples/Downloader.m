// The other runtime calls: a returned object, a weak delegate and an autorelease pool.

__attribute__((objc_root_class))
@interface Request
- (id)response;
- (void)finishedWith:(id)response;
@end

__attribute__((objc_root_class))
@interface Downloader {
    Class isa;
    __weak Request *_delegate;
    int _finished;
}
@end

@implementation Downloader

- (id)responseTo:(Request *)request {
    return [request response];
}

- (void)finish:(Request *)request {
    id response = [request response];
    [_delegate finishedWith:response];
}

- (void)countFinished {
    @autoreleasepool {
        _finished++;
    }
}

@end
