"""Exports of the graphs that Graphviz alone cannot place in time."""
from . import shapes
from .measure import ARCSCOPE, measure
from .table import Row, at_most


def run(folder):
    graphs = {"500 invokes that share a landing pad": shapes.invokes(500), "9,000 blocks": shapes.blocks(9000)}
    for name, module in graphs.items():
        path = folder / "graph.ll"
        path.write_text(module)
        formats = ["svg", "pdf", "png", "dot"]
        costs = measure(*([ARCSCOPE, "export", path, "--select", "0", "-o", folder / f"graph.{extension}"]
                          for extension in formats), runs=3)
        yield at_most(f"SVG of {name}", costs[0].wall, 3, " s")
        for extension, cost in zip(formats, costs):
            yield Row(f"  {extension}", str(cost))
