"""The random source of templates, and the way to reject a draw."""

import random
from collections.abc import Sequence
from typing import TypeVar

import sympy

T = TypeVar("T")


class Degenerate(Exception):
    """This draw would make a poor question, so the template runs again."""


def require(condition: object, reason: str = "rejected") -> None:
    """Draw again unless `condition` holds."""
    if not condition:
        raise Degenerate(reason)


class Random:
    """Built on `random.Random.random` alone, whose stream Python promises never to change."""

    def __init__(self, name: str, seed: int) -> None:
        self._source = random.Random()
        self._source.seed(f"{name}:{seed}", version=2)
        self._seed = self._turn = seed

    def redraw(self) -> None:
        """Begin another attempt: `rotate` repeats its choices, and all else moves on."""
        self._turn = self._seed

    def rotate(self, structures: Sequence[T]) -> T:
        """A story or form. Successive seeds take each in turn, and a redraw keeps it."""
        self._turn, index = divmod(self._turn, len(structures))
        return structures[index]

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        if high < low:
            raise ValueError(f"no integer lies between {low} and {high}")
        return low + int(self._source.random() * (high - low + 1))

    def nonzero(self, low: int, high: int) -> int:
        return self.pick([n for n in range(low, high + 1) if n])

    def probability(self, denominator: int) -> sympy.Rational:
        """A multiple of 1/`denominator`, strictly between 0 and 1."""
        return sympy.Rational(self.integer(1, denominator - 1), denominator)

    def vector(self, size: int, low: int, high: int) -> sympy.ImmutableMatrix:
        return self.matrix(size, 1, low, high)

    def matrix(self, rows: int, columns: int, low: int, high: int) -> sympy.ImmutableMatrix:
        values = [self.integer(low, high) for _ in range(rows * columns)]
        return sympy.ImmutableMatrix(rows, columns, values)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """`count` of the options, none twice, in random order."""
        left = [options[index] for index in range(len(options))]  # a set has no stable order
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))
