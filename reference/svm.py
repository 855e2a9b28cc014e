"""Support vector machines for classification and regression, and the relevance vector machine.

Kernel methods take Gram matrices: `K` is (n, n) between training points, and `K_test` is (m, n).
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from reference.arrays import Labels, Matrix, Vector, expects

TOLERANCE = 1e-6
MAX_STEPS = 1_000_000


@expects(X="n d", y="n: sign", w="d", b="")
def geometric_margin(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    """The least signed distance from a point to the hyperplane w @ x + b = 0."""
    if not w.any():
        raise ValueError("w is zero, so it defines no hyperplane.")
    return (y * (X @ w + b)).min() / np.linalg.norm(w)


@expects(X="n d", y="n: sign", w="d", b="", C=": positive")
def soft_margin_objective(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    """|w|² / 2, plus C times the sum of the slacks."""
    slacks = np.maximum(0, 1 - y * (X @ w + b))
    return (w**2).sum() / 2 + C * slacks.sum()


@expects(K="n n", y="n: sign")
def svm_quadratic_program(K: Matrix, y: Vector) -> tuple[Matrix, Vector]:
    """(P, q) such that the dual minimises alpha @ P @ alpha / 2 + q @ alpha."""
    return np.outer(y, y) * K, -np.ones(len(y))


@expects(K="n n: symmetric", y="n: sign", C=": positive")
def svm_dual(K: Matrix, y: Vector, C: float) -> Vector:
    """The multipliers alpha of the soft-margin SVM. A C that none reaches gives the hard margin."""
    if (y == y[0]).all():
        raise ValueError("y holds one class only. An SVM needs both -1 and +1.")
    return y * _smo(K, y, np.minimum(0, C * y), np.maximum(0, C * y))


def _smo(K: Matrix, targets: Vector, low: Vector, high: Vector) -> Vector:
    """Maximise targets @ u - u @ K @ u / 2, subject to low <= u <= high and sum(u) = 0.

    Sequential minimal optimisation keeps the sum by moving weight from one entry j to another, i.
    It takes the i with the steepest slope, and the j that promises the largest gain with it.
    """
    u, slope, diagonal = np.zeros(len(K)), targets, K.diagonal().copy()
    negligible = TOLERANCE * np.ptp(targets)
    for _ in range(MAX_STEPS):
        i = np.where(u < high, slope, -np.inf).argmax()
        rise = np.where(u > low, slope[i] - slope, 0)
        if rise.max() <= negligible:
            return u
        curvature = np.maximum(diagonal[i] + diagonal - 2 * K[i], 1e-12)
        j = (rise / np.sqrt(curvature)).argmax()
        step = min(rise[j] / curvature[j], high[i] - u[i], u[j] - low[j])
        u[i] += step
        u[j] -= step
        slope = slope - step * (K[i] - K[j])
    raise RuntimeError("The solver has not converged. Standardise the features, or lower C.")


def _is_free(sizes: Vector, C: float) -> Vector:
    """Which multipliers lie between 0 and C by more than a rounding error."""
    return np.minimum(sizes, C - sizes) > TOLERANCE * sizes.max()


@expects(alpha="n", K="n n", y="n: sign", C=": positive")
def svm_offset(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    """The offset b for an optimal alpha. If a whole interval is optimal, its middle."""
    on_margin = y - K @ (alpha * y)  # the offset that would put each point on its margin
    free = _is_free(alpha, C)
    if free.any():
        return on_margin[free].mean()
    is_lower_bound = (alpha < C / 2) == (y == 1)
    return (on_margin[is_lower_bound].max() + on_margin[~is_lower_bound].min()) / 2


@expects(X="n d", alpha="n", y="n: sign")
def primal_weights(X: Matrix, alpha: Vector, y: Vector) -> Vector:
    """The normal w of the hyperplane, for the linear kernel."""
    return X.T @ (alpha * y)


@expects(K_test="m n", alpha="n", y="n: sign", b="")
def svm_decision(K_test: Matrix, alpha: Vector, y: Vector, b: float) -> Vector:
    """The decision value of each test point, whose sign is its class, shape (m,)."""
    return K_test @ (alpha * y) + b


def fit_svm(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    """(alpha, b) for `svm_decision`."""
    alpha = svm_dual(K, y, C)
    return alpha, svm_offset(alpha, K, y, C)


@expects(K_test="m n", alphas="c n", labels="n: index", offsets="c")
def one_against_rest(K_test: Matrix, alphas: Matrix, labels: Labels, offsets: Vector) -> Labels:
    """The class whose own machine gives the largest decision value, shape (m,)."""
    signs = np.where(labels == np.arange(len(alphas))[:, None], 1, -1)
    return (K_test @ (alphas * signs).T + offsets).argmax(axis=1)


@expects(K="n n", labels="n: index", C=": positive")
def fit_one_against_rest(K: Matrix, labels: Labels, C: float) -> tuple[Matrix, Vector]:
    """(alphas, offsets) for `one_against_rest`."""
    machines = [fit_svm(K, np.where(labels == k, 1, -1), C) for k in range(labels.max() + 1)]
    alphas, offsets = zip(*machines, strict=True)
    return np.array(alphas), np.array(offsets)


@expects(y="n", predictions="n", epsilon=": nonnegative")
def tube_loss(y: Vector, predictions: Vector, epsilon: float) -> Vector:
    """The ε-insensitive loss of each prediction, shape (n,)."""
    return np.maximum(0, np.abs(y - predictions) - epsilon)


@expects(K="n n: symmetric", y="n", C=": positive", epsilon=": nonnegative")
def svr_dual(K: Matrix, y: Vector, C: float, epsilon: float) -> Vector:
    """The coefficients beta of support vector regression, which predicts K_test @ beta + b."""
    n = len(y)  # Each beta is the sum of a part in [0, C] and a part in [-C, 0].
    targets = np.r_[y - epsilon, y + epsilon]
    parts = _smo(np.tile(K, (2, 2)), targets, np.repeat([0, -C], n), np.repeat([C, 0], n))
    return parts[:n] + parts[n:]


@expects(beta="n", K="n n", y="n", C=": positive", epsilon=": nonnegative")
def svr_offset(beta: Vector, K: Matrix, y: Vector, C: float, epsilon: float) -> float:
    """The offset b for an optimal beta. If a whole interval is optimal, its middle."""
    residuals = y - K @ beta
    free = _is_free(np.abs(beta), C)
    if free.any():
        return (residuals - epsilon * np.sign(beta))[free].mean()
    # Up to a constant, the tube loss is the mean distance to the tube's two edges.
    return float(np.median([residuals - epsilon, residuals + epsilon]))


def fit_svr(K: Matrix, y: Vector, C: float, epsilon: float) -> tuple[Vector, float]:
    """(beta, b), which predict K_test @ beta + b."""
    beta = svr_dual(K, y, C, epsilon)
    return beta, svr_offset(beta, K, y, C, epsilon)


@expects(Phi="n m", y="n", precisions="m: positive", noise_var=": positive")
def rvm_posterior(
    Phi: Matrix, y: Vector, precisions: Vector, noise_var: float
) -> tuple[Vector, Matrix]:
    """The (mean, cov) of the weights, each of which has a prior precision of its own."""
    factor = cho_factor(Phi.T @ Phi / noise_var + np.diag(precisions))
    return cho_solve(factor, Phi.T @ y / noise_var), cho_solve(factor, np.eye(len(precisions)))


@expects(Phi="n m", y="n", precisions="m: positive", mean="m", cov="m m")
def rvm_update(
    Phi: Matrix, y: Vector, precisions: Vector, mean: Vector, cov: Matrix
) -> tuple[Vector, float]:
    """New (precisions, noise_var), by one fixed-point step on the marginal likelihood."""
    determined = 1 - precisions * np.diag(cov)
    return determined / mean**2, ((y - Phi @ mean) ** 2).sum() / (len(y) - determined.sum())


@expects(Phi="n m", y="n", n_steps=": count")
def fit_rvm(Phi: Matrix, y: Vector, n_steps: int = 300) -> tuple[Vector, float]:
    """Sparse (weights, noise_var) of a relevance vector machine, which predicts Phi @ weights."""
    if not y.var():
        raise ValueError("y is constant, so its noise cannot be estimated.")
    power = (Phi**2).mean(axis=0) / (y**2).mean()  # a precision on the scale of each column
    kept = np.flatnonzero(power)
    precisions, noise_var, weights = power[kept], y.var() / 10, np.zeros(len(power))
    for _ in range(n_steps):
        mean, cov = rvm_posterior(Phi[:, kept], y, precisions, noise_var)
        with np.errstate(divide="ignore", invalid="ignore"):
            precisions, noise_var = rvm_update(Phi[:, kept], y, precisions, mean, cov)
        noise_var = max(noise_var, 1e-10 * y.var())
        relevant = (precisions > 0) & (precisions < 1e9 * power[kept])
        kept, precisions = kept[relevant], precisions[relevant]
        if not relevant.any():
            return weights, (y**2).mean()
    weights[kept], _ = rvm_posterior(Phi[:, kept], y, precisions, noise_var)
    return weights, noise_var
