"""Figures as plain data. Labels are plain text, not LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from question_bank.arithmetic.values import Exact

Position: TypeAlias = Sequence[Exact]  # (x, y)


@dataclass(frozen=True)
class Points:
    """One class of points. `names` are written beside them."""

    positions: Sequence[Position]
    label: str = ""
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Line:
    """A path through positions: a segment, a curve, or an arrow to its last position."""

    positions: Sequence[Position]
    label: str = ""
    dashed: bool = False
    arrow: bool = False


@dataclass(frozen=True)
class Region:
    """A shaded polygon."""

    positions: Sequence[Position]
    label: str = ""


@dataclass(frozen=True)
class Plot:
    """`description` is Markdown, and says all that one needs to answer without the picture."""

    description: str
    marks: Sequence[Points | Line | Region]
    axes: tuple[str, str] = ("x₁", "x₂")
    equal_scales: bool = True


@dataclass(frozen=True)
class Network:
    """Layers of named nodes from left to right, and a label for each edge (from, to)."""

    description: str
    layers: Sequence[Sequence[str]]
    edges: dict[tuple[str, str], str] = field(default_factory=dict)


Figure: TypeAlias = Plot | Network
