"""Time and memory on big generated modules, one run of each."""
from . import shapes
from .measure import ARCSCOPE, OptimizerInput, measure
from .table import Row, at_most, holds


def run(folder):
    for megabytes in (10, 100):
        module = OptimizerInput(folder / "large.ll", shapes.generated(megabytes * 1_000_000))
        ours, theirs, explaining = measure(module.arcscope, module.opt, [ARCSCOPE, "explain", "--json", module.path],
                                           runs=1)
        yield Row(f"{megabytes} MB: arcscope opt", str(ours))
        yield Row(f"{megabytes} MB: opt-22", str(theirs))
        yield holds("  same output", module.same_output())
        yield Row(f"{megabytes} MB: arcscope explain --json", str(explaining))
        yield at_most("  times opt-22's memory", explaining.memory / theirs.memory, 1.5)
