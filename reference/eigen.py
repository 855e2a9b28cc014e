"""A few eigenpairs of a large Gram matrix, without computing all the others."""

import warnings

import numpy as np
from scipy.sparse.linalg import lobpcg

from reference.arrays import Matrix, Vector
from reference.projections import leading_eigenpairs


def few_eigenpairs(K: Matrix, k: int) -> tuple[Matrix, Vector]:
    """`leading_eigenpairs` of a positive semi-definite matrix, in time quadratic in its size.

    It improves a whole block of vectors at once. Lanczos' method follows a single one, and so can
    skip an eigenvalue that is repeated.
    """
    if len(K) > 50 * (k + 1):
        start = np.random.default_rng(0).normal(size=(len(K), k + 1))
        tolerance = 1e-7 * np.linalg.norm(K)
        with warnings.catch_warnings(action="ignore"):  # of not converging, which is tested below
            values, vectors = lobpcg(K, start, tol=tolerance, maxiter=60)
        values, vectors = values[:k], vectors[:, :k]
        if np.linalg.norm(K @ vectors - vectors * values, axis=0).max() <= tolerance:
            return vectors.T, values
    return leading_eigenpairs(K, k)
