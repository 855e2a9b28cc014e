"""The covariance and its principal components."""

import numpy as np
from numpy.random import Generator

from assignments.support.projections import same_eigenpairs
from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws, spectra
from reference.projections import covariance_matrix, leading_eigenpairs, pca

Eigenpairs = tuple[Matrix, Vector]

NOT_CENTRED = "The data are not centred. Variance is measured around the mean, not the origin."
ONE_SCALAR = "You subtract one number from all entries. Each feature has a mean of its own."
DIVIDED_BY_N = "You divide by n. The sample variance that is asked for divides by n - 1."


# covariance_matrix


def two_features(rng: Generator) -> Arguments:
    return (draws.points(rng, int(rng.integers(3, 9)), 2),)


def many_samples(rng: Generator) -> Arguments:
    return (draws.points(rng, *draws.sizes(rng, (7, 15), (3, 5))),)


def few_samples(rng: Generator) -> Arguments:
    return (draws.points(rng, *draws.sizes(rng, (2, 4), (4, 6))),)


spread = Exercise(covariance_matrix, 1, [two_features, many_samples, few_samples])


@spread.mistake(NOT_CENTRED)
def second_moments(X: Matrix) -> Matrix:
    return X.T @ X / (len(X) - 1)


@spread.mistake(ONE_SCALAR)
def covariance_around_one_scalar(X: Matrix) -> Matrix:
    return second_moments(X - X.mean())


@spread.mistake(DIVIDED_BY_N)
def covariance_over_n(X: Matrix) -> Matrix:
    return np.cov(X.T, bias=True)


@spread.mistake("This is the covariance between samples. Here the columns are the variables.")
def rows_as_variables(X: Matrix) -> Matrix:
    return np.cov(X)


@spread.alternative
def covariance_entry_by_entry(X: Matrix) -> Matrix:
    (n, d), mean = X.shape, X.mean(axis=0)
    C = np.zeros((d, d))
    for i, j, k in np.ndindex(n, d, d):
        C[j, k] += (X[i, j] - mean[j]) * (X[i, k] - mean[k]) / (n - 1)
    return C


@spread.alternative
def covariance_from_pairs(X: Matrix) -> Matrix:
    return np.sum([np.outer(a - b, a - b) for a in X for b in X], 0) / (2 * len(X) * (len(X) - 1))


# pca


def one_component(rng: Generator) -> Arguments:
    return spectra.points(rng, *draws.sizes(rng, (6, 12), (2, 4))), 1


def several_components(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (9, 20), (5, 7))
    return spectra.points(rng, n, d), int(rng.integers(2, d))


def all_components(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (7, 15), (3, 5))
    return spectra.points(rng, n, d), d


def more_features_than_samples(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (4, 6), (7, 9))
    return spectra.points(rng, n, d), int(rng.integers(2, n))


principal = Exercise(
    pca,
    4,
    [one_component, several_components, all_components, more_features_than_samples],
    compare=same_eigenpairs,
)

UNSORTED = (
    "These are eigenvectors, but not the leading ones in order. `eigh` puts the smallest "
    "eigenvalue first and `eig` promises no order, so sort the pairs yourself."
)


@principal.mistake(NOT_CENTRED)
def pca_not_centred(X: Matrix, k: int) -> Eigenpairs:
    return leading_eigenpairs(second_moments(X), k)


@principal.mistake(ONE_SCALAR)
def pca_around_one_scalar(X: Matrix, k: int) -> Eigenpairs:
    return pca_not_centred(X - X.mean(), k)


@principal.mistake(DIVIDED_BY_N)
def variances_over_n(X: Matrix, k: int) -> Eigenpairs:
    return leading_eigenpairs(covariance_over_n(X), k)


@principal.mistake(UNSORTED)
def smallest_first(X: Matrix, k: int) -> Eigenpairs:
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return vectors.T[:k], values[:k]


@principal.mistake(UNSORTED)
def in_the_order_of_eig(X: Matrix, k: int) -> Eigenpairs:
    values, vectors = np.linalg.eig(np.cov(X.T))
    return vectors.T[:k].real, values[:k].real


@principal.mistake(UNSORTED)
def leading_but_ascending(X: Matrix, k: int) -> Eigenpairs:
    components, variances = pca(X, k)
    return components[::-1], variances[::-1]


@principal.mistake("`eigh` returns each eigenvector as a column. You take rows of its result.")
def rows_of_the_eigenvector_matrix(X: Matrix, k: int) -> Eigenpairs:
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return vectors[::-1][:k], values[::-1][:k]


@principal.mistake(
    "You take the wrong factor of the SVD. A component has one entry per feature, and the left "
    "singular vectors have one per sample."
)
def left_singular_vectors(X: Matrix, k: int) -> Eigenpairs:
    U, s, _ = np.linalg.svd(X - X.mean(axis=0))
    return U.T[:k], s[:k] ** 2 / (len(X) - 1)


@principal.mistake("These are singular values. A variance is a mean of squared coordinates.")
def singular_values_as_variances(X: Matrix, k: int) -> Eigenpairs:
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return Vt[:k], s[:k]


@principal.mistake("You rescale the features, which changes the components. Only centre them.")
def features_standardised(X: Matrix, k: int) -> Eigenpairs:
    return pca(X / X.std(axis=0), k)


@principal.alternative
def pca_by_svd(X: Matrix, k: int) -> Eigenpairs:
    X -= X.mean(axis=0)
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt[:k], s[:k] ** 2 / (len(X) - 1)


@principal.alternative
def pca_by_eig(X: Matrix, k: int) -> Eigenpairs:
    values, vectors = np.linalg.eig(np.cov(X.T) + 1e-8 * np.eye(X.shape[1]))
    order = np.argsort(-values)[:k]
    return vectors[:, order].T, values[order]


@principal.alternative
def pca_one_at_a_time(X: Matrix, k: int) -> tuple[list[Vector], list[float]]:
    rest, components = X - X.mean(axis=0), []
    for _ in range(k):
        w = np.random.randn(X.shape[1])
        for _ in range(100):
            w = rest.T @ (rest @ w)
            w /= np.linalg.norm(w)
        components.append(w)
        rest = rest - np.outer(rest @ w, w)
    return components, [float(np.var(X @ w, ddof=1)) for w in components]
