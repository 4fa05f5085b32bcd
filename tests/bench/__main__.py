"""Measures arcscope against its targets. Exits 1 when one is missed."""
import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from . import export, growth, keystroke, large, modules, optimizer, project, report, source, window
from .table import print_table

GROUPS = {
    "optimizer": optimizer,
    "modules": modules,
    "large": large,
    "growth": growth,
    "source": source,
    "project": project,
    "window": window,
    "keystroke": keystroke,
    "export": export,
    "report": report,
}


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--module", type=Path, action="append", default=[], metavar="FILE.ll",
                        help="measure as the groups modules and report do, on this file")
    parser.add_argument("--source", type=Path, action="append", default=[], metavar="FILE.m",
                        help="measure as the group keystroke does, on this file")
    parser.add_argument("--flags", type=shlex.split, default=[], help="all of clang's flags for --source")
    options = parser.parse_args()
    names = options.groups or ([] if options.module or options.source else list(GROUPS))
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"no group named {unknown[0]}; there are {', '.join(GROUPS)}")
    rows = []
    for name in names:
        print(f"\n{name}: {GROUPS[name].__doc__}\n", flush=True)
        with tempfile.TemporaryDirectory(prefix="arcscope-bench-") as folder:
            rows += print_table(GROUPS[name].run(Path(folder)))
    with tempfile.TemporaryDirectory(prefix="arcscope-bench-") as folder:
        for path in options.module:
            rows += print_table(modules.compiled(path.name, path.read_text(), Path(folder)))
            rows += print_table(report.compare(path.name, path, Path(folder)))
        for path in options.source:
            rows += print_table(keystroke.edits(path.name, path, options.flags, Path(folder)))
    return 1 if any(row.met is False for row in rows) else 0


sys.exit(main())
