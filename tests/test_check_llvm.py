"""`arcscope check` beside LLVM's own passes: agreement, differences, and inputs on which LLVM fails."""
import json
import subprocess

import pytest

from support import ENVIRONMENT, EXAMPLES, ROOT

FAILURES = sorted((ROOT / "tests" / "llvm-failures").glob("*.ll"))
ALL_PASSES = "--passes=objc-arc,objc-arc-contract"
HEALTHY = """
define void @{}(ptr %x) {{
  call ptr @llvm.objc.retain(ptr %x)
  call void @llvm.objc.release(ptr %x)
  ret void
}}
"""


def outcomes(done):
    return {function["name"]: function["llvm"]["outcome"] for function in json.loads(done.stdout)["functions"]}


def test_every_function_gets_a_line(arcscope):
    *lines, _, totals = arcscope.run("check", EXAMPLES / "tour.ll").stdout.splitlines()
    assert lines[0] == "render: Same result as LLVM 22. No safety findings."
    assert totals == f"{len(lines)} functions: {len(lines)} identical to LLVM's, 0 safety findings."


@pytest.mark.parametrize("options", [["--passes=none"], ["--assume", "readonly:2"], ["--assume", "drop:6"],
                                     ["--prepare=instcombine,simplifycfg"], [ALL_PASSES]], ids=" ".join)
def test_llvm_gets_the_same_edited_input(arcscope, options):
    done = arcscope.run("check", EXAMPLES / "tour.ll", "--function", "render", *options)
    assert done.stdout == "render: Same result as LLVM 22. No safety findings.\n"


def test_difference_is_shown_and_its_leak_found(arcscope):
    done = subprocess.run([arcscope.build / "tests" / "unit" / "careless-arcscope", "check", EXAMPLES / "tour.ll",
                           "--function", "render"], capture_output=True, text=True, env=ENVIRONMENT)
    assert done.returncode == 1
    assert "render: Differs from LLVM 22" in done.stdout
    assert "\n-  call void @llvm.objc.release(ptr %view)" in done.stdout
    assert "Leak: On this path %view" in done.stdout and "entry → redraw" in done.stdout


def test_difference_alone_fails_the_check(arcscope):
    done = subprocess.run([arcscope.build / "tests" / "unit" / "careless-arcscope", "check", "-"], text=True,
                          input="define void @f(ptr %x) {\n call void @llvm.objc.release(ptr %x)\n unreachable\n}",
                          capture_output=True, env=ENVIRONMENT)
    assert done.returncode == 1
    assert done.stdout.startswith("f: Differs from LLVM 22. No safety findings.")


@pytest.mark.parametrize("path", FAILURES, ids=lambda path: path.stem)
def test_failure_of_llvm_spares_the_other_functions(optimised, path):
    text = HEALTHY.format("first") + path.read_text() + HEALTHY.format("last")
    done = optimised.run("check", "--json", ALL_PASSES, "-", input=text)
    assert outcomes(done) == {"first": "same", "fails": "llvm-failed", "last": "same"}


@pytest.mark.parametrize("path", FAILURES, ids=lambda path: path.stem)
def test_we_give_valid_ir_where_llvm_fails(arcscope, path):
    assert subprocess.run(["opt-22", "-passes=verify", "-disable-output", path]).returncode == 0
    theirs = subprocess.run(["opt-22", "-S", ALL_PASSES[1:], path], capture_output=True,
                            env={"LLVM_DISABLE_SYMBOLIZATION": "1"})
    assert theirs.returncode != 0
    ours = arcscope.run("opt", ALL_PASSES, path).stdout
    subprocess.run(["opt-22", "-passes=verify", "-disable-output"], input=ours, text=True, check=True)


def test_invalid_function_is_named_and_skipped(arcscope):
    text = "define ptr @broken() {\n %x = getelementptr i8, ptr %x, i64 1\n ret ptr %x\n}" + HEALTHY.format("last")
    done = arcscope.run("check", "--json", "-", input=text)
    assert outcomes(done) == {"broken": "llvm-failed", "last": "same"}
    assert json.loads(done.stdout)["functions"][0]["coverage"] == "unaligned"


def test_module_without_functions(arcscope):
    assert arcscope.run("check", "-", input="declare void @f()").stdout == "0 functions: 0 safety findings.\n"
