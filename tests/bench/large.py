"""Time and memory on big generated modules, one run each."""
from . import shapes
from .measure import ARCSCOPE, OptimizerInput, measure
from .table import Row, holds


def run(folder):
    for megabytes in (10, 100):
        module = OptimizerInput(folder / "large.ll", shapes.generated(megabytes * 1_000_000))
        commands = {"arcscope opt": module.arcscope,
                    "arcscope explain --json": [ARCSCOPE, "explain", "--json", module.path],
                    "opt-22": module.opt}
        for name, command in commands.items():
            [cost] = measure(command, runs=1)
            yield Row(f"{megabytes} MB: {name}", str(cost))
        yield holds("  same output", module.same_output())
