// Code whose lines could show the IR's spelling, or say nothing.
__attribute__((objc_root_class)) @interface Obj
+ (id)arrayWithObjects:(const id[])objects count:(unsigned long)count;
- (id)init;
- (Obj *)next;
- (Obj *)with:(id)object;
- (Obj *)at:(const void *)address;
- (Obj *)check:(Obj **)error;
@end
@interface NSArray : Obj
@end
@interface Job : Obj
@end
void use(id), fill(void *), run(void (^)(void));
int key;

@implementation Job
- (id)init {
    return [super init];
}
@end

void constants(Obj *o) {
    [o with:@""];
    [o at:&key];
    [o at:(void *)16];
    [o at:&"self.name"[5]];
    [o at:(void *)use];
}

void places(Obj *o, __unsafe_unretained id *items, int i) {
    Obj *problem;
    Obj *slot = [o check:&problem];
    fill(&slot);
    use(@[ o, [o with:items[i]] ]);
}

void captures(Obj *o) {
    __weak Obj *weak = o;
    run(^{ [o with:weak]; });
}

void paths(Obj *o, int flag) {
    Obj *found = [o next];
    if (flag)
        found = [found next];
    use(found);
}

int size(void) __attribute__((pure));
void tests(Obj *o, Obj *other) {
    int count = size();
    if (other && count > 2)
        use(o);
    if (o && other)
        use(o);
    @try {
        use(other);
    } @catch (Job *problem) {
        use(o);
    }
}

typedef struct {
    unsigned long location, length;
} Range;
@interface Obj (Text)
- (unsigned short)character;
- (unsigned long)index;
- (Obj *)flag:(signed char)flag count:(int)count;
- (Obj *)range:(Range)range;
- (Range)extent;
@end
void numbers(Obj *o, Range range, unsigned long mask) {
    if ([o character] == '<' || [o character] == '\n' || [o character] == 1)
        use([o flag:1 count:1]);
    if ([o index] == __LONG_MAX__ || [o index] == 60 || [o index] > ~mask)
        use([o range:range] ?: o);
    switch ([o character]) {
    case '\'': use(o); break;
    case 7: use([o next]); break;
    }
}

void cleanup(Obj *o, Obj *other) {
    int count = size();
    Obj *found = count == 3 ? 0 : [o with:^{ use(other); }];
    use(found);
    if (size())
        use(o), use(o);
    else
        use(0), use(o);
}

void structure(Obj *o) {
    use([o range:[o extent]]);
}
