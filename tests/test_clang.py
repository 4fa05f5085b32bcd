"""For Objective-C, the input and the result are those of clang's own objc-arc."""
import json
import re
import shutil

import pytest

import objc_generator
from clang_dumps import LEVELS, RUNTIMES, compare, flags_for
from ir_text import count_calls, definitions
from support import EXAMPLES, ROOT

CASES = ROOT / "tests" / "source"
INLINED = CASES / "inlined-callee.m"


def wrapper(folder, text):
    path = folder / "clang"
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return {"ARCSCOPE_CLANG": str(path)}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["inlined-callee.m", "inline-helper.m", "level-1.m"])
def test_each_level(optimised, name, level):
    for side in ("before", "after"):
        count, differing = compare(optimised, CASES / name, [level, *RUNTIMES["apple"]], side)
        assert count and not differing


@pytest.mark.parametrize("name, caller", [("inlined-callee.m", "repeat"), ("inline-helper.m", "caller")])
def test_a_callee_is_optimized_before_it_is_inlined(arcscope, name, caller):
    assert count_calls(definitions(arcscope.run("opt", CASES / name).stdout)[caller], "retain") == 0


@pytest.mark.parametrize("seed", range(10))
def test_generated_source(optimised, tmp_path, seed):
    source = tmp_path / "generated.m"
    source.write_text(objc_generator.source(seed, 40))
    count, differing = compare(optimised, source, flags_for(seed))
    assert count >= 20 and not differing


def test_a_clang_that_refuses_the_plugin_gives_the_same_through_dumps(arcscope, tmp_path):
    source = tmp_path / "generated.m"
    source.write_text(objc_generator.source(1, 12))
    env = wrapper(tmp_path, 'case "$*" in *-fpass-plugin*) exec clang-22 -fpass-plugin=/absent "$@";; esac\n'
                            'exec clang-22 "$@"')
    arguments = ["diff", source, "--", "-w", *flags_for(1)]
    done = arcscope.run(*arguments, env=env)
    assert not done.stderr
    assert re.sub(r"!\d+", "!", done.stdout) == re.sub(r"!\d+", "!", arcscope.run(*arguments).stdout)


def test_the_cross_check_names_clang(arcscope):
    assert re.match(r"forward: Same result as clang 22\.\d+\.\d+\.",
                    arcscope.run("check", INLINED, "--function", "forward").stdout)


def test_the_cross_check_fails_when_clang_does_otherwise(arcscope, tmp_path):
    env = wrapper(tmp_path, f'exec {shutil.which("clang-22")} -mllvm -enable-objc-arc-opts=false "$@"')
    done = arcscope.run("check", "--json", INLINED, "--function", "forward", status=1, env=env)
    (function,) = json.loads(done.stdout)["functions"]
    assert function["llvm"]["outcome"] == "different" and function["llvm"]["producer"].startswith("clang 22.")
    assert "gave another result than arcscope" in arcscope.run("explain", INLINED, env=env).stderr


def test_an_assumption_is_checked_against_llvm_since_clang_never_saw_it(arcscope):
    done = arcscope.run("check", INLINED, "--function", "forward", "--assume", "readonly:1")
    assert done.stdout.startswith("forward: Same result as LLVM 22.")


def test_clang_22_does_not_contract(arcscope):
    assert "ships none of the rewrites" in arcscope.run("opt", "--passes=objc-arc,objc-arc-contract",
                                                        CASES / "contract.m").stderr
    assert not arcscope.run("opt", CASES / "contract.m").stderr
    assert not arcscope.run("opt", "--passes=objc-arc,objc-arc-contract", EXAMPLES / "tour.ll").stderr
