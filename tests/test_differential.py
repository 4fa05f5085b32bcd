"""arcscope's optimizer gives opt-22's output, and the comparison that says so can tell when it does not."""
import pytest

import generator
from bench import shapes
from differential import DECLARATIONS, FAILURE, OPT, PASS_LISTS, Comparison, Totals, parts, run
from support import EXAMPLES, ROOT

pytestmark = pytest.mark.both_builds  # the result of the build that ships is what counts

FILES = sorted([*EXAMPLES.glob("*.ll"), *(ROOT / "tests" / "regressions").glob("*.ll")])
each_pass_list = pytest.mark.parametrize("passes", PASS_LISTS)


def assert_identical(totals, at_least=1):
    assert not totals.differences, "\n".join(f"{found.name}:\n{found.report}" for found in totals.differences[:3])
    assert not totals.rejected
    assert totals.identical >= at_least


@each_pass_list
def test_generated_functions(arcscope, passes):
    # Twelve seeds in a row bring every target and every set of module flags.
    seeds, count = range(12), 80 if arcscope.sanitized else 250
    comparison = Comparison(arcscope.path, passes)
    assert_identical(sum((comparison.of_seed(seed, count) for seed in seeds), Totals()), len(seeds) * count)


@each_pass_list
def test_tangled_functions(arcscope, passes):
    assert_identical(Comparison(arcscope.path, passes).of_tangles(seed=0, count=1000), 1000)


def test_questions_for_alias_analysis(arcscope):
    assert_identical(Comparison(arcscope.path, "objc-arc-contract").of_addresses(seed=1), 250)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_examples_and_regressions(arcscope, path):
    for passes in PASS_LISTS:
        assert_identical(Comparison(arcscope.path, passes).of_file(path))


@pytest.mark.parametrize("shape", [shapes.diamonds, shapes.blocks, shapes.invokes])
@pytest.mark.parametrize("size", [31, 32, 100])
def test_long_functions(arcscope, shape, size):
    assert_identical(Comparison(arcscope.path, "objc-arc").of_module(shape(size)))


@pytest.mark.parametrize("pointers, retains_left", [(4095, 0), (4096, 4096)])
def test_pairing_gives_up_past_4095_pointers(optimised, pointers, retains_left):
    names = [f"@g{i}" for i in range(pointers)]
    module = "".join(f"{name} = external global i8\n" for name in names) + shapes.define(
        "many", "".join(shapes.retain(name) + shapes.release(name) for name in names) + "  ret void\n")
    assert_identical(Comparison(optimised.path, "objc-arc").of_module(module))
    assert optimised.run("opt", "-", input=module).stdout.count("call ptr @llvm.objc.retain") == retains_left


@pytest.mark.parametrize("triple", [
    "arm64-apple-macosx12.6.0", "arm64-apple-macosx13.0.0", "arm64e-apple-ios16.0.0", "arm64-apple-tvos15.0.0",
    "arm64_32-apple-watchos8.0.0", "arm64_32-apple-watchos9.0.0", "arm64-apple-bridgeos6", "arm64-apple-bridgeos7",
    "arm64-apple-darwin20", "arm64-apple-darwin21", "arm64-apple-macosx", "aarch64-apple-macos14",
    "arm64-apple-ios17.0.0-simulator", "aarch64-unknown-linux-gnu", "thumbv7-apple-ios16.0.0"])
def test_targets_that_claim_results(arcscope, triple):
    module = (EXAMPLES / "tour.ll").read_text().replace("arm64-apple-macosx14.0.0", triple)
    assert f'target triple = "{triple}"' in module
    assert_identical(Comparison(arcscope.path, "objc-arc-contract").of_module(module))


@each_pass_list
def test_output_is_valid_and_the_same_on_every_run(arcscope, passes):
    module = generator.module(seed=100, count=300)
    first, second = (arcscope.run("opt", f"--passes={passes}", "-", input=module).stdout for _ in range(2))
    assert first == second
    verified = run([OPT, "-passes=verify", "-disable-output"], first)
    assert (verified.returncode, verified.stderr) == (0, "")


def test_a_generated_function_depends_on_its_seed_and_index_alone():
    assert generator.functions(7, 50) == generator.functions(7, 80)[:50]
    assert len({*generator.functions(7, 50), *generator.functions(8, 50)}) == 100


def faulty_optimizer(folder, fault):
    """A comparison with LLVM's own optimizer, whose output goes through a sed script."""
    path = folder / "faulty"
    path.write_text(f'#!/bin/sh\nshift\n{OPT} "$@" | sed \'{fault}\'\n')
    path.chmod(0o755)
    return Comparison(path, "objc-arc")


@pytest.mark.parametrize("fault, names", [
    ("s/preds = .*/a comment/; s/#0/#70/; s/!0/!70/", []),
    ("/call void @flush/d", ["render"]),
    ("/^define void @forward/,/^}/d", ["forward"]),
    ("/^declare void @draw/d", [DECLARATIONS]),
    ("/@flush/q3", [FAILURE]),
])
def test_the_comparison_reports_what_differs(tmp_path, fault, names):
    totals = faulty_optimizer(tmp_path, fault).of_file(EXAMPLES / "tour.ll")
    assert [difference.name for difference in totals.differences] == names


def test_the_comparison_sees_attributes_and_metadata_through_their_numbers():
    module = "define void @f() #0 {\n  ret void, !dbg !1\n}\nattributes #0 = { cold }\n!1 = !DILocation(line: 1)\n"
    assert parts(module) != parts(module.replace("cold", "hot"))
    assert parts(module) != parts(module.replace("line: 1", "line: 2"))


def test_a_function_that_llvm_fails_on_is_counted_and_spares_the_others(tmp_path):
    functions = [f"define void @f{i}() {{\n  ret {'i8 0' if i == 2 else 'void'}\n}}\n" for i in range(4)]
    assert faulty_optimizer(tmp_path, "").of_functions(1, functions) == Totals(identical=3, rejected=1)


def test_a_difference_shrinks_to_its_cause(tmp_path):
    comparison = faulty_optimizer(tmp_path, "/call void @dispatch/d")
    [difference] = comparison.of_file(EXAMPLES / "tour.ll").differences
    small = comparison.shrink(comparison.isolate(difference)).module
    assert "call void @dispatch" in small
    assert "@llvm.objc" not in small and "@render" not in small
