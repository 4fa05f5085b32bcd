"""Another optimizer's result, from --against, --opt or a log, in each command."""
import json
import re
from xml.etree import ElementTree

import pytest

import generator
from ir_text import llvm_opt
from support import EXAMPLES
from test_reasons import PRELUDE, RELEASE, RETAIN

OPAQUE, USE = "  call void @opaque()", "  call void @peek(ptr %x)"


def function(*lines, name="f"):
    return "\n".join([f"define void @{name}(ptr %x, i1 %c, i32 %n) {{", "entry:", *lines, "}\n"])


NEEDED = function(RETAIN, OPAQUE, USE, RELEASE, "  ret void")


@pytest.fixture
def pair(tmp_path):
    """Writes the two versions, and gives the arguments that compare them."""
    def write(before, after):
        (tmp_path / "in.ll").write_text(PRELUDE + before)
        (tmp_path / "patched.ll").write_text(PRELUDE + after)
        return tmp_path / "in.ll", "--against", tmp_path / "patched.ll"
    return write


def fates(explained):
    return [(call["fate"], call["other"]["fate"], call["other"]["differs"]) for call in explained["calls"]]


def test_llvms_own_result_is_the_same(arcscope):
    for explained in arcscope.explain(EXAMPLES / "tour.ll", "--opt", "opt-22").values():
        assert explained["same_as_other"] is True
        assert all(ours == theirs and not differs for ours, theirs, differs in fates(explained))


def test_without_another_result_there_are_no_such_keys(arcscope):
    explained, = arcscope.explain(EXAMPLES / "needed-pair.ll").values()
    assert "same_as_other" not in explained and "other" not in explained["calls"][0]


def test_a_wrongly_removed_pair_shows_in_every_view(arcscope, pair, tmp_path):
    arguments = pair(NEEDED, function(OPAQUE, USE, "  ret void"))
    explained = arcscope.explain(*arguments)["f"]
    assert explained["same_as_other"] is False and fates(explained) == [("kept", "removed", True)] * 2
    assert "other-fate" in arcscope.run("explain", *arguments).stdout
    finding, = explained["other"]["safety"]["findings"]
    assert (finding["kind"], finding["at"]) == ("unprotected-use", 2) and not explained["safety"]["findings"]

    arcscope.run("export", *arguments, "--select", 0, "-o", tmp_path / "f.svg")
    arcscope.run("report", *arguments, "-o", tmp_path / "report")
    page, = (tmp_path / "report" / "functions").glob("*.*.html")
    views = {"explain": arcscope.run("explain", *arguments).stdout, "diff": arcscope.run("diff", *arguments).stdout,
             "export": " ".join(ElementTree.parse(tmp_path / "f.svg").getroot().itertext()), "report": page.read_text()}
    for view, text in views.items():
        text = " ".join(text.split())
        assert "This is the result of patched.ll" in text and "can now be freed" in text, view
        assert view == "diff" or ("patched.ll removes this call" in text and "release stay" in text), view
    assert len(re.findall(r"^- .*call", views["diff"], re.M)) == 2


def test_moves_rewrites_and_merges(arcscope, pair):
    branch, join = "  br i1 %c, label %a, label %b", "  ret void"
    before = function(RETAIN, OPAQUE, USE, branch, "a:", RELEASE, join, "b:", RELEASE, join)
    sunk = function(OPAQUE, RETAIN, USE, RELEASE, branch, "a:", join, "b:", join)
    assert [theirs for _, theirs, _ in fates(arcscope.explain(*pair(before, sunk))["f"])] == ["moved"] * 3
    autorelease = "  call ptr @llvm.objc.autorelease(ptr %x)"
    explained = arcscope.explain(*pair(function(OPAQUE, autorelease, USE, join), function(OPAQUE, RELEASE, USE, join)))
    assert fates(explained["f"]) == [("kept", "rewritten", True)]


def test_changes_beyond_arc_calls_are_shown(arcscope, pair):
    before = NEEDED.replace(USE, f"  %sum = add i32 %n, 1\n{USE}")
    after = NEEDED.replace(USE, f"  %product = mul i32 %n, 7\n  %twice = shl i32 %product, 1\n{USE}")
    arguments = pair(before, after)
    lines = arcscope.run("diff", *arguments).stdout.splitlines()
    assert [line for line in lines if line[:1] in ("+", "-")] == [
        "-  %sum = add i32 %n, 1", "+  %new.1 = mul i32 %n, 7", "+  %new.2 = shl i32 %new.1, 1"]
    assert fates(arcscope.explain(*arguments)["f"]) == [("kept", "kept", False)] * 2


def test_what_cannot_be_aligned_is_said(arcscope, pair):
    after = function(RETAIN, OPAQUE, "  switch i32 %n, label %old [ i32 0, label %new ]", "new:",
                     "  %sum = add i32 %n, 1", "  unreachable", "old:", USE, RELEASE, "  ret void")
    notices = " ".join(arcscope.explain(*pair(NEEDED, after))["f"]["other"]["notices"])
    assert "1 of its instructions could not be aligned" in notices
    before = function(RETAIN, OPAQUE, "  br label %next", "next:", USE, RELEASE, "  ret void")
    explained = arcscope.explain(*pair(before, NEEDED))["f"]
    assert "could not be aligned with the input's at the end of entry" in " ".join(explained["other"]["notices"])
    assert fates(explained) == [("kept", "kept", False)] * 2


def test_a_function_that_the_other_lacks_is_not_called_the_same(arcscope, pair):
    both = arcscope.explain(*pair(NEEDED + function("  ret void", name="g"), NEEDED))
    assert "same_as_other" not in both["g"] and "has none for this function" in both["g"]["notices"][0]
    message = arcscope.run("explain", *pair(NEEDED, function("  ret void", name="g")), status=2).stderr
    assert "patched.ll does not define any of the same functions" in message


def test_a_what_if_is_ours(arcscope, pair):
    explained = arcscope.explain(*pair(NEEDED, NEEDED), "-f", "f", "--assume", "readonly:1")["f"]
    assert "same_as_other" not in explained and "did not see the assumptions" in explained["notices"][0]


@pytest.mark.parametrize("script, message", [
    ("echo 'unknown pass' >&2; exit 1", "failed:\nunknown pass"), ("kill -SEGV $$", "crashed"),
    ("true", "printed no IR"), ("echo nonsense", "my opt:1:1")])
def test_a_failing_opt_is_an_error(arcscope, tmp_path, script, message):
    program = tmp_path / "my opt"
    program.write_text(f"#!/bin/sh\ncat >/dev/null\n{script}\n")
    program.chmod(0o755)
    assert message in arcscope.run("explain", EXAMPLES / "tour.ll", "--opt", program, status=2).stderr


def test_check_compares_with_the_given_opt(arcscope, tmp_path):
    program = tmp_path / "idle-opt"
    program.write_text("#!/bin/sh\nexec opt-22 -passes=verify -S\n")
    program.chmod(0o755)
    assert "Same result as opt-22" in arcscope.run("check", EXAMPLES / "trivial-pair.ll", "--opt", "opt-22").stdout
    done = arcscope.run("check", EXAMPLES / "trivial-pair.ll", "--opt", program, status=1)
    assert "Differs from idle-opt" in done.stdout


@pytest.mark.parametrize("passes", ["objc-arc,instnamer,function(lower-constant-intrinsics)", "objc-arc-contract",
                                    "objc-arc,simplifycfg,instcombine<no-verify-fixpoint>", "default<O2>"])
def test_the_edits_give_the_other_results_calls(arcscope, tmp_path, passes):
    """Wherever all was aligned, the result on the input's graph has as many calls of each kind as the real one."""
    source = llvm_opt("-S", input=generator.module(5, 60))
    output = llvm_opt("-S", f"-passes={passes}", input=source)
    (tmp_path / "other.ll").write_text(output)
    functions = arcscope.explain("-", "--details", "--llvm", 16, "--against", tmp_path / "other.ll", input=source)
    bodies = dict(re.findall(r"^define .*?@(\w+)\((.*?)^}", output, re.M | re.S))
    compared = 0
    for name, explained in functions.items():
        if explained.get("same_as_other", True) or "not shown" in json.dumps(explained["other"]["notices"]):
            continue
        shown = "\n".join(line["after"] or "" for line in explained["other"]["instructions"])
        calls = [sorted(re.findall(r"@llvm\.objc\.([\w.]+)\(", text)) for text in (shown, bodies[name])]
        assert calls[0] == calls[1], name
        compared += 1
    assert compared > 5
