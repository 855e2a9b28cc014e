"""Kernels with small rational values, each on a grid of inputs that suits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from sympy import ImmutableMatrix, Rational

from question_bank import authoring as q

Point = tuple[int, ...]


@dataclass(frozen=True)
class Kernel:
    """The quadratic kernel with this offset, or without one a Gaussian kernel."""

    formula: str
    grid: Sequence[Point]
    offset: int | None = None

    def __call__(self, x: Point, z: Point) -> q.Exact:
        if self.offset is None:
            return Rational(1, 2 ** sum((a - b) ** 2 for a, b in zip(x, z, strict=True)))
        return Rational(sum(a * b for a, b in zip(x, z, strict=True)) + self.offset) ** 2

    def gram(self, points: list[Point]) -> q.Exact:
        return ImmutableMatrix([[self(x, z) for z in points] for x in points])


PLANE = list(product((-1, 0, 1), repeat=2))
HALF_PLANE = [(1, 0), (0, -1), (1, 1), (-1, 1), (2, 0), (0, 2), (-1, 2)]  # no x together with -x
KERNELS = [
    Kernel(r"(x^\top z + 1)^2", PLANE, offset=1),
    Kernel(r"2^{-\lVert x - z \rVert^2}", list(product((0, 1), repeat=3))),
    Kernel(r"(x^\top z)^2", HALF_PLANE, offset=0),
]
