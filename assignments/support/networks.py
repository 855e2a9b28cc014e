"""How random weights are judged in `networks`, and the function that is differentiated."""

import numpy as np

from grader import Case, Mismatch, could_follow


def weights_are_gaussian(got: np.ndarray, case: Case) -> bool:
    """The weights fall into some intervals about as often as they should, and do not repeat.

    The evidence is six intervals, each with its exact probability. Right weights fail with a
    probability below 1e-12 per interval.
    """
    ordered = np.sort(got, axis=None)
    if 1 + np.count_nonzero(np.diff(ordered)) < got.size / 2:
        raise Mismatch("Most weights occur more than once. Each needs a random number of its own.")
    for low, high, p in case.evidence:
        inside = ordered.searchsorted(high) - ordered.searchsorted(low)
        if not could_follow([inside, got.size - inside], [p, 1 - p]):
            raise Mismatch(
                f"{inside / got.size:.0%} of the weights lie between {low:.3g} and {high:.3g}, "
                f"where about {p:.0%} should."
            )
    return True


def similar_weights(got: np.ndarray, other: np.ndarray) -> bool:
    """Two samples could be from one distribution, by their distribution functions."""
    ours, theirs = np.sort(got, axis=None), np.sort(other, axis=None)
    points = np.r_[ours, theirs]
    gap = np.abs(np.searchsorted(ours, points) - np.searchsorted(theirs, points)).max()
    return bool(gap < 3 * np.sqrt(got.size))


def ripple(slopes: np.ndarray, x: np.ndarray) -> float:
    """A smooth function in which all entries of x interact."""
    return float(np.sin(np.sum(slopes * x)) + np.sum(slopes * np.asarray(x) ** 3))
