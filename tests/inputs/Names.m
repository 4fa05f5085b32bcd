// Code whose explanations test_source_names.py checks. A comment such as `// @name` marks a line for it.
typedef struct { unsigned long state; __unsafe_unretained id *items; unsigned long *mutations, extra[5]; } State;

__attribute__((objc_root_class)) @interface Obj
+ (Obj *)currentHandler;
+ (id)arrayWithObjects:(const id[])objects count:(unsigned long)count;
- (void)handleFailureInFunction:(Obj *)name;
- (unsigned long)countByEnumeratingWithState:(State *)state objects:(__unsafe_unretained id[])items count:(unsigned long)count;
- (Obj *)next;
- (Obj *)other;
- (Obj *)copy;
- (Obj *)at:(int)index;
- (void)poke;
- (void)fill:(Obj **)error;
@end
@interface NSArray : Obj
@end
void use(id), run(void (^)(void)), count(int *);

@interface Job : Obj {
    Obj *_item;
}
@end

@implementation Job
#ifdef UNRELATED
- (void)unrelated:(Obj *)o { run(^{ [o poke]; }); run(^{ [o next]; }); }
#endif

- (void)temporary {
    [[self next] poke]; // @temporary
}

- (void)variable {
    Obj *target = [self next]; // @variable
    [target poke];
    [target poke];
} // @variable_end

- (void)parameter:(Obj *)view dirty:(int)dirty {
    if (dirty) { // @test
        [self poke];
        use(view);
    }
}

- (void)merged:(int)flag {
    Obj *chosen = flag ? [self next] : [self other];
    use(chosen);
    [self poke];
    use(chosen);
} // @merged_end

- (void)assign:(Obj *)item {
    _item = item; // @assign
}

- (void)owned {
    use([self copy]); // @owned
}

- (Obj *)returned {
    Obj *result = [self next];
    [result poke];
    return result;
}

- (void)loop {
    for (Obj *each in [self next])
        [each poke]; // @loop_end
}

- (void)lock {
    @synchronized (_item) { // @lock
        [self poke];
    } // @lock_end
}

- (void)assertion:(int)holds {
    if (!holds) [[Obj currentHandler] handleFailureInFunction:0]; // @assertion
}

- (void)report:(Obj **)error {
    *error = [self next];
}

- (void)slots {
    { int size; count(&size); }
    { int size; count(&size); use([self at:size]); }
}

- (void)literal {
    use(@[ self ]); // @literal
}

- (void)blocks:(Obj *)o {
    run(^{ [o poke]; }); // @block
    run(^{ [[o next] poke]; });
    run(^{ use(o); });
} // @blocks_end
@end
