"""Comparisons for answers that are determined only up to signs, lengths or a rotation."""

import numpy as np

from grader import Mismatch, close, up_to_scale, up_to_sign

Parts = tuple[np.ndarray, ...]


def same_eigenpairs(got: Parts, expected: Parts) -> bool:
    """(vectors, values), where each vector may have either sign."""
    if not up_to_sign(got[0], expected[0]):
        if got[0].any(axis=-1).all() and up_to_scale(got[0], expected[0]):
            raise Mismatch("The vectors point the right way, but their lengths are wrong.")
        raise Mismatch("The vectors differ from the expected ones, and not only in their signs.")
    if not close(got[1], expected[1]):
        raise Mismatch("The vectors are right, but the values that go with them are not.")
    return True


def same_mean_and_eigenpairs(got: Parts, expected: Parts) -> bool:
    if not close(got[0], expected[0]):
        raise Mismatch("The mean differs from the expected one.")
    return same_eigenpairs(got[1:], expected[1:])


def same_canonical_pair(got: Parts, expected: Parts) -> bool:
    """Two vectors and a correlation. The vectors have any lengths, and may flip together."""
    for ours, theirs, which in zip(got, expected, ("first", "second"), strict=False):
        if not (ours.any() and up_to_scale(ours, theirs, atol=1e-3)):
            raise Mismatch(f"The {which} vector is not a multiple of the expected one.")
    if np.sign(got[0] @ expected[0]) != np.sign(got[1] @ expected[1]):
        raise Mismatch("The two projections correlate negatively. One of the vectors must flip.")
    if not close(got[2], expected[2]):
        raise Mismatch("The vectors are right, but the correlation is not.")
    return True


def same_latent_model(got: Parts, expected: Parts) -> bool:
    """(W, noise variance), where a rotation of the latent space changes nothing."""
    if not close(got[1], expected[1]):
        raise Mismatch("The noise variance differs from the expected one.")
    return close(got[0] @ got[0].T, expected[0] @ expected[0].T)
