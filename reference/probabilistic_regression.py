"""Regression with error bars: Gaussian processes and Gaussian mixture regression (GMR)."""

from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.linalg import cho_solve, cholesky, solve_triangular
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from reference.arrays import Array, Matrix, Vector, expects
from reference.kernels import gaussian_kernel
from reference.mixtures import fit_gmm, gmm_e_step

# Gaussian processes


@expects(X="n d", length_scale=": positive", noise_std=": nonnegative")
def gp_target_covariance(X: Matrix, length_scale: float, noise_std: float) -> Matrix:
    """The prior covariance of noisy targets at the rows of X, shape (n, n)."""
    return gaussian_kernel(X, X, length_scale) + noise_std**2 * np.eye(len(X))


@expects(mean="m", cov="m m: definite", Z="s m")
def gp_sample_paths(mean: Vector, cov: Matrix, Z: Matrix) -> Matrix:
    """One draw from N(mean, cov) for each row of standard normal numbers in Z, shape (s, m)."""
    return mean + Z @ cholesky(cov, lower=True).T


def _cholesky_factor(X: Matrix, length_scale: float, noise_std: float) -> Matrix:
    """The lower triangular L for which L @ L.T is the covariance of the targets."""
    try:
        return cholesky(gp_target_covariance(X, length_scale, noise_std), lower=True)
    except np.linalg.LinAlgError:
        raise ValueError("The targets' covariance is singular. Raise noise_std.") from None


@expects(X="n d", y="n", X_test="m d", length_scale=": positive", noise_std=": nonnegative")
def gp_predict(
    X: Matrix, y: Vector, X_test: Matrix, length_scale: float, noise_std: float
) -> tuple[Vector, Vector]:
    """The posterior (mean, variance) of the noise-free function at each row of X_test."""
    L = _cholesky_factor(X, length_scale, noise_std)
    V = solve_triangular(L, gaussian_kernel(X_test, X, length_scale).T, lower=True)
    mean = V.T @ solve_triangular(L, y, lower=True)
    return mean, np.maximum(1 - (V**2).sum(axis=0), 0)


@expects(X="n d", X_test="m d", length_scale=": positive", noise_std=": nonnegative")
def gp_posterior_covariance(
    X: Matrix, X_test: Matrix, length_scale: float, noise_std: float
) -> Matrix:
    """The posterior covariance of the noise-free function between the rows of X_test."""
    L = _cholesky_factor(X, length_scale, noise_std)
    V = solve_triangular(L, gaussian_kernel(X, X_test, length_scale), lower=True)
    return gaussian_kernel(X_test, X_test, length_scale) - V.T @ V


@expects(X="n d", y="n", length_scale=": positive", noise_std=": nonnegative")
def gp_log_evidence(X: Matrix, y: Vector, length_scale: float, noise_std: float) -> float:
    """The log marginal likelihood, log p(y | X)."""
    L = _cholesky_factor(X, length_scale, noise_std)
    misfit = (solve_triangular(L, y, lower=True) ** 2).sum()
    log_det = 2 * np.log(np.diag(L)).sum()
    return -0.5 * (misfit + log_det + len(y) * np.log(2 * np.pi))


@expects(X="n d", y="n", length_scales="a: positive", noise_stds="b: positive")
def gp_grid_search(
    X: Matrix, y: Vector, length_scales: Vector, noise_stds: Vector
) -> tuple[float, float]:
    """The pair (length_scale, noise_std) with the largest marginal likelihood."""
    return max(product(length_scales, noise_stds), key=lambda pair: gp_log_evidence(X, y, *pair))


@expects(X="n d", y="n", length_scale=": positive", noise_std=": positive")
def gp_evidence_gradient(X: Matrix, y: Vector, length_scale: float, noise_std: float) -> Vector:
    """The gradient of `gp_log_evidence` in (log length_scale, log noise_std)."""
    factor = _cholesky_factor(X, length_scale, noise_std), True
    alpha = cho_solve(factor, y)
    by_covariance = (np.outer(alpha, alpha) - cho_solve(factor, np.eye(len(y)))) / 2
    dK = gaussian_kernel(X, X, length_scale) * cdist(X, X, "sqeuclidean") / length_scale**2
    return np.array([(by_covariance * dK).sum(), np.trace(by_covariance) * 2 * noise_std**2])


@expects(X="n d", y="n", length_scale=": positive", noise_std=": positive")
def fit_gp(
    X: Matrix, y: Vector, length_scale: float = 1.0, noise_std: float = 0.5
) -> tuple[float, float]:
    """Climb from the given (length_scale, noise_std) to a local maximum of the evidence.

    The prior has mean 0 and variance 1, so standardise y first. Both results lie in [1e-4, 1e4].
    """

    def loss(logs: Vector) -> tuple[float, Vector]:
        return -gp_log_evidence(X, y, *np.exp(logs)), -gp_evidence_gradient(X, y, *np.exp(logs))

    bounds = [(np.log(1e-4), np.log(1e4))] * 2
    best = minimize(loss, np.log([length_scale, noise_std]), jac=True, bounds=bounds).x
    return np.exp(best[0]), np.exp(best[1])


# Gaussian mixture regression. The joint's last coordinate is the output.


@expects(X="n d", weights="c: distribution", means="c e", covs="c e e: definite")
def gmr_weights(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> Matrix:
    """P(component | x) for each row of inputs, shape (n, c)."""
    if means.shape[1] != X.shape[1] + 1:
        raise ValueError("The mixture should have one coordinate more than X: the output.")
    return gmm_e_step(X, weights, means[:, :-1], covs[:, :-1, :-1])


@expects(X="n d", means="c e", covs="c e e: definite")
def gmr_conditionals(X: Matrix, means: Matrix, covs: Array) -> tuple[Matrix, Vector]:
    """Each component's mean of y given x, shape (n, c), and its variance, shape (c,)."""
    if means.shape[1] != X.shape[1] + 1:
        raise ValueError("The mixture should have one coordinate more than X: the output.")
    slopes = np.linalg.solve(covs[:, :-1, :-1], covs[:, :-1, -1:]).squeeze(axis=2)
    offsets = means[:, -1] - np.vecdot(slopes, means[:, :-1])
    return X @ slopes.T + offsets, covs[:, -1, -1] - np.vecdot(slopes, covs[:, -1, :-1])


@expects(betas="n c: distribution", local_means="n c", local_variances="c: nonnegative")
def mixture_moments(
    betas: Matrix, local_means: Matrix, local_variances: Vector
) -> tuple[Vector, Vector]:
    """The (mean, variance) of n mixtures on the line, by the law of total variance."""
    mean = (betas * local_means).sum(axis=1)
    return mean, (betas * (local_variances + (local_means - mean[:, None]) ** 2)).sum(axis=1)


@expects(X="n d", weights="c: distribution", means="c e", covs="c e e: definite")
def gmr_predict(X: Matrix, weights: Vector, means: Matrix, covs: Array) -> tuple[Vector, Vector]:
    """The (mean, variance) of the output given each row of inputs."""
    return mixture_moments(gmr_weights(X, weights, means, covs), *gmr_conditionals(X, means, covs))


@expects(X="n d", y="n", n_components=": count")
def fit_gmr(
    X: Matrix, y: Vector, n_components: int, rng: Generator
) -> tuple[Vector, Matrix, Array]:
    """The (weights, means, covs) for `gmr_predict`: a mixture fitted to the joint of X and y."""
    return fit_gmm(np.column_stack([X, y]), n_components, rng)
