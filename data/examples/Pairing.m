// The code of the talk "How ARC pairs retains and releases".
__attribute__((objc_root_class))
@interface View
- (void)draw;
- (View *)parent;
@end

void flush(void);

void paint(View *view) {
    [view draw];
}

void repaint(View *view) {
    flush();
    [view draw];
}

void render(View *view, int dirty) {
    if (dirty) {
        flush();
        [view draw];
    }
}

void nest(View *view) {
    {
        View *inner = view;
        flush();
        [inner draw];
    }
    flush();
    [view draw];
}

void climb(View *view) {
    [[view parent] draw];
}
