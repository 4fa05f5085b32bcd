"""The size of a report, its time beside `explain --json`, and the speed of its index."""
from statistics import median

import objc_generator
from browsers import Page, start_chromium
from clang_dumps import RUNTIMES

from . import shapes
from .measure import ARCSCOPE, measure
from .table import Row, at_most

MANY = 20_000
SEARCH = """
    const box = document.querySelector("input"), start = performance.now();
    box.value = arguments[0];
    box.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    return performance.now() - start;
"""


def compare(name, path, folder, *flags):
    output = folder / f"{path.name}.report"
    ours, theirs = measure([ARCSCOPE, "report", path, "-o", output, *flags],
                           [ARCSCOPE, "explain", "--json", path, *flags], runs=5)
    count = len(list(output.glob("functions/*.*.html")))
    size = sum(each.stat().st_size for each in output.rglob("*.*"))
    yield Row(f"{name}: report", str(ours))
    yield at_most("  times the time of explain --json", ours.wall / theirs.wall, 5)
    yield Row("  times its CPU time", f"{ours.cpu / theirs.cpu:.1f}")
    yield Row("  size", f"{size / 1000 / count:,.1f} KB for each of {count:,}")


def search_index(folder):
    path = folder / "many.ll"
    path.write_text("".join(f"define void @function_{i}() {{\n  ret void\n}}\n" for i in range(MANY)))
    measure([ARCSCOPE, "report", path, "-o", folder / "many"], runs=1)
    with start_chromium(folder / "profile") as driver:
        page = Page(driver, folder)
        page.open(folder / "many" / "index.html", "#list=functions&sort=-function")
        times = [page.run(SEARCH, "function_1234 many"[:length]) for length in range(19)]
    yield Row(f"Search in an index of {MANY:,} functions", f"median {median(times):.0f} ms")
    yield at_most("  the slowest of 19 keys, with layout", max(times), 100, " ms")


def run(folder):
    inputs = {"source.m": objc_generator.source(1, 120), "module.ll": shapes.generated(1_200_000),
              "invokes.ll": shapes.invokes(5000)}
    for name, text in inputs.items():
        (folder / name).write_text(text)
    yield from compare("120 generated methods", folder / "source.m", folder, "--", "-w", *RUNTIMES["apple"])
    yield from compare("1.2 MB of generated IR", folder / "module.ll", folder)
    yield from compare("One function of 5,000 invokes", folder / "invokes.ll", folder)
    yield from search_index(folder)
