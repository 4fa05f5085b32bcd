"""What ten times the size costs, for each shape of input: the largest factor in CPU time, memory or output."""
import shutil
import subprocess
from statistics import median

from .long_functions import SHAPES
from .measure import ARCSCOPE, measure_once
from .table import Row

LIMIT = 1.5  # times the growth of the input
COMMANDS = ["explain", "explain --json", "check", "export", "opt", "diff", "hotspots", "report"]


def write_ir(folder, extension, text):
    """Objective-C is compiled beforehand, since clang's own objc-arc is quadratic on most shapes."""
    source, path = folder / f"shape{extension}", folder / "shape.ll"
    source.write_text(text)
    if source != path:
        subprocess.run([ARCSCOPE, "opt", "--passes=none", source, "-o", path, "--", "-w"], check=True)
    return path


def cost(command, path, runs):
    output = path.with_name("output")
    destination = {"export": ["-o", output / "shape.svg"], "report": ["-o", output / "report"]}.get(command, [])
    costs = []
    for _ in range(runs):
        output.mkdir()
        with (output / "printed").open("w") as stream:
            costs.append(measure_once([ARCSCOPE, *command.split(), path, *destination], stream, subprocess.DEVNULL))
        size = sum(file.stat().st_size for file in output.rglob("*") if file.is_file())
        shutil.rmtree(output)
    return {"time": median(each.cpu for each in costs), "memory": costs[0].memory, "output": size}


def run(folder):
    for name, (size, shape) in SHAPES.items():
        path = write_ir(folder, *shape(size))
        small = {command: cost(command, path, runs=3) for command in COMMANDS}
        small_bytes = path.stat().st_size
        path = write_ir(folder, *shape(10 * size))
        # For a literal in Objective-C++, clang's IR itself grows more than the source: its phis' names get longer.
        growth = max(10, path.stat().st_size // small_bytes)
        limit = LIMIT * growth
        target = f"at most {limit:g}" + (f", for {growth} times the IR" if growth > 10 else "")
        large = {command: cost(command, path, runs=1) for command in COMMANDS}
        worst = sorted((max((large[command][kind] / amount, kind) for kind, amount in small[command].items()), command)
                       for command in COMMANDS)
        for (factor, kind), command in [each for each in worst if each[0][0] > limit] or worst[-1:]:
            result = f"{factor:.1f} times the {kind}; {large[command]['time']:.2f} s"
            yield Row(f"{name}, {10 * size:,}: {command}", result, target, factor <= limit)
