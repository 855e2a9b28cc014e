"""General comparisons. They ship to students, so none of them holds a solution.

A comparison gets the student's output and the expected one, as float arrays of equal shape or as
tuples of such. It returns whether they agree, or raises `Mismatch` to say why they do not.
"""

import numpy as np
from numpy.typing import ArrayLike

from grader.cases.outputs import Output

RTOL = 1e-4
ATOL = 1e-5


class Mismatch(Exception):
    """An output is wrong, for the reason given. Students see the reason for public cases only."""


def close(got: Output, expected: Output, rtol: float = RTOL, atol: float = ATOL) -> bool:
    """Equal but for rounding, single precision or a small jitter."""
    if isinstance(expected, tuple):
        return all(close(*parts, rtol, atol) for parts in zip(got, expected, strict=True))
    gap = np.abs(got - expected)
    if np.count_nonzero(gap < atol) == gap.size:  # This settles most right answers at once.
        return True
    near = (gap <= atol + rtol * np.abs(expected)) & (gap < np.inf)
    return bool((near | (got == expected)).all())


def up_to_sign(got: Output, expected: Output, axis: int = -1, atol: float = 1e-4) -> bool:
    """Each vector along `axis` (by default each row) is the expected one or its negative."""
    signs = np.where(np.sum(got * expected, axis=axis, keepdims=True) < 0, -1, 1)
    return close(got * signs, expected, atol=atol)


def up_to_scale(got: Output, expected: Output, axis: int = -1, atol: float = 1e-4) -> bool:
    """Each vector along `axis` is a multiple of the expected one, of either sign but not zero."""
    got, expected = (v / np.linalg.norm(v, axis=axis, keepdims=True) for v in (got, expected))
    return up_to_sign(got, expected, axis, atol)


def same_partition(got: Output, expected: Output) -> bool:
    """Two labellings group the points alike, whatever the groups are called."""
    pairs = set(zip(got.tolist(), expected.tolist(), strict=True))
    return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})


def could_follow(counts: ArrayLike, probabilities: ArrayLike, alpha: float = 1e-12) -> bool:
    """Whether independent draws from `probabilities` could have given these `counts` per state.

    Each count is held to Chernoff's bound for its binomial distribution. With a union bound over
    states and tails, a right sampler fails with probability below `alpha`. In a table, each row is
    a distribution of its own.
    """
    seen, p = np.asarray(counts, dtype=float), np.clip(probabilities, 0, 1)
    n = seen.sum(axis=-1, keepdims=True)
    with np.errstate(all="ignore"):  # scipy's rel_entr takes longer to import than a check takes.
        sides = ((seen, p), (n - seen, 1 - p))
        surprise = sum(np.where(k, k * np.log(k / (n * q)), 0) for k, q in sides)
    return bool(n.any() and np.all(surprise <= np.log(2 * seen.size / alpha)))
