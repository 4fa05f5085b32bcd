"""What ten times the size costs, for each shape of input: the largest factor in CPU time, memory or output."""
import json
import shutil
import subprocess
from statistics import median

from .long_functions import SHAPES
from .measure import ARCSCOPE, measure, measure_once
from .table import Row

LIMIT = 15
COMMANDS = ["explain", "explain --json", "check", "export", "opt", "diff", "hotspots", "report"]
CLANG = ["clang-22", "-O2", "-fobjc-arc", "-fobjc-runtime=gnustep-2.0", "-w", "-c", "-o", "/dev/null"]
ROUNDS = 3
LARGEST_SOURCE = 50  # of the smaller sizes: above that, clang's own objc-arc is most of the cost, and is quadratic
ONE_FINDING = 1000  # bytes: from "nothing was found" to one diff is not growth


def write_source(folder, extension, text):
    source = folder / f"shape{extension}"
    source.write_text(text)
    return source


def write_ir(folder, extension, text):
    """Objective-C is compiled beforehand, since clang's own objc-arc is quadratic on most shapes."""
    source, path = write_source(folder, extension, text), folder / "shape.ll"
    if source != path:
        subprocess.run([ARCSCOPE, "opt", "--passes=none", source, "-o", path, "--", "-w"], check=True)
    return path


def busiest_function(path):
    explained = json.loads(subprocess.check_output([ARCSCOPE, "explain", "--json", path]))
    return max(explained["functions"], key=lambda function: len(function["calls"]))


def commands_for(path):
    """Each command's arguments, by its name. `reduce` is there once for each reason, with its middle call."""
    output = path.with_name("output")
    commands = {command: command.split() for command in COMMANDS}
    commands["export"] += ["-o", output / "shape.svg"]
    commands["report"] += ["-o", output / "report"]
    function, calls = busiest_function(path), {}
    for call in function["calls"]:
        if not call.get("marker"):
            calls.setdefault(call["reason"], []).append(str(call["id"]))
    return commands | {f"reduce, {reason}": ["reduce", "--function", function["name"], "--select", ids[len(ids) // 2]]
                       for reason, ids in calls.items()}


def cost_once(arguments, path):
    output = path.with_name("output")
    output.mkdir()
    with (output / "printed").open("w") as stream:
        cost = measure_once([ARCSCOPE, *arguments, path], stream, subprocess.DEVNULL)
    size = sum(file.stat().st_size for file in output.rglob("*") if file.is_file())
    shutil.rmtree(output)
    return {"time": cost.cpu, "memory": cost.memory, "output": size}


def costs_in_turns(*runs):
    """The median costs of each (arguments, path). They take turns, so that a busy spell falls on all of them."""
    rounds = [[cost_once(*run) for run in runs] for _ in range(ROUNDS)]
    return [{kind: median(cost[kind] for cost in costs) for kind in costs[0]} for costs in zip(*rounds)]


def rows(title, costs, **forced):
    """The command nearest to its limit, or each that is over. `costs` has the two sizes' for each command.

    `forced` has the factors that come from clang, which count where they are higher than the limit."""
    limits = {kind: max(LIMIT, forced.get(kind, 0)) for kind in ("time", "memory", "output")}
    shares = sorted(max((large[kind] / small[kind] / limit, kind, command) for kind, limit in limits.items())
                    for command, (small, large) in costs.items())
    for share, kind, command in [each for each in shares if each[0] > 1] or shares[-1:]:
        result = f"{share * limits[kind]:.1f} times the {kind}; {costs[command][1]['time']:.2f} s"
        target = f"at most {limits[kind]:.0f}" + (", because of clang" if limits[kind] > LIMIT else "")
        yield Row(f"{title}: {command}", result, target, share <= 1)


def rows_for_ir(folder, name, size, shape):
    paths = write_ir(folder / "smaller", *shape(size)), write_ir(folder, *shape(10 * size))
    small, large = map(commands_for, paths)
    costs = {command: costs_in_turns((small[command], paths[0]), (large[command], paths[1]))
             for command in large if command in small}
    # `opt` and `diff` print the IR. For a literal in Objective-C++ that grows more than the source: clang's names for
    # its phis get longer.
    growth = paths[1].stat().st_size // paths[0].stat().st_size
    yield from rows(f"{name}, {10 * size:,}", costs, output=LIMIT * growth / 10)
    for command in sorted(large.keys() - small.keys()):
        seconds = cost_once(large[command], paths[1])["time"]
        yield Row(f"{name}, {10 * size:,}: {command}", f"{seconds:.2f} s; only at this size")


def rows_for_source(folder, name, size, shape):
    """Clang's time and memory count. Where merely compiling grows by more than the limit, that factor is allowed."""
    function = busiest_function(write_ir(folder, *shape(size)))["name"]
    paths = write_source(folder / "smaller", *shape(size)), write_source(folder, *shape(10 * size))
    costs = {arguments[0]: costs_in_turns(*((arguments, path) for path in paths))
             for arguments in (["history", "--function", function], ["suggest"])}
    for cost in (cost for both in costs.values() for cost in both):
        cost["output"] = max(cost["output"], ONE_FINDING)
    small, large = measure(*([*CLANG, path] for path in paths), runs=ROUNDS)
    yield from rows(f"{name}, {10 * size:,}", costs, time=large.cpu / small.cpu, memory=large.memory / small.memory)


def run(folder):
    (folder / "smaller").mkdir(exist_ok=True)
    for name, (size, shape) in SHAPES.items():
        yield from rows_for_ir(folder, name, size, shape)
        if shape(1)[0] != ".ll":
            yield from rows_for_source(folder, name, min(size, LARGEST_SOURCE), shape)
