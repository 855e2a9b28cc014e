"""Kernel PCA and kernel CCA."""

import numpy as np
from numpy.random import Generator
from scipy.linalg import block_diag, eigh

from assignments.support.projections import same_canonical_pair, same_eigenpairs
from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.kernels import centre_gram, kernel_cca, kernel_pca
from reference.marking import draws, grams, spectra
from reference.projections import leading_eigenpairs

Eigenpairs = tuple[Matrix, Vector]
Pair = tuple[Vector, Vector, float]

NOT_CENTRED = "A Gram matrix must be centred first, or the mean in feature space counts as spread."


# kernel_pca


def _if_determined(K: Matrix, k: int) -> Arguments:
    values = leading_eigenpairs(centre_gram(K), k + 1)[1]
    return (K, k) if spectra.has_gaps(values, 0.7) and values[k - 1] > 0.1 else None


def a_linear_kernel(rng: Generator) -> Arguments:
    return _if_determined(grams.linear(rng, int(rng.integers(4, 8))), int(rng.integers(1, 3)))


def a_polynomial_kernel(rng: Generator) -> Arguments:
    return _if_determined(grams.polynomial(rng, int(rng.integers(5, 9))), int(rng.integers(1, 4)))


def a_gaussian_kernel(rng: Generator) -> Arguments:
    return _if_determined(grams.gaussian(rng, int(rng.integers(6, 10))), int(rng.integers(2, 5)))


principal = Exercise(
    kernel_pca,
    4,
    [a_linear_kernel, a_polynomial_kernel, a_gaussian_kernel],
    compare=same_eigenpairs,
)


@principal.mistake(NOT_CENTRED)
def gram_not_centred(K: Matrix, k: int) -> Eigenpairs:
    vectors, values = leading_eigenpairs(K, k)
    return vectors / np.sqrt(values)[:, None], values / (len(K) - 1)


@principal.mistake(
    "Your rows have length 1, but it is the component in feature space that should. Its squared "
    "length is alpha @ K @ alpha, with K centred."
)
def unit_coefficients(K: Matrix, k: int) -> Eigenpairs:
    vectors, values = leading_eigenpairs(centre_gram(K), k)
    return vectors, values / (len(K) - 1)


@principal.mistake(
    "You divide each row by the root of its variance. The length of its component depends on the "
    "eigenvalue, which is n - 1 times as large."
)
def scaled_by_variances(K: Matrix, k: int) -> Eigenpairs:
    alphas, variances = kernel_pca(K, k)
    return alphas * np.sqrt(len(K) - 1), variances


@principal.mistake("An eigenvalue is a sum of squared coordinates. A variance divides it by n - 1.")
def eigenvalues_as_variances(K: Matrix, k: int) -> Eigenpairs:
    alphas, variances = kernel_pca(K, k)
    return alphas, variances * (len(K) - 1)


@principal.mistake("You divide by n. The sample variance that is asked for divides by n - 1.")
def variances_over_n(K: Matrix, k: int) -> Eigenpairs:
    alphas, variances = kernel_pca(K, k)
    return alphas, variances * (len(K) - 1) / len(K)


@principal.mistake("These are the right components, but the one with most variance comes first.")
def leading_but_ascending(K: Matrix, k: int) -> Eigenpairs:
    alphas, variances = kernel_pca(K, k)
    return alphas[::-1], variances[::-1]


@principal.alternative
def pca_of_explicit_points(K: Matrix, k: int) -> Eigenpairs:
    points = np.linalg.cholesky(K + 1e-8 * np.eye(len(K)))
    U, s, _ = np.linalg.svd(points - points.mean(axis=0))
    return (U[:, :k] / s[:k]).T, s[:k] ** 2 / (len(K) - 1)


@principal.alternative
def kernel_pca_by_eig(K: Matrix, k: int) -> tuple[list[Vector], list[float]]:
    K = centre_gram(K)
    values, vectors = np.linalg.eig(K)
    alphas = [a / np.sqrt(a @ K @ a) for a in vectors.T[np.argsort(-values)[:k]]]
    return alphas, [np.var(K @ a, ddof=1) for a in alphas]


# kernel_cca


def _spectrum(Kx: Matrix, Ky: Matrix, Bx: Matrix, By: Matrix) -> tuple[Vector, Matrix]:
    """The generalised eigenproblem with Bx and By on its right-hand side."""
    return eigh(np.block([[0 * Kx, Kx @ Ky], [Ky @ Kx, 0 * Ky]]), block_diag(Bx, By))


def _squared(K: Matrix, reg: float) -> Matrix:
    return np.linalg.matrix_power(K + reg * np.eye(len(K)), 2)


def _best_pair(Kx: Matrix, Ky: Matrix, Bx: Matrix, By: Matrix) -> Pair:
    values, vectors = _spectrum(Kx, Ky, Bx, By)
    return vectors[: len(Kx), -1], vectors[len(Kx) :, -1], values[-1]


def _views(Kx: Matrix, Ky: Matrix, reg: float) -> Arguments:
    A, B = centre_gram(Kx), centre_gram(Ky)
    second, first = _spectrum(A, B, _squared(A, reg), _squared(B, reg))[0][-2:]
    return (Kx, Ky, reg) if second < 0.8 * first else None


def two_linear_kernels(rng: Generator) -> Arguments:
    n = int(rng.integers(6, 9))
    return _views(grams.linear(rng, n), grams.linear(rng, n), draws.not_one(rng))


def two_gaussian_kernels(rng: Generator) -> Arguments:
    n = int(rng.integers(4, 8))
    return _views(grams.gaussian(rng, n), grams.gaussian(rng, n), rng.uniform(0.1, 0.7))


def two_different_kernels(rng: Generator) -> Arguments:
    n = int(rng.integers(4, 8))
    return _views(grams.gaussian(rng, n), grams.polynomial(rng, n), draws.not_one(rng))


canonical = Exercise(
    kernel_cca,
    4,
    [two_linear_kernels, two_gaussian_kernels, two_different_kernels],
    compare=same_canonical_pair,
    extension=True,
)


@canonical.mistake(NOT_CENTRED)
def grams_not_centred(Kx: Matrix, Ky: Matrix, reg: float) -> Pair:
    return _best_pair(Kx, Ky, _squared(Kx, reg), _squared(Ky, reg))


@canonical.mistake("Add the regulariser to the Gram matrix before you square it, not after.")
def regularised_after_squaring(Kx: Matrix, Ky: Matrix, reg: float) -> Pair:
    Kx, Ky, ridge = centre_gram(Kx), centre_gram(Ky), reg * np.eye(len(Kx))
    return _best_pair(Kx, Ky, Kx @ Kx + ridge, Ky @ Ky + ridge)


@canonical.mistake(
    "This is the plain correlation of the projections. Return the regularised one, which is lower."
)
def plain_correlation(Kx: Matrix, Ky: Matrix, reg: float) -> Pair:
    alpha, beta, _ = kernel_cca(Kx, Ky, reg)
    return alpha, beta, np.corrcoef(centre_gram(Kx) @ alpha, centre_gram(Ky) @ beta)[0, 1]


@canonical.alternative
def kernel_cca_as_one_eigenproblem(Kx: Matrix, Ky: Matrix, reg: float) -> Pair:
    Kx, Ky = centre_gram(Kx), centre_gram(Ky)
    return _best_pair(Kx, Ky, _squared(Kx, reg + 1e-8), _squared(Ky, reg + 1e-8))
