"""What ten times the size costs, for each shape of input: the largest factor in CPU time, memory or output."""
import subprocess
from statistics import median

from .long_functions import SHAPES
from .measure import ARCSCOPE, measure_once
from .table import Row

LIMIT = 1.5  # times the growth of the input
COMMANDS = ["explain", "explain --json", "check", "export", "opt", "diff"]


def write_ir(folder, extension, text):
    """Objective-C is compiled beforehand, since clang's own objc-arc is quadratic on most shapes."""
    source, path = folder / f"shape{extension}", folder / "shape.ll"
    source.write_text(text)
    if source != path:
        subprocess.run([ARCSCOPE, "opt", "--passes=none", source, "-o", path, "--", "-w"], check=True)
    return path


def cost(command, path, runs):
    output = path.with_suffix(".svg")
    arguments = [ARCSCOPE, *command.split(), path, *(["-o", output] if command == "export" else [])]
    costs = []
    for _ in range(runs):
        with output.open("w") as stream:
            costs.append(measure_once(arguments, stream, messages=subprocess.DEVNULL))
    return {"time": median(each.cpu for each in costs), "memory": costs[0].memory, "output": output.stat().st_size}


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
