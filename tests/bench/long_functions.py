"""Inputs that grow in one way each. A shape is a function from a size to a file's extension and text."""
from .shapes import define, release, retain

CLASSES = """
__attribute__((objc_root_class)) @interface Item { Class isa; }
- (id)init; - (id)child; - (int)isValid; - (void)take:(id)other;
@end
@interface NSNumber : Item
+ (NSNumber *)numberWithInt:(int)number;
@end
@interface NSDictionary : Item
+ (id)dictionaryWithObjects:(const id[])objects forKeys:(const id[])keys count:(unsigned long)count;
@end
Item *make(int); void consume(id); int test(int);
"""


def repeat(count, piece):
    """`piece` once for each number, which it has as $. It has the next number as ^."""
    return "".join(piece.replace("$", str(i)).replace("^", str(i + 1)) + "\n" for i in range(count))


def objective_c(body, extension=".m"):
    return extension, f"{CLASSES}id shape(Item *v0, int key) {{\n{body}\nreturn 0;\n}}\n"


def dictionary(count):
    return "return @{" + repeat(count, "@$: make($),") + "};"


def initializer(count):
    return ".m", (f"{CLASSES}@interface Owner : Item {{ {repeat(count, 'Item *_field$;')} }}\n@end\n"
                  "@implementation Owner\n- (id)initWith:(Item *)source { if ((self = [super init])) {\n"
                  f"{repeat(count, '_field$ = [source child];')} }} return self; }}\n@end\n")


def chain(count, link, declarations=""):
    """IR in which each link derives %p^ from %p$."""
    body = "  %p0 = call ptr @make()\n" + retain("%p0") + repeat(count, link) + release("%p0") + "  ret void\n"
    return ".ll", define("shape", body) + "declare ptr @make()\ndeclare i1 @test()\n" + declarations


def writing_calls(count, source):
    return chain(count, f"  %p^ = {source}\n" + retain("%p^") + "  call void @write(ptr %p^)\n" + release("%p^"),
                 "declare void @write(ptr) memory(argmem: readwrite)\n")


def long_names(length):
    callee = "g" * length
    body = retain("%object") + f"  call void @{callee}()\n  call void @use(ptr %object)\n" + release("%object")
    return ".ll", define("f" * length, body + "  ret void\n") + f"declare void @{callee}()\n"


# Each with the smaller of its two sizes.
SHAPES = {
    "functions": (300, lambda n: (".m", CLASSES + repeat(
        n, "void f$(Item *a, Item *b) { Item *c = [a child]; if (test($)) [c take:b]; else consume(a); }"))),
    "dictionary": (200, lambda n: objective_c(dictionary(n))),
    "dictionary, C++": (50, lambda n: objective_c(dictionary(n), ".mm")),
    "initializer": (200, initializer),
    "locals": (70, lambda n: objective_c(repeat(n, "Item *v^ = make($); [v0 take:v^];"))),
    "statements": (300, lambda n: objective_c(repeat(n, "[v0 take:make($)];"))),
    "statements, C++": (500, lambda n: objective_c(
        "struct Guard { ~Guard() { test(0); } } guard; Item *kept = make(0);\n" + repeat(n, "[v0 take:make($)];")
        + "consume(kept);", ".mm")),
    "ifs": (500, lambda n: objective_c(repeat(n, "{ Item *c = [v0 child]; if (c) [v0 take:c]; }"))),
    "nested ifs": (20, lambda n: objective_c(
        repeat(n, "Item *v^ = [v$ child]; if ([v^ isValid]) {") + "consume(v0);" + "}" * n)),
    "switch": (200, lambda n: objective_c(
        "Item *c = 0; switch (key) {\n" + repeat(n, "case $: c = make($); [v0 take:c]; break;") + "} consume(c);")),
    "loops": (50, lambda n: objective_c(repeat(
        n, "while (test($)) for (Item *c = [v0 child]; c; c = [c child]) [v0 take:c];"))),
    "nested loops": (3, lambda n: objective_c(
        repeat(n, "for (Item *v^ = v$; [v^ isValid]; v^ = [v^ child]) {") + "consume(v0);" + "}" * n)),
    "reassignments": (200, lambda n: objective_c(
        "Item *c = v0;\n" + repeat(n, "if (test($)) c = [c child];") + "consume(c);")),
    "reassignments of a load": (200, lambda n: objective_c(
        "extern Item *shared; Item *c = shared;\n" + repeat(n, "if (test($)) c = [c child];") + "consume(c);")),
    "reassignments in a loop": (200, lambda n: objective_c(
        "Item *c = v0; while (test(-1)) {\n" + repeat(n, "if (test($)) c = [c child];") + "} consume(c);")),
    "phis": (300, lambda n: chain(
        n, "  br label %test$\ntest$:\n  %c$ = call i1 @test()\n  br i1 %c$, label %new$, label %join$\n"
           "new$:\n  %n$ = call ptr @make()\n  br label %join$\n"
           "join$:\n  %p^ = phi ptr [%p$, %test$], [%n$, %new$]\n  call void @use(ptr %p^)")),
    "selects": (300, lambda n: chain(
        n, "  %c$ = call i1 @test()\n  %p^ = select i1 %c$, ptr %p$, ptr %object\n" + retain("%p^")
           + "  call void @use(ptr %p^)\n" + release("%p^"))),
    "offsets": (300, lambda n: chain(n, "  %p^ = getelementptr i8, ptr %p$, i64 8\n  call void @use(ptr %p^)")),
    "writes to results": (300, lambda n: writing_calls(n, "call ptr @make()")),
    "writes to loads": (300, lambda n: writing_calls(n, "load ptr, ptr %slot")),
    "names": (3000, long_names),
}
