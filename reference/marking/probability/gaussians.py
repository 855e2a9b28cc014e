"""The Gaussian's marginals, conditionals and ellipses."""

import math

import numpy as np
from numpy.random import Generator
from scipy.special import chdtri, ndtri

from grader import Arguments, Exercise, up_to_sign
from reference.arrays import Labels, Matrix, Vector
from reference.marking import draws
from reference.probability import (
    ellipse_axes,
    ellipse_radius,
    gaussian_conditional,
    gaussian_marginal,
)

Gaussian = tuple[Vector, Matrix]


def _coordinates(rng: Generator, d: int, k: int, ordered: bool) -> tuple[Vector, Matrix, Labels]:
    """A Gaussian in d dimensions, and k of its coordinates."""
    chosen = np.sort(rng.choice(d, k, replace=False))
    return rng.normal(1, 2, d), draws.covariance(rng, d), chosen if ordered else np.roll(chosen, 1)


# gaussian_marginal


def one_coordinate(rng: Generator) -> Arguments:
    return _coordinates(rng, int(rng.integers(2, 5)), 1, ordered=True)


def several_coordinates(rng: Generator) -> Arguments:
    return _coordinates(rng, int(rng.integers(4, 7)), int(rng.integers(2, 4)), ordered=True)


def coordinates_out_of_order(rng: Generator) -> Arguments:
    return _coordinates(rng, int(rng.integers(4, 7)), int(rng.integers(2, 4)), ordered=False)


marginal = Exercise(
    gaussian_marginal, 1, [one_coordinate, several_coordinates, coordinates_out_of_order]
)


@marginal.mistake(
    "Two index arrays in one bracket are read in pairs, which gives only the diagonal. You need "
    "every kept row with every kept column."
)
def indices_paired(mean: Vector, cov: Matrix, keep: Labels) -> Gaussian:
    return mean[keep], cov[keep, keep]


@marginal.mistake("The result should list the coordinates in the order of `keep`, unsorted.")
def order_lost(mean: Vector, cov: Matrix, keep: Labels) -> Gaussian:
    return gaussian_marginal(mean, cov, np.sort(keep))


@marginal.alternative
def marginal_as_linear_map(mean: Vector, cov: Matrix, keep: Labels) -> Gaussian:
    selection = np.eye(len(mean))[keep]
    return selection @ mean, selection @ cov @ selection.T


# gaussian_conditional


def two_dimensions(rng: Generator) -> Arguments:
    return *_coordinates(rng, 2, 1, ordered=True), rng.normal(1, 2, 1)


def several_observed_coordinates(rng: Generator) -> Arguments:
    k, rest = draws.sizes(rng, (2, 3), (1, 4))
    return *_coordinates(rng, k + rest, k, ordered=True), rng.normal(1, 2, k)


def observations_out_of_order(rng: Generator) -> Arguments:
    k, rest = rng.integers(2, 4, size=2).tolist()
    return *_coordinates(rng, k + rest, k, ordered=False), rng.normal(1, 2, k)


conditional = Exercise(
    gaussian_conditional,
    3,
    [two_dimensions, several_observed_coordinates, observations_out_of_order],
)


def _rest(mean: Vector, cov: Matrix, observed: Labels) -> Gaussian:
    return gaussian_marginal(mean, cov, np.setdiff1d(np.arange(len(mean)), observed))


@conditional.mistake("The mean is right. But an observation also makes the covariance smaller.")
def covariance_not_reduced(mean: Vector, cov: Matrix, observed: Labels, x: Vector) -> Gaussian:
    return gaussian_conditional(mean, cov, observed, x)[0], _rest(mean, cov, observed)[1]


@conditional.mistake("Your covariance grows. What the observation explains is taken away from it.")
def covariance_enlarged(mean: Vector, cov: Matrix, observed: Labels, x: Vector) -> Gaussian:
    moved, smaller = gaussian_conditional(mean, cov, observed, x)
    return moved, 2 * _rest(mean, cov, observed)[1] - smaller


@conditional.mistake(
    "The mean moves with the surprise: how far the values lie from their own mean."
)
def values_not_centred(mean: Vector, cov: Matrix, observed: Labels, x: Vector) -> Gaussian:
    return gaussian_conditional(mean, cov, observed, x + mean[observed])


@conditional.mistake("`observed` need not be sorted. Each value belongs to the index in its place.")
def values_mismatched(mean: Vector, cov: Matrix, observed: Labels, x: Vector) -> Gaussian:
    return gaussian_conditional(mean, cov, np.sort(observed), x)


@conditional.alternative
def conditional_from_precision(mean: Vector, cov: Matrix, observed: Labels, x: Vector) -> Gaussian:
    rest = [i for i in range(len(mean)) if i not in observed]
    rows = np.linalg.inv(cov + 1e-8 * np.eye(len(cov)))[rest]
    smaller = np.linalg.inv(rows[:, rest])
    return mean[rest] - smaller @ rows[:, observed] @ (x - mean[observed]), smaller


# ellipse_axes


def _variances(rng: Generator, d: int) -> Vector:
    """Eigenvalues with clear gaps, so that each axis is well defined."""
    return rng.permutation(rng.uniform(0.2, 0.7) * np.cumprod(rng.uniform(1.6, 3, d)))


def _tilted(rng: Generator, d: int) -> Arguments:
    root = draws.rotation(rng, d) * np.sqrt(_variances(rng, d))
    return root @ root.T, draws.not_one(rng)


def uncorrelated_features(rng: Generator) -> Arguments:
    return np.diag(_variances(rng, 2)), draws.not_one(rng)


def tilted_ellipses(rng: Generator) -> Arguments:
    return _tilted(rng, 2)


def ellipsoids(rng: Generator) -> Arguments:
    return _tilted(rng, int(rng.integers(3, 5)))


axes = Exercise(
    ellipse_axes, 3, [uncorrelated_features, tilted_ellipses, ellipsoids], compare=up_to_sign
)

UNSORTED = "The longest axis comes first. `eigh` sorts upwards, and `eig` does not sort at all."
ROWS_TAKEN = "numpy returns the eigenvectors as columns. You took the rows of that matrix."


@axes.mistake("An eigenvalue is a variance, and a length is measured in standard deviations.")
def variances_as_lengths(cov: Matrix, radius: float) -> Matrix:
    return ellipse_axes(cov @ cov, radius)


@axes.mistake(UNSORTED)
def shortest_first(cov: Matrix, radius: float) -> Matrix:
    return ellipse_axes(cov, radius)[::-1]


@axes.mistake(UNSORTED)
def in_the_order_of_eig(cov: Matrix, radius: float) -> Matrix:
    variances, directions = np.linalg.eig(cov)
    return (radius * np.sqrt(variances) * directions).T.real


@axes.mistake(ROWS_TAKEN)
def rows_from_eig(cov: Matrix, radius: float) -> Matrix:
    variances, directions = np.linalg.eig(cov)
    return (radius * np.sqrt(variances)[:, None] * directions)[np.argsort(-variances)].real


@axes.mistake(ROWS_TAKEN)
def rows_as_eigenvectors(cov: Matrix, radius: float) -> Matrix:
    variances, directions = np.linalg.eigh(cov)
    return (radius * np.sqrt(variances)[:, None] * directions)[::-1]


@axes.mistake("These are the whole axes. A semi-axis reaches from the centre to the contour.")
def whole_axes(cov: Matrix, radius: float) -> Matrix:
    return ellipse_axes(cov, 2 * radius)


@axes.alternative
def axes_from_a_square_root(cov: Matrix, radius: float) -> Matrix:
    _, lengths, directions = np.linalg.svd(np.linalg.cholesky(cov).T)
    return -radius * np.diag(lengths) @ directions


# ellipse_radius


def less_than_half(rng: Generator) -> Arguments:
    return (rng.uniform(0.05, 0.45),)


def most_of_the_mass(rng: Generator) -> Arguments:
    return (rng.uniform(0.55, 0.95),)


def nearly_all_of_the_mass(rng: Generator) -> Arguments:
    return (1 - 10 ** rng.uniform(-3, -1.5),)


coverage = Exercise(ellipse_radius, 1, [less_than_half, most_of_the_mass, nearly_all_of_the_mass])


@coverage.mistake("This is the rule for one dimension. In the plane, the same radius holds less.")
def rule_for_the_line(mass: float) -> float:
    return float(ndtri((1 + mass) / 2))


@coverage.mistake("This is the square of the radius.")
def radius_squared(mass: float) -> float:
    return ellipse_radius(mass) ** 2


@coverage.mistake("Your ellipse leaves `mass` outside. It should hold that much inside.")
def mass_outside(mass: float) -> float:
    return ellipse_radius(1 - mass)


@coverage.alternative
def radius_from_chi_squared(mass: float) -> float:
    return math.sqrt(chdtri(2, 1 - mass))
