"""Compares `arcscope opt` with LLVM's `opt`, function by function, on generated modules or on files.

    PYTHONPATH=tests python3 -m differential --count 500000 --keep differences --shrink
    PYTHONPATH=tests python3 -m differential --llvm 19 --count 50000
"""
import argparse
import difflib
import os
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import generator
from generator import addresses, dialect, tangle
from support import ENVIRONMENT, ROOT

NEWEST = 22
OPT = f"opt-{NEWEST}"
PASS_LISTS = ("objc-arc", "objc-arc-contract", "objc-arc-expand,objc-arc,objc-arc-contract")
FUNCTIONS_PER_MODULE = 250
MODULES_PER_SEED = 1_000_000
DECLARATIONS = "(declarations)"
FAILURE = "(failure)"

DEFINITION = re.compile(r'^define [^@\n]*@("[^"]*"|[-\w$.]+)\(.*?^}$', re.M | re.S)
GENERATED_NAME = re.compile(r"f\d+")
DECLARATION = re.compile(r"^declare .*", re.M)
NUMBERED = re.compile(r"^(?:attributes )?([#!]\d+) = (.*)", re.M)
OFFSETS = re.compile(r"(?:DW_OP_plus_uconst, \d+, ){2,}")
METADATA_NUMBER = re.compile(r"!\d+")
STRING_NUMBER_OR_COMMENT = re.compile(r'("[^"\n]*")|([#!]\d+)| *;.*')


class Rejected(Exception):
    """LLVM fails on the input, so there is nothing to compare with."""


@dataclass
class Difference:
    name: str  # a function's, DECLARATIONS or FAILURE
    report: str
    module: str


@dataclass
class Totals:
    identical: int = 0
    rejected: int = 0
    differences: list = field(default_factory=list)

    def __add__(self, other):
        return Totals(self.identical + other.identical, self.rejected + other.rejected,
                      self.differences + other.differences)

    def __str__(self):
        return f"{self.identical} identical, {len(self.differences)} different, {self.rejected} that opt fails on"


def parts(module):
    """Each function's text by name, and the declarations, without comments or numbers that depend on the rest.

    Attribute groups are written out. So is metadata, one level deep, which tells debug locations apart.
    """
    meanings = {number: METADATA_NUMBER.sub("!N", text) for number, text in NUMBERED.findall(module)}
    normalise = partial(STRING_NUMBER_OR_COMMENT.sub, lambda match: match[1] or meanings.get(match[2], ""))
    found = {match[1]: normalise(match[0]) for match in DEFINITION.finditer(module)}
    found[DECLARATIONS] = normalise("\n".join(DECLARATION.findall(module)))
    return found


def add_offsets(match):
    """Before LLVM 19, a debug expression has each offset apart, where the LLVM that arcscope links has their sum."""
    return "DW_OP_plus_uconst, %d, " % sum(map(int, re.findall(r"\d+", match[0])))


def run(command, module):
    return subprocess.run(command, input=module, capture_output=True, encoding="utf-8", errors="surrogateescape",
                          timeout=600, env={**os.environ, **ENVIRONMENT, "LLVM_DISABLE_SYMBOLIZATION": "1"})


def diff(expected, actual):
    return "\n".join(difflib.unified_diff(expected.splitlines(), actual.splitlines(), "opt", "arcscope", lineterm=""))


@dataclass(frozen=True)
class Comparison:
    """One program against LLVM, on one list of passes."""

    arcscope: Path
    passes: str
    version: int = NEWEST
    opt: str = ""  # if it is not named opt-VERSION

    def reference(self, module):
        """LLVM's result, in the spelling that arcscope prints."""
        opaque = ["-opaque-pointers"] if self.version < 15 else []
        done = run([self.opt or f"opt-{self.version}", "-S", *opaque, f"-passes={self.passes}"], module)
        if self.version != NEWEST and not done.returncode:
            # The newest verifier demands funclet bundles that 15 and 14 leave out.
            done = run([OPT, "-S", "-disable-verify", "-disable-upgrade-debug-info"], done.stdout)
        if done.returncode:
            raise Rejected(done.stderr)
        if self.version < 19:
            done.stdout = OFFSETS.sub(add_offsets, done.stdout)
        return done

    def of_module(self, module):
        reference = self.reference(module)
        version = [] if self.version == NEWEST else [f"--llvm={self.version}"]
        ours = run([self.arcscope, "opt", "-S", *version, f"--passes={self.passes}", "-"], module)
        if ours.returncode:
            return Totals(differences=[Difference(FAILURE, f"status {ours.returncode}\n{ours.stderr}", module)])
        if reference.stdout == ours.stdout:
            return Totals(ours.stdout.count("\ndefine "))
        expected, actual = parts(reference.stdout), parts(ours.stdout)
        if self.version != NEWEST:
            # Reading older IR declares some intrinsics anew, before the passes for us and after them for opt.
            for found in expected, actual:
                found[DECLARATIONS] = "\n".join(sorted(found[DECLARATIONS].splitlines()))
        different = [name for name in {**expected, **actual} if expected.get(name) != actual.get(name)]
        return Totals(len(expected.keys() - {DECLARATIONS, *different}), 0, [
            Difference(name, diff(expected.get(name, ""), actual.get(name, "")), module) for name in different])

    def of_functions(self, seed, functions):
        """Halves the module until the functions on which either program fails stand alone."""
        try:
            totals = self.of_module(dialect.respell(generator.link(seed, functions), self.version))
        except Rejected:
            totals = Totals(rejected=1)
        failed = totals.rejected or any(difference.name == FAILURE for difference in totals.differences)
        if not failed or len(functions) == 1:
            return totals
        half = len(functions) // 2
        halves = self.of_functions(seed, functions[:half]) + self.of_functions(seed, functions[half:])
        return halves if halves.rejected or halves.differences else totals

    def of_seed(self, seed, count=FUNCTIONS_PER_MODULE):
        return self.of_functions(seed, generator.functions(seed, count))

    def of_tangles(self, seed, count=FUNCTIONS_PER_MODULE):
        try:
            return self.of_module(dialect.respell(tangle.module(seed, count), self.version))
        except Rejected:
            return Totals(rejected=count)

    def of_addresses(self, seed, count=FUNCTIONS_PER_MODULE):
        return self.of_module(dialect.respell(addresses.module(seed, count), self.version))

    def of_file(self, path):
        return self.of_module(path.read_text(encoding="utf-8", errors="surrogateescape"))

    def reproduce(self, difference, module):
        """The same difference in another module, or None."""
        try:
            return next((found for found in self.of_module(module).differences if found.name == difference.name), None)
        except Rejected:
            return None

    def isolate(self, difference):
        """The difference without the other generated functions, if it still shows there."""
        def keep_wanted(match):
            return match[0] if match[1] == difference.name or not GENERATED_NAME.fullmatch(match[1]) else ""
        return self.reproduce(difference, DEFINITION.sub(keep_wanted, difference.module)) or difference

    def shrink(self, difference):
        """Deletes runs of lines, long ones first, for as long as the difference stays."""
        while True:
            before = difference
            for length in (32, 8, 3, 2, 1):
                difference = self.delete_lines(difference, length)
            if difference is before:
                return difference

    def delete_lines(self, difference, length):
        # From the end, so that a value's uses go before it does.
        lines = [line for line in difference.module.splitlines(keepends=True) if line.strip()]
        for start in range(len(lines) - length, -1, -max(1, length // 2)):
            fewer = lines[:start] + lines[start + length:]
            if smaller := self.reproduce(difference, "".join(fewer)):
                difference, lines = smaller, fewer
        return difference


def generated_totals(compare, seed, count, jobs):
    sizes = [min(FUNCTIONS_PER_MODULE, count - done) for done in range(0, count, FUNCTIONS_PER_MODULE)]
    seeds = range(seed * MODULES_PER_SEED, (seed + 1) * MODULES_PER_SEED)
    with ProcessPoolExecutor(jobs) as pool:
        return sum(pool.map(compare, seeds, sizes), Totals())


def show(comparison, differences, options):
    for number, difference in enumerate(differences if options.keep else differences[:options.show]):
        difference = comparison.isolate(difference)
        if number < options.show:
            difference = comparison.shrink(difference) if options.shrink else difference
            print(f"{comparison.passes}: {difference.name} differs\n{difference.report}")
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            path = options.keep / f"{comparison.passes.replace(',', '+')}-{number}.ll"
            path.write_text(difference.module, encoding="utf-8", errors="surrogateescape")
            print(f"{difference.name} is in {path}")


def parse_options():
    parser = argparse.ArgumentParser(prog="differential", description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="compare on these instead of generated modules")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=5000, help="how many functions to generate")
    parser.add_argument("--tangled", action="store_true", help="generate functions without structure")
    parser.add_argument("--addresses", action="store_true", help="generate questions for alias analysis")
    parser.add_argument("--passes", action="append", help="a list of passes; may be repeated (default: three lists)")
    parser.add_argument("--llvm", type=int, default=NEWEST, metavar="N", help="the version to follow and compare with")
    parser.add_argument("--opt", default="", help="that version's opt (default: opt-N)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--arcscope", type=Path, default=ROOT / "build" / "app" / "arcscope")
    parser.add_argument("--show", type=int, default=10, metavar="N", help="show N differences for each list of passes")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the module of each difference here")
    parser.add_argument("--shrink", action="store_true", help="make each difference shown as small as possible")
    return parser.parse_args()


def main():
    options = parse_options()
    status = 0
    for passes in options.passes or PASS_LISTS:
        comparison = Comparison(options.arcscope.resolve(), passes, options.llvm, options.opt)
        if options.files:
            totals = sum(map(comparison.of_file, options.files), Totals())
        else:
            compare = comparison.of_tangles if options.tangled else comparison.of_seed
            compare = comparison.of_addresses if options.addresses else compare
            totals = generated_totals(compare, options.seed, options.count, options.jobs)
        show(comparison, totals.differences, options)
        print(f"{passes}: {totals}", flush=True)
        if totals.differences or not totals.identical:
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
