"""The real window under Xvfb, with the Cairo renderer."""
import os
import subprocess
from contextlib import contextmanager
from statistics import median, quantiles

import generator
from desktop import Screen
from desktop.window import QUIET
from support import ROOT

from . import shapes
from .measure import ARCSCOPE, measure
from .table import Row, at_most

PROGRAMS = ROOT / "build" / "tests" / "bench"


def start(folder, environment):
    (folder / "start.ll").write_text(generator.module(1, 120))
    until = [*environment, f"LD_PRELOAD={PROGRAMS / 'libfirst-frame.so'}"]
    empty, ours = measure([*until, "FIRST_FRAME_OF=AdwHeaderBar", PROGRAMS / "empty-window"],
                          [*until, "FIRST_FRAME_OF=UiViewport", ARCSCOPE, folder / "start.ll"], runs=11)
    yield Row("Empty libadwaita window, to its first frame", str(empty))
    yield Row("120 functions, to the first graph", str(ours))
    yield at_most("  time, against the empty window's", ours.wall / empty.wall, 2)


def frames(work, action, module, folder, environment):
    (folder / "frames.ll").write_text(module)
    lines = subprocess.run([*environment, PROGRAMS / "frames", action, folder / "frames.ll"], stdout=subprocess.PIPE,
                           text=True, check=True).stdout.splitlines()
    wall, cpu = zip(*(map(float, line.split()) for line in lines))
    yield Row(work, f"median {median(wall):.1f} ms, {median(cpu):.1f} ms CPU")
    yield Row("  95th percentile, CPU", f"{quantiles(cpu, n=20)[-1]:.1f} ms")
    yield at_most("  95th percentile", quantiles(wall, n=20)[-1], 16, " ms")


@contextmanager
def desktop(folder):
    """Gives the start of a command that runs on a screen of its own."""
    with Screen(folder) as screen:
        settings = {**QUIET, **screen.environment, "GTK_A11Y": "none", "GSETTINGS_BACKEND": "memory",
                    "ARCSCOPE_PROGRAMS": os.fspath(ARCSCOPE.parent)}
        yield ["env", *(f"{name}={value}" for name, value in settings.items())]


def run(folder):
    with desktop(folder) as environment:
        yield from start(folder, environment)
        # Each diamond has 8 instructions.
        yield from frames("Click to painted rationale, 505 instructions", "click", shapes.diamonds(63), folder,
                          environment)
        yield from frames("Pan and zoom, 2,000 blocks", "pan", shapes.blocks(2000), folder, environment)
