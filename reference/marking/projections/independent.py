"""Whitening and FastICA."""

import numpy as np
from numpy.random import Generator
from scipy.linalg import sqrtm

from grader import Arguments, Exercise, up_to_sign
from reference.arrays import Matrix
from reference.marking import draws, spectra
from reference.projections import fastica_step, pca, whiten_symmetrically

# whiten_symmetrically


def two_features(rng: Generator) -> Arguments:
    return (spectra.points(rng, int(rng.integers(4, 10)), 2),)


def several_features(rng: Generator) -> Arguments:
    return (spectra.points(rng, *draws.sizes(rng, (7, 12), (3, 5))),)


def data_far_from_the_origin(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (6, 10), (2, 4))
    return (spectra.points(rng, n, d, offset=50),)


whitening = Exercise(
    whiten_symmetrically,
    2,
    [two_features, several_features, data_far_from_the_origin],
    extension=True,
)


@whitening.mistake("Each feature has variance 1 now, but the features are still correlated.")
def only_standardised(X: Matrix) -> Matrix:
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


@whitening.mistake("You divide by the variances. To reach variance 1, divide by their roots.")
def divided_by_variances(X: Matrix) -> Matrix:
    return np.linalg.solve(np.cov(X.T), (X - X.mean(axis=0)).T).T


@whitening.mistake("The covariance is right, but the mean is not zero. Centre the data.")
def whitened_without_centring(X: Matrix) -> Matrix:
    components, variances = pca(X, X.shape[1])
    return X @ components.T / np.sqrt(variances) @ components


@whitening.alternative
def whitened_by_svd(X: Matrix) -> Matrix:
    U, _, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return np.sqrt(len(X) - 1) * U @ Vt


# fastica_step


def _moved(Z: Matrix, W: Matrix) -> Matrix:
    return np.array([np.tanh(Z @ w) @ Z / len(Z) - np.mean(np.cosh(Z @ w) ** -2) * w for w in W])


def _mixture(rng: Generator, k: int, d: int) -> Arguments:
    sources = rng.laplace(size=(rng.integers(10, 20), d))
    Z, W = whiten_symmetrically(sources), spectra.orthonormal_rows(rng, k, d)
    return (Z, W) if np.linalg.svdvals(_moved(Z, W)).min() > 0.03 else None


def one_direction(rng: Generator) -> Arguments:
    return _mixture(rng, 1, int(rng.integers(2, 5)))


def as_many_directions_as_features(rng: Generator) -> Arguments:
    return _mixture(rng, d := int(rng.integers(2, 5)), d)


def fewer_directions_than_features(rng: Generator) -> Arguments:
    return _mixture(rng, *draws.sizes(rng, (2, 3), (3, 5)))


fastica = Exercise(
    fastica_step,
    3,
    [one_direction, as_many_directions_as_features, fewer_directions_than_features],
    compare=up_to_sign,
    extension=True,
)


@fastica.mistake("The rows have length 1, but are not orthogonal, so they may find one source.")
def rows_only_normalised(Z: Matrix, W: Matrix) -> Matrix:
    moved = _moved(Z, W)
    return moved / np.linalg.norm(moved, axis=1, keepdims=True)


@fastica.mistake("Gram-Schmidt (QR) favours the first row. The symmetric formula treats all alike.")
def gram_schmidt(Z: Matrix, W: Matrix) -> Matrix:
    return np.linalg.qr(_moved(Z, W).T).Q.T


@fastica.mistake("The second term of the update, with the derivative of tanh, is missing.")
def derivative_left_out(Z: Matrix, W: Matrix) -> Matrix:
    U, _, Vt = np.linalg.svd(np.tanh(W @ Z.T) @ Z, full_matrices=False)
    return U @ Vt


@fastica.alternative
def step_with_a_matrix_root(Z: Matrix, W: Matrix) -> Matrix:
    moved = _moved(Z, W)
    return np.linalg.inv(sqrtm(moved @ moved.T + 1e-8 * np.eye(len(W)))) @ moved
