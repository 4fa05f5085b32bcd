"""Compares what arcscope shows for Objective-C with clang's own dumps around objc-arc.

    PYTHONPATH=tests python3 -m clang_dumps FUNCTIONS     on that many generated functions
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import objc_generator
from support import ROOT, Arcscope

LEVELS = ["-O1", "-O2", "-O3", "-Os", "-Oz"]
RUNTIMES = {"apple": ["-target", "arm64-apple-macos14"], "gnustep": ["-fobjc-runtime=gnustep-2.0"]}
DEFINITION = re.compile(r'^define [^@\n]*@("[^"]*"|[^(]*)\(.*?\n(.*?)^}', re.M | re.S)
# Numbers that depend on the rest of the module, and what arcscope states on a call about its callee.
INCIDENTAL = re.compile(r"\s*;.*| #\d+|(?<= )!\d+|returned |noalias |captures\([^)]*\) ")
LOCAL_NAME = re.compile(r"%([-\w$.]+)|^([-\w$.]+):", re.M)


def numbered(body):
    """The suffix of a new value's name depends on what earlier passes did."""
    numbers = {}
    return LOCAL_NAME.sub(lambda match: f"%{numbers.setdefault(match[1] or match[2], len(numbers))}", body)


def bodies(text):
    """By name. Of a function that is there twice, the later."""
    return {name: numbered(INCIDENTAL.sub("", body)) for name, body in DEFINITION.findall(text)}


def dumped(source, side, flags, clang="clang-22"):
    command = [clang, "-fobjc-arc", "-fblocks", "-fno-discard-value-names", "-O2", "-w", "-c", "-emit-llvm",
               "-o/dev/null", "-mllvm", f"-print-{side}=objc-arc", *flags, source]
    return bodies(subprocess.run(command, capture_output=True, text=True, check=True).stderr)


def compare(arcscope, source, flags, side="after"):
    """How many functions clang's pass ran on, and the names of those that arcscope shows otherwise."""
    theirs = dumped(source, side, flags)
    passes = ["--passes=none"] * (side == "before")
    done = arcscope.run("opt", *passes, source, "--", "-g0", "-w", *flags)
    ours = bodies(done.stdout)
    return len(theirs), [name for name, body in theirs.items() if ours.get(name) != body] + done.stderr.splitlines()


def flags_for(seed):
    """Twenty seeds in a row bring every level with each runtime, with and without cleanups for exceptions."""
    runtime = list(RUNTIMES.values())[seed % 2]
    return [LEVELS[seed % 5], *runtime, "-fobjc-exceptions", *["-fobjc-arc-exceptions"] * (seed % 4 < 2)]


def main(wanted, seed=1000):
    total = failed = 0
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "generated.m"
        while total < wanted:
            source.write_text(objc_generator.source(seed, 100))
            count, differing = compare(Arcscope(ROOT / "build"), source, flags_for(seed))
            if differing:
                print(f"seed {seed}:", *differing, flush=True)
            total, failed, seed = total + count, failed + len(differing), seed + 1
    print(f"{total} functions, {failed} differences")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
