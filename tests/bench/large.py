"""Time and memory on big generated modules."""
from . import shapes
from .measure import ARCSCOPE, OptimizerInput, measure
from .table import Row, holds


def run(folder):
    for megabytes in (10, 100):
        module = OptimizerInput(folder / "large.ll", shapes.generated(megabytes * 1_000_000))
        ours, theirs = measure(module.arcscope, module.opt, runs=3)
        [explaining] = measure([ARCSCOPE, "explain", "--json", module.path], runs=1)
        yield Row(f"{megabytes} MB: arcscope opt", str(ours))
        yield Row(f"{megabytes} MB: opt-22", str(theirs))
        yield Row(f"{megabytes} MB: arcscope explain --json, one run", str(explaining))
        yield holds("  same output", module.same_output())
