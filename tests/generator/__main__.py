"""Prints a module of random ARC functions."""
import argparse
import sys

from . import module

parser = argparse.ArgumentParser(prog="generator", description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--count", type=int, default=100, help="how many functions")
options = parser.parse_args()
sys.stdout.write(module(options.seed, options.count))
