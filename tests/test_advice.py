"""Advice appears exactly where following it makes clang emit fewer retains, and remedies could be true."""
import re
import subprocess

import pytest

from support import ROOT

CASES = ROOT / "tests" / "advice"
TARGET = ["-target", "arm64-apple-macos14"]
RETAIN = re.compile(r"call [^@\n]*@(?:llvm\.objc\.|objc_)retain\(")


def compile_to_ir(path, *flags):
    return subprocess.run(["clang-22", *TARGET, "-fobjc-arc", "-O2", "-S", "-emit-llvm", "-o", "-", path, *flags],
                          capture_output=True, check=True, encoding="utf-8").stdout


def shipped_retains(path, *flags):
    bodies = re.findall(r'^define [^@]*@"?(?:\\01)?([^"(]+)(.*?)^}', compile_to_ir(path, *flags), re.M | re.S)
    return {name: len(RETAIN.findall(body)) for name, body in bodies}


def advised_calls(function, attribute):
    return [call for call in function["calls"] if any(attribute in advice["summary"] for advice in call["advice"])]


def advised(functions, attribute):
    return {name for name, function in functions.items() if advised_calls(function, attribute)}


@pytest.mark.parametrize("file, attribute, count", [
    ("externally-retained.m", "objc_externally_retained", 12),
    ("precise-lifetime.m", "objc_precise_lifetime", 1),
    ("pure.mm", "((pure))", 1),
])
def test_advice_appears_exactly_where_following_it_helps(arcscope, file, attribute, count):
    before, after = shipped_retains(CASES / file), shipped_retains(CASES / file, "-DFOLLOWED")
    helped = {name for name in before if after[name] < before[name]}
    assert len(helped) == count and all("yes" in name for name in helped)
    assert advised(arcscope.explain(CASES / file, "--", *TARGET), attribute) == helped
    assert advised(arcscope.explain(CASES / file, "--", *TARGET, "-DFOLLOWED"), attribute) == set()


def test_advice_stands_on_the_parameters_own_pair(arcscope):
    functions = arcscope.explain(CASES / "externally-retained.m", "--", *TARGET)
    for name in ("yes_stored", "yes_captured", "-[Box init_yes:]"):
        calls = [call for call in functions[name]["calls"] if call["pointer"] in ("%x", "%item")]
        assert len(calls) > 2
        assert advised_calls(functions[name], "externally_retained") == [calls[0], calls[-1]]


def test_advice_says_all_that_it_needs_and_risks(arcscope):
    functions = arcscope.explain(CASES / "externally-retained.m", "--", *TARGET)
    [advice] = advised_calls(functions["yes_beside_assigned"], "externally_retained")[0]["advice"]
    assert "retain y on entry. Declare x __strong" in advice["summary"] and "use after free" in advice["risk"]
    assert "on the block on line" in functions["__yes_block_block_invoke"]["calls"][0]["advice"][0]["summary"]


@pytest.mark.parametrize("debug", ["-g0", "-gline-tables-only"])
def test_ir_without_value_names(arcscope, debug):
    ir = compile_to_ir(CASES / "externally-retained.m", debug, "-fdiscard-value-names")
    functions = arcscope.explain("-", input=ir)
    names = advised(functions, "externally_retained")
    assert {"yes_plain", "yes_named_self", "-[Box yes_method:]"} <= names and "-[Box no_strong_self]" not in names
    # Only the source tells an object from a bridged pointer, so without it the advice is conditional.
    for name in names:
        summary = advised_calls(functions[name], "externally_retained")[0]["advice"][0]["summary"]
        assert summary.startswith("If " if debug == "-g0" else "Put ")


def test_inlined_retain_is_not_the_parameters(optimised, tmp_path):
    path = tmp_path / "inlined.m"
    path.write_text("void use(id);\nstatic void twice(id x) { use(x); use(x); }\n"
                    "void f(void *context) { twice((__bridge id)context); }\n")
    calls = optimised.explain(path)["f"]["calls"]
    assert [(call["fate"], call["advice"]) for call in calls] == [("kept", [])] * 2


OBSTACLES = {
    "take(x, [o isReady])": True,
    "take(x, [o count])": True,
    "take(x, isMuted())": True,
    "take(x, CFArrayGetCount(0))": True,
    "[o isReady]; use(x)": False,
    "[o lock]; use(x)": False,
    "take(x, [o tryLock])": False,
    "int error; take(x, [o isReadyWithError:&error])": False,
    "global = [Obj alloc]; use(x)": False,
    "take(x, issue())": False,
    "take(x, [o hasLocked])": False,
    "take(x, pthread_mutex_trylock(0))": False,
    "other(); use(x)": False,
}


def test_only_conditions_that_could_be_true_are_remedies(arcscope, tmp_path):
    path = tmp_path / "obstacles.m"
    path.write_text(f'#include "{CASES}/objects.inc"\n'
                    "@implementation Obj (Locking)\n- (int)hasLocked { [self lock]; return 1; }\n@end\n"
                    "int isMuted(void), issue(void), CFArrayGetCount(void *), pthread_mutex_trylock(void *);\n" +
                    "".join(f"void f{i}(id x, __unsafe_unretained Obj *o) {{ {body}; }}\n"
                            for i, body in enumerate(OBSTACLES)))
    functions = arcscope.explain(path, "--", *TARGET)
    retains = {body: functions[f"f{i}"]["calls"][0] for i, body in enumerate(OBSTACLES)}
    assert {body: bool(call["remedies"]) for body, call in retains.items()} == OBSTACLES
    assert all(call["what_ifs"] for call in retains.values())

    text = arcscope.run("explain", path, "--", *TARGET).stdout
    assert text.count("It would go if") == sum(OBSTACLES.values()) and "is not needed" not in text
    lock = retains["[o lock]; use(x)"]["what_ifs"][0]
    assert lock["summary"] == "[o lock] only reads memory"
    assumed = arcscope.explain(path, "--function=f5", f"--assume={lock['assume'][0]}", "--", *TARGET)
    assert assumed["f5"]["calls"][0]["fate"] == "removed"


def test_the_window_offers_a_lock_only_as_a_what_if(launch, tmp_path):
    path = tmp_path / "lock.m"
    path.write_text("void use(id);\nint pthread_mutex_lock(void *);\n"
                    "void f(id x, void *mutex) { pthread_mutex_lock(mutex); use(x); }\n")
    window = launch(path, "--function", "f", "--select", 0)
    window.find(re.compile("^Put __attribute__..objc_externally_retained"), "list item")
    assert [*window.all("Try", "button"), *window.all(re.compile(".*only reads? memory"))] == []
    window = launch(path, "--function", "f", "--select", 1)
    window.click(re.compile("^pthread_mutex_lock.* only reads memory"), "list item")
    window.find(re.compile("^retain x in line 3, removed"))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_lines_are_counted_as_clang_counts_them(arcscope, tmp_path, end):
    path = tmp_path / "a.m"
    path.write_bytes(b"void use(id);\nvoid work(void);\nvoid f(id a)\n{\n  work();\n  use(a);\n}\n".replace(
        b"\n", end.encode()))
    assert advised(arcscope.explain(path), "objc_externally_retained") == {"f"}
    assert arcscope.run("suggest", path).stdout.startswith(f"{path}:3:1: ")
    arcscope.run("export", path, "--view", "source", "-o", tmp_path / "a.svg")
    drawn = (tmp_path / "a.svg").read_text()
    assert "work" in drawn and "not known" not in drawn and "\\0D" not in drawn
