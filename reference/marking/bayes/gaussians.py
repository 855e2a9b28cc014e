"""The Gaussian density, and the classifier built on it."""

import math

import numpy as np
from numpy.random import Generator
from scipy.stats import multivariate_normal

from grader import Arguments, Exercise
from reference.arrays import Array, Labels, Matrix, Vector
from reference.bayes import gaussian_classify, gaussian_log_density, quadratic_boundary
from reference.marking import draws

# gaussian_log_density


def one_dimension(rng: Generator) -> Arguments:
    X = draws.points(rng, int(rng.integers(2, 7)), 1)
    return X, rng.normal(size=1), np.array([[draws.not_one(rng)]])


def correlated_features(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (1, 8), (2, 5))
    return draws.points(rng, n, d), rng.normal(size=d), draws.covariance(rng, d)


def far_away_points(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (3, 6), (2, 4))
    X = np.vstack([draws.far_away(rng, n, d), draws.points(rng, 2, d)])
    return X, rng.normal(size=d), draws.covariance(rng, d)


density = Exercise(gaussian_log_density, 3, [one_dimension, correlated_features, far_away_points])


@density.mistake(
    "Far from the mean the density underflows to 0. Take the log on paper, not in code."
)
def log_of_density(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    return np.log(np.exp(gaussian_log_density(X, mean, cov)))


@density.mistake("This is the density itself. The exercise asks for its logarithm.")
def density_not_log(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    return np.exp(gaussian_log_density(X, mean, cov))


@density.mistake("The determinant is missing from the normaliser: a wider Gaussian must be lower.")
def no_determinant(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    return gaussian_log_density(X, mean, cov) + np.log(np.linalg.det(cov)) / 2


@density.mistake("This is only the exponent. The normaliser makes the density integrate to one.")
def no_normaliser(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    return gaussian_log_density(X, mean, cov) + np.log(np.linalg.det(2 * np.pi * cov)) / 2


@density.mistake("The normaliser stands under a square root, so its logarithm is halved.")
def normaliser_not_halved(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    return gaussian_log_density(X, mean, cov) - np.log(np.linalg.det(2 * np.pi * cov)) / 2


@density.mistake("The factor 2π appears once per dimension, not once in all.")
def two_pi_once(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    return gaussian_log_density(X, mean, cov) + (len(mean) - 1) * np.log(2 * np.pi) / 2


@density.mistake("The squared distance is measured with the inverse of the covariance.")
def covariance_not_inverted(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    squared = ((X - mean) @ cov * (X - mean)).sum(axis=1)
    return -0.5 * (squared + np.log(np.linalg.det(2 * np.pi * cov)))


@density.alternative
def density_point_by_point(X: Matrix, mean: Vector, cov: Matrix) -> list[float]:
    precision = np.linalg.inv(cov + 1e-8 * np.eye(len(cov)))
    normaliser = math.sqrt((2 * math.pi) ** len(mean) * np.linalg.det(cov))
    return [-(x - mean) @ precision @ (x - mean) / 2 - math.log(normaliser) for x in X]


@density.alternative
def density_from_scipy(X: Matrix, mean: Vector, cov: Matrix) -> object:
    return multivariate_normal(mean, cov).logpdf(X)


# gaussian_classify


def _log_joint(X: Matrix, means: Matrix, covs: Array, priors: Vector) -> Matrix:
    columns = [gaussian_log_density(X, means[k], covs[k]) for k in range(len(priors))]
    return np.column_stack(columns) + np.log(priors)


def _classes(rng: Generator, c: int, shared: bool = False, far: int = 0) -> Arguments:
    d = int(rng.integers(1, 4))
    priors, means, covs = draws.gaussians(rng, c, d, spread=1)
    covs = covs[[0] * c] if shared else covs
    X, _ = draws.sample(rng, int(rng.integers(10, 25)), means, covs)
    arguments = np.vstack([X, draws.far_away(rng, far, d)]), means, covs, priors
    return None if draws.has_tie(_log_joint(*arguments)) else arguments


def shared_covariance(rng: Generator) -> Arguments:
    return _classes(rng, 2, shared=True)


def many_classes_with_own_covariances(rng: Generator) -> Arguments:
    return _classes(rng, int(rng.integers(3, 6)))


def outliers(rng: Generator) -> Arguments:
    return _classes(rng, int(rng.integers(2, 5)), far=5)


classify = Exercise(
    gaussian_classify, 2, [shared_covariance, many_classes_with_own_covariances, outliers]
)


@classify.mistake(
    "This picks the largest likelihood. The largest posterior also weighs the priors."
)
def maximum_likelihood(X: Matrix, means: Matrix, covs: Array, priors: Vector) -> Labels:
    return (_log_joint(X, means, covs, priors) - np.log(priors)).argmax(axis=1)


@classify.mistake("You add probabilities to log-densities. Take the log of the priors first.")
def priors_not_logged(X: Matrix, means: Matrix, covs: Array, priors: Vector) -> Labels:
    return (_log_joint(X, means, covs, priors) - np.log(priors) + priors).argmax(axis=1)


@classify.mistake("The priors count twice. Each likelihood is multiplied by its prior once.")
def priors_applied_twice(X: Matrix, means: Matrix, covs: Array, priors: Vector) -> Labels:
    return (_log_joint(X, means, covs, priors) + np.log(priors)).argmax(axis=1)


@classify.mistake("Far out, every density underflows to 0 and class 0 wins. Compare logarithms.")
def densities_compared(X: Matrix, means: Matrix, covs: Array, priors: Vector) -> Labels:
    return np.exp(_log_joint(X, means, covs, priors)).argmax(axis=1)


@classify.alternative
def classify_by_knockout(X: Matrix, means: Matrix, covs: Array, priors: Vector) -> Vector:
    winners = np.zeros(len(X))
    for i, x in enumerate(X):
        for k in range(1, len(priors)):
            j = int(winners[i])
            share = priors[k] / (priors[k] + priors[j])
            A, w, b = quadratic_boundary(means[k], means[j], covs[k], covs[j], share)
            if x @ A @ x + w @ x + b > 0:
                winners[i] = k
    return winners
