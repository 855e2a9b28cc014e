"""Figures as SVG or PNG. The same figure gives the same bytes."""

from io import BytesIO
from itertools import cycle
from math import dist
from typing import Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from question_bank.model.figures import Figure, Line, Network, Plot, Points, Region

Edge = tuple[tuple[float, float], tuple[float, float]]


def picture(figure: Figure, file_format: Literal["svg", "png"] = "svg") -> bytes:
    with matplotlib.rc_context({"svg.hashsalt": "tenfold", "text.parse_math": False}):
        canvas = Canvas(figsize=(4.8, 3.4))
        if isinstance(figure, Plot):
            _plot(canvas.subplots(), figure)
        else:
            _network(canvas.subplots(), figure)
        file = BytesIO()
        undated = {"Date": None} if file_format == "svg" else None
        canvas.savefig(file, format=file_format, dpi=150, metadata=undated, bbox_inches="tight")
    return file.getvalue()


def _plot(axes: Axes, plot: Plot) -> None:
    markers = cycle("os^Dv")
    for index, mark in enumerate(plot.marks):
        xs, ys = ([float(position[i]) for position in mark.positions] for i in (0, 1))
        colour, label = f"C{index}", mark.label or None
        match mark:
            case Points():
                axes.scatter(xs, ys, color=colour, marker=next(markers), label=label, zorder=3)
                for name, x, y in zip(mark.names, xs, ys, strict=False):
                    axes.annotate(name, (x, y), xytext=(5, 5), textcoords="offset points")
            case Line():
                axes.plot(xs, ys, "--" if mark.dashed else "-", color=colour, label=label)
                if mark.arrow:
                    head = {"arrowstyle": "-|>", "color": colour, "shrinkB": 0}
                    axes.annotate("", (xs[-1], ys[-1]), (xs[-2], ys[-2]), arrowprops=head)
            case Region():
                axes.fill(xs, ys, color=colour, alpha=0.25, label=label)
    axes.set(xlabel=plot.axes[0], ylabel=plot.axes[1])
    axes.margins(0.12)
    axes.grid(alpha=0.3)
    if plot.equal_scales:
        axes.set_aspect("equal", adjustable="datalim")
    if any(mark.label for mark in plot.marks):
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _clearest(edge: Edge, edges: list[Edge]) -> tuple[float, float]:
    """The place along `edge` that is farthest from the other edges, so that its label is plain."""

    def along(edge: Edge, share: float) -> tuple[float, float]:
        (x0, y0), (x1, y1) = edge
        return x0 + share * (x1 - x0), y0 + share * (y1 - y0)

    others = [along(other, step / 40) for other in edges if other != edge for step in range(41)]
    places = (along(edge, step / 20) for step in range(5, 14))
    return max(places, key=lambda place: min((dist(place, o) for o in others), default=0))


def _network(axes: Axes, network: Network) -> None:
    places = {
        node: (float(depth), (len(layer) - 1) / 2 - row)
        for depth, layer in enumerate(network.layers)
        for row, node in enumerate(layer)
    }
    arrow = {"arrowstyle": "-|>", "color": "black", "shrinkA": 16, "shrinkB": 16}
    edges = {(places[a], places[b]): label for (a, b), label in network.edges.items()}
    for edge, label in edges.items():
        axes.annotate("", edge[1], edge[0], arrowprops=arrow)
        if label:
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            axes.text(*_clearest(edge, list(edges)), label, bbox=box, ha="center", va="center")
    for node, (x, y) in places.items():
        axes.scatter(x, y, s=900, facecolor="white", edgecolor="black", zorder=4)
        axes.text(x, y, node, zorder=5, ha="center", va="center")
    axes.margins(0.15, 0.2)
    axes.set_axis_off()
