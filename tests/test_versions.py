"""--llvm N gives that version's result. Debian's opt 14, 16 and 19 are the references."""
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
    for path in sorted(CASES.glob("*.ll")):
        for passes in PASS_LISTS[:2]:
            assert_identical(Comparison(optimised.path, passes, version).of_file(path))


@pytest.mark.parametrize("case, passes, changes", [
    ("empty-pool", "objc-arc", [22]), ("claim", "objc-arc-contract", [21]), ("cast-use", "objc-arc-contract", [21]),
    ("debug-value", "objc-arc", [19]), ("returned", "objc-arc", [18]), ("phi-of-phis", "objc-arc", [17]),
    ("null-weak-slot", "objc-arc", [17]), ("funclet", "objc-arc", [16])])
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
