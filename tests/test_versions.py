"""--llvm N gives that version's result. Debian's opt 14, 16 and 19 are the references."""
import json
import subprocess

import pytest

from differential import PASS_LISTS, Comparison, Totals
from support import ROOT
from test_differential import assert_identical

CASES = ROOT / "tests" / "versions"
each_installed_version = pytest.mark.parametrize("version", [14, 16, 19])


@each_installed_version
@pytest.mark.parametrize("passes", PASS_LISTS)
def test_generated_functions(arcscope, version, passes):
    comparison = Comparison(arcscope.path, passes, version)
    assert_identical(sum((comparison.of_seed(seed) for seed in (1, 2)), Totals()), 500)


@each_installed_version
def test_each_known_difference(optimised, version):
    first_to_read = {"errno": 21, "separate-storage": 16}
    for path in sorted(each for each in CASES.glob("*.ll") if version >= first_to_read.get(each.stem, 14)):
        for passes in PASS_LISTS[:2]:
            assert_identical(Comparison(optimised.path, passes, version).of_file(path))


@pytest.mark.parametrize("case, passes, changes", [
    ("empty-pool", "objc-arc", [22]), ("claim", "objc-arc-contract", [21]), ("cast-use", "objc-arc-contract", [21]),
    ("debug-value", "objc-arc", [19]), ("returned", "objc-arc", [18]), ("phi-of-phis", "objc-arc", [17]),
    ("null-weak-slot", "objc-arc", [17]), ("funclet", "objc-arc", [16]), ("errno", "objc-arc-contract", [22]),
    ("extracted", "objc-arc-contract", [21]), ("constant-address", "objc-arc", [18]),
    ("null-is-valid", "objc-arc-contract", [21]), ("invariant-parameter", "objc-arc-contract", [16]),
    ("constant-twice", "objc-arc", [16]), ("bundle", "objc-arc-contract", [16]), ("self-phi", "objc-arc", [16]),
    ("separate-storage", "objc-arc", [18])])
def test_the_version_in_which_a_result_changes(optimised, case, passes, changes):
    results = {version: optimised.run("opt", f"--llvm={version}", f"--passes={passes}", CASES / f"{case}.ll").stdout
               for version in range(14, 23)}
    assert [version for version in range(15, 23) if results[version] != results[version - 1]] == changes


@pytest.mark.parametrize("value", ["13", "23", "19.1", ""])
def test_a_version_without_rules_is_refused(arcscope, value):
    done = arcscope.run("explain", f"--llvm={value}", CASES / "claim.ll", status=2)
    assert "from 14 to 22" in done.stderr


def test_check_does_not_compare_with_another_version(arcscope):
    said = arcscope.run("check", "--llvm=21", CASES / "empty-pool.ll").stdout
    assert "Not compared with LLVM 21" in said and "LLVM 22" not in said


@pytest.mark.parametrize("case, version, notes", [
    ("empty-pool", 22, {"This call is kept by LLVM 14 to 21. "
                        "Since LLVM 22, objc-arc deletes empty autorelease pools."}),
    ("empty-pool", 19, {"This call is removed by LLVM 22. Since LLVM 22, objc-arc deletes empty autorelease pools."}),
    ("returned", 22, {None, "This call is kept by LLVM 14 to 17. Since LLVM 18, retain, autorelease and their fused "
                            "forms are declared to return their argument."}),
    ("null-weak-slot", 16, {None})])
def test_a_call_says_where_versions_disagree(arcscope, case, version, notes):
    calls = arcscope.explain(CASES / f"{case}.ll", f"--llvm={version}")["f"]["calls"]
    assert {call.get("versions") for call in calls} == notes


@pytest.mark.parametrize("ident, options, said", [
    ("Debian clang version 16.0.6 (15)", [], "--llvm 16 follows"),
    ("clang version 11.0.0", [], "--llvm 14 follows the oldest"),
    ("clang version 23.1.0", [], "the newest"),
    ("Apple clang version 17.0.0 (clang-1700.0.13.5)", [], "Apple's numbers are not LLVM's"),
    ("clang version 22.1.8", [], ""),
    ("clang version 16.0.6", ["--llvm=16"], "")])
def test_notice_of_another_producer(arcscope, ident, options, said):
    module = (CASES / "empty-pool.ll").read_text() + f'!llvm.ident = !{{!9}}\n!9 = !{{!"{ident}"}}\n'
    notices = arcscope.run("explain", *options, "-", input=module).stderr
    assert said in notices and bool(said) == ("made it" in notices)


@pytest.mark.parametrize("number, name", [(0, "retain"), (1, "unsafeClaim")])
@pytest.mark.parametrize("declared", [False, True])
def test_attached_calls_of_llvm_13(arcscope, number, name, declared):
    function = f"@llvm.objc.{name}AutoreleasedReturnValue"
    call = f'call i8* @make() [ "clang.arc.attachedcall"(i64 {number}) ]'
    module = f"declare i8* @make()\ndefine void @f() {{\n  {call}\n  {call}\n  ret void\n}}\n"
    done = arcscope.run("opt", "-", input=module + declared * f"declare i8* {function}(i8*)\n")
    assert done.stdout.count(f'"clang.arc.attachedcall"(ptr {function})') == 2
    assert "verifier" not in done.stderr


def test_a_deck_keeps_its_version(arcscope, tmp_path):
    figures = []
    for source in ({}, {"llvm": "21"}):
        deck = tmp_path / "pool.arcscope"
        deck.write_text(json.dumps({"arcscope_deck": 1, "slides": [{"source": 0, "function": 0}],
                                    "sources": [{"ir": (CASES / "empty-pool.ll").read_text(), **source}]}))
        arcscope.run("export", deck, "-o", tmp_path / "pool.pdf")
        figures.append(subprocess.check_output(["pdftotext", tmp_path / "pool.pdf", "-"], text=True))
    assert ["LLVM 21" in figure for figure in figures] == [False, True]
