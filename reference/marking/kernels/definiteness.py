"""Which matrices are Gram matrices."""

import numpy as np
from numpy.random import Generator
from scipy.linalg import ldl
from scipy.spatial.distance import cdist

from assignments.support.kernels import is_negative_direction
from grader import Arguments, Exercise, up_to_scale
from reference.arrays import Array, Matrix, Vector
from reference.kernels import are_gram_matrices, gaussian_kernel, negative_direction
from reference.marking import draws


def _with_eigenvalues(rng: Generator, n: int, *smallest: float) -> Matrix:
    """A symmetric matrix with these eigenvalues, and positive ones for the rest."""
    values = np.r_[smallest, rng.uniform(1, 5, n - len(smallest))]
    Q = draws.rotation(rng, n)
    K = Q * values @ Q.T
    return (K + K.T) / 2


# are_gram_matrices


def _stack(rng: Generator, *matrices: Matrix, tolerance: float = 1e-6) -> Arguments:
    valid = [draws.covariance(rng, len(matrices[0])) for _ in range(rng.integers(1, 3))]
    return rng.permutation(np.array([*matrices, *valid])), tolerance


def negative_eigenvalues(rng: Generator) -> Arguments:
    n = int(rng.integers(3, 5))
    one, two = (_with_eigenvalues(rng, n, *-rng.uniform(0.1, 0.4, count)) for count in (1, 2))
    return _stack(rng, one, two, np.abs(draws.covariance(rng, n)) + 4 * (1 - np.eye(n)))


def eigenvalues_near_zero(rng: Generator) -> Arguments:
    n, tolerance = int(rng.integers(2, 5)), 10.0 ** -rng.integers(3, 7)
    matrices = [_with_eigenvalues(rng, n, -share * tolerance) for share in (0, 0.3, 4)]
    return _stack(rng, *matrices, tolerance=tolerance)


def matrices_that_are_not_symmetric(rng: Generator) -> Arguments:
    n = int(rng.integers(2, 5))
    upper, lower, nearly = (_with_eigenvalues(rng, n) for _ in range(3))
    upper[0, -1] += rng.uniform(0.2, 0.5)
    lower[-1, -2] += rng.uniform(0.2, 0.5)
    nearly[0, 1] += 1e-12
    return _stack(rng, upper, lower, nearly, _with_eigenvalues(rng, n, -0.5))


validity = Exercise(
    are_gram_matrices,
    2,
    [negative_eigenvalues, eigenvalues_near_zero, matrices_that_are_not_symmetric],
)


def _symmetric(matrices: Array) -> Array:
    return np.array([np.allclose(K, K.T) for K in matrices])


@validity.mistake("Test the symmetry too. `eigvalsh` takes it for granted, and reads one triangle.")
def symmetry_assumed(matrices: Array, tolerance: float) -> Array:
    return np.linalg.eigvalsh(matrices).min(axis=1) >= -tolerance


@validity.mistake("An eigenvalue of 0 is allowed, and may come out just below. Use the tolerance.")
def strictly_definite(matrices: Array, tolerance: float) -> Array:
    return _symmetric(matrices) & (np.linalg.eigvalsh(matrices).min(axis=1) >= 0)


@validity.mistake("The signs of the entries do not decide it. Those of the eigenvalues do.")
def entries_tested(matrices: Array, tolerance: float) -> Array:
    return _symmetric(matrices) & (matrices >= -tolerance).all(axis=(1, 2))


@validity.mistake("The determinant is not enough: two negative eigenvalues make it positive.")
def determinant_tested(matrices: Array, tolerance: float) -> Array:
    return _symmetric(matrices) & (np.linalg.det(matrices) >= -tolerance)


@validity.alternative
def by_leading_minors(matrices: Array, tolerance: float) -> list[bool]:
    n = matrices.shape[1]
    return [
        np.allclose(K, K.T) and all(np.linalg.det(K[:j, :j]) > 0 for j in range(1, n + 1))
        for K in matrices + tolerance * np.eye(n)
    ]


# negative_direction


def _if_clearly_indefinite(K: Matrix) -> Arguments:
    return (K,) if np.linalg.eigvalsh(K)[0] < -0.02 else None


def a_matrix_of_distances(rng: Generator) -> Arguments:
    X = draws.points(rng, int(rng.integers(3, 7)), 2)
    return _if_clearly_indefinite(cdist(X, X))


def a_rounded_gaussian_kernel(rng: Generator) -> Arguments:
    X = draws.points(rng, int(rng.integers(5, 8)), 2)
    return _if_clearly_indefinite(gaussian_kernel(X, X, 1.5).round())


def one_small_negative_eigenvalue(rng: Generator) -> Arguments:
    return (_with_eigenvalues(rng, int(rng.integers(3, 7)), -rng.uniform(0.05, 0.2), 0.02),)


witness = Exercise(
    negative_direction,
    2,
    [a_matrix_of_distances, a_rounded_gaussian_kernel, one_small_negative_eigenvalue],
    compare=up_to_scale,
    certify=is_negative_direction,
)


@witness.mistake("`eigh` returns each eigenvector as a column. You take a row of its result.")
def a_row_of_eigenvectors(K: Matrix) -> Vector:
    return np.linalg.eigh(K).eigenvectors[0]


@witness.mistake("Along this eigenvector, c @ K @ c is as large as it can be. Try the other end.")
def the_largest_eigenvalue(K: Matrix) -> Vector:
    return np.linalg.eigh(K).eigenvectors[:, -1]


@witness.mistake("Singular values are never negative, so they hide the sign that you look for.")
def the_smallest_singular_value(K: Matrix) -> Vector:
    return np.linalg.svd(K).Vh[-1]


@witness.alternative
def by_elimination(K: Matrix) -> Vector:
    L, D, _ = ldl(K + 0.01 * np.eye(len(K)))
    return np.linalg.solve(L.T, np.linalg.eigh(D).eigenvectors[:, 0])


@witness.alternative
def a_sum_of_all_negative_eigenvectors(K: Matrix) -> Vector:
    values, vectors = np.linalg.eigh(K)
    return 1e-6 * vectors[:, values < -1e-8].sum(axis=1)
