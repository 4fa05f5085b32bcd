"""Objective-C through clang, and preparing IR with LLVM's passes."""
import re
import subprocess

import pytest

from clang_dumps import RUNTIMES
from ir_text import INPUTS, PAIR, count_calls, definitions, llvm_opt, without_name
from support import EXAMPLES, LLVM_TESTS

INBOX = EXAMPLES / "Inbox.m"
SOURCES = [*sorted(EXAMPLES.glob("*.m")), INPUTS / "Shapes.mm"]

each_source = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
each_runtime = pytest.mark.parametrize("flags", RUNTIMES.values(), ids=RUNTIMES)


def clang(source, *flags):
    return subprocess.run(["clang-22", "-fobjc-arc", "-fblocks", "-fno-discard-value-names", "-S", "-emit-llvm", "-o-",
                           *flags, source], capture_output=True, text=True, check=True).stdout


def counts(module):
    return {name: (count_calls(text, "retain"), count_calls(text, "release"))
            for name, text in definitions(module).items()}


# In Importer.m, a later pass merges releases that stand in several branches.
@pytest.mark.parametrize("source", [path for path in SOURCES if path.name != "Importer.m"], ids=lambda path: path.name)
@each_runtime
def test_counts_end_as_clangs_do(arcscope, source, flags):
    # arcscope also lists the functions that were inlined everywhere.
    ours = counts(arcscope.run("opt", source, "--", *flags).stdout)
    assert ours.items() >= counts(clang(source, "-O2", *flags)).items()


@pytest.mark.parametrize("name", ["-dash.m", "@at.m", "UPPER.M", "a b é;$(x).m"])
def test_defaults_and_odd_names(arcscope, tmp_path, name):
    (tmp_path / name).write_bytes(b"\xef\xbb\xbf// caf\xe9\r\n#include <stddef.h>\r\n" + INBOX.read_bytes())
    done = arcscope.run("opt", f"./{name}" if name.startswith("-") else name, cwd=tmp_path)
    assert "@llvm.objc.retain(ptr %message)" in done.stdout and "!DILocation" in done.stdout and not done.stderr


def test_clangs_errors_and_warnings_are_shown_as_they_are(arcscope, tmp_path):
    source = tmp_path / "a.m"
    source.write_text('#warning mind the gap\n#ifndef FINE\n#import "absent.h"\n#endif\n')
    message = arcscope.run("opt", source, status=2).stderr
    assert f"{source}:3:9: fatal error: 'absent.h' file not found" in message and "compile_commands.json" in message
    assert f"{source}:1:2: warning: mind the gap" in arcscope.run("opt", source, "--", "-DFINE").stderr


def test_missing_clang(arcscope, tmp_path):
    assert "apt install clang-22" in arcscope.run("opt", INBOX, status=2, env={"PATH": str(tmp_path)}).stderr


@pytest.mark.parametrize("level, sign", [(["-O0"], "optnone"), (["-O2", "-Xclang", "-disable-llvm-passes"], "allocas")],
                         ids=["optnone", "allocas"])
def test_unoptimized_ir_is_offered_a_preparation(arcscope, level, sign):
    text = clang(INBOX, *level, *RUNTIMES["gnustep"])
    notice = arcscope.run("opt", "-", input=text).stderr
    assert "looks unoptimized" in notice and sign in notice
    prepared = arcscope.run("opt", "-", re.search(r"--prepare=\S+", notice)[0], input=text)
    assert not prepared.stderr and "optnone" not in prepared.stdout and "%self.addr" not in prepared.stdout


def test_the_offered_preparation_ends_as_clang_does(arcscope):
    text = clang(INBOX, "-O2", "-Xclang", "-disable-llvm-passes", *RUNTIMES["apple"])
    prepared = arcscope.run("opt", "-", "--prepare=clang-O2,verify", input=text).stdout
    assert counts(prepared) == counts(clang(INBOX, "-O2", *RUNTIMES["apple"]))


def test_the_examples_need_no_notice(optimised):
    for path in EXAMPLES.glob("*.ll"):
        assert not optimised.run("opt", path).stderr


@pytest.mark.skipif(not LLVM_TESTS.is_dir(), reason=f"{LLVM_TESTS} is absent")
@pytest.mark.parametrize("name, pipeline", [("openmp_parallel_for.ll", "attributor"),
                                            ("logical-right-shift-until-zero.ll", "loop-idiom")])
def test_a_preparation_gives_llvms_result(arcscope, name, pipeline):
    path = LLVM_TESTS / "14" / name
    expected = llvm_opt("-S", f"-passes={pipeline}", path)
    assert without_name(expected) != without_name(llvm_opt("-S", path))
    assert arcscope.run("opt", path, f"--prepare={pipeline}", "--passes=none").stdout == expected


CALLER = PAIR + 'define void @"\\01-[A b]"(ptr %y) {\n  call void @pair(ptr %y)\n  ret void\n}\n'


def test_prepare_shows_its_own_difference(arcscope):
    lines = arcscope.run("prepare", "-", "--prepare=inline", "--function", "-[A b]", input=CALLER).stdout.splitlines()
    assert [line for line in lines[2:] if line[0] in "+-"] == [
        "-  call void @pair(ptr %y)",
        "+  %r.i = call ptr @llvm.objc.retain(ptr %y)",
        "+  call void @llvm.objc.release(ptr %y)",
    ]
    unchanged = arcscope.run("prepare", "-", "--prepare=inline", "--function", "pair", input=CALLER)
    assert unchanged.stdout == "inline changes nothing.\n"


@pytest.mark.parametrize("pipeline, cause", [("inlin", "unknown pass name 'inlin'"), ("function(", "invalid pipeline"),
                                             ("trigger-crash-module", "LLVM crashed while running the preparation"),
                                             ("trigger-verifier-error", "verifier")])
def test_a_failing_preparation(arcscope, pipeline, cause):
    message = arcscope.run("opt", "-", f"--prepare={pipeline}", input=PAIR, status=2).stderr
    assert message.startswith("<stdin>: ") and cause in message
