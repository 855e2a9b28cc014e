"""The whole algorithm. Every start is given, so that the result is unique."""

from functools import partial

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise, close
from reference.arrays import Array, Matrix, Vector
from reference.marking import draws
from reference.mixtures import (
    Mixture,
    em_with_restarts,
    gmm_e_step,
    gmm_log_likelihood,
    gmm_m_step,
    run_em,
)

# A jitter in the covariances grows from step to step.
roughly = partial(close, rtol=1e-3, atol=1e-3)


def _data(rng: Generator, c: int, d: int) -> Matrix:
    _, means, covs = draws.gaussians(rng, c, d, spread=2)
    return draws.sample(rng, int(rng.integers(12, 16)) * c, means, covs)[0]


def _start(rng: Generator, X: Matrix, c: int) -> Mixture:
    covs = [draws.covariance(rng, X.shape[1], 2, 6) for _ in range(c)]
    return draws.distribution(rng, c), rng.choice(X, c, replace=False), np.array(covs)


def _steady_fit(X: Matrix, mixture: Mixture, n_steps: int) -> Mixture | None:
    """Where EM ends, unless a component shrinks so far on the way that a jitter would matter."""
    for _ in range(n_steps):
        mixture = run_em(X, *mixture, 1)
        if mixture[0].min() < 0.08 or np.linalg.eigvalsh(mixture[2]).min() < 0.1:
            return None
    return mixture


def _density(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    squares = ((X - mean) @ np.linalg.inv(cov) * (X - mean)).sum(axis=1)
    return np.exp(-squares / 2) / np.sqrt(np.linalg.det(2 * np.pi * cov))


def _em_by_loops(X: Matrix, weights: Vector, means: Matrix, covs: Array, n_steps: int) -> Mixture:
    """In place and outside log space, with the jitter that scikit-learn adds."""
    components = range(len(weights))
    for _ in range(n_steps):
        q = np.array([weights[k] * _density(X, means[k], covs[k]) for k in components])
        q /= q.sum(axis=0)
        for k in components:
            weights[k], means[k] = q[k].mean(), np.average(X, axis=0, weights=q[k])
            covs[k] = np.cov(X.T, aweights=q[k], bias=True) + 1e-6 * np.eye(X.shape[1])
    return weights, means, covs


# run_em


def _run(rng: Generator, c: int, d: int, n_steps: int) -> Arguments:
    X = _data(rng, c, d)
    start = _start(rng, X, c)
    return (X, *start, n_steps) if _steady_fit(X, start, n_steps) else None


def a_single_step(rng: Generator) -> Arguments:
    c, d = draws.sizes(rng, (2, 4), (2, 3))
    return _run(rng, c, d, 1)


def two_components(rng: Generator) -> Arguments:
    return _run(rng, 2, int(rng.integers(2, 4)), int(rng.integers(2, 7)))


def more_components(rng: Generator) -> Arguments:
    return _run(rng, int(rng.integers(3, 5)), 2, int(rng.integers(2, 5)))


em = Exercise(run_em, 2, [a_single_step, two_components, more_components], compare=roughly)


@em.mistake("Every step begins again at the start. It should continue from the step before.")
def always_from_the_start(X: Matrix, w: Vector, means: Matrix, covs: Array, n: int) -> Mixture:
    return run_em(X, w, means, covs, 1)


@em.mistake("You take one step too few. Each of the n_steps rounds ends with its M-step.")
def one_step_too_few(X: Matrix, w: Vector, means: Matrix, covs: Array, n: int) -> Mixture:
    return run_em(X, w, means, covs, n - 1)


@em.mistake("You take one step too many. One round is an E-step and an M-step together.")
def one_step_too_many(X: Matrix, w: Vector, means: Matrix, covs: Array, n: int) -> Mixture:
    return run_em(X, w, means, covs, n + 1)


@em.mistake("The mixing weights stay as they were. The M-step renews all three parameters.")
def weights_kept(X: Matrix, w: Vector, means: Matrix, covs: Array, n: int) -> Mixture:
    for _ in range(n):
        _, means, covs = gmm_m_step(X, gmm_e_step(X, w, means, covs))
    return w, means, covs


@em.alternative
def em_in_place(X: Matrix, w: Vector, means: Matrix, covs: Array, n: int) -> Mixture:
    return _em_by_loops(X, w, means, covs, n)


# em_with_restarts


def _restarts(rng: Generator, c: int, n_starts: int, n_steps: int) -> Arguments:
    X = _data(rng, c, 2)
    starts, scores = [], []
    for _ in range(n_starts):
        starts.append(_start(rng, X, c))
        if not (fit := _steady_fit(X, starts[-1], n_steps)):
            return None
        scores.append(gmm_log_likelihood(X, *fit))
    return None if draws.has_tie(np.array(scores), margin=0.05) else (X, starts, n_steps)


def two_starts(rng: Generator) -> Arguments:
    return _restarts(rng, 3, 2, int(rng.integers(2, 4)))


def many_starts(rng: Generator) -> Arguments:
    return _restarts(rng, 2, int(rng.integers(3, 6)), int(rng.integers(2, 4)))


def one_step_from_each_start(rng: Generator) -> Arguments:
    return _restarts(rng, int(rng.integers(2, 4)), int(rng.integers(3, 5)), 1)


restarts = Exercise(
    em_with_restarts, 2, [two_starts, many_starts, one_step_from_each_start], compare=roughly
)


@restarts.mistake("You keep the worst fit. A log-likelihood is to be maximised, also below zero.")
def worst_fit_kept(X: Matrix, starts: list[Mixture], n_steps: int) -> Mixture:
    fits = [run_em(X, *start, n_steps) for start in starts]
    return min(fits, key=lambda fit: gmm_log_likelihood(X, *fit))


@restarts.mistake("You compare the starts. The best start need not lead to the best fit.")
def judged_before_running(X: Matrix, starts: list[Mixture], n_steps: int) -> Mixture:
    weights, means, covs = max(starts, key=lambda start: gmm_log_likelihood(X, *start))
    return run_em(X, weights, means, covs, n_steps)


@restarts.mistake("You always return the last fit. Keep the best score so far, and its mixture.")
def last_fit_kept(X: Matrix, starts: list[Mixture], n_steps: int) -> Mixture:
    return run_em(X, *starts[-1], n_steps)


@restarts.mistake("You always return the first fit. Is the best score so far ever beaten?")
def first_fit_kept(X: Matrix, starts: list[Mixture], n_steps: int) -> Mixture:
    return run_em(X, *starts[0], n_steps)


@restarts.mistake("This is the start that wins. Return the mixture that EM makes of it.")
def start_returned(X: Matrix, starts: list[Mixture], n_steps: int) -> Mixture:
    scores = [gmm_log_likelihood(X, *run_em(X, *start, n_steps)) for start in starts]
    return starts[np.argmax(scores)]


@restarts.alternative
def restarts_by_ranking(X: Matrix, starts: list[Mixture], n_steps: int) -> Mixture:
    fits, losses = [_em_by_loops(X, *start, n_steps) for start in starts], []
    for weights, means, covs in fits:
        densities = [_density(X, means[k], covs[k]) for k in range(len(weights))]
        losses.append(-np.log(weights @ densities).mean())
    return fits[np.argsort(losses)[0]]
