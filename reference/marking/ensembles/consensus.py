"""RANSAC."""

from itertools import count

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.ensembles import ransac_fit, ransac_trials
from reference.marking import draws
from reference.regression import least_squares_fit

Line = tuple[Vector, float]


# ransac_trials


def _unrounded(inlier_share: float, sample_size: int, confidence: float) -> float:
    return np.log(1 - confidence) / np.log(1 - inlier_share**sample_size)


def _demand(rng: Generator, inlier_share: float, sample_size: int) -> Arguments:
    demand = inlier_share, sample_size, 1 - 10 ** rng.uniform(-3, -1)
    return demand if 0.05 < _unrounded(*demand) % 1 < 0.95 else None


def few_outliers(rng: Generator) -> Arguments:
    return _demand(rng, rng.uniform(0.7, 0.95), int(rng.integers(2, 4)))


def mostly_outliers(rng: Generator) -> Arguments:
    return _demand(rng, rng.uniform(0.2, 0.45), int(rng.integers(1, 4)))


def large_samples(rng: Generator) -> Arguments:
    return _demand(rng, rng.uniform(0.55, 0.8), int(rng.integers(5, 9)))


trials = Exercise(ransac_trials, 1, [few_outliers, mostly_outliers, large_samples], extension=True)


@trials.mistake("You round down, which falls just short of the confidence. Round up.")
def rounded_down(inlier_share: float, sample_size: int, confidence: float) -> int:
    return int(_unrounded(inlier_share, sample_size, confidence))


@trials.mistake("A sample is clean only if all of its points are inliers, not just one.")
def sample_size_ignored(inlier_share: float, sample_size: int, confidence: float) -> int:
    return ransac_trials(inlier_share, 1, confidence)


@trials.alternative
def by_counting_up(inlier_share: float, sample_size: int, confidence: float) -> int:
    return next(t for t in count(1) if 1 - (1 - inlier_share**sample_size) ** t >= confidence)


# ransac_fit


def _distances(X: Matrix, y: Vector, samples: Labels) -> Matrix:
    fits = [least_squares_fit(X[sample], y[sample]) for sample in samples]
    return np.array([np.abs(X @ w + b - y) for w, b in fits])


def _contaminated(rng: Generator, d: int, shifts: Vector) -> Arguments:
    """Samples that are well conditioned, among which one consensus set is clearly the largest."""
    n, tolerance = len(shifts), draws.not_one(rng, 0.3, 2)
    X = rng.normal(1, 2, (n, d))
    errors = rng.normal(rng.permutation(shifts), 0.4) * tolerance
    y = X @ rng.normal(size=d) + rng.normal(2, 1) + errors
    samples = np.array([rng.permutation(n)[: d + 1] for _ in range(rng.integers(6, 10))])
    samples = samples[[np.linalg.svdvals(X[s] - X[s].mean(axis=0))[-1] > 0.4 for s in samples]]
    if len(samples) < 3:
        return None
    distances = _distances(X, y, samples)
    sizes = (distances <= tolerance).sum(axis=1)
    is_clear = not draws.has_tie(sizes) and np.abs(distances - tolerance).min() > 1e-3
    return (X, y, samples, tolerance) if is_clear and d + 3 < sizes.max() < n else None


def a_line_with_outliers(rng: Generator) -> Arguments:
    return _contaminated(rng, 1, np.r_[np.zeros(rng.integers(7, 11)), rng.normal(0, 6, 4)])


def a_rival_line(rng: Generator) -> Arguments:
    return _contaminated(rng, 1, np.repeat([0, 6], [rng.integers(7, 10), rng.integers(4, 6)]))


def several_features(rng: Generator) -> Arguments:
    shifts = np.r_[np.zeros(rng.integers(9, 12)), rng.normal(0, 6, 3)]
    return _contaminated(rng, int(rng.integers(2, 4)), shifts)


robust = Exercise(
    ransac_fit, 2, [a_line_with_outliers, a_rival_line, several_features], extension=True
)


@robust.mistake("This is the fit to the winning sample. Fit again, to its whole consensus set.")
def not_refitted(X: Matrix, y: Vector, samples: Labels, tolerance: float) -> Line:
    winner = samples[(_distances(X, y, samples) <= tolerance).sum(axis=1).argmax()]
    return least_squares_fit(X[winner], y[winner])


@robust.mistake("You compare squared residuals with the tolerance. It bounds their absolute value.")
def residuals_squared(X: Matrix, y: Vector, samples: Labels, tolerance: float) -> Line:
    return ransac_fit(X, y, samples, np.sqrt(tolerance))


@robust.mistake("This is the fit to all points, outliers included. Use only the consensus set.")
def all_points_used(X: Matrix, y: Vector, samples: Labels, tolerance: float) -> Line:
    return least_squares_fit(X, y)


@robust.alternative
def all_samples_at_once(X: Matrix, y: Vector, samples: Labels, tolerance: float) -> Line:
    A = np.column_stack([X, np.ones(len(X))])
    models = np.linalg.inv(A[samples]) @ y[samples][..., None]
    agree = np.abs((A @ models)[..., 0] - y) < tolerance
    inliers = agree[agree.sum(axis=1).argmax()]
    solution = np.linalg.pinv(A[inliers]) @ y[inliers]
    return solution[:-1], solution[-1]
