"""What ten times the size costs, for each shape of input: the largest factor in CPU time, memory or output."""
import ctypes
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from .long_functions import SHAPES
from .measure import ARCSCOPE, measure_once
from .table import Row

LIMIT = 1.5  # times the growth of the input
COMMANDS = ["explain", "explain --json", "check", "export", "opt", "diff", "hotspots", "report"]
ROUNDS = 3
LARGEST_SOURCE = 20  # of the smaller sizes: clang prints a function hundreds of times for `history`
ONE_FINDING = 1000  # bytes: from "nothing was found" to one diff is not growth


def write_ir(folder, extension, text):
    """Objective-C is compiled beforehand, since clang's own objc-arc is quadratic on most shapes."""
    source, path = folder / f"shape{extension}", folder / "shape.ll"
    source.write_text(text)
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


def worst_factor(small, large):
    return max((large[kind] / small[kind], kind) for kind in ("time", "memory", "output"))


def rows_for_ir(folder, name, size, shape):
    (folder / "smaller").mkdir(exist_ok=True)
    paths = write_ir(folder / "smaller", *shape(size)), write_ir(folder, *shape(10 * size))
    # For a literal in Objective-C++, clang's IR itself grows more than the source: its phis' names get longer.
    growth = max(10, paths[1].stat().st_size // paths[0].stat().st_size)
    limit = LIMIT * growth
    target = f"at most {limit:g}" + (f", for {growth} times the IR" if growth > 10 else "")
    small, large = map(commands_for, paths)
    costs = {command: costs_in_turns((small[command], paths[0]), (large[command], paths[1]))
             for command in large if command in small}
    worst = sorted((worst_factor(*both), command) for command, both in costs.items())
    for (factor, kind), command in [each for each in worst if each[0][0] > limit] or worst[-1:]:
        result = f"{factor:.1f} times the {kind}; {costs[command][1]['time']:.2f} s"
        yield Row(f"{name}, {10 * size:,}: {command}", result, target, factor <= limit)
    for command in sorted(large.keys() - small.keys()):
        seconds = cost_once(large[command], paths[1])["time"]
        yield Row(f"{name}, {10 * size:,}: {command}", f"{seconds:.2f} s; only at this size")


def cost_beside_clang(arguments, printed):
    """That of arcscope's own process, and the CPU time of the compilers that it starts."""
    with printed.open("w") as stream:
        process = subprocess.Popen([ARCSCOPE, *arguments, "--", "-w"], stdout=stream)
    clock, kibibytes = ctypes.c_int(), 0
    ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
    # Until it is reaped, the process has figures of its own. Those of wait4() include its children.
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        kibibytes = int(peak[1]) if peak else kibibytes
        time.sleep(0.01)
    own = time.clock_gettime(clock.value)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return {"time": own, "memory": kibibytes, "output": max(printed.stat().st_size, ONE_FINDING),
            "clang": usage.ru_utime + usage.ru_stime - own}


def source_costs(folder, extension, text):
    function = busiest_function(write_ir(folder, extension, text))["name"]
    source, printed = folder / f"shape{extension}", folder / "printed"
    return {"history": cost_beside_clang(["history", source, "--function", function], printed),
            "suggest": cost_beside_clang(["suggest", source], printed)}


def rows_for_source(folder, name, size, shape):
    small, large = (source_costs(folder, *shape(each)) for each in (size, 10 * size))
    for command, costs in large.items():
        factor, kind = worst_factor(small[command], costs)
        clang = f"clang {costs['clang'] / small[command]['clang']:.1f} times, {costs['clang']:.1f} s"
        result = f"{factor:.1f} times the {kind}; {costs['time']:.2f} s; {clang}"
        yield Row(f"{name}, {10 * size:,}: {command}", result, f"at most {10 * LIMIT:g}", factor <= 10 * LIMIT)


def run(folder):
    for name, (size, shape) in SHAPES.items():
        yield from rows_for_ir(folder, name, size, shape)
        if shape(1)[0] != ".ll":
            yield from rows_for_source(folder, name, min(size, LARGEST_SOURCE), shape)
