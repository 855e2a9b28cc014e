"""Judging answers that are not unique: feature maps, and proofs that a matrix is no Gram matrix."""

import numpy as np

from grader import Case, Mismatch


def same_features(got: np.ndarray, expected: np.ndarray) -> bool:
    """The same columns, in any order and with any signs."""
    signs = np.where(expected.T @ got < 0, -1, 1)
    pairs = signs[:, :, None] * got.T, expected.T[:, None]
    unused = list(range(got.shape[1]))
    for is_alike in np.isclose(*pairs, rtol=1e-4, atol=1e-4).all(axis=2):
        matches = [column for column in unused if is_alike[column]]
        if not matches:
            raise Mismatch("A feature is missing, or has the wrong factor. The order is free.")
        unused.remove(matches[0])
    return True


def is_negative_direction(got: np.ndarray, case: Case) -> bool:
    (K,) = case.args
    if not got.any():
        raise Mismatch("The zero vector gives c @ K @ c = 0, which proves nothing.")
    c = got / np.abs(got).max()
    if c @ K @ c >= 0:
        raise Mismatch("For your vector, c @ K @ c is not negative.")
    return True
