"""Canonical correlation analysis."""

import numpy as np
from numpy.random import Generator
from scipy.linalg import block_diag, eigh

from assignments.support.projections import same_canonical_pair
from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws, spectra
from reference.projections import cca

Pair = tuple[Vector, Vector, float]


def _views(rng: Generator, p: int, q: int) -> tuple[Matrix, Matrix]:
    """Views whose first canonical correlation is well above the second, and below 1."""
    X, Y = np.hsplit(spectra.white(rng, p + q + int(rng.integers(4, 12)), p + q), [p])
    for j in range(min(p, q)):
        correlation = rng.uniform(0.1, 0.45) if j else rng.uniform(0.7, 0.95)
        Y[:, j] = correlation * X[:, j] + np.sqrt(1 - correlation**2) * Y[:, j]
    return _distorted(rng, X), _distorted(rng, Y)


def _distorted(rng: Generator, view: Matrix) -> Matrix:
    d = view.shape[1]
    mixing = draws.rotation(rng, d) @ draws.covariance(rng, d, 0.6, 3) * rng.choice([-1, 1], d)
    return view @ mixing + rng.normal(0, 3, d)


def views_of_equal_width(rng: Generator) -> Arguments:
    return _views(rng, d := int(rng.integers(2, 4)), d)


def a_wider_first_view(rng: Generator) -> Arguments:
    return _views(rng, *draws.sizes(rng, (3, 5), (2, 3)))


def a_wider_second_view(rng: Generator) -> Arguments:
    return _views(rng, *draws.sizes(rng, (2, 3), (3, 5)))


def a_view_with_one_feature(rng: Generator) -> Arguments:
    return _views(rng, *rng.permutation([1, int(rng.integers(2, 5))]))


canonical = Exercise(
    cca,
    4,
    [views_of_equal_width, a_wider_first_view, a_wider_second_view, a_view_with_one_feature],
    compare=same_canonical_pair,
)


def _from_products(X: Matrix, Y: Matrix, column: int = -1) -> Pair:
    """A solution of the generalised eigenproblem, on the views as they are given."""
    both = np.hstack([X, Y])
    within = block_diag(X.T @ X, Y.T @ Y)
    values, vectors = eigh(both.T @ both - within, within + 1e-8 * np.eye(len(within)))
    return vectors[: X.shape[1], column], vectors[X.shape[1] :, column], values[column]


@canonical.mistake("The views are not centred. A correlation is measured around the means.")
def views_not_centred(X: Matrix, Y: Matrix) -> Pair:
    return _from_products(X, Y)


@canonical.mistake("You subtract one number from a whole view. Each feature has its own mean.")
def views_around_one_scalar(X: Matrix, Y: Matrix) -> Pair:
    return _from_products(X - X.mean(), Y - Y.mean())


@canonical.mistake(
    "This is the most negative correlation. The eigenvalues come in pairs of opposite sign, and "
    "`eigh` puts the smallest first."
)
def smallest_eigenvalue(X: Matrix, Y: Matrix) -> Pair:
    return _from_products(X - X.mean(axis=0), Y - Y.mean(axis=0), column=0)


@canonical.mistake("The directions are right, but your eigenvalue is the squared correlation.")
def correlation_squared(X: Matrix, Y: Matrix) -> Pair:
    wx, wy, correlation = cca(X, Y)
    return wx, wy, correlation**2


@canonical.mistake(
    "These directions maximise the covariance, which favours features with a large spread. The "
    "correlation also divides by the spread within each view."
)
def covariance_maximised(X: Matrix, Y: Matrix) -> Pair:
    U, _, Vt = np.linalg.svd((X - X.mean(axis=0)).T @ Y)
    return U[:, 0], Vt[0], np.corrcoef(X @ U[:, 0], Y @ Vt[0])[0, 1]


@canonical.mistake(
    "Your two projections can correlate negatively. Eigenvectors from two separate problems have "
    "unrelated signs, so check the pair and flip one if need be."
)
def unrelated_signs(X: Matrix, Y: Matrix) -> Pair:
    p, C = X.shape[1], np.cov(X.T, Y.T)
    A, B = np.linalg.solve(C[:p, :p], C[:p, p:]), np.linalg.solve(C[p:, p:], C[p:, :p])
    (squares, Wx), (others, Wy) = np.linalg.eig(A @ B), np.linalg.eig(B @ A)
    return Wx[:, squares.argmax()].real, Wy[:, others.argmax()].real, squares.real.max() ** 0.5


@canonical.alternative
def cca_as_one_eigenproblem(X: Matrix, Y: Matrix) -> Pair:
    return _from_products(X - X.mean(axis=0), Y - Y.mean(axis=0))


@canonical.alternative
def cca_with_inverses(X: Matrix, Y: Matrix) -> Pair:
    p, C = X.shape[1], np.cov(X.T, Y.T, bias=True)
    to_y = np.linalg.inv(C[p:, p:]) @ C[p:, :p]
    squares, vectors = np.linalg.eig(np.linalg.inv(C[:p, :p]) @ C[:p, p:] @ to_y)
    wx = vectors[:, squares.argmax()]
    return wx, to_y @ wx, np.sqrt(squares.max())


@canonical.alternative
def cca_by_alternating_regressions(X: Matrix, Y: Matrix) -> Pair:
    X -= X.mean(axis=0)
    Y -= Y.mean(axis=0)
    wy = np.random.randn(Y.shape[1])
    for _ in range(40):
        wx = np.linalg.lstsq(X, Y @ wy)[0]
        wy = np.linalg.lstsq(Y, X @ wx)[0]
    return wx, wy, np.corrcoef(X @ wx, Y @ wy)[0, 1]
