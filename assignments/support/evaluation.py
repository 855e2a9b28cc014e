"""A learner to cross-validate, and checks for splits, of which many are right."""

import numpy as np
from numpy.typing import ArrayLike

from grader import Case, Mismatch

Parts = tuple[np.ndarray, ...]


def polynomial_learner(
    X_train: ArrayLike, y_train: ArrayLike, X_test: ArrayLike, degree: int
) -> np.ndarray:
    """The predictions of a polynomial in the mean of the features."""
    seen, new = (np.asarray(X).mean(axis=1) for X in (X_train, X_test))
    return np.polyval(np.polyfit(seen, np.ravel(y_train), degree), new)


def _flaw_of_split(parts: Parts) -> str:
    rows = np.concatenate(parts)
    if len(set(rows)) < len(rows):
        return "Some rows occur twice."
    if set(rows) != set(range(len(rows))):
        return "The parts should hold the row numbers from 0 to n - 1."
    # Parts have at least 15 of at least 70 rows, so chance does this less than once in 1e11 splits.
    if any(len(set(np.diff(np.sort(part)))) == 1 for part in parts):
        return "A part holds evenly spaced or consecutive rows, not random ones."
    return ""


def is_random_split(got: Parts, case: Case) -> bool:
    if flaw := _flaw_of_split(got):
        raise Mismatch(flaw)
    return True


def same_flaw(got: Parts, other: Parts) -> bool:
    return _flaw_of_split(got) == _flaw_of_split(other)


def same_fold_sizes(got: np.ndarray, expected: np.ndarray) -> bool:
    """The same fold numbers with the same sizes, whichever fold has which size and which rows."""
    (numbers, sizes), (wanted, even) = (np.unique(f, return_counts=True) for f in (got, expected))
    if not np.array_equal(numbers, wanted):
        raise Mismatch("The fold numbers should be those from 0 to k - 1, each of them used.")
    if sorted(sizes) != sorted(even):
        raise Mismatch("The sizes of the folds differ by more than one.")
    return True
