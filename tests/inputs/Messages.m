// One of each thing that the prettifier reads back from IR.
typedef struct { double x, y, width, height, depth; } Box;
@protocol Sender
@end

__attribute__((objc_root_class))
@interface NSObject { Class isa; }
+ (id)alloc;
- (id)init;
- (_Bool)respondsToSelector:(SEL)selector;
@end
@interface NSString : NSObject
@end
@interface NSConstantString : NSString
@end

@interface Inbox : NSObject { @public id _last; }
+ (void)log:(id)format, ...;
- (void)deliver:(id)message to:(id)reader;
- (void)note:(int)level format:(id)format, ...;
- (Box)box;
@end

@interface Tray : NSObject
@end
@interface Archive : Inbox
@end

void note(const char *text);
void later(void (^work)(void));

@implementation Tray { id _top; __weak id _owner; }
- (id)initWithTop:(id)item { if ((self = [super init])) _top = item; return self; }
- (void)my_put:(id)item for:(id)owner { _top = item; _owner = owner; }
- (void)my_run:(void (^)(id))work { later(^{ work(self); }); later(^{ note("global"); }); }
@end

@implementation Archive
- (void)deliver:(id)message to:(id)reader {
    [super deliver:message to:reader];
    _last = message;
    [self note:1 format:message, reader];
    Inbox *inbox = [[Inbox alloc] init];
    [inbox box];
    [inbox respondsToSelector:@selector(box)];
    [Inbox log:@"delivered %@ in time", message, @protocol(Sender)];
    [Inbox log:@"tiny"];
    [Inbox log:@"déjà vu, encore"];
}
@end

@implementation Archive (Extras)
+ (void)clear { note("cleared"); }
@end
