"""`hotspots` on a project, beside compiling its files on the same cores."""
import os

import objc_generator
from clang_dumps import RUNTIMES

from .measure import ARCSCOPE, measure
from .table import Row, at_most

FILES, FUNCTIONS = 1000, 10


def run(folder):
    flags = ["-w", *RUNTIMES["apple"]]
    paths = [folder / f"file{seed}.m" for seed in range(FILES)]
    for seed, path in enumerate(paths):
        path.write_text(objc_generator.source(seed, FUNCTIONS))
    (folder / "list").write_text("\0".join(map(str, paths)))
    ours, theirs, tenth = measure(
        [ARCSCOPE, "hotspots", folder, "--", *flags],
        ["xargs", "-0", "-a", folder / "list", "-n", "1", "-P", str(len(os.sched_getaffinity(0))),
         "clang-22", "-O2", "-fobjc-arc", "-fblocks", *flags, "-c", "-o", os.devnull],
        [ARCSCOPE, "hotspots", *paths[:FILES // 10], "--", *flags], runs=3)
    yield Row(f"{FILES:,} files of {FUNCTIONS} functions: hotspots", str(ours))
    yield Row(f"{FILES:,} files of {FUNCTIONS} functions: clang-22 -O2 -c", str(theirs))
    yield at_most("  times clang's time", ours.wall / theirs.wall, 1.3)
    yield Row(f"{FILES // 10:,} of those files: hotspots", str(tenth))
