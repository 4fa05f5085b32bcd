"""Time and memory of whole processes."""
import resource
import subprocess
import tempfile
import time
from dataclasses import astuple, dataclass
from statistics import median

from differential import OPT, parts
from support import ROOT, Arcscope

ARCSCOPE = Arcscope(ROOT / "build").path
RUNS = 15


@dataclass(frozen=True)
class Cost:
    wall: float  # seconds
    cpu: float  # seconds, user and system, children included
    memory: float  # peak resident megabytes of the largest process

    def __str__(self):
        return f"{self.wall:.3f} s, {self.cpu:.3f} s CPU, {self.memory:,.0f} MB"


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_once(command, output=subprocess.DEVNULL, messages=None):
    # A direct child would inherit this interpreter's peak memory. GNU time's own is negligible.
    with tempfile.NamedTemporaryFile("r") as kibibytes:
        cpu, start = children_cpu(), time.perf_counter()
        subprocess.run(["time", "--format=%M", f"--output={kibibytes.name}", *command],
                       stdout=output, stderr=messages, check=True)
        return Cost(time.perf_counter() - start, children_cpu() - cpu, int(kibibytes.read()) * 1024 / 1e6)


def measure(*commands, runs=RUNS):
    """The median cost of each command. They take turns, so that a busy spell falls on all of them."""
    rounds = [[astuple(measure_once(command)) for command in commands] for _ in range(runs)]
    return [Cost(*map(median, zip(*costs))) for costs in zip(*rounds)]


class OptimizerInput:
    """A module on disk, and the commands with which the two optimizers rewrite it."""

    def __init__(self, path, module):
        path.write_text(module)
        self.path = path
        self.outputs = path.with_suffix(".arcscope.ll"), path.with_suffix(".opt.ll")
        self.arcscope = [ARCSCOPE, "opt", "-S", "--passes=objc-arc", path, "-o", self.outputs[0]]
        self.opt = [OPT, "-S", "-passes=objc-arc", path, "-o", self.outputs[1]]

    def same_output(self):
        ours, theirs = (parts(output.read_text()) for output in self.outputs)
        return ours == theirs
