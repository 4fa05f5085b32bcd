"""From the end of the pause after an edit of the source to the painted graph, beside compiling the file."""
import subprocess
from statistics import median

import objc_generator
from clang_dumps import RUNTIMES

from .measure import measure
from .table import Row, at_most
from .window import PROGRAMS, desktop


def edits(name, source, flags, folder):
    clang = ["clang-22", "-O2", "-fobjc-arc", "-fblocks", *flags, "-c", source, "-o", folder / "out.o"]
    [before] = measure(clang)
    with desktop(folder) as environment:
        lines = subprocess.run([*environment, PROGRAMS / "frames", "edit", source, *flags], stdout=subprocess.PIPE,
                               text=True, check=True).stdout.splitlines()
    ours = median(float(line.split()[0]) for line in lines) / 1000
    # The two cannot take turns, so a busy spell must not count against clang.
    theirs = min(before, *measure(clang), key=lambda cost: cost.wall)
    yield Row(f"{name}: clang-22 -O2 -c", str(theirs))
    yield Row("  to the new graph", f"{ours:.3f} s")
    yield at_most("  times clang's time", ours / theirs.wall, 1.5)


def run(folder):
    source = folder / "generated.m"
    source.write_text(objc_generator.source(1, 50))
    yield from edits("50 generated functions", source, ["-w", *RUNTIMES["apple"]], folder)
