"""Opening Objective-C, beside compiling it."""
import objc_generator
from clang_dumps import RUNTIMES

from .measure import ARCSCOPE, measure
from .table import Row, at_most


def run(folder):
    flags, walls = RUNTIMES["apple"], []
    for count in (100, 1000):
        path = folder / f"functions-{count}.m"
        path.write_text(objc_generator.source(1, count))
        ours, theirs = measure([ARCSCOPE, "opt", path, "-o", folder / "out.ll", "--", "-w", *flags],
                               ["clang-22", "-O2", "-fobjc-arc", "-fblocks", "-w", *flags, "-c", path,
                                "-o", folder / "out.o"], runs=5)
        walls.append(ours.wall)
        yield Row(f"{count:,} generated functions: arcscope opt", str(ours))
        yield Row(f"{count:,} generated functions: clang-22 -O2 -c", str(theirs))
    yield at_most("  times its own time on 100 functions", walls[1] / walls[0], 15)
