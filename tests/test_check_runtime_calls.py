"""The safety check on changes to runtime calls that do more than count, and on output that fails the verifier."""
import json
import re

import pytest

from support import ROOT

CASES = ROOT / "tests" / "check"
RUNTIMES = re.findall(r'X\(\w+, "([\w.]+)", (true|false)\)', (ROOT / "core" / "ir" / "runtime.h").read_text())
TWO_OPERANDS = {"storeWeak", "initWeak", "moveWeak", "copyWeak", "storeStrong"}
# They give back their operand, or nothing, and emit no code.
NO_CODE = {"retainedObject", "unretainedObject", "unretainedPointer", "clang.arc.noop.use"}
COUNTING = {name for name, _ in RUNTIMES if re.match("retain(?!ed|Block)|release|autorelease(?!Pool)|.*laim", name)}
COMPARED = [name for name, _ in RUNTIMES if name not in NO_CODE | COUNTING]


def signature(name):
    """The result type and the number of operands."""
    result = "i32" if name.startswith("sync") else "ptr" if dict(RUNTIMES)[name] == "true" else "void"
    return result, 0 if name == "autoreleasePoolPush" else 2 if name in TWO_OPERANDS or "annotation" in name else 1


def statement(text):
    """`%l = loadWeak %x` as IR. Anything else stays as it is."""
    match = re.fullmatch(r"(%\w+ = )?([\w.]+)((?: \S+)*)", text)
    if not match or match[2] not in {*dict(RUNTIMES), "use", "work", "quiet", "get"}:
        return text
    operands = ", ".join(f"ptr {operand}" for operand in match[3].split() if operand != "imprecise")
    if match[2] not in dict(RUNTIMES):
        return f"{match[1] or ''}call {'ptr' if match[2] == 'get' else 'void'} @{match[2]}({operands})"
    result = "void (...)" if match[2].startswith("clang.") else signature(match[2])[0]
    return (f"{match[1] or ''}call {result} @llvm.objc.{match[2]}({operands})"
            + ", !clang.imprecise_release !{}" * text.endswith("imprecise"))


def module(bodies):
    declarations = [
        f"declare {result} @llvm.objc.{name}({'...' if name.startswith('clang.') else ', '.join(['ptr'] * count)})"
        for name, _ in RUNTIMES for result, count in [signature(name)]]
    definitions = [f'define void @"{name}"(ptr %x, ptr %y, ptr %z, i1 %c) {{\nentry:\n'
                   + "\n".join(statement(line.strip()) for line in body.split(";")) + "\nret void\n}"
                   for name, body in bodies.items()]
    return "\n".join([*declarations, *definitions, "declare void @use(ptr)", "declare void @work()",
                      "declare ptr @get()", "define void @quiet() {\nstore i8 0, ptr @g\nret void\n}",
                      "@g = global i8 0\n"])


@pytest.fixture
def check(arcscope, tmp_path):
    def compare(pairs):
        """The answer for each named pair of bodies."""
        for side, file in enumerate(["before.ll", "after.ll"]):
            (tmp_path / file).write_text(module({name: pair[side] for name, pair in pairs.items()}))
        done = arcscope.run("check", "--json", tmp_path / "before.ll", "--against", tmp_path / "after.ll", status=None)
        assert done.returncode in (0, 1) and not done.stderr, done.stderr
        answers = {function["name"]: function for function in json.loads(done.stdout)["functions"]}
        return {name: answers[name] for name in pairs}

    return compare


def call(name, first="%x", second="%y"):
    """The call, and a use of its result."""
    result, count = signature(name)
    text = " ".join([name, *[first, second][:count]])
    return f"%r = {text}; use %r" if name.startswith("loadWeak") else text


def changes(name):
    tail = "; clang.arc.use %z" * (name == "clang.arc.use")
    first, _, use = call(name).partition(";")
    yield "deleted", (call(name) + tail, use.replace("%r", "%y") + tail)
    yield "added", (use.replace("%r", "%y"), call(name))
    yield "sunk", (f"{first}; work; {use}", f"work; {call(name)}")
    yield "lifted", (f"work; {call(name)}", f"{first}; work; {use}")
    yield "moved past a load", (f"{first}; load i8, ptr %z; {use}", f"load i8, ptr %z; {call(name)}")
    for index, operands in enumerate([("%z", "%y"), ("%x", "%z")][:signature(name)[1]]):
        yield f"operand {index}", (call(name), call(name, *operands))
    if name in TWO_OPERANDS:
        yield "nil", (call(name), call(name, "%x", "null"))
    for other, _ in RUNTIMES:
        if other != name and not name.startswith("clang.") and {name, other} != {"loadWeak", "loadWeakRetained"}:
            yield f"became {other}", (call(name), call(other))


def test_no_change_to_a_call_that_does_more_than_count_passes_in_silence(check):
    pairs = {f"{name} {change}": pair for name in COMPARED for change, pair in changes(name)}
    answers = check(pairs)
    assert [name for name, answer in answers.items() if "No safety findings" in answer["summary"]] == []
    assert all(answer["findings"] or answer["coverage"] != "complete" for answer in answers.values())
    unnamed = [name for name, answer in answers.items()
               if "became" not in name and name.split()[0].split(".")[-1] not in json.dumps({**answer, "name": ""})]
    assert unnamed == []


def test_change_to_a_counting_call_shows_in_the_count(check):
    balanced = {"unsafeClaimAutoreleasedReturnValue", "retainAutorelease", "retain.autorelease",
                "retainAutoreleaseReturnValue"}
    pairs = {f"{name} {change}": pair for name in COUNTING - balanced for change, pair in changes(name)
             if change in ("deleted", "added", "operand 0")}
    pairs |= {name: (f"{name} %x; work; use %x", "work; use %x") for name in balanced if "Claim" not in name}
    pairs["claim"] = ("unsafeClaimAutoreleasedReturnValue %x", "release %x")
    assert [name for name, answer in check(pairs).items() if not answer["findings"]] == []


def pool(inside, after=""):
    return f"%p = autoreleasePoolPush; {inside}; autoreleasePoolPop %p; {after}"


BRANCH = "br i1 %c, label %a, label %b; a:; work; br label %b; b:"
FORWARDED = "storeWeak %x %y; {}; %l = loadWeakRetained %x; use %l; release %l", \
            "storeWeak %x %y; {}; retain %y; use %y; release %y"


def forwarded(between):
    return tuple(body.format(between) for body in FORWARDED)


FAULTS = {
    "callee's result used after the pop": (pool("%o = get; use %o"), pool("%o = get", "use %o"), "unprotected-use"),
    "pop lifted above a load": (pool("autorelease %x; load i8, ptr %x"), pool("autorelease %x", "load i8, ptr %x"),
                                "unprotected-use"),
    "pool added": ("%o = get; use %o", pool("%o = get", "use %o"), "unprotected-use"),
    "block copy deleted with its release": ("%b = retainBlock %x; use %b; release %b imprecise", "use %x",
                                            "lost-block-copy"),
    "stack block": ("%s = alloca ptr; %b = retainBlock %s; store ptr %b, ptr %y",
                    "%s = alloca ptr; %b = retain %s; store ptr %b, ptr %y", "lost-block-copy"),
    "initWeak deleted": ("%s = alloca ptr; initWeak %s %x; use %s", "%s = alloca ptr; use %s", "lost-weak-store"),
    "copyWeak deleted": ("copyWeak %x %y", "", "lost-weak-store"),
    "only destroyWeak deleted": ("%s = alloca ptr; initWeak %s %x; destroyWeak %s", "%s = alloca ptr; initWeak %s %x",
                                 "lost-weak-destroy"),
    "destroyWeak alone in its block": ("br i1 %c, label %a, label %b; a:; destroyWeak %x; br label %b; b:",
                                       "br i1 %c, label %b, label %b; b:", "lost-weak-destroy"),
    "forwarded across a release": (*forwarded("release %z"), "stale-weak-load"),
    "forwarded across a branch": (*forwarded(BRANCH), "stale-weak-load"),
    "precise release lifted above a load": ("load i8, ptr %y; release %x", "release %x; load i8, ptr %y",
                                            "shortened-lifetime"),
    "precise release lifted out of a join": (f"{BRANCH}; release %x", f"release %x; {BRANCH}", "shortened-lifetime"),
    "precise pair deleted": ("retain %x; work; work; release %x", "work; work", "shortened-lifetime"),
}

HARMLESS = {
    "empty pool": (pool(""), ""),
    "pool around a callee that does not autorelease": (pool("quiet"), "quiet"),
    "pool whose autorelease became a release": (pool("autorelease %x"), "release %x"),
    "outer pool": ("%q = autoreleasePoolPush;" + pool("work", "autoreleasePoolPop %q"), pool("work")),
    "weak variable that nothing reads": ("%s = alloca ptr; initWeak %s %x; work; destroyWeak %s", "work"),
    "forwarded at once": forwarded(""),
    "unused weak load": ("loadWeak %x", ""),
    "initWeak of nil": ("initWeak %x null", "store ptr null, ptr %x"),
    "copy of nil": ("%b = retainBlock null; use %b", "use null"),
    "imprecise release lifted": ("work; release %x imprecise", "release %x imprecise; work"),
    "precise release joins a storeStrong": (
        "%o = load ptr, ptr %x; retain %y; store ptr %y, ptr %x; work; release %o", "storeStrong %x %y; work"),
    "precise release sunk": ("release %x; work", "work; release %x"),
    "all markers gone": ("clang.arc.use %x; clang.arc.noop.use %x", ""),
    "cast gone": ("%o = retainedObject %x; use %o", "use %x"),
}

UNCHECKED = {
    "pool with a call in it": (pool("work"), "work", "autoreleasePoolPush"),
    "pool with an autorelease in it": (pool("autorelease %x"), "autorelease %x", "autoreleasePoolPush"),
    "forwarded across a store that may alias": (*forwarded("storeWeak %z %z"), "loadWeakRetained"),
    "old value not released": ("storeStrong %x %y", "retain %y; store ptr %y, ptr %x", "storeStrong"),
    "weak store made plain": ("initWeak %x %y", "store ptr %y, ptr %x", "initWeak"),
}


def test_each_fault_gets_its_finding(check):
    found = {name: [finding["kind"] for finding in answer["findings"]] for name, answer in check(FAULTS).items()}
    assert found == {name: [kind] for name, (_, _, kind) in FAULTS.items()}


def test_harmless_changes_pass(check):
    assert {name: answer["summary"] for name, answer in check(HARMLESS).items()} == dict.fromkeys(
        HARMLESS, "No safety findings.")


def test_unchecked_change_names_its_call(check):
    for name, answer in check(UNCHECKED).items():
        assert answer["coverage"] == "partial" and not answer["findings"], name
        assert answer["summary"].startswith(f"Not checked: “{UNCHECKED[name][2]}"), name
        assert UNCHECKED[name][2] in answer["unchecked"][0]["before"]["text"], name


@pytest.mark.parametrize("before, after, sentences", [
    ("pool", "pool-popped-early", ["when “autoreleasePoolPop %pool” drains the autorelease pool, before use(%o)"]),
    ("precise", "precise-opt12", ["Precise lifetime cut short: %x can now be freed by “release %x”, before work()"]),
    ("funclet", "funclet-opt15", ["Invalid IR: ", "Missing funclet token", "at:     retain %x"]),
    ("weak-and-block", "weak-and-block-broken", [
        "Block not copied: “retainBlock %b” is gone", "Weak reference not destroyed: “destroyWeak %s” is gone",
        "Weak store lost: “storeWeak @w, %x” is gone", "but work() in between can free", "4 safety findings."]),
])
def test_faulty_output_fails_with_a_sentence(arcscope, before, after, sentences):
    files = CASES / f"{before}.ll", "--against", CASES / f"{after}.ll"
    text = arcscope.run("check", *files, status=1).stdout
    assert [sentence for sentence in sentences if sentence not in text] == []
    functions = json.loads(arcscope.run("check", "--json", *files, status=1).stdout)["functions"]
    assert {len(function["findings"]) for function in functions} == {1}


def test_invalid_input_is_not_the_optimizers_fault(arcscope):
    invalid = CASES / "funclet-opt15.ll"
    assert "Not checked" in arcscope.run("check", invalid, "--against", invalid).stdout
