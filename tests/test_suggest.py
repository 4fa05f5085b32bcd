"""`arcscope suggest`: each kind of patch is applied and compiled, and none is offered where the code forbids it."""
import json
import re
import subprocess

import pytest

from support import needs_gnustep

APPLE = ["-target", "arm64-apple-macos14"]
GNUSTEP = ["-fobjc-runtime=gnustep-2.0"]
HEADER = """\
@protocol Locking
- (void)lock;
- (void)unlock;
@end
__attribute__((objc_root_class)) @interface Obj <Locking>
@property Obj *item;
@property Obj *next;
@property int count;
- (void)poke;
- (void)reload;
- (void)take:(id)object;
- (Obj *)nextObject;
- (Obj *)unknown;
- (id)objectForKeyedSubscript:(id)key;
- (void)setObject:(id)object forKeyedSubscript:(id)key;
- (void)setValue:(id)value forKey:(id)key;
@end
void use(id);
void other(void);
int pthread_mutex_lock(void *);
"""


def in_method(body, more=""):
    return (f'#import "Obj.h"\n@interface Box : Obj {{\n    Obj *_own;\n}}\n@end\n@implementation Box\n{more}\n'
            f"- (void)work {{\n    {body}\n}}\n@end\n")


def suggest(arcscope, folder, source, flags, *options, name="a.m"):
    (folder / "Obj.h").write_text(HEADER)
    (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    before = sorted(folder.iterdir())
    document = json.loads(arcscope.run("suggest", name, "--json", *options, "--", *flags, cwd=folder).stdout)
    assert document["format"] == 1 and sorted(folder.iterdir()) == before
    return document["suggestions"]


def shipped(path):
    assembly = subprocess.run(["clang-22", *APPLE, "-fobjc-arc", "-O2", "-S", "-o", "-", path], check=True,
                              capture_output=True, text=True, errors="replace").stdout
    return len(re.findall(r"\bbl?\s+_objc_(retain|release|claim|unsafeClaim|storeStrong)", assembly))


def follow(folder, suggestion, name="a.m"):
    before = shipped(folder / name)
    subprocess.run(["patch", "-p0", "--binary", "--fuzz=0"], input=suggestion["patch"].encode(), cwd=folder, check=True,
                   capture_output=True)
    assert before - shipped(folder / name) == suggestion["before"] - suggestion["after"] > 0
    return (folder / name).read_bytes()


ASKS = "Obj *own = _own; if ([self has:own]) use(own);"
HAS = "- (int)has:(Obj *)x { return x != 0; }"
OFFERED = {
    "dot syntax": ("keep-getter", in_method("use(self.item);\n    other();\n    [self.item poke];"),
                   "    Obj *item = self.item;\n    use(item);\n    other();\n    [item poke];"),
    "brackets": ("keep-getter", in_method("use([self item]); use(self.item);"),
                 "Obj *item = [self item];\n    use(item); use(item);"),
    "chain": ("keep-getter", in_method("use(self.item.next); use(self.item.next);"), "Obj *next = self.item.next;"),
    "name taken": ("keep-getter", in_method("int item = 1; self.item.count = item; use(self.item);"),
                   "int item = 1; Obj *currentItem = self.item; currentItem.count = item; use(currentItem);"),
    "variable at hand": ("keep-getter", in_method("Obj *mine = self.item; use(mine); use(self.item);"),
                         "Obj *mine = self.item; use(mine); use(mine);"),
    "loop": ("keep-getter", in_method("for (int i = 0; i < self.item.count; i++)\n        use(self.item);"),
             "Obj *item = self.item;\n    for (int i = 0; i < item.count; i++)\n        use(item);"),
    "loop body": ("keep-getter", in_method("for (int i = 0; i < 99; i++) { use(self.item); use(self.item); }"),
                  "Obj *item = self.item;\n    for (int i = 0; i < 99; i++) { use(item); use(item); }"),
    "changed in the loop": ("keep-getter", in_method("while (1) { use(self.item); use(self.item); self.item = 0; }"),
                            "while (1) { Obj *item = self.item; use(item); use(item); self.item = 0; }"),
    "up to a setter": ("keep-getter", in_method("use(self.item); use(self.item); self.item = 0; use(self.item);"),
                       "use(item); use(item); self.item = 0; use(self.item);"),
    "subscript": ("keep-getter", in_method("use(self[self]); use(self[self]);"), "id element = self[self];"),
    "not in a block": ("keep-getter", in_method("use(self.item); use(^{ use(self.item); }); use(self.item);"),
                       "use(item); use(^{ use(self.item); }); use(item);"),
    "ivar": ("unsafe-unretained", in_method("Obj *own = _own; other(); use(own);"), "__unsafe_unretained Obj *own"),
    "method": ("externally-retained", in_method("", "- (void)show:(id)x { other(); use(x); }"),
               "- (void)show:(id)x __attribute__((objc_externally_retained)) {"),
    "assigned parameter": ("externally-retained",
                           '#import "Obj.h"\nvoid f(id x, Obj *y) { y = y.next; use(x); use(y); }',
                           "__attribute__((objc_externally_retained)) void f(id x, __strong Obj *y)"),
    "private method": ("direct", in_method(ASKS, HAS), "- (int)has:(Obj *)x __attribute__((objc_direct)) {"),
    "block parameter": ("noescape", '#import "Obj.h"\n__attribute__((noinline)) void each(void (^visit)(int)) {\n'
                        "    visit(1); other(); if (visit) visit(2);\n}\n"
                        "void f(Obj *o) { Obj *a = o.item; each(^(int i) { use(a); }); }\n",
                        "each(__attribute__((noescape)) void (^visit)(int))"),
}


@pytest.mark.parametrize("case", OFFERED)
def test_following_a_patch_ships_fewer_calls(arcscope, tmp_path, case):
    kind, source, expected = OFFERED[case]
    suggestion = next(each for each in suggest(arcscope, tmp_path, source, APPLE) if each["kind"] == kind)
    assert suggestion["risk"] and suggestion["summary"] and suggestion["function"]
    assert expected in follow(tmp_path, suggestion).decode()


def between(statement, more=""):
    return in_method(f"use(self.item); {statement} use(self.item);", more)


FORBIDDEN = {
    "setter": ("keep-getter", between("self.item = 0;")),
    "setter in brackets": ("keep-getter", between("[self.next setItem:0];")),
    "setter in a callee": ("keep-getter", between("[self a];", "- (void)a { [self b]; } - (void)b { self.item = 0; }")),
    "setter in a block": ("keep-getter", between("use(^{ self.item = 0; });")),
    "its ivar": ("keep-getter", between("_own = 0;", "- (Obj *)item { return _own; }")),
    "lock": ("keep-getter", between("[self.next lock];")),
    "mutex": ("keep-getter", between("pthread_mutex_lock(0);")),
    "synchronized": ("keep-getter", in_method("use(self.item); @synchronized (self) { use(self.item); }")),
    "key-value coding": ("keep-getter", between("[self setValue:0 forKey:0];")),
    "a changing message": ("keep-getter", between("[self reload];")),
    "getter with an effect": ("keep-getter", between("", "- (Obj *)item { other(); return _own; }")),
    "enumerator": ("keep-getter", in_method("use(self.nextObject); use(self.nextObject);")),
    "unknown method": ("keep-getter", in_method("use([self unknown]); use([self unknown]);")),
    "other receiver": ("keep-getter", in_method("Obj *o = self; use(o.item); o = _own; use(o.item);")),
    "stored element": ("keep-getter", in_method("use(self[self]); _own[self] = 0; use(self[self]);")),
    "guarded call": ("keep-getter", in_method("if (self.count) use(self.item); use(self.item);")),
    "next iteration": ("keep-getter", in_method("use(self.item); for (;;) { use(self.item); self.item = 0; }")),
    "polling": ("keep-getter", in_method("use(self.item); while (self.item) other();")),
    "filled when nil": ("keep-getter", in_method("if (!self.item) other(); use(self.item);")),
    "compared": ("keep-getter", in_method("Obj *old = self.item; other(); if (self.item != old) other();")),
    "jump back": ("keep-getter", in_method("use(self.item); again: use(self.item); self.item = 0; goto again;")),
    "owner assigned": ("unsafe-unretained", in_method("Obj *own = _own; _own = 0; other(); use(own);")),
    "owner under a lock": ("unsafe-unretained", in_method("[self lock]; Obj *own = _own; [self unlock]; use(own);")),
    "captured": ("unsafe-unretained", in_method("Obj *own = _own; other(); use(^{ use(own); });")),
    "keeps self alive": ("unsafe-unretained", in_method("Obj *me = self; other(); use(me);")),
    "only owner": ("unsafe-unretained", in_method("Obj *own = self.unknown; other(); use(own);")),
    "passed an ivar": ("externally-retained", in_method("[self show:_own];", "- (void)clear { _own = 0; }\n"
                                                        "- (void)show:(id)x { [self clear]; use(x); }")),
    "used after a store": ("externally-retained", in_method("", "- (void)show:(Obj *)x { _own = 0; use(x); }")),
    "named by selector": ("direct", in_method(ASKS + " (void)@selector(has:);", HAS)),
    "stored block": ("noescape", '#import "Obj.h"\nid kept; __attribute__((noinline)) void each(void (^visit)(void)) '
                     "{ kept = visit; }\nvoid f(Obj *o) { Obj *a = o.item; each(^{ use(a); }); }\n"),
}


@pytest.mark.parametrize("case", FORBIDDEN)
def test_no_patch_where_the_code_breaks_its_condition(optimised, tmp_path, case):
    kind, source = FORBIDDEN[case]
    assert [each["patch"] for each in suggest(optimised, tmp_path, source, APPLE) if each["kind"] == kind] == []


def test_no_patch_without_a_saving_or_with_a_new_warning(arcscope, tmp_path):
    stores = '#import "Obj.h"\nid kept;\nvoid f(id x) { kept = x; }\n'
    assert suggest(arcscope, tmp_path, stores, GNUSTEP) == []
    late = in_method("other(); use(self.item); use(self.item);")
    assert len(suggest(arcscope, tmp_path, late, GNUSTEP)) == 1
    assert suggest(arcscope, tmp_path, late, [*GNUSTEP, "-Wdeclaration-after-statement"]) == []


TWICE = in_method("use(self.item);\n    use(self.item);")


@pytest.mark.parametrize("name, save", [
    ("a.m", lambda text: text.replace("\n", "\r\n").encode()),
    ("a.m", lambda text: b"\xef\xbb\xbf" + text.encode()),
    ("a.m", lambda text: text.replace("work {", "work { // café").encode("latin-1")),
    ("a.m", lambda text: text.replace("\n}\n@end\n", "} @end").encode()),
    ("my é.mm", str.encode),
], ids=["CRLF", "BOM", "Latin-1", "no last newline", "C++ with a space"])
def test_a_patch_changes_nothing_else(arcscope, tmp_path, name, save):
    suggestion, = suggest(arcscope, tmp_path, save(TWICE), APPLE, name=name)
    edited = in_method("Obj *item = self.item;\n    use(item);\n    use(item);")
    assert follow(tmp_path, suggestion, name) == save(edited)


def test_one_function_and_one_patch_file(arcscope, tmp_path):
    source = in_method("use(self.item); use(self.item);", "- (void)first { use(self.next); use(self.next); }")
    assert len(suggest(arcscope, tmp_path, source, APPLE)) == 2
    chosen, = suggest(arcscope, tmp_path, source, APPLE, "--function", "-[Box work]")
    assert (chosen["function"], chosen["line"], chosen["column"]) == ("-[Box work]", 9, 9)
    arcscope.run("suggest", "a.m", "--edit", 2, "-o", "out.patch", "--", *APPLE, cwd=tmp_path)
    assert (tmp_path / "out.patch").read_text() == chosen["patch"]
    assert "a.m:9:9: note: edit 2" in arcscope.run("suggest", "a.m", "--", *APPLE, cwd=tmp_path).stdout
    arcscope.run("suggest", "a.m", "-o", "a.m", "--", *APPLE, cwd=tmp_path, status=2)
    assert (tmp_path / "a.m").read_text() == source


def test_bad_input(arcscope, tmp_path):
    (tmp_path / "a.m").write_text("void f(void) {\n  nonsense\n}\n")
    assert "a.m:2:3: error" in arcscope.run("suggest", "a.m", cwd=tmp_path, status=2).stderr
    assert "give the .m or .mm file" in arcscope.run("suggest", "a.ll", status=2).stderr


@needs_gnustep
def test_foundation_needs_no_flags_with_gnustep(arcscope, tmp_path):
    source = ("#import <Foundation/Foundation.h>\nvoid show(NSError *error) {\n"
              '    for (id key in error.userInfo) NSLog(@"%@ %@", error.userInfo[key], ^{ return key; });\n}\n')
    assert "keep-getter" in [each["kind"] for each in suggest(arcscope, tmp_path, source, [])]
    assert arcscope.explain(tmp_path / "a.m")["show"]["calls"]
