"""A mixture per class as a classifier."""

import numpy as np
from numpy.random import Generator
from scipy.special import logsumexp

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.marking import draws
from reference.mixtures import Mixture, gmm_classify, gmm_e_step, gmm_log_joint


def _log_densities(X: Matrix, mixtures: list[Mixture]) -> Matrix:
    return np.column_stack([logsumexp(gmm_log_joint(X, *m), axis=1) for m in mixtures])


def _classes(rng: Generator, components: list[int], far: int = 0) -> Arguments:
    d = int(rng.integers(2, 4))
    mixtures = [draws.gaussians(rng, c, d, spread=1) for c in components]
    priors = draws.distribution(rng, len(mixtures))
    X = np.vstack([rng.normal(0, 1.5, (rng.integers(20, 30), d)), draws.far_away(rng, far, d)])
    scores = _log_densities(X, mixtures) + np.log(priors)
    is_plain = len(set(scores.argmax(axis=1))) < 2
    is_close = draws.has_tie(scores, 0.005) or draws.has_tie(scores[len(X) - far :], 5)
    return None if is_plain or is_close else (X, mixtures, priors)


def two_classes(rng: Generator) -> Arguments:
    return _classes(rng, [int(rng.integers(2, 5))] * 2)


def classes_with_different_numbers_of_components(rng: Generator) -> Arguments:
    return _classes(rng, rng.permutation([1, 2, 3, 4])[: rng.integers(3, 5)].tolist())


def far_away_points(rng: Generator) -> Arguments:
    return _classes(rng, [2] * int(rng.integers(2, 4)), far=5)


classify = Exercise(
    gmm_classify, 2, [two_classes, classes_with_different_numbers_of_components, far_away_points]
)


@classify.mistake("The classes' priors have no effect. The mixing weights do not replace them.")
def priors_ignored(X: Matrix, mixtures: list[Mixture], priors: Vector) -> Labels:
    return _log_densities(X, mixtures).argmax(axis=1)


@classify.mistake("You add probabilities to log-densities. Take the log of the priors first.")
def priors_not_logged(X: Matrix, mixtures: list[Mixture], priors: Vector) -> Labels:
    return (_log_densities(X, mixtures) + priors).argmax(axis=1)


@classify.mistake(
    "You let only the best component speak for a class. Its density sums all of them."
)
def best_component_decides(X: Matrix, mixtures: list[Mixture], priors: Vector) -> Labels:
    best = np.column_stack([gmm_log_joint(X, *mixture).max(axis=1) for mixture in mixtures])
    return (best + np.log(priors)).argmax(axis=1)


@classify.mistake("You add the components' logs, which multiplies their densities. A mixture adds.")
def logs_summed(X: Matrix, mixtures: list[Mixture], priors: Vector) -> Labels:
    sums = np.column_stack([gmm_log_joint(X, *mixture).sum(axis=1) for mixture in mixtures])
    return (sums + np.log(priors)).argmax(axis=1)


@classify.mistake("Far out, every density underflows to 0 and class 0 wins. Compare logarithms.")
def densities_compared(X: Matrix, mixtures: list[Mixture], priors: Vector) -> Labels:
    return (np.exp(_log_densities(X, mixtures)) * priors).argmax(axis=1)


@classify.alternative
def classify_by_one_large_mixture(X: Matrix, mixtures: list[Mixture], priors: Vector) -> Labels:
    owner = np.repeat(np.arange(len(priors)), [len(weights) for weights, *_ in mixtures])
    weights, means, covs = (np.concatenate(parts) for parts in zip(*mixtures, strict=True))
    shares = gmm_e_step(X, weights * priors[owner], means, covs + 1e-6 * np.eye(X.shape[1]))
    return (shares @ np.eye(len(priors))[owner]).argmax(axis=1)
