"""`arcscope opt` beside opt-22, as whole processes; ratios are of median wall times."""
import generator

from . import shapes
from .measure import OptimizerInput, measure
from .table import Row, at_least, at_most, holds


def many_functions(folder):
    module = OptimizerInput(folder / "functions.ll", generator.module(seed=1, count=3000))
    ours, theirs = measure(module.arcscope, module.opt)
    yield Row("3,000 generated functions: arcscope", str(ours))
    yield Row("3,000 generated functions: opt-22", str(theirs))
    yield at_most("  share of opt-22's time", ours.wall / theirs.wall, 0.8)
    yield holds("  same output", module.same_output())


def one_long_function(folder):
    short, long = (OptimizerInput(folder / f"diamonds-{count}.ll", shapes.diamonds(count)) for count in (300, 3000))
    ours_short, theirs_short, ours_long = measure(short.arcscope, short.opt, long.arcscope)
    yield Row("300 diamonds: arcscope", str(ours_short))
    yield Row("300 diamonds: opt-22", str(theirs_short))
    yield Row("3,000 diamonds: arcscope", str(ours_long))
    [theirs_long] = measure(long.opt, runs=1)
    yield Row("3,000 diamonds: opt-22, one run", str(theirs_long))
    yield at_least("  times faster than opt-22", theirs_long.wall / ours_long.wall, 20)
    yield at_most("  share of opt-22's memory", ours_long.memory / theirs_long.memory, 0.1)
    yield at_most("  times its own time on 300 diamonds", ours_long.wall / ours_short.wall, 15)
    yield holds("  same output at both sizes", short.same_output() and long.same_output())


def run(folder):
    yield from many_functions(folder)
    yield from one_long_function(folder)
