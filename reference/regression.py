"""Least squares, ridge and kernel ridge, kernel-weighted averages, Bayesian linear regression."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist
from scipy.special import softmax

from reference.arrays import Array, Matrix, Vector, expects


@expects(X="n d", y="n")
def least_squares_fit(X: Matrix, y: Vector) -> tuple[Vector, float]:
    """The (w, b) with the least squared error. If there are many, the one with the shortest w."""
    centre = X.mean(axis=0)
    w = np.linalg.lstsq(X - centre, y - y.mean())[0]
    return w, y.mean() - centre @ w


@expects(X="n d", y="n", lam=": positive")
def ridge_fit(X: Matrix, y: Vector, lam: float) -> tuple[Vector, float]:
    """The (w, b) that minimise |X w + b - y|² + lam |w|². The offset is not penalised."""
    centre = X.mean(axis=0)
    centred = X - centre
    w = _solve_regularised(centred.T @ centred, lam, centred.T @ y)
    return w, y.mean() - centre @ w


def _solve_regularised(A: Matrix, lam: float, right: Array) -> Array:
    """The solution of (A + lam I) x = right, for a positive semi-definite A."""
    try:
        factor = cho_factor(A + lam * np.eye(len(A)))
    except np.linalg.LinAlgError:
        raise ValueError(
            "The regularised matrix is not positive definite. Check the kernel, or regularise more."
        ) from None
    return cho_solve(factor, right)


@expects(x="n", degree=": count")
def power_features(x: Vector, degree: int) -> Matrix:
    """The columns x, x², ..., x^degree."""
    return x[:, None] ** np.arange(1, degree + 1)


@expects(x="n", n_waves=": count", period=": positive")
def wave_features(x: Vector, n_waves: int, period: float) -> Matrix:
    """The cosines of 2π k x / period for k = 1, ..., n_waves, and then the sines."""
    angles = 2 * np.pi * np.outer(x, np.arange(1, n_waves + 1)) / period
    return np.hstack([np.cos(angles), np.sin(angles)])


@expects(K="n n: symmetric", K_test="m n", y="n", lam=": positive")
def kernel_ridge_predict(K: Matrix, K_test: Matrix, y: Vector, lam: float) -> Vector:
    """The predictions of kernel ridge regression without an offset, shape (m,)."""
    return K_test @ _solve_regularised(K, lam, y)


@expects(K="n n: symmetric", lam=": positive")
def hat_matrix(K: Matrix, lam: float) -> Matrix:
    """The matrix that turns the targets into kernel ridge regression's fit to them."""
    return _solve_regularised(K, lam, K)


@expects(H="n n", y="n")
def leave_one_out_mse(H: Matrix, y: Vector) -> float:
    """The mean squared leave-one-out error of a ridge model with the hat matrix H."""
    if (np.diag(H) >= 1).any():
        raise ValueError("The diagonal of H should be below 1. Regularise more.")
    return (((y - H @ y) / (1 - np.diag(H))) ** 2).mean()


@expects(K="n n", y="n", lams="k: positive")
def select_ridge_penalty(K: Matrix, y: Vector, lams: Vector) -> float:
    """The one of `lams` with the least leave-one-out error in kernel ridge regression."""
    return min(lams, key=lambda lam: leave_one_out_mse(hat_matrix(K, lam), y))


@expects(X="n d", y="n", X_test="m d", sigma=": positive")
def kernel_weighted_average(X: Matrix, y: Vector, X_test: Matrix, sigma: float) -> Vector:
    """The Nadaraya-Watson estimate with a Gaussian kernel, shape (m,)."""
    return softmax(-cdist(X_test, X, "sqeuclidean") / (2 * sigma**2), axis=1) @ y


@expects(Phi="n d", y="n", prior_std=": positive", noise_std=": positive")
def weight_posterior(
    Phi: Matrix, y: Vector, prior_std: float, noise_std: float
) -> tuple[Vector, Matrix]:
    """The (mean, cov) of the weights in Bayesian linear regression, with a centred prior."""
    precision = Phi.T @ Phi / noise_std**2
    cov = _solve_regularised(precision, 1 / prior_std**2, np.eye(len(precision)))
    return cov @ (Phi.T @ y) / noise_std**2, cov


@expects(Phi_test="m d", mean="d", cov="d d", noise_std=": nonnegative")
def bayesian_linear_predict(
    Phi_test: Matrix, mean: Vector, cov: Matrix, noise_std: float
) -> tuple[Vector, Vector]:
    """The (mean, variance) of a new, noisy target at each test point."""
    return Phi_test @ mean, (Phi_test @ cov * Phi_test).sum(axis=1) + noise_std**2
