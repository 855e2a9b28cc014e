"""The lower bound, and its gap to the log-likelihood."""

import math

import numpy as np
from numpy.random import Generator
from scipy.special import logsumexp, rel_entr, softmax, xlogy
from scipy.stats import entropy

from grader import Arguments, Exercise
from reference.arrays import Matrix
from reference.marking import draws
from reference.mixtures import em_lower_bound, kl_gap


def _joint_and_guess(rng: Generator) -> tuple[Matrix, Matrix]:
    n, c = draws.sizes(rng, (3, 7), (2, 5))
    return rng.normal(-4, 1.2, (n, c)), rng.dirichlet(np.full(c, 2), n)


def soft_guesses(rng: Generator) -> Arguments:
    return _joint_and_guess(rng)


def guesses_with_zeros(rng: Generator) -> Arguments:
    log_joint, q = _joint_and_guess(rng)
    q[np.arange(1, len(q)), rng.integers(q.shape[1], size=len(q) - 1)] = 0
    return log_joint, q / q.sum(axis=1, keepdims=True)


def joints_that_underflow(rng: Generator) -> Arguments:
    log_joint, q = _joint_and_guess(rng)
    log_joint[:2] -= rng.permutation([rng.uniform(800, 900), rng.uniform(1700, 1800)])[:, None]
    return log_joint, q


FAMILIES = [soft_guesses, guesses_with_zeros, joints_that_underflow]
ZERO_LOG_ZERO = (
    "Where q is 0, numpy computes 0 · log 0 as NaN. The limit of q log q is 0, so such a term "
    "should add nothing."
)
STAY_IN_LOGS = "exp() of a very negative log joint is 0, and its log is lost. Work with the logs."
MEAN = "This is the mean over the points. The exercise asks for their sum."

# em_lower_bound

bound = Exercise(em_lower_bound, 2, FAMILIES)


@bound.mistake(
    "The entropy of q is missing. The M-step may drop it, as it does not depend on θ, but the "
    "bound touches the log-likelihood only with it."
)
def entropy_left_out(log_joint: Matrix, q: Matrix) -> float:
    return (q * log_joint).sum()


@bound.mistake("q divides the joint, so log q is subtracted. The entropy raises the bound.")
def entropy_subtracted(log_joint: Matrix, q: Matrix) -> float:
    return (q * log_joint + xlogy(q, q)).sum()


@bound.mistake(ZERO_LOG_ZERO)
def zero_times_log_zero(log_joint: Matrix, q: Matrix) -> float:
    return (q * (log_joint - np.log(q))).sum()


@bound.mistake(STAY_IN_LOGS)
def joint_exponentiated(log_joint: Matrix, q: Matrix) -> float:
    return -rel_entr(q, np.exp(log_joint)).sum()


@bound.mistake(MEAN)
def bound_per_point(log_joint: Matrix, q: Matrix) -> float:
    return em_lower_bound(log_joint, q) / len(q)


@bound.alternative
def bound_term_by_term(log_joint: Matrix, q: Matrix) -> float:
    terms = zip(log_joint.ravel(), q.ravel(), strict=True)
    return math.fsum(share * (log - math.log(share)) for log, share in terms if share > 0)


@bound.alternative
def bound_from_the_gap(log_joint: Matrix, q: Matrix) -> float:
    return (logsumexp(log_joint, axis=1) - rel_entr(q, softmax(log_joint, axis=1)).sum(1)).sum()


# kl_gap

gap = Exercise(kl_gap, 2, FAMILIES)


@gap.mistake("This is KL(posterior ‖ q). The divergence is not symmetric: average under q.")
def divergence_reversed(log_joint: Matrix, q: Matrix) -> float:
    return rel_entr(softmax(log_joint, axis=1), q).sum()


@gap.mistake("You compare q with the joint p(x, z). Normalise it to the posterior p(z | x) first.")
def joint_for_posterior(log_joint: Matrix, q: Matrix) -> float:
    return -em_lower_bound(log_joint, q)


@gap.mistake("The sign is reversed. A divergence is never negative.")
def gap_negated(log_joint: Matrix, q: Matrix) -> float:
    return -kl_gap(log_joint, q)


@gap.mistake(ZERO_LOG_ZERO)
def gap_with_log_zero(log_joint: Matrix, q: Matrix) -> float:
    return (q * np.log(q / softmax(log_joint, axis=1))).sum()


@gap.mistake(STAY_IN_LOGS)
def posterior_underflows(log_joint: Matrix, q: Matrix) -> float:
    joint = np.exp(log_joint)
    return rel_entr(q, joint / joint.sum(axis=1, keepdims=True)).sum()


@gap.mistake(MEAN)
def gap_per_point(log_joint: Matrix, q: Matrix) -> float:
    return kl_gap(log_joint, q) / len(q)


@gap.alternative
def gap_as_a_difference(log_joint: Matrix, q: Matrix) -> float:
    return logsumexp(log_joint, axis=1).sum() - (q * (log_joint - np.log(q + 1e-8))).sum()


@gap.alternative
def gap_from_scipy(log_joint: Matrix, q: Matrix) -> float:
    return sum(entropy(q[i], np.exp(row - row.max())) for i, row in enumerate(log_joint))
