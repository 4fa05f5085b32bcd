"""`arcscope hotspots`: projects, the ranking, and its forms for CI and editors."""
import json
import re
import shutil
import subprocess

import pytest

from bench import shapes
from support import EXAMPLES, needs_gnustep

APPLE = ["-target", "arm64-apple-macos14"]
HEAD = "id make(void); void use(id); void a(void), b(void), c(void), note(void);\n"
ONCE = HEAD + "void once(void) {\n    id x = make();\n    use(x);\n}\n"
LOOP = HEAD + "void loop(int n) {\n    for (int i = 0; i < n; i++)\n        use(make());\n}\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def rank(arcscope, folder, *arguments, **options):
    return json.loads(arcscope.run("hotspots", "--json", *(arguments or ["."]), cwd=folder, **options).stdout)


def lines(places):
    return [(place["file"], place["line"], place["calls"], place["weight"]) for place in places]


@pytest.mark.parametrize("flags", [[], APPLE])
def test_a_release_is_charged_to_its_expression_and_loops_weigh_more(arcscope, tmp_path, flags):
    write(tmp_path, {"once.m": ONCE, "sub/loop.m": LOOP, ".hidden/no.m": ONCE, "notes.txt": ""})
    document = rank(arcscope, tmp_path, ".", "--", *flags)
    assert lines(document["places"]) == [("sub/loop.m", 4, 2, 20), ("once.m", 3, 2, 2)]
    assert (document["format"], document["total"], document["weighed_by"]) == (1, 4, "loop-depth")
    assert document["places"][1]["function"] == "once" and "make()" in document["places"][1]["summary"]
    text = arcscope.run("hotspots", ".", "--", *flags, cwd=tmp_path).stdout
    assert re.findall(r"^(.*):(\d+):(\d+): warning: ", text, re.M) == [("sub/loop.m", "4", "13"), ("once.m", "3", "12")]
    assert "by loop depth" in text and "not a measurement of time" in text


def test_nothing_is_charged_to_a_closing_brace(arcscope, tmp_path):
    source = HEAD + """id f(id lock, int n) {
    id last = 0;
    __weak id weak = lock;
    @autoreleasepool {
        for (int i = 0; i < n; i++)
            last = make();
    }
    @synchronized (weak) {
        a();
    }
    return last;
}
"""
    write(tmp_path, {"a.m": source})
    charged = {source.splitlines()[place["line"] - 1].strip() for place in rank(arcscope, tmp_path)["places"]}
    assert "last = make();" in charged and "}" not in charged


@needs_gnustep
def test_for_in_is_one_loop(arcscope, tmp_path):
    write(tmp_path, {"a.m": "#import <Foundation/Foundation.h>\n" + HEAD + "void f(NSArray *rows) {\n"
                     "  for (NSArray *row in rows) {\n    use(make());\n"
                     "    for (id cell in row)\n      use(make());\n}}"})
    depths = {place["line"]: place["loop_depth"] for place in rank(arcscope, tmp_path)["places"]}
    assert (depths[5], depths[7]) == (1, 2)


def test_profile_counts_outweigh_loops(arcscope, tmp_path):
    pair = (shapes.retain("%object") + "  call void @opaque()\n  call void @use(ptr %object)\n"
            + shapes.release("%object"))
    module = shapes.define("f", "  br i1 undef, label %hot, label %done, !prof !91\nhot:\n" + pair
                           + "  br label %done\ndone:\n  ret void\n")
    module = re.sub(r"(define .*\)) \{", r"\1 !prof !90 {", module)
    module += '!90 = !{!"function_entry_count", i64 4000}\n!91 = !{!"branch_weights", i32 3, i32 1}\n'
    document = rank(arcscope, tmp_path, "-", input=module)
    assert (document["weighed_by"], document["places"][0]["weight"]) == ("profile", 6000)
    assert module.splitlines()[document["places"][0]["line"] - 1].startswith("define")
    write(tmp_path, {"f.ll": module, "loop.m": LOOP})
    assert rank(arcscope, tmp_path)["weighed_by"] == "mixed"


def test_cold_and_generated_calls_are_set_apart(arcscope, tmp_path):
    write(tmp_path, {"a.m": HEAD + "_Noreturn void fail(id);\nvoid f(int bad) {\n    if (bad) fail(make());\n"
                     "    id x = make();\n    use(^{ use(x); });\n}\n"})
    document = rank(arcscope, tmp_path, ".", "--", "-fobjc-arc-exceptions", "-fexceptions")
    assert {place["category"] for place in document["set_apart"]} == {"assertion", "exception", "generated"}
    assert {place["line"] for place in document["places"]} == {5, 6}
    assert document["total"] == sum(place["calls"] for place in document["places"])


def test_every_callee_of_a_pair_counts(arcscope, tmp_path):
    write(tmp_path, {"a.m": HEAD + "".join(f"void f{name}(id x) {{ {name}(); note(); use(x); }}\n" for name in "abc")})
    document = rank(arcscope, tmp_path)
    assert [(group["name"], group["calls"]) for group in document["callees"]] == [
        ("note()", 3), ("a()", 1), ("b()", 1), ("c()", 1)]
    assert [(group["name"], group["calls"]) for group in document["edits"]] == [("externally-retained", 6)]
    assert sum(group["calls"] for group in document["reasons"]) == document["total"] == 6


def test_an_inlined_function_counts_once(arcscope, tmp_path):
    write(tmp_path, {"a.m": HEAD + "static void inner(void) { use(make()); }\nvoid outer(void) { inner(); }\n"})
    assert lines(rank(arcscope, tmp_path)["places"]) == [("a.m", 3, 2, 2)]


def test_a_database_gives_the_files_and_their_flags(arcscope, tmp_path):
    def entry(name, flags):
        return {"directory": str(tmp_path), "file": name, "command": f"cc -O2 {flags} -c {name}"}

    write(tmp_path, {"a.m": ONCE.replace("make()", "MAKE"), "manual.m": "nonsense", "unlisted.m": ONCE, "b.c": "",
                     "build/compile_commands.json": json.dumps([
                         entry("a.m", "-fobjc-arc '-DMAKE=make()'"), entry("manual.m", "-fno-objc-arc"),
                         entry("b.c", "")])})
    for path in ("build/compile_commands.json", "."):
        assert lines(rank(arcscope, tmp_path, path)["places"]) == [("a.m", 3, 2, 2)]
    assert arcscope.explain("a.m", cwd=tmp_path)["once"]["calls"]
    (tmp_path / "build").rename(tmp_path / "out")
    assert arcscope.explain("a.m", "--database", "out/compile_commands.json", cwd=tmp_path)["once"]["calls"]


def test_without_a_database_headers_are_found_anywhere_in_the_folder(arcscope, tmp_path):
    write(tmp_path, {"Kit/Kit.h": HEAD,
                     "app/a.m": '#import "Kit.h"\n#import <Kit/Kit.h>\nvoid f(void) { use(make()); }'})
    assert rank(arcscope, tmp_path)["total"] == 2


def test_files_that_fail_are_listed_and_the_rest_go_on(arcscope, tmp_path):
    write(tmp_path, {"a.m": "void f(void) {\n  nonsense\n}\n", "b.ll": "@g = global " + "[1 x " * 200_000, "c.m": ONCE})
    document = rank(arcscope, tmp_path, status=2, env={"ARCSCOPE_THREADS": "1"})
    assert [failure["file"] for failure in document["failures"]] == ["a.m", "b.ll"] and document["total"] == 2
    assert "a.m:2:3: error" in document["failures"][0]["message"]
    (tmp_path / "empty").mkdir()
    assert "no Objective-C" in arcscope.run("hotspots", tmp_path / "empty", status=2).stderr


def test_any_number_of_workers_gives_the_same_bytes(optimised):
    outputs = {optimised.run("hotspots", "--json", EXAMPLES, env={"ARCSCOPE_THREADS": count}).stdout for count in "13"}
    assert len(outputs) == 1


def test_names_stay_text(arcscope, tmp_path):
    write(tmp_path, {"-a \x1b[2J\udcff.m": ONCE})
    assert "\x1b" not in arcscope.run("hotspots", ".", cwd=tmp_path).stdout
    run, = json.loads(arcscope.run("hotspots", ".", "--sarif", cwd=tmp_path).stdout)["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "-a%20%1B%5B2J%FF.m"


BLOCKS = HEAD + ("void first(id x) { use(^{ use(make()); }); }\n"
                 "void second(id x) { use(^{ use(x); a(); use(make()); }); }\n")


@pytest.fixture
def checkout(arcscope, tmp_path):
    """A second copy of a project, beside the first one's baseline."""
    write(tmp_path / "old", {"once.m": ONCE, "loop.m": LOOP, "blocks.m": BLOCKS})
    (tmp_path / "old.json").write_text(json.dumps(rank(arcscope, tmp_path, tmp_path / "old")))
    return shutil.copytree(tmp_path / "old", tmp_path / "new" / "deeper")


def compare(arcscope, checkout, status, *options):
    return arcscope.run("hotspots", ".", "--baseline", "../../old.json", *options, cwd=checkout, status=status).stdout


def test_moving_and_renaming_are_no_growth(arcscope, checkout):
    write(checkout, {"once.m": "\n\nint unrelated(void) { return 1; }\n" + ONCE.replace("once", "renamed"),
                     "blocks.m": HEAD + "".join(reversed(BLOCKS.splitlines(True)[1:]))})
    (checkout / "loop.m").rename(checkout / "moved.m")
    document = json.loads(compare(arcscope, checkout, 0, "--json"))
    assert document["added"] == document["removed"] == []


def test_growth_counts_even_beside_a_saving(arcscope, checkout):
    write(checkout, {"once.m": ONCE.replace("use(x);", "use(x);\n    id y = make(); use(y);"), "loop.m": HEAD})
    text = compare(arcscope, checkout, 1)
    assert "once.m:5:12: warning: 2 calls added to once" in text
    assert "loop.m:4:13: note: 2 calls removed from loop" in text
    run, = json.loads(compare(arcscope, checkout, 1, "--sarif"))["runs"]
    assert [result["locations"][0]["physicalLocation"]["region"]["startLine"] for result in run["results"]
            if result["baselineState"] == "new"] == [5]
    assert {result["ruleId"] for result in run["results"]} <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}


def test_a_file_that_stopped_compiling_is_no_improvement(arcscope, checkout):
    write(checkout, {"loop.m": "nonsense"})
    assert json.loads(compare(arcscope, checkout, 2, "--json"))["removed"] == []


@pytest.mark.parametrize("text", ["", "{", "[" * 100_000, '{"format": 1, "places": [1]}', '{"format": 2}'],
                         ids=["empty", "cut", "deep", "wrong place", "later format"])
def test_a_bad_baseline_is_refused(arcscope, tmp_path, text):
    write(tmp_path, {"a.m": ONCE, "old.json": text})
    done = arcscope.run("hotspots", "a.m", "--baseline", "old.json", cwd=tmp_path, status=2)
    assert done.stderr.startswith("old.json: ") and done.stdout == ""


def test_the_total_is_what_clang_ships(arcscope):
    path = EXAMPLES / "Inbox.m"
    ir = subprocess.run(["clang-22", "-fobjc-arc", "-fblocks", "-fobjc-runtime=gnustep-2.0", "-O2", "-S",
                         "-emit-llvm", "-o", "-", path], check=True, capture_output=True, text=True).stdout
    document = rank(arcscope, EXAMPLES, path)
    assert sum(place["calls"] for place in document["places"] + document["set_apart"]) == len(
        re.findall(r"call .*@llvm\.objc\.(?!clang)", ir))
