"""Mutation testing of the safety check. Whether a mutant is unsafe is decided by running it, not by any analysis."""
import json
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

from mutation import execution, mutants, programs

UNCHANGED = "none"
# Apple's runtime needs no start-up code in a file without classes.
FLAGS = ("-g0", "-fno-objc-exceptions", "-fobjc-runtime=macosx-11")


@dataclass(frozen=True)
class Trial:
    name: str
    mutation: str  # UNCHANGED for LLVM's own output
    fault: str  # what running it showed, or ""
    findings: tuple
    coverage: str


def output(*command, statuses=(0,)):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=600)
    assert done.returncode in statuses, done.stderr
    return done.stdout


def run(arcscope: Path, folder: Path, seed: int, count: int, mutants_each: int):
    """Trials of `count` random Objective-C functions: LLVM's output for each, and mutants of those that are correct."""
    rng = random.Random(seed)
    source, given, before, after = (folder / name for name in ("source.m", "given.ll", "before.ll", "after.ll"))
    source.write_text(programs.source(rng, count))
    given.write_text(output(arcscope, "opt", "--passes=none", source, "--", *FLAGS))
    inputs = mutants.Module(given.read_text())
    outputs = mutants.Module(output("opt-22", "-S", "-passes=objc-arc", given))

    cases = {}
    for name, body in outputs.functions.items():
        cases[f"{name}_0"] = (name, UNCHANGED, body)
        for number, (mutation, mutant) in enumerate(mutants.mutate(rng, body, mutants_each), 1):
            cases[f"{name}_{number}"] = (name, mutation, mutant)
    before.write_text(inputs.holding({case: inputs.functions[name] for case, (name, _, _) in cases.items()}))
    after.write_text(outputs.holding({case: body for case, (_, _, body) in cases.items()}))

    faults = execution.faults(folder, given.read_text(), after.read_text(),
                              {case: name for case, (name, _, _) in cases.items()})
    report = json.loads(output(arcscope, "check", "--json", before, "--against", after, statuses=(0, 1)))
    return [Trial(case, cases[case][1], faults[case], tuple(found["kind"] for found in checked["findings"]),
                  checked["coverage"])
            for checked in report["functions"] for case in [checked["name"]]
            if cases[case][1] == UNCHANGED or not faults[f"{cases[case][0]}_0"]]
