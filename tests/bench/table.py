"""The rows that a group reports, and their printing."""
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """A figure. One with a target also says whether that was met."""

    work: str
    result: str
    target: str = ""
    met: bool | None = None


def at_most(work, value, limit, unit=""):
    return Row(work, f"{value:.3g}{unit}", f"at most {limit:g}{unit}", value <= limit)


def at_least(work, value, limit, unit=""):
    return Row(work, f"{value:.3g}{unit}", f"at least {limit:g}{unit}", value >= limit)


def holds(work, condition):
    return Row(work, "yes" if condition else "no", "yes", condition)


def print_line(work, result, target, verdict):
    print(f"{work:<48} {result:<40} {target:<16} {verdict}".rstrip(), flush=True)


def print_table(rows):
    """Prints each row as soon as it is measured, and returns them all."""
    print_line("Work", "Result", "Target", "")
    printed = []
    for row in rows:
        print_line(row.work, row.result, row.target, {True: "met", False: "MISSED", None: ""}[row.met])
        printed.append(row)
    return printed
