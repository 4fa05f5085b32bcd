"""Another optimizer's result, and reducing a function, through real clicks and keys."""
import re
import subprocess

import pytest

from ir_text import llvm_opt
from support import EXAMPLES, ROOT
from test_other import NEEDED, OPAQUE, USE, function
from test_reasons import PRELUDE
from talks import choose_path


@pytest.fixture
def patched(tmp_path):
    """An input, and a result for it in which one of two functions has lost a pair that it needs."""
    untouched = NEEDED.replace("@f", "@untouched")
    (tmp_path / "in.ll").write_text(PRELUDE + NEEDED + untouched)
    (tmp_path / "patched.ll").write_text(
        llvm_opt("-passes=objc-arc", "-S", input=PRELUDE + function(OPAQUE, USE, "  ret void") + untouched))
    return tmp_path / "in.ll", "--against", tmp_path / "patched.ll"


def test_the_other_result_is_shown_with_its_finding(launch, patched):
    window = launch(*patched, "--function", "f")
    window.find("≠ Showing the result of patched.ll")
    window.find("retain %x in entry, removed")
    window.find(re.compile("^%x can now be freed during opaque"))


def test_only_the_functions_that_differ_can_be_listed(launch, patched):
    window = launch(*patched, "--function", "f")
    window.find(re.compile("^untouched "))
    window.click("Sort and Filter")
    window.find("Differing from the Other Result").activate()
    window.wait_gone(re.compile("^untouched "))
    window.find(re.compile("^f ≠ Differs"))


def test_the_dialog_chooses_another_opt(launch):
    window = launch(ROOT / "tests" / "versions" / "empty-pool.ll")
    window.find("✓ Same result as LLVM 22")
    window.press("ctrl+comma")
    window.focus("Flags and Passes")
    window.press("alt+o")
    window.type("opt-19")
    window.press("Return")
    window.find("≠ Showing the result of opt-19")


def test_a_call_is_reduced_to_the_commands_test(arcscope, launch, tmp_path):
    arguments = EXAMPLES / "tour.ll", "--function", "render", "--select", 0
    window = launch(*arguments)
    window.find(re.compile("^The rule: "), "label")
    window.press("shift+F10")
    window.find("Reduce to a Test…").activate()
    test = tmp_path / "small.ll"
    choose_path(window, "Reduce to a Test", test)
    window.wait(test.exists, "the test")
    assert test.read_text() == arcscope.run("reduce", *arguments).stdout
    optimized = subprocess.run(["opt-22", "-passes=objc-arc", "-S", test], capture_output=True, check=True).stdout
    subprocess.run(["FileCheck-22", test], input=optimized, check=True)
