"""Remedies are the smallest sets of assumptions that remove a call, and opt-22 agrees with each."""
import pytest

import generator
import remedies
from bench import shapes
from support import EXAMPLES, LLVM_TESTS

OPAQUE = "  call void @opaque()\n"
USE = "  call void @use(ptr %object)\n"
RETAIN = shapes.retain("%object")
RELEASE = shapes.release("%object")
PRECISE = "  call void @llvm.objc.release(ptr %object)\n"


def first_call(arcscope, body, *options):
    return arcscope.explain("-", *options, input=shapes.define("f", body + "  ret void\n"))["f"]["calls"][0]


@pytest.mark.parametrize("body, expected", [
    (RETAIN + OPAQUE + USE + RELEASE, [["readonly:1"], ["drop:2"]]),
    (RETAIN + USE + PRECISE, [["imprecise:2"], ["drop:1"]]),
    (RETAIN + OPAQUE + USE + PRECISE, [["readonly:1", "imprecise:3"], ["drop:2", "imprecise:3"],
                                       ["readonly:1", "drop:2"]]),
    (RETAIN + OPAQUE * 9 + USE + RELEASE, [["drop:10"], [f"readonly:{i}" for i in range(1, 10)]]),
    (RETAIN + shapes.release("%slot") + USE + RELEASE, [["drop:2"]]),
    (RETAIN + shapes.release("%slot") + "  call void (...) @llvm.objc.clang.arc.use(ptr %object)\n" + RELEASE, []),
    (RETAIN + USE + RELEASE, []),
    (RETAIN + OPAQUE + USE, []),
], ids=["needed", "precise", "two-conditions", "many-calls", "other-release", "only-arc-calls", "removed", "unpaired"])
def test_smallest_sets(arcscope, body, expected):
    call = first_call(arcscope, body)
    drops = [each for each in expected if "drop" in " ".join(each)]
    assert sorted(what_if["assume"] for what_if in call["what_ifs"]) == sorted(drops)
    assert [remedy["assume"] for remedy in call["remedies"]] == [each for each in expected if each not in drops]


def test_outer_pair_may_wait_on_an_unrelated_one(arcscope):
    """A second round runs only if the last set accepted, which is the topmost, was deleted."""
    unrelated = shapes.retain("%slot") + OPAQUE + "  call void @use(ptr %slot)\n" + shapes.release("%slot")
    module = shapes.define("f", unrelated + RETAIN * 2 + RELEASE * 2 + "  ret void\n")
    outer = arcscope.explain("-", input=module)["f"]["calls"][2]
    assert outer["remedies"][0]["assume"] == ["readonly:1"]


def test_a_set_reads_as_a_condition(arcscope):
    call = first_call(arcscope, RETAIN + OPAQUE * 2 + USE + RELEASE)
    assert [remedy["summary"] for remedy in call["remedies"] + call["what_ifs"]] == [
        "opaque() (#1) and opaque() (#2) only read memory", "use(%object) is not needed"]


def test_remedies_build_on_active_assumptions(arcscope):
    call = first_call(arcscope, RETAIN + OPAQUE * 2 + USE + RELEASE, "--function=f", "--assume=readonly:1")
    assert call["remedies"][0]["assume"] == ["readonly:2"]


def test_search_is_bounded(optimised):
    call = first_call(optimised, RETAIN + (OPAQUE + USE) * 500 + RELEASE)
    assert call["remedies"] == call["what_ifs"] == [] and call["remedies_cut_short"] and call["what_ifs_cut_short"]


def test_advice_comes_with_its_risk(arcscope):
    advice = first_call(arcscope, RETAIN + USE + PRECISE)["advice"]
    assert "objc_externally_retained" in advice[0]["summary"] and "use after free" in advice[0]["risk"]
    assert "objc_precise_lifetime" in advice[1]["summary"] and "freed" in advice[1]["risk"]


def test_llvm_confirms_examples(arcscope):
    assert remedies.confirm(arcscope, EXAMPLES / "tour.ll") > 0


def test_llvm_confirms_generated_functions(optimised, tmp_path):
    path = tmp_path / "generated.ll"
    path.write_text(generator.module(41, 25))
    assert remedies.confirm(optimised, path) > 10


@pytest.mark.skipif(not LLVM_TESTS.is_dir(), reason=f"{LLVM_TESTS} is absent")
def test_llvm_confirms_its_own_tests(optimised):
    assert remedies.confirm(optimised, LLVM_TESTS / "21" / "cfg-hazards.ll") > 0
