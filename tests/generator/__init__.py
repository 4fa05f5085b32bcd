"""Seeded random IR that reaches the rules of the three ARC passes and avoids the inputs that break LLVM's own.

Function i of a seed is named `f<i>` and is the same however many are asked for.
"""
from .function import function
from .prelude import link

__all__ = ["functions", "link", "module"]


def functions(seed, count):
    """The text of each function, with the globals and metadata that it alone uses."""
    return [function(seed, index) for index in range(count)]


def module(seed, count):
    """A whole module: `count` functions, and the few small callees that they need."""
    return link(seed, functions(seed, count))
