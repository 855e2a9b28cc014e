"""Figures as SVG. This module places things, in pixels, and its templates draw them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from question_bank.display.templating import environment
from question_bank.model.figures import Figure, Network, Plot, Points

WIDTH, HEIGHT = 280, 200  # without axes, labels and legend
MARGIN = 0.12  # beside the outermost marks, as a share of their span
MAX_TICKS = 8
NODE_RADIUS = 16

Pixel = complex  # x to the right, y downwards
Edge = tuple[Pixel, Pixel]

_IN_LEGEND = {"Points": [0], "Line": [-9, 9], "Region": [-9 - 4j, 9 - 4j, 9 + 4j, -9 + 4j]}
_TEMPLATES = environment("question_bank.display")
_TEMPLATES.filters["xy"] = lambda pixel: f"{pixel.real:.1f},{pixel.imag:.1f}"
_TEMPLATES.globals.update(width=WIDTH, height=HEIGHT, samples=_IN_LEGEND)


def picture(figure: Figure) -> str:
    return _plot(figure) if isinstance(figure, Plot) else _network(figure)


@dataclass(frozen=True)
class _Axis:
    """`scale` is in pixels for each unit."""

    middle: float
    scale: float
    length: int

    @classmethod
    def around(cls, values: Sequence[float], length: int) -> Self:
        low, high = min(values, default=0), max(values, default=0)
        return cls((low + high) / 2, length / (1 + 2 * MARGIN) / (high - low or 1), length)

    def place(self, value: float) -> float:
        return self.length / 2 + (value - self.middle) * self.scale

    @property
    def ticks(self) -> dict[str, float]:
        """The places of round values, by label. They are 1, 2 or 5 times a power of ten apart."""
        span = self.length / self.scale
        least = Decimal(span / MAX_TICKS)
        step = next(s for n in (1, 2, 5, 10) if (s := Decimal(n).scaleb(least.adjusted())) >= least)
        low, high = ((self.middle + side * span / 2) / float(step) for side in (-1, 1))
        values = (n * step.normalize() for n in range(math.ceil(low), math.floor(high) + 1))
        return {f"{value:f}".replace("-", "−"): self.place(float(value)) for value in values}


def _plot(plot: Plot) -> str:
    paths = [[(float(x), float(y)) for x, y in mark.positions] for mark in plot.marks]
    across = _Axis.around([x for path in paths for x, _ in path], WIDTH)
    up = _Axis.around([y for path in paths for _, y in path], HEIGHT)
    if plot.equal_scales:
        scale = min(across.scale, up.scale)
        across, up = _Axis(across.middle, scale, WIDTH), _Axis(up.middle, scale, HEIGHT)
    pixels = [[Pixel(across.place(x), HEIGHT - up.place(y)) for x, y in path] for path in paths]
    marks = [
        {
            "mark": mark,
            "kind": type(mark).__name__,
            "pixels": pixels[index],
            "shape": sum(isinstance(earlier, Points) for earlier in plot.marks[:index]),
        }
        for index, mark in enumerate(plot.marks)
    ]
    return _TEMPLATES.get_template("plot.svg").render(plot=plot, marks=marks, across=across, up=up)


def _network(network: Network) -> str:
    gap = WIDTH / max(1, len(network.layers) - 1)
    pitch = HEIGHT / max(2, max(map(len, network.layers)) - 1)
    nodes = {
        node: Pixel(depth * gap, HEIGHT / 2 + (row - (len(layer) - 1) / 2) * pitch)
        for depth, layer in enumerate(network.layers)
        for row, node in enumerate(layer)
    }
    edges = {(nodes[a], nodes[b]): label for (a, b), label in network.edges.items()}
    return _TEMPLATES.get_template("network.svg").render(
        nodes=nodes,
        radius=NODE_RADIUS,
        arrows=map(_between_rims, edges),
        labels=[(_clearest(edge, list(edges)), label) for edge, label in edges.items() if label],
    )


def _between_rims(edge: Edge) -> Edge:
    start, end = edge
    inset = (end - start) * NODE_RADIUS / (abs(end - start) or 1)
    return start + inset, end - inset


def _clearest(edge: Edge, edges: Sequence[Edge]) -> Pixel:
    """The place along `edge` that is farthest from the other edges, so that its label is plain."""
    start, end = edge
    places = (start + (end - start) * step / 20 for step in range(5, 14))
    others = [other for other in edges if other != edge]
    return max(places, key=lambda place: min((_distance(place, o) for o in others), default=0))


def _distance(place: Pixel, edge: Edge) -> float:
    start, end = edge
    share = ((place - start) / (end - start or 1)).real
    return abs(start + min(max(share, 0), 1) * (end - start) - place)
