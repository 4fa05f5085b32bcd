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
REFUSING = 'case "$*" in *-fpass-plugin*) exec clang-22 -fpass-plugin=/absent "$@";; esac\nexec clang-22 "$@"'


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


def test_a_call_that_loses_its_attached_call_is_no_difference(optimised, tmp_path):
    source = tmp_path / "generated.m"
    source.write_text(objc_generator.source(1152, 100))
    assert not optimised.run("opt", source, "--", "-w", *flags_for(1152)).stderr


def test_a_clang_that_refuses_the_plugin_gives_the_same_through_dumps(arcscope, tmp_path):
    source = tmp_path / "generated.m"
    source.write_text(objc_generator.source(1, 12))
    env = wrapper(tmp_path, REFUSING)
    arguments = ["diff", source, "--", "-w", *flags_for(1)]
    done = arcscope.run(*arguments, env=env)
    assert not done.stderr
    assert re.sub(r"!\d+", "!", done.stdout) == re.sub(r"!\d+", "!", arcscope.run(*arguments).stdout)


LOOP = "id make(void);\nvoid f(void) { for (int i = 0; i < 3; i++) make(); }\n"


def test_history_is_the_same_with_and_without_the_plugin(arcscope, tmp_path):
    (tmp_path / "loop.m").write_text(LOOP)
    arguments = ["history", tmp_path / "loop.m", "--function", "f"]
    history = arcscope.run(*arguments).stdout
    assert "LoopFullUnrollPass added" in history
    assert history == arcscope.run(*arguments, env=wrapper(tmp_path, REFUSING)).stdout


def test_history_follows_the_code_generator_and_dumps_no_loop(arcscope, tmp_path):
    """Each block of such a dump costs as much as the whole function."""
    (tmp_path / "loop.m").write_text(LOOP.replace("i < 3", "make()"))
    log = tmp_path / "dumps"
    arcscope.run("history", tmp_path / "loop.m", "--function", "f",
                 env=wrapper(tmp_path, f'clang-22 "$@" 2>"{log}"; cat "{log}" >&2'))
    dumps = log.read_text()
    assert "After LoopRotatePass on loop" in dumps and "(objc-arc-contract)" in dumps and "; Exit blocks" not in dumps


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


@pytest.mark.parametrize("version", [14, 16, 19])
@pytest.mark.parametrize("name", ["Downloader.m", "Inbox.m"])
def test_an_older_clang_gets_the_rules_that_give_its_result(arcscope, version, name):
    done = arcscope.run("check", EXAMPLES / name, "--clang", f"clang-{version}", env={"ARCSCOPE_CLANG": "absent"})
    assert f"The rules of LLVM {version} reproduce the result of clang {version}." in done.stderr
    assert f"5 identical to clang {version}." in done.stdout


@pytest.mark.skipif(not shutil.which("clang-23"), reason="needs clang-23, which ./dev test-current installs")
@pytest.mark.parametrize("name", ["Downloader.m", "Inbox.m"])
def test_a_newer_clang(arcscope, name):
    done = arcscope.run("check", EXAMPLES / name, "--clang", "clang-23")
    assert "The rules of LLVM 22 reproduce the result of clang 23." in done.stderr
    assert "5 identical to clang 23." in done.stdout


def test_the_rules_go_by_the_result_and_not_by_the_number(arcscope, tmp_path):
    """Only LLVM 22 deletes the empty pool in this file."""
    env = wrapper(tmp_path, 'case "$1" in --version) echo "Apple clang version 26.0.0"; exit;; esac\n'
                            'exec clang-19 "$@"')
    source = EXAMPLES / "Downloader.m"
    assert "LLVM 21 reproduce the result of Apple clang 26.0.0" in arcscope.run("explain", source, env=env).stderr
    assert "gave another result" in arcscope.run("explain", source, "--llvm", "22", env=env).stderr
    result = definitions(arcscope.run("opt", source, env=env).stdout)
    assert "autoreleasePoolPush()" in result["_i_Downloader__countFinished"]


@pytest.mark.parametrize("clang", ["clang-22", "clang-14"])
def test_a_file_without_functions(arcscope, tmp_path, clang):
    (tmp_path / "a.m").write_text("int only = 7;\n")
    assert "i32 7" in arcscope.run("opt", tmp_path / "a.m", "--clang", clang, "--", *RUNTIMES["apple"]).stdout


@pytest.mark.parametrize("clang", ["clang-22", "clang-16"])
@pytest.mark.parametrize("name, flags", [("a.mi", []), ("a.mii", []), ("a", ["-x", "objective-c"]),
                                         ("-", ["-xobjective-c"])])
def test_other_ways_to_name_source(arcscope, tmp_path, clang, name, flags):
    text = "void use(id);\nvoid f(id x) { use(x); use(x); }\n"
    (tmp_path / name.replace("-", "unused")).write_text(text)
    done = arcscope.run("opt", name, "--clang", clang, "--", *flags, input=text, cwd=tmp_path)
    assert "call ptr @llvm.objc.retain(" in done.stdout and ("@_Z1f" in done.stdout) == (name == "a.mii")


def test_the_syntax_of_llvm_23(arcscope):
    constants = {"float 1.000000e-01": "float 0x3FB99999A0000000", "half 3.000490e-01": "half 0xH34CD",
                 "double -inf": "double 0xFFF0000000000000", "float +qnan": "float 0x7FF8000000000000",
                 "float f0x3DCCCCCD": "float 0x3FB99999A0000000",
                 "x86_fp80 -1.500000e+00": "x86_fp80 0xKBFFFC000000000000000"}
    text = "".join(f"@g{number} = global {constant}\n" for number, constant in enumerate(constants))
    done = arcscope.run("opt", "-", input=text + "declare void @f() memory(read, target_mem: none)\n")
    assert re.findall(r"= global (.*)", done.stdout) == list(constants.values())
    assert "target_mem0: none, target_mem1: none" in done.stdout and "newer LLVM" in done.stderr
