"""The way into the coordinates of principal components, and back."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws, spectra
from reference.marking.projections.principal import ONE_SCALAR
from reference.projections import pca, pca_error, pca_project, pca_reconstruct

# pca_project


def _fitted(rng: Generator) -> tuple[Matrix, Matrix]:
    n, d, k = draws.sizes(rng, (6, 10), (3, 5), (1, 3))
    X = spectra.points(rng, n, d)
    return X, pca(X, k)[0]


def the_training_points(rng: Generator) -> Arguments:
    X, components = _fitted(rng)
    return X, X, components


def new_points(rng: Generator) -> Arguments:
    X, components = _fitted(rng)
    return X, draws.points(rng, int(rng.integers(2, 6)), X.shape[1]), components


def a_single_new_point(rng: Generator) -> Arguments:
    X, components = _fitted(rng)
    return X, draws.points(rng, 1, X.shape[1]), components


project = Exercise(pca_project, 2, [the_training_points, new_points, a_single_new_point])


@project.mistake(
    "You centre the new points by their own mean. The origin of the coordinates is the mean of "
    "the training data, whichever points are projected."
)
def centred_by_own_mean(X_train: Matrix, X_test: Matrix, components: Matrix) -> Matrix:
    return pca_project(X_test, X_test, components)


@project.mistake("The points are not centred. The training mean should get the coordinates 0.")
def projected_without_centring(X_train: Matrix, X_test: Matrix, components: Matrix) -> Matrix:
    return X_test @ components.T


@project.mistake(ONE_SCALAR)
def projected_around_one_scalar(X_train: Matrix, X_test: Matrix, components: Matrix) -> Matrix:
    return (X_test - X_train.mean()) @ components.T


@project.alternative
def coordinates_by_least_squares(X_train: Matrix, X_test: Matrix, components: Matrix) -> object:
    return [np.linalg.lstsq(components.T, x - np.average(X_train, 0))[0] for x in X_test]


# pca_reconstruct


def _coordinates(rng: Generator, k: int, d: int) -> Arguments:
    Z = rng.normal(0, 2, (rng.integers(1, 8), k))
    return Z, rng.normal(0, 3, d), spectra.orthonormal_rows(rng, k, d)


def points_on_a_line(rng: Generator) -> Arguments:
    return _coordinates(rng, 1, int(rng.integers(2, 5)))


def points_in_a_subspace(rng: Generator) -> Arguments:
    return _coordinates(rng, *draws.sizes(rng, (2, 3), (4, 6)))


def nothing_discarded(rng: Generator) -> Arguments:
    return _coordinates(rng, d := int(rng.integers(3, 5)), d)


reconstruct = Exercise(
    pca_reconstruct, 1, [points_on_a_line, points_in_a_subspace, nothing_discarded]
)


@reconstruct.mistake("The mean is missing: the coordinates 0 stand for the mean, not the origin.")
def mean_not_restored(Z: Matrix, mean: Vector, components: Matrix) -> Matrix:
    return Z @ components


@reconstruct.mistake("Projecting took the mean away, so the way back has to add it.")
def mean_subtracted_again(Z: Matrix, mean: Vector, components: Matrix) -> Matrix:
    return Z @ components - mean


@reconstruct.alternative
def reconstructed_term_by_term(Z: Matrix, mean: Vector, components: Matrix) -> list[Vector]:
    return [sum((z[j] * w for j, w in enumerate(components)), mean) for z in Z]


# pca_error


def leading_components(rng: Generator) -> Arguments:
    return _fitted(rng)


def an_arbitrary_line(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (3, 9), (2, 4))
    return spectra.points(rng, n, d), spectra.orthonormal_rows(rng, 1, d)


def an_arbitrary_subspace(rng: Generator) -> Arguments:
    n, d, k = draws.sizes(rng, (4, 10), (4, 6), (2, 3))
    return spectra.points(rng, n, d), spectra.orthonormal_rows(rng, k, d)


error = Exercise(pca_error, 2, [leading_components, an_arbitrary_line, an_arbitrary_subspace])


@error.mistake("You average over all entries. A squared distance is a sum over the features.")
def error_per_entry(X: Matrix, components: Matrix) -> float:
    return pca_error(X, components) / X.shape[1]


@error.mistake("This is the total over all points. The exercise asks for their mean.")
def total_error(X: Matrix, components: Matrix) -> float:
    return pca_error(X, components) * len(X)


@error.mistake("Your subspace passes through the origin. It should pass through the mean of X.")
def error_without_centring(X: Matrix, components: Matrix) -> float:
    return ((X - X @ components.T @ components) ** 2).sum() / len(X)


@error.mistake("You average distances. Square each one first.")
def distances_not_squared(X: Matrix, components: Matrix) -> float:
    centred = X - X.mean(axis=0)
    return np.linalg.norm(centred - centred @ components.T @ components, axis=1).mean()


@error.alternative
def error_by_pythagoras(X: Matrix, components: Matrix) -> float:
    return X.var(axis=0).sum() - sum(np.var(X @ w) for w in components)
