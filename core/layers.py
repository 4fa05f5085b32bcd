#!/usr/bin/env python3
"""Fails the build when an include goes against the layers. Usage: layers.py ROOT STAMP DEPFILE"""
import re
import sys
from functools import cache
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)')

# Headers, by how their path starts, and the only folders that may include them.
ONLY_FOR = {
    ("llvm-c/", "llvm/", "core/llvm/"): {"core/llvm", "core/input", "core/reduce", "app"},
    ("gtk/", "gdk/", "adwaita.h", "gtksourceview/"): {"ui", "app"},
    ("cairo", "pango/"): {"core/graph", "core/export", "ui", "app"},
    ("graphviz/", "gvc.h", "cgraph.h"): {"app"},
}
# The safety check is worth something only while it shares nothing with the optimizer.
NEVER = {"core/check": ("core/arc/", "core/journal/")}
# A view reads a result and nothing behind it, not even by way of another header.
VIEWS = ("core/explain/text/listing", "core/graph/", "core/export/", "ui/")
BEHIND_THE_RESULT = (
    "core/arc/arc.h", "core/arc/analysis/", "core/arc/dataflow/", "core/arc/transforms/", "core/journal/journal.h",
    "core/check/check.h", "core/result/producer.h", "core/explain/module-private.h", "core/explain/verdicts/",
    "core/explain/rationale/", "core/explain/remedies/", "core/explain/other/",
)


def layers(root: Path) -> list[str]:
    """Lowest first, as core/meson.build lists them."""
    folders = re.findall(r"^subdir\('(\w+)'\)", (root / "core" / "meson.build").read_text(), re.M)
    return [f"core/{folder}" for folder in folders] + ["ui", "app"]


@cache
def hidden_header(root: Path, header: str) -> str | None:
    """The first header behind the result that this one is or includes."""
    if header.startswith(BEHIND_THE_RESULT):
        return header
    lines = (root / header).read_text(encoding="utf-8").splitlines() if (root / header).is_file() else []
    reached = (hidden_header(root, found[1]) for found in map(INCLUDE.match, lines) if found)
    return next(filter(None, reached), None)


def objection(root: Path, order: list[str], layer: str, path: Path, header: str) -> str | None:
    if header.startswith(tuple(f"{higher}/" for higher in [*order[order.index(layer) + 1:], "tests"])):
        return "includes go only to the same layer or a lower one"
    for starts, allowed in ONLY_FOR.items():
        if header.startswith(starts) and layer not in allowed:
            return "it is only for " + ", ".join(sorted(allowed))
    if path.relative_to(root).as_posix().startswith(VIEWS) and (hidden := hidden_header(root, header)):
        return f"a view reads only the result, and {hidden} is behind it"
    return "they must stay independent" if header.startswith(NEVER.get(layer, ())) else None


def main(root: Path, stamp: Path, depfile: Path) -> int:
    order = layers(root)
    sources = [(layer, path) for layer in order for path in sorted((root / layer).rglob("*"))
               if path.suffix in (".c", ".h", ".cpp", ".hpp")]
    faults = 0
    for layer, path in sources:
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            found = INCLUDE.match(line)
            if found and (reason := objection(root, order, layer, path, found[1])):
                print(f"{path}:{number}: error: {layer} may not include {found[1]}: {reason}", file=sys.stderr)
                faults += 1
    if faults:
        return 1
    watched = [root / "core" / "meson.build", *(root / layer for layer in order), *(path for _, path in sources)]
    depfile.write_text(f"{stamp}: " + " ".join(str(path).replace(" ", "\\ ") for path in watched) + "\n")
    stamp.touch()
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
