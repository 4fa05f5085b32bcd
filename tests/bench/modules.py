"""`explain --json` and `opt` beside opt-22; ratios are of median wall times."""
import subprocess

import generator
import objc_generator
from clang_dumps import RUNTIMES

from .measure import ARCSCOPE, OptimizerInput, measure
from .table import Row, at_most, holds


def explaining(path):
    return [ARCSCOPE, "explain", "--json", path]


def compiled(name, text, folder):
    """The rows for a module that came from clang."""
    module = OptimizerInput(folder / "compiled.ll", text)
    explained, ours, theirs = measure(explaining(module.path), module.arcscope, module.opt)
    yield Row(f"{name}, {len(text) / 1e6:.1f} MB: opt-22", str(theirs))
    yield Row("  arcscope explain --json", str(explained))
    yield at_most("    times opt-22's time", explained.wall / theirs.wall, 1.5)
    yield Row("  arcscope opt", str(ours))
    yield at_most("    share of opt-22's time", ours.wall / theirs.wall, 0.9)
    yield holds("    same output", module.same_output())


def run(folder):
    module = OptimizerInput(folder / "functions.ll", generator.module(seed=1, count=3000))
    ours, theirs = measure(explaining(module.path), module.opt, runs=5)
    yield Row("3,000 generated functions: opt-22", str(theirs))
    yield Row("  arcscope explain --json", str(ours))
    yield at_most("    times opt-22's time", ours.wall / theirs.wall, 3)

    source = folder / "generated.m"
    source.write_text(objc_generator.source(1, 250))
    received = subprocess.run([ARCSCOPE, "opt", "--passes=none", source, "--", "-w", *RUNTIMES["apple"]],
                              stdout=subprocess.PIPE, text=True, check=True).stdout
    yield from compiled("Generated Objective-C", received, folder)
