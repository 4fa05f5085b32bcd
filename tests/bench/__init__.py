"""Benchmarks. Each group is a module with `run(folder)`, which yields the rows of its table."""
