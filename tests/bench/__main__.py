"""Measures arcscope against its targets. Exits 1 when one is missed."""
import argparse
import sys
import tempfile
from pathlib import Path

from . import export, large, optimizer, project, report, source, window
from .table import print_table

GROUPS = {
    "optimizer": optimizer,
    "large": large,
    "source": source,
    "project": project,
    "window": window,
    "export": export,
    "report": report,
}


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)} (default: all)")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"no group named {unknown[0]}; there are {', '.join(GROUPS)}")
    rows = []
    for name in names:
        print(f"\n{name}: {GROUPS[name].__doc__}\n", flush=True)
        with tempfile.TemporaryDirectory(prefix="arcscope-bench-") as folder:
            rows += print_table(GROUPS[name].run(Path(folder)))
    return 1 if any(row.met is False for row in rows) else 0


sys.exit(main())
