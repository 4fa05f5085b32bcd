"""`reduce` gives a small, valid test that keeps what it was asked to keep, and that passes under FileCheck."""
import re
import subprocess

import pytest

import generator
from bench.long_functions import SHAPES, repeat
from bench.shapes import define, release, retain
from ir_text import llvm_opt
from support import EXAMPLES


def passes_its_run_lines(path):
    runs = re.findall(r"^; RUN: (.*)", path.read_text(), re.M)
    for run in runs:
        command = re.sub(r"^opt ", "opt-22 ", run).replace("FileCheck", "FileCheck-22").replace("%s", str(path))
        subprocess.run(["bash", "-o", "pipefail", "-c", command], check=True)
    return len(runs)


def reduced(arcscope, folder, *arguments, **options):
    """The test's path, its function's instructions, and the explanation of its marked call."""
    path = folder / "test.ll"
    arcscope.run("reduce", *arguments, "-o", path, **options)
    body = re.search(r"^define [^\n]*\n((?:(?!^define).)*?)^}(?!.*^define)", path.read_text(), re.M | re.S)[1]
    lines = [line for line in body.splitlines() if re.match(r"  [^ \]]", line)]
    marked, = (index for index, line in enumerate(lines) if line.endswith("; marked"))
    other = arguments[arguments.index("--opt"):][:2] if "--opt" in arguments else ()
    explained = list(arcscope.explain(path, *other).values())[-1]
    return path, lines, explained, next((call for call in explained["calls"] if call["id"] == marked), None)


@pytest.mark.both_builds
def test_each_reason_survives_in_a_small_test(arcscope, tmp_path):
    source = llvm_opt("-S", input=generator.module(11, 40))
    samples = {(call["fate"], call["reason"]): (name, call["id"])
               for name, explained in arcscope.explain("-", input=source).items() for call in explained["calls"]}
    assert len(samples) > 15
    for (fate, reason), (name, position) in sorted(samples.items())[::3 if arcscope.sanitized else 1]:
        path, lines, _, call = reduced(arcscope, tmp_path, "-", "-f", name, "--select", position, input=source)
        assert (call["fate"], call["reason"]) == (fate, reason)
        assert len(lines) < 25 and passes_its_run_lines(path) == 1, reason
        code = "\n".join(lines)
        assert not re.search(r"%\d|call \w+ (null|undef|poison)\(", code), code


def test_a_call_from_source_loses_its_surroundings(arcscope, tmp_path):
    name, call = next((name, call) for name, explained in arcscope.explain(EXAMPLES / "Inbox.m").items()
                      for call in explained["calls"] if call["reason"] == "unbalanced-placement")
    path, lines, _, _ = reduced(arcscope, tmp_path, EXAMPLES / "Inbox.m", "-f", name, "--select", call["id"])
    assert len(lines) <= 12 and "!dbg" not in path.read_text() and "objc_msgSend" not in path.read_text()


def test_a_switch_keeps_only_the_cases_that_matter(arcscope, tmp_path):
    source = tmp_path / "switch.m"
    source.write_text(SHAPES["switch"][1](40)[1])
    call = next(call for call in arcscope.explain(source)["shape"]["calls"] if call["reason"] == "second-partial-merge")
    path, lines, _, kept = reduced(arcscope, tmp_path, source, "-f", "shape", "--select", call["id"])
    assert kept["reason"] == call["reason"] and len(lines) < 10
    assert len(re.findall(r"^    i32 \d+, label", path.read_text(), re.M)) == 2


def test_a_chain_of_selects_collapses(arcscope, tmp_path):
    source = tmp_path / "selects.ll"
    source.write_text(SHAPES["selects"][1](100)[1])
    call = arcscope.explain(source)["shape"]["calls"][0]
    _, lines, _, kept = reduced(arcscope, tmp_path, source, "-f", "shape", "--select", call["id"])
    assert kept["reason"] == call["reason"] == "needed" and len(lines) < 10


def test_unreachable_code_stays_where_the_reason_needs_it(arcscope, tmp_path):
    source = tmp_path / "dead.ll"
    source.write_text(define("shape", """  call void @opaque()
  br label %join
dead:
  call void @use(ptr %object)
  br label %join
unrelated:
  ret void
join:
  %either = phi ptr [%object, %entry], [null, %dead]
  call ptr @llvm.objc.autorelease(ptr %either)
  ret void
""") + "declare ptr @llvm.objc.autorelease(ptr)\n")
    _, lines, _, kept = reduced(arcscope, tmp_path, source, "-f", "shape", "--select", 6)
    assert (kept["reason"], len(lines)) == ("pushed-into-phi", 5)


def test_the_search_says_when_it_stops_at_its_bound(optimised, tmp_path):
    source, path = tmp_path / "pointers.ll", tmp_path / "test.ll"
    body = repeat(5000, "  %p$ = load ptr, ptr %slot\n" + release("%p$"))
    source.write_text(define("shape", retain("%object") + body + "  ret void\n"))
    summary = optimised.run("reduce", source, "-f", "shape", "--select", 0, "-o", path).stderr
    assert "stopped at its bound" in summary and "kept: too-many-pointers" in path.read_text()
    assert 4096 <= path.read_text().count("\n  call void @llvm.objc.release") < 5000


def test_the_check_lines_can_fail(arcscope, tmp_path):
    path, *_ = reduced(arcscope, tmp_path, EXAMPLES / "needed-pair.ll", "-f", *arcscope.explain(
        EXAMPLES / "needed-pair.ll"), "--select", 0)
    path.write_text(path.read_text().replace("\n  call void @opaque()", ""))
    with pytest.raises(subprocess.CalledProcessError):
        passes_its_run_lines(path)


def test_a_finding_is_kept(arcscope, tmp_path):
    (name, explained), = arcscope.explain(EXAMPLES / "atomic-fault.ll").items()
    finding, = explained["safety"]["findings"]
    path, _, explained, _ = reduced(arcscope, tmp_path, EXAMPLES / "atomic-fault.ll", "-f", name, "--select",
                                    finding["at"])
    assert [found["kind"] for found in explained["safety"]["findings"]] == [finding["kind"]]
    assert passes_its_run_lines(path)


def test_a_difference_from_another_opt_is_kept(arcscope, tmp_path):
    program = tmp_path / "idle opt"
    program.write_text("#!/bin/sh\nexec opt-22 -passes=verify -S\n")
    program.chmod(0o755)
    name, call = next((name, call) for name, explained in arcscope.explain(EXAMPLES / "tour.ll").items()
                      for call in explained["calls"] if call["reason"] == "no-use-after-release")
    path, lines, _, kept = reduced(arcscope, tmp_path, EXAMPLES / "tour.ll", "-f", name, "--select", call["id"],
                                   "--opt", program)
    assert (kept["fate"], kept["other"]["fate"], len(lines)) == ("removed", "kept", 4)
    assert passes_its_run_lines(path) == 2


def test_refusals_leave_the_input_whole(arcscope, tmp_path):
    path = tmp_path / "in.ll"
    path.write_text(text := (EXAMPLES / "needed-pair.ll").read_text())
    name, = arcscope.explain(path)
    assert "would destroy" in arcscope.run("reduce", path, "-f", name, "--select", 0, "-o", path, status=2).stderr
    assert "not an ARC call" in arcscope.run("reduce", path, "-f", name, "--select", 1, status=2).stderr
    assert "--select" in arcscope.run("reduce", path, status=2).stderr
    assert path.read_text() == text
