"""From the end of the pause after an edit of the source to the painted graph, beside compiling the file."""
import subprocess
import time
from statistics import median

import objc_generator
from clang_dumps import RUNTIMES

from .measure import measure_once
from .table import Row, at_most
from .window import PROGRAMS, desktop

PAUSE_SECONDS = 0.4  # so that an edit starts on an idle machine, as clang does


def edits(name, source, flags, folder):
    clang = ["clang-22", "-O2", "-fobjc-arc", "-fblocks", *flags, "-c", source, "-o", folder / "out.o"]
    times, compilations = [], []
    with desktop(folder) as environment, subprocess.Popen([*environment, PROGRAMS / "frames", "edit", source, *flags],
                                                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                                          text=True) as window:
        for line in window.stdout:
            if line == "waiting\n":
                compilations.append(measure_once(clang))
                time.sleep(PAUSE_SECONDS)
                print(file=window.stdin, flush=True)
            else:
                times.append(float(line.split()[0]) / 1000)
    assert window.returncode == 0
    ours = median(times)
    theirs = sorted(compilations, key=lambda cost: cost.wall)[len(compilations) // 2]
    yield Row(f"{name}: clang-22 -O2 -c", str(theirs))
    yield Row("  to the new graph", f"{ours:.3f} s")
    yield at_most("  times clang's time", ours / theirs.wall, 1.5)


def run(folder):
    source = folder / "generated.m"
    source.write_text(objc_generator.source(1, 50))
    yield from edits("50 generated functions", source, ["-w", *RUNTIMES["apple"]], folder)
