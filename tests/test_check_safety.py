"""The safety check on pairs of functions written by hand, on LLVM's output, and on mutants that are really run."""
import json
import re
import subprocess

import pytest

import generator
import mutation
from support import EXAMPLES, LLVM_TESTS, ROOT

DECLARATIONS = """
declare void @use(ptr)
declare void @peek(ptr) memory(read)
declare void @opaque()
declare ptr @make()
declare i1 @again() memory(read)
declare i32 @personality(...)
@constant = constant i8 0
!0 = !{}
"""
SHORTHAND = [
    (r"^(%\w+ = )?(retain|autorelease)(\w*) ([%@]\w+)$", r"\1call ptr @llvm.objc.\2\3(ptr \4)"),
    (r"^release ([%@]\w+)$", r"call void @llvm.objc.release(ptr \1)"),
    (r"^(use|peek) ([%@]\w+)$", r"call void @\1(ptr \2)"),
    (r"^opaque$", "call void @opaque()"),
    (r"^ret$", "ret void"),
]
ATTACHED = '[ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]'
RUNTIME = "declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)\n"


def module(body):
    """A function from statements separated by semicolons."""
    lines = [line.strip() for line in body.split(";")]
    for pattern, spelling in SHORTHAND:
        lines = [re.sub(pattern, spelling, line) for line in lines]
    return ("define void @f(ptr %x, ptr %y, i1 %c) personality ptr @personality {\nentry:\n" + "\n".join(lines) + "\n}"
            + DECLARATIONS + RUNTIME)


@pytest.fixture
def check(arcscope, tmp_path):
    def compare(before, after):
        (tmp_path / "after.ll").write_text(module(after))
        done = arcscope.run("check", "--json", "-", "--against", tmp_path / "after.ll", input=module(before),
                            status=None)
        assert done.returncode in (0, 1), done.stderr
        [function] = json.loads(done.stdout)["functions"]
        assert done.returncode == bool(function["findings"])
        return function

    return compare


def diamond(entry, left, right, join):
    parts = [entry, "br i1 %c, label %left, label %right; left:", left, "br label %join; right:", right,
             "br label %join; join:", join, "ret"]
    return ";".join(filter(None, parts))


def loop(entry, body, end):
    parts = [entry, "br label %loop; loop:", body, "%more = call i1 @again(); br i1 %more, label %loop, label %end",
             "end:", end, "ret"]
    return ";".join(filter(None, parts))


def twice(first, second):
    return (f"br i1 %c, label %a, label %b; a:; {first}; br label %b; b:; br i1 %c, label %d, label %e; d:; {second};"
            "br label %e; e:; ret")


GUARDED = "retain %x; opaque; use %x; release %x; ret"
PHI = "%p = phi ptr [ %x, %left ], [ null, %right ]"
EXCHANGE = "atomicrmw xchg ptr %y, ptr %x seq_cst"
INTEGER_EXCHANGE = "%i = ptrtoint ptr %x to i64; atomicrmw xchg ptr %y, i64 %i seq_cst"
UNWIND = "invoke void @use(ptr %x) to label %ok unwind label %pad; ok:; release %x; ret; pad:; " \
         "%e = landingpad i8 cleanup; {}resume i8 %e"

UNSAFE = {
    "release deleted": (GUARDED, "retain %x; opaque; use %x; ret", ["leak"], ["entry"]),
    "retain deleted": ("retain %x; release %x; ret", "release %x; ret", ["over-release"], ["entry"]),
    "retain deleted long before its release": ("retain %x; opaque; release %x; ret", "opaque; release %x; ret",
                                               ["over-release", "unprotected-use"], ["entry"]),
    "outer reference consumed": ("retain %x; retain %x; use %x; peek %x; release %x; ret",
                                 "retain %x; use %x; peek %x; ret", ["unprotected-use"], ["entry"]),
    "one of two retains deleted": ("retain %x; retain %x; peek %x; release %x; ret",
                                   "retain %x; peek %x; release %x; ret", ["over-release"], ["entry"]),
    "pair moved past the last release": ("retain %x; release %x; release %x; ret",
                                         "release %x; retain %x; release %x; ret", ["unprotected-use"], ["entry"]),
    "pair added after the last use": ("release %x; peek %y; ret", "release %x; peek %y; retain %x; release %x; ret",
                                      ["unprotected-use"], ["entry"]),
    "exchange as an integer": (f"retain %x; {INTEGER_EXCHANGE}; {GUARDED[11:]}", f"{INTEGER_EXCHANGE}; {GUARDED}",
                               ["published-before-retain"], ["entry"]),
    "pair deleted": (GUARDED, "opaque; use %x; ret", ["unprotected-use"], ["entry"]),
    "retain sunk": (GUARDED, "opaque; retain %x; use %x; release %x; ret", ["unprotected-use"], ["entry"]),
    "release hoisted": ("%o = call ptr @make(); peek %o; release %o; ret",
                        "%o = call ptr @make(); release %o; peek %o; ret", ["unprotected-use"], ["entry"]),
    "retain sunk below a release": ("retain %x; release %y; use %x; release %x; ret",
                                    "release %y; retain %x; use %x; release %x; ret", ["unprotected-use"], ["entry"]),
    "one arm": (diamond("retain %x", "", "", "release %x"), diamond("retain %x", "release %x", "", ""), ["leak"],
                ["entry", "right", "join"]),
    "through a phi": (diamond("retain %x", "opaque", "", f"{PHI}; use %p; release %x"),
                      diamond("", "opaque", "", f"{PHI}; use %p"), ["unprotected-use"], ["entry", "left", "join"]),
    "through a select": ("retain %x; opaque; %s = select i1 %c, ptr %y, ptr %x; use %s; release %x; ret",
                         "opaque; %s = select i1 %c, ptr %y, ptr %x; use %s; ret", ["unprotected-use"], ["entry"]),
    "through a field": ("retain %x; %f = getelementptr i8, ptr %x, i64 8; opaque; load i8, ptr %f; release %x; ret",
                        "%f = getelementptr i8, ptr %x, i64 8; opaque; load i8, ptr %f; ret", ["unprotected-use"],
                        ["entry"]),
    "second trip": (loop("retain %x", "use %x", "release %x"), loop("", "use %x", ""), ["unprotected-use"],
                    ["entry", "loop", "loop"]),
    "retain moved into a loop": (loop("retain %x", "", "release %x"), loop("", "retain %x", "release %x"), ["leak"],
                                 ["entry", "loop", "loop", "end"]),
    "unwind path": ("retain %x;" + UNWIND.format("release %x;"), "retain %x;" + UNWIND.format(""), ["leak"],
                    ["entry", "pad"]),
    "attached call dropped": (f"%o = call ptr @make() {ATTACHED}; release %o; ret",
                              "%o = call ptr @make(); release %o; ret", ["over-release"], ["entry"]),
    "autorelease dropped": ("retain %x; autorelease %x; opaque; use %x; ret", "opaque; use %x; ret",
                            ["unprotected-use"], ["entry"]),
    "outer reference given away": ("retain %x; retain %x; store ptr %x, ptr %y; opaque; use %x; release %x; ret",
                                   "retain %x; store ptr %x, ptr %y; opaque; use %x; ret", ["unprotected-use"],
                                   ["entry"]),
    "exchange": (f"retain %x; {EXCHANGE}; {GUARDED[11:]}", f"{EXCHANGE}; {GUARDED}", ["published-before-retain"],
                 ["entry"]),
    "store and fence": (f"retain %x; store ptr %x, ptr %y; fence release; {GUARDED[11:]}",
                        f"store ptr %x, ptr %y; fence release; {GUARDED}", ["published-before-retain"], ["entry"]),
}

SAFE = {
    "nothing in between": ("retain %x; peek %x; release %x; ret", "peek %x; ret"),
    "callee guards its argument": ("retain %x; use %x; release %x; ret", "use %x; ret"),
    "release that frees nothing": ("retain %x; retain %y; release %y; use %x; release %x; ret",
                                   "retain %y; release %y; use %x; ret"),
    "nested, and stored later": ("retain %x; retain %x; use %x; use %x; retain %x; store ptr %x, ptr %y; release %x;"
                                 "release %x; ret",
                                 "retain %x; use %x; use %x; retain %x; store ptr %x, ptr %y; release %x; ret"),
    "release hoisted above an abort": (
        "retain %x; use %x; br i1 %c, label %a, label %b; a:; unreachable; b:; release %x; ret",
        "retain %x; use %x; release %x; br i1 %c, label %a, label %b; a:; unreachable; b:; ret"),
    "releases merged into a new phi": (
        diamond("", "release %x", "release %y", f"{PHI}; retain %p; release %p"),
        diamond("", "", "", "%q = phi ptr [ %x, %left ], [ %y, %right ]; release %q")),
    "nested": (f"retain %x; {GUARDED[:-3]} release %x; ret", GUARDED),
    "owned until later": ("%o = call ptr @make(); retain %o; opaque; use %o; release %o; release %o; ret",
                          "%o = call ptr @make(); opaque; use %o; release %o; ret"),
    "sunk into a branch": (diamond("retain %x", "opaque; use %x", "", "release %x"),
                           diamond("", "retain %x; opaque; use %x; release %x", "", "")),
    "pushed through a phi": (diamond("", "", "", f"{PHI}; release %p"), diamond("", "release %x", "", "")),
    "constant": ("retain @constant; opaque; use @constant; release @constant; ret", "opaque; use @constant; ret"),
    "plain store": (f"retain %x; store ptr %x, ptr %y; {GUARDED[11:]}", f"store ptr %x, ptr %y; {GUARDED}"),
    "renumbered, casts and dead loads gone": (
        "%0 = load ptr, ptr %y; %1 = retain %0; release %1; %2 = load ptr, ptr %y; %3 = bitcast ptr %2 to ptr;"
        "%4 = retain %3; opaque; use %4; release %3; ret",
        "%0 = load ptr, ptr %y; retain %0; opaque; use %0; release %0; ret"),
    "split edge": ("retain %x; br i1 %c, label %a, label %b; a:; opaque; br label %b; b:; release %x; ret",
                   "retain %x; br i1 %c, label %a, label %s; a:; opaque; release %x; br label %b; s:; release %x;"
                   "br label %b; b:; ret"),
    "attached call spelled out": (f"%o = call ptr @make() {ATTACHED}; opaque; use %o; release %o; ret",
                                  "%o = call ptr @make(); retainAutoreleasedReturnValue %o; opaque; use %o;"
                                  "release %o; ret"),
    "fused": ("retain %x; opaque; autorelease %x; use %x; ret", "retainAutorelease %x; opaque; use %x; ret"),
    "storeStrong": ("retain %x; %old = load ptr, ptr %y; store ptr %x, ptr %y; release %old; ret",
                    "call void @llvm.objc.storeStrong(ptr %y, ptr %x); ret"),
    "handshake": ("autoreleaseReturnValue %x; retainAutoreleasedReturnValue %x; opaque; use %x; release %x; ret",
                  "opaque; use %x; release %x; ret"),
    "same condition twice": (twice("retain %x", "release %x"), twice("", "")),
    "nil": ("%n = icmp eq ptr %x, null; br i1 %n, label %a, label %b; a:; release %x; ret; b:; ret",
            "%n = icmp eq ptr %x, null; br i1 %n, label %a, label %b; a:; ret; b:; ret"),
    "loop that hoards": (loop("", "retain %x; retain %x; release %x", ""), loop("", "retain %x", "")),
    "path that never returns": ("retain %x; unreachable", "unreachable"),
}

UNALIGNED = {
    "their branches differ": (diamond("", "opaque", "", ""), "opaque; ret"),
    "an instruction is gone": (GUARDED, "retain %x; use %x; release %x; ret"),
    "an instruction is new": ("ret", "opaque; ret"),
    "an instruction works on another object": ("use %x; ret", "use %y; ret"),
}


@pytest.mark.parametrize("name", UNSAFE)
def test_unsafe_change_is_reported_with_its_path(check, name):
    before, after, kinds, path = UNSAFE[name]
    findings = check(before, after)["findings"]
    assert sorted(finding["kind"] for finding in findings) == kinds
    assert findings[0]["path"] == path


@pytest.mark.parametrize("name", SAFE)
def test_safe_change_passes_on_every_path(check, name):
    function = check(*SAFE[name])
    assert (function["coverage"], function["findings"]) == ("complete", [])


@pytest.mark.parametrize("obstacle", UNALIGNED)
def test_other_changes_cannot_be_aligned(check, obstacle):
    function = check(*UNALIGNED[obstacle])
    assert function["coverage"] == "unaligned"
    assert f"cannot be aligned: {obstacle}" in function["summary"]


def test_attached_call_is_named_as_the_use(check):
    call = f"%o = call ptr @make(ptr returned %x) {ATTACHED}; release %o"
    [finding] = check(f"retain %x; {call}; release %x; ret", f"{call}; ret")["findings"]
    assert "before the call attached to make(%x) uses it" in finding["summary"]


def test_unrelated_functions_get_an_answer(arcscope, tmp_path):
    (tmp_path / "before.ll").write_text(generator.module(1, 300))
    (tmp_path / "other.ll").write_text(generator.module(2, 300))
    text = arcscope.run("check", tmp_path / "before.ll", "--against", tmp_path / "other.ll").stdout
    assert text.count("cannot be aligned") >= 295


def test_count_that_drifts_for_ever_gives_a_partial_answer(check):
    function = check("br label %loop; loop:; retain %x; br label %loop", "br label %loop; loop:; br label %loop")
    assert function["coverage"] == "partial"
    assert "partial: a loop changes a count on every trip" in function["summary"]


def test_fault_behind_countless_paths_is_found(check):
    def chain(last):
        return ";".join([
            "retain %x; br label %b0",
            *(f"b{n}:; %c{n} = call i1 @again(); br i1 %c{n}, label %t{n}, label %b{n + 1}; t{n}:; peek %x;"
              f"br label %b{n + 1}" for n in range(300)),
            f"b300:; {last}; ret"])

    [finding] = check(chain("release %x"), chain(""))["findings"]
    assert finding["kind"] == "leak" and finding["path"][-1] == "b300"


def test_atomic_fault_of_llvm_is_found_in_both_ways(arcscope, tmp_path):
    source = EXAMPLES / "atomic-fault.ll"
    subprocess.run(["opt-22", "-passes=objc-arc", source, "-o", tmp_path / "after.bc"], check=True)
    for extra in [], ["--against", tmp_path / "after.bc"]:
        text = arcscope.run("check", source, *extra, status=1).stdout
        assert "Published before its retain: “atomicrmw" in text and "path:   entry" in text
        [function] = json.loads(arcscope.run("check", "--json", source, *extra, status=1).stdout)["functions"]
        [finding] = function["findings"]
        assert "%mailbox" in finding["cause"]["text"] and "retain %item" in finding["at"]["text"]


@pytest.mark.parametrize("name, sentence", {
    "call-in-loop": "%task can now be freed during advance(%task), before advance(%task) runs again and uses it",
    "release-in-loop": "%token had 1 retain and 2 releases and now has 0 retains and 0 releases",
    "owner-released-early": "%child can now be freed during “release %parent”, before “load %child” uses it",
    "autorelease-made-release": "give up the last reference to %entry before “retain %entry” uses it",
    "result-not-pooled": "%item can now be freed during clear_cache(), before “ret %item” uses it",
    "weak-load-not-pooled": "%peer can now be freed during disconnect_all(), before wave(%peer) uses it",
}.items())
def test_documented_hazard_of_llvm_is_found(arcscope, name, sentence):
    text = arcscope.run("check", ROOT / "tests" / "llvm-hazards" / f"{name}.ll", status=1).stdout
    assert "Same result as LLVM 22. 1 safety finding." in text and sentence in text


def test_other_examples_are_safe(arcscope):
    for path in sorted({*EXAMPLES.glob("*.ll"), *EXAMPLES.glob("*.m")} - {EXAMPLES / "atomic-fault.ll"}):
        for passes in "objc-arc", "objc-arc-expand,objc-arc,objc-arc-contract":
            functions = json.loads(arcscope.run("check", "--json", f"--passes={passes}", path).stdout)["functions"]
            assert {(found["llvm"]["outcome"], found["coverage"]) for found in functions} == {("same", "complete")}


def test_files_with_nothing_in_common_are_an_error(arcscope):
    done = arcscope.run("check", EXAMPLES / "trivial-pair.ll", "--against", EXAMPLES / "empty-pool.ll", status=2)
    assert "empty-pool.ll: cannot be aligned" in done.stderr


def test_mutants_that_fail_when_run_are_caught(optimised, tmp_path):
    trials = mutation.run(optimised.path, tmp_path, seed=1, count=120, mutants_each=8)
    unsafe = [trial for trial in trials if trial.fault and trial.mutation != mutation.UNCHANGED]
    others = [trial for trial in trials if not trial.fault]
    assert len(unsafe) > 300 and len(others) > 200
    assert sum(bool(trial.findings) for trial in unsafe) >= 0.99 * len(unsafe)
    assert sum(bool(trial.findings) for trial in others) <= 0.15 * len(others)


def summarize(arcscope, source, passes, folder):
    """The kinds of finding, or the coverage, of each function that does not simply pass LLVM's output."""
    subprocess.run(["opt-22", f"-passes={passes}", source, "-o", folder / "after.bc"], check=True, capture_output=True)
    done = arcscope.run("check", "--json", source, "--against", folder / "after.bc", status=None)
    assert done.returncode in (0, 1), done.stderr
    return {function["name"]: [finding["kind"] for finding in function["findings"]] or function["coverage"]
            for function in json.loads(done.stdout)["functions"]
            if function["findings"] or function["coverage"] != "complete"}


@pytest.mark.skipif(not LLVM_TESTS.exists(), reason="needs LLVM's test files")
def test_findings_on_llvms_tests_are_the_documented_ones(optimised, tmp_path):
    found = {}
    for path in sorted((LLVM_TESTS / "21").glob("*.ll")):
        found |= summarize(optimised, path, "objc-arc-expand,objc-arc,objc-arc-contract", tmp_path)
    assert found == {"test3_precise": ["leak"], "test3_imprecise": ["leak"],
                     "test39c": ["unprotected-use"], "test40": ["unprotected-use"]}


@pytest.mark.parametrize("passes", ["objc-arc", "objc-arc-contract"])
def test_generated_functions_align_and_keep_their_balance(arcscope, tmp_path, passes):
    (tmp_path / "before.ll").write_text(generator.module(2, 500))
    found = list(summarize(arcscope, tmp_path / "before.ll", passes, tmp_path).values())
    assert len(found) <= 20 and found.count("unaligned") <= 2
    assert not [kinds for kinds in found if "leak" in kinds or "over-release" in kinds]
