"""IR from older LLVMs and other front ends."""
import re

import pytest

from ir_text import INPUTS, PAIR, count_calls, definitions, llvm_opt, without_name
from support import LLVM_TESTS

OLDEST = INPUTS / "llvm-3.0.ll"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def test_llvm_3_0_means_what_it_did(arcscope, newline):
    done = arcscope.run("opt", "--passes=none", "-", input=OLDEST.read_text().replace("\n", newline))
    ours = re.sub(r"%cmpxchg\.pair\.\d+", "%old.pair", done.stdout)
    expected = llvm_opt("-S", INPUTS / "llvm-3.0-upgraded.ll")
    assert without_name(ours) == without_name(expected)
    for notice in ("syntax was upgraded", "debug info was dropped", "@objc_retain became"):
        assert notice in done.stderr


def test_unreadable_debug_info_is_dropped(arcscope):
    done = arcscope.run("opt", INPUTS / "llvm-3.8.ll")
    assert "debug info was dropped" in done.stderr and "line 23: invalid field 'subprograms'" in done.stderr
    assert "dbg" not in done.stdout
    assert "%function = call ptr @handler()" in done.stdout and "@objc_msgSend(ptr %object" in done.stdout


def test_an_old_call_that_would_parse_is_not_misread(arcscope):
    text = "declare i32 @log(...)\ndefine void @f() {\n  %n = call i32 (...)* @log(i32 1)\n  ret void\n}\n"
    assert "%n = call i32 (...) @log(i32 1)" in arcscope.run("opt", "-", input=text).stdout


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("right, wrong", [("align 8, !tbaa", "align @oops"), ("%far single", "%oops single"),
                                          ("i32 0, i32 0)", "i32 0, oops 0)"), ("} %2", "} %oops")])
def test_errors_cite_the_users_line_and_column(arcscope, right, wrong, newline):
    text = OLDEST.read_text().replace(right, wrong)
    fault = re.search("[@%]?oops", text).start()
    line, column = text.count("\n", 0, fault) + 1, fault - text.rindex("\n", 0, fault)
    message = arcscope.run("opt", "-", input=text.replace("\n", newline), status=2).stderr
    assert message.startswith(f"<stdin>:{line}:{column}: ")


@pytest.mark.skipif(not LLVM_TESTS.is_dir(), reason=f"{LLVM_TESTS} is absent")
def test_llvm_3_2_tests_open_whole(arcscope):
    path = LLVM_TESTS / "3.2" / "basic.ll"
    upgraded = arcscope.run("opt", "--passes=none", path)
    assert len(definitions(upgraded.stdout)) == 89 and "verifier" not in upgraded.stderr
    expected = definitions(llvm_opt("-S", "-passes=objc-arc", input=upgraded.stdout))
    assert definitions(arcscope.run("opt", path).stdout) == expected


PLAIN = PAIR.replace("llvm.objc.", "objc_")


def test_plain_names_become_intrinsics(arcscope, tmp_path):
    text, bitcode = tmp_path / "plain.ll", tmp_path / "plain.bc"
    text.write_text(PLAIN)
    llvm_opt(text, "-o", bitcode)
    for path in text, bitcode:
        done = arcscope.run("opt", path)
        assert "LLVM's own pass would ignore them as written" in done.stderr
        assert "call" not in definitions(done.stdout)["pair"]


def test_a_plain_name_stays_where_no_intrinsic_can_stand(arcscope):
    done = arcscope.run("opt", "-", "--passes=none", input=PLAIN + """
        @hook = global ptr @objc_retain
        define void @odd(ptr %x) personality ptr null {
          call void @objc_release(ptr @objc_release, i32 1)
          invoke void @objc_release(ptr %x) to label %done unwind label %failed
        done:
          ret void
        failed:
          %pad = landingpad i32 cleanup
          ret void
        }""")
    functions = definitions(done.stdout)
    assert count_calls(functions["pair"], "release") == 1 and "llvm.objc" not in functions["odd"]
    assert "@hook = global ptr @objc_retain" in done.stdout and "verifier" not in done.stderr


@pytest.mark.parametrize("rest", [
    "declare ptr @objc_retainedObject(ptr)",
    "declare i32 @objc_sync_enter(ptr)\ndefine void @f() {\n  call i32 @objc_sync_enter(ptr null)\n  ret void\n}",
    "define void @objc_release(ptr %x) {\n  call void @objc_release(ptr %x)\n  ret void\n}",
], ids=["unused", "plain-in-todays-clang", "defined"])
def test_other_plain_names_are_as_llvm_leaves_them(arcscope, rest):
    done = arcscope.run("opt", "-", input=PAIR + rest)
    assert done.stdout == llvm_opt("-S", "-passes=objc-arc", input=PAIR + rest) and not done.stderr
