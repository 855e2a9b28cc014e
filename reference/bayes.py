"""Bayesian decision theory: posteriors, optimal boundaries, costs and the Bayes error."""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import logit, softmax

from reference.arrays import Array, Labels, Matrix, Vector, expects
from reference.probability import gaussian_mle


@expects(log_likelihoods="n c: log", priors="c: distribution")
def posterior(log_likelihoods: Matrix, priors: Vector) -> Matrix:
    """P(class | x) by Bayes' rule, in log space, shape (n, c)."""
    with np.errstate(divide="ignore"):
        log_joint = log_likelihoods + np.log(priors)
    if np.isneginf(log_joint).all(axis=1).any():
        raise ValueError("A point is impossible under every class, so it has no posterior.")
    return softmax(log_joint, axis=1)


@expects(X="n d", mean="d", cov="d d: definite")
def gaussian_log_density(X: Matrix, mean: Vector, cov: Matrix) -> Vector:
    """log N(x; mean, cov) for each row of X, shape (n,)."""
    L = np.linalg.cholesky(cov)
    whitened = solve_triangular(L, (X - mean).T, lower=True, check_finite=False)
    log_det = 2 * np.log(np.diag(L)).sum()
    return -0.5 * (len(mean) * np.log(2 * np.pi) + log_det + (whitened**2).sum(axis=0))


@expects(X="n d", means="c d", covs="c d d: definite", priors="c: distribution")
def gaussian_classify(X: Matrix, means: Matrix, covs: Array, priors: Vector) -> Labels:
    """The most probable of c Gaussian classes for each row of X, shape (n,)."""
    densities = [gaussian_log_density(X, *gaussian) for gaussian in zip(means, covs, strict=True)]
    return posterior(np.column_stack(densities), priors).argmax(axis=1)


@expects(X="n d", y="n: index")
def split_by_class(X: Matrix, y: Labels) -> tuple[list[Matrix], Vector]:
    """The points of each class, and the classes' shares of all points."""
    counts = np.bincount(y)
    if not counts.all():
        raise ValueError(f"Class {counts.argmin()} has no sample. Number the classes 0, 1, 2, ...")
    return [X[y == k] for k in range(len(counts))], counts / len(y)


def fit_gaussian_classes(X: Matrix, y: Labels, tied: bool = False) -> tuple[Matrix, Array, Vector]:
    """Maximum-likelihood (means, covs, priors) for `gaussian_classify`.

    With `tied`, the classes share one covariance, and the boundaries between them are linear.
    """
    classes, priors = split_by_class(X, y)
    means, covs = map(np.array, zip(*map(gaussian_mle, classes), strict=True))
    if tied:
        covs[:] = np.tensordot(priors, covs, axes=1)
    return means, covs, priors


@expects(mean1="d", mean2="d", cov="d d: definite", prior1=": uncertain")
def linear_boundary(
    mean1: Vector, mean2: Vector, cov: Matrix, prior1: float
) -> tuple[Vector, float]:
    """(w, b) with w @ x + b the log odds of class 1, for Gaussians that share a covariance."""
    w = np.linalg.solve(cov, mean1 - mean2)
    return w, logit(prior1) - w @ (mean1 + mean2) / 2


@expects(mean1="d", mean2="d", cov1="d d: definite", cov2="d d: definite", prior1=": uncertain")
def quadratic_boundary(
    mean1: Vector, mean2: Vector, cov1: Matrix, cov2: Matrix, prior1: float
) -> tuple[Matrix, Vector, float]:
    """(A, w, b) with x @ A @ x + w @ x + b the log odds of class 1, and A symmetric."""
    identity = np.eye(len(mean1))
    A = (np.linalg.solve(cov2, identity) - np.linalg.solve(cov1, identity)) / 2
    w1, w2 = np.linalg.solve(cov1, mean1), np.linalg.solve(cov2, mean2)
    log_dets = np.linalg.slogdet(cov1).logabsdet - np.linalg.slogdet(cov2).logabsdet
    return A, w1 - w2, logit(prior1) - (w1 @ mean1 - w2 @ mean2 + log_dets) / 2


@expects(p="d: uncertain", q="d: uncertain", prior1=": uncertain")
def bernoulli_boundary(p: Vector, q: Vector, prior1: float) -> tuple[Vector, float]:
    """(w, b) with w @ x + b the log odds of class 1, for independent binary features."""
    return logit(p) - logit(q), logit(prior1) + np.log((1 - p) / (1 - q)).sum()


@expects(posteriors="n c: distribution", cost="a c")
def min_risk_action(posteriors: Matrix, cost: Matrix) -> Labels:
    """The action of least expected cost for each row of posteriors, shape (n,)."""
    return (posteriors @ cost.T).argmin(axis=1)


@expects(cost="2 2")
def cost_threshold(cost: Matrix) -> float:
    """The posterior of the first class at which both actions have the same expected cost."""
    first, second = cost[0] - cost[1]  # what action 0 costs more than action 1, by class
    if first * second > 0 or first == second:
        raise ValueError("No threshold exists: the better action is the same for every posterior.")
    return second / (second - first)


@expects(b="", threshold=": uncertain")
def shifted_offset(b: float, threshold: float) -> float:
    """The offset that moves the boundary w @ x + b = 0 from a posterior of 1/2 to `threshold`."""
    return b - logit(threshold)


@expects(densities="m c: nonnegative", priors="c: distribution", step=": positive")
def bayes_error(densities: Matrix, priors: Vector, step: float) -> float:
    """The error rate of the best classifier, from class densities on a grid of m points."""
    joint = densities * priors
    return (joint.sum(axis=1) - joint.max(axis=1)).sum() * step


@expects(densities="m 2: nonnegative", priors="2: distribution", step=": positive")
def bhattacharyya_bound(densities: Matrix, priors: Vector, step: float) -> float:
    """An upper bound on the Bayes error of two classes, from min(a, b) <= sqrt(a b)."""
    return np.sqrt((densities * priors).prod(axis=1)).sum() * step
