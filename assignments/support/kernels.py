"""Judging answers that are not unique: feature maps, and proofs that a matrix is no Gram matrix."""

import numpy as np

from grader import Case, Mismatch, up_to_sign


def same_features(got: np.ndarray, expected: np.ndarray) -> bool:
    """The same columns, in any order and with any signs."""
    unused = list(got.T)
    for wanted in expected.T:
        matches = [index for index, column in enumerate(unused) if up_to_sign(column, wanted)]
        if not matches:
            raise Mismatch("A feature is missing, or has the wrong factor. The order is free.")
        del unused[matches[0]]
    return True


def is_negative_direction(got: np.ndarray, case: Case) -> bool:
    (K,) = case.args
    if not got.any():
        raise Mismatch("The zero vector gives c @ K @ c = 0, which proves nothing.")
    c = got / np.abs(got).max()
    if c @ K @ c >= 0:
        raise Mismatch("For your vector, c @ K @ c is not negative.")
    return True
