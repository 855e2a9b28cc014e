"""When two numbers, vectors or formulas count as the same answer."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Literal, TypeAlias

from question_bank.arithmetic.bounded import (
    OutOfRange,
    Point,
    Real,
    Undefined,
    constant,
    evaluate,
    real,
)
from question_bank.arithmetic.domains import Domains, sample_points
from question_bank.arithmetic.values import Exact, entries, exact

Freedom: TypeAlias = Literal["sign", "scale", "order"]
Sample: TypeAlias = list[Real] | Undefined | OutOfRange  # a formula's entries at one point

_RELATIVE = real(Fraction(1, 10**25))
_ABSOLUTE = real(Fraction(1, 10**60))


def numbers(value: Exact, point: Point | None = None) -> list[Real]:
    return [evaluate(entry, point) if point else constant(entry) for entry in entries(value)]


def tolerance(key: Real, decimals: int | None) -> Real:
    """Half a unit of the last stated decimal, and room for our own rounding errors."""
    return _RELATIVE * abs(key) + _least_tolerance(decimals)


@cache
def _least_tolerance(decimals: int | None) -> Real:
    return _ABSOLUTE + (0 if decimals is None else real(Fraction(1, 2 * 10**decimals)))


def close(
    answer: Sequence[Real],
    key: Sequence[Real],
    decimals: int | None = None,
    up_to: Freedom | None = None,
) -> bool:
    if len(answer) != len(key):
        return False
    match up_to:
        case "sign":
            return close(answer, key, decimals) or close([-x for x in answer], key, decimals)
        case "order":
            return close(sorted(answer), sorted(key), decimals)
        case "scale":
            return _parallel(answer, key, decimals)
    return all(abs(x - k) <= tolerance(k, decimals) for x, k in zip(answer, key, strict=True))


def _parallel(answer: Sequence[Real], key: Sequence[Real], decimals: int | None) -> bool:
    """Whether some multiple of the key rounds to the answer. Tiny answers are magnified first."""
    size = max(map(abs, answer))
    if not size:
        return False
    factors = []
    for entry, k in zip(answer, key, strict=True):
        x = entry / min(1, 4 * size)
        slack = tolerance(x, decimals)
        if k:
            factors.append(sorted([(x - slack) / k, (x + slack) / k]))
        elif abs(x) > slack:
            return False
    return bool(factors) and max(low for low, _ in factors) <= min(high for _, high in factors)


def sampled(formula: Callable[[Point], list[Real]], over: Domains) -> Iterable[Sample]:
    return (_sample(formula, point) for point in sample_points(over))


def samples_of(value: Exact, over: Domains) -> Iterable[Sample]:
    """Each is worked out when it is first needed, and kept, since a key is compared many times."""
    known = _known_samples(value, tuple(over.items()))
    for index, point in enumerate(sample_points(over)):
        if index not in known:
            known[index] = _sample(partial(numbers, value), point)
        yield known[index]


@lru_cache(maxsize=256, typed=True)
def _known_samples(value: Exact, over: Hashable) -> dict[int, Sample]:
    return {}


def _sample(formula: Callable[[Point], list[Real]], point: Point) -> Sample:
    try:
        return formula(point)
    except (Undefined, OutOfRange) as failure:
        return failure


def equivalent(first: Iterable[Sample], second: Iterable[Sample]) -> bool:
    """Whether two formulas agree at every point at which both are within range.

    Raises `OutOfRange` if they agree, but at too few points to be sure.
    """
    compared = skipped = 0
    for a, b in zip(first, second, strict=True):
        if isinstance(a, OutOfRange) or isinstance(b, OutOfRange):
            skipped += 1
        elif isinstance(a, Undefined) or isinstance(b, Undefined) or not close(a, b):
            return False
        else:
            compared += 1
    if skipped > 2 * compared:
        raise OutOfRange
    return True


def same(first: Exact, second: Exact, over: Domains | None = None) -> bool:
    """Equality of numbers, vectors or matrices, or of formulas on the domains `over`."""
    return equivalent(samples_of(exact(first), over or {}), samples_of(exact(second), over or {}))
