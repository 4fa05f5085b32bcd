"""Prints how many unsafe mutants the safety check catches: PYTHONPATH=tests python3 -m mutation"""
import argparse
import tempfile
from pathlib import Path

import mutation
from support import ROOT


def share(part, whole):
    return f"{len(part):,} of {len(whole):,}" + (f" ({100 * len(part) / len(whole):.1f}%)" if whole else "")


def print_row(label, trials):
    unsafe = [trial for trial in trials if trial.fault]
    others = [trial for trial in trials if not trial.fault]
    print(f"| {label} | {share([trial for trial in unsafe if trial.findings], unsafe)} "
          f"| {share([trial for trial in others if trial.findings], others)} |")


def main():
    parser = argparse.ArgumentParser(prog="mutation", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000, help="how many functions to generate")
    parser.add_argument("--mutants", type=int, default=10, help="at most so many of each function")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work here, and list each disagreement")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = mutation.run(ROOT / "build" / "app" / "arcscope", options.keep or Path(folder), options.seed,
                              options.count, options.mutants)
    for trial in trials if options.keep else []:
        if bool(trial.fault) != bool(trial.findings) or trial.coverage != "complete":
            print(trial)
    print("| Mutation | Failed when run, and reported | Never failed, yet reported |\n| --- | --- | --- |")
    for kind in mutation.mutants.MUTATIONS:
        print_row(kind, [trial for trial in trials if trial.mutation == kind])
    print_row("All mutants", [trial for trial in trials if trial.mutation != mutation.UNCHANGED])
    print_row("LLVM's output, unchanged", [trial for trial in trials if trial.mutation == mutation.UNCHANGED])


main()
