"""Where a formula has to hold, and the points at which that is tested."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

import sympy

from question_bank.arithmetic.bounded import Point, Real, evaluate, fraction, real
from question_bank.arithmetic.randomness import Random
from question_bank.arithmetic.values import Exact, exact

POINTS = 32


@dataclass(frozen=True)
class Domain:
    """An open interval, or the whole numbers of a closed one. `None` leaves a side unbounded.

    A bound may be a formula in the variables that are listed before this one.
    """

    low: Exact = None
    high: Exact = None
    whole: bool = False


REAL = Domain()
POSITIVE = Domain(0)
PROBABILITY = Domain(0, 1)
COUNT = Domain(1, whole=True)

Domains: TypeAlias = Mapping[sympy.Symbol, Domain]


def sample_points(over: Domains) -> tuple[Point, ...]:
    """Fixed points inside the domains, which visit every stretch of each variable's range."""
    return _sample(tuple(over.items())) if over else ({},)


@lru_cache(maxsize=256)
def _sample(over: tuple[tuple[sympy.Symbol, Domain], ...]) -> tuple[Point, ...]:
    rng = Random("sample points", 0)
    points: list[dict[str, Real]] = [{} for _ in range(POINTS)]
    for symbol, domain in over:
        for point, stretch in zip(points, rng.shuffled(range(POINTS)), strict=True):
            share = (stretch + Fraction(rng.integer(100, 900), 1009)) / POINTS
            point[symbol.name] = real(_inside(domain, share, point))
    return tuple(points)


def _inside(domain: Domain, share: Fraction, point: Point) -> Fraction:
    """The value that lies `share` of the way through the domain."""
    low, high = (
        None if bound is None else fraction(evaluate(exact(bound), point))
        for bound in (domain.low, domain.high)
    )
    if low is not None and high is not None:
        value = low + share * (high - low + domain.whole)
    elif low is not None:
        value = low + _distance(share)
    elif high is not None:
        value = high + domain.whole - _distance(share)
    else:
        value = _distance(2 * share - 1)
    return Fraction(math.floor(value)) if domain.whole else value


def _distance(share: Fraction) -> Fraction:
    """Mostly a few units, and now and then up to 24."""
    return 4 * share + 20 * share**7
