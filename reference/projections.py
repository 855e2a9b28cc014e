"""Linear projections: PCA and its relatives, Fisher's discriminant, CCA and ICA."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from reference.arrays import Array, Labels, Matrix, Vector, expects

# Below this share of the largest eigenvalue, an eigenvalue is taken for rounding error.
NEGLIGIBLE = 1e-12


@expects(C="d d", k=": count")
def leading_eigenpairs(C: Matrix, k: int) -> tuple[Matrix, Vector]:
    """The k largest eigenvalues of a symmetric matrix, after their unit eigenvectors as rows."""
    if k > len(C):
        raise ValueError(f"There are only {len(C)} dimensions, so {k} components cannot be found.")
    # Solvers for a subset are faster, but can skip an eigenvalue that is repeated.
    values, vectors = np.linalg.eigh(C)
    return vectors.T[::-1][:k], values[::-1][:k]


def _require_invertible(C: Matrix, message: str) -> None:
    """Refuse a singular covariance, whatever the units of the features."""
    if not (std := np.sqrt(np.diag(C))).all() or np.linalg.cond(C / std / std[:, None]) > 1e12:
        raise ValueError(f"{message} Reduce the data by PCA first.")


# Principal components


@expects(X="n d")
def covariance_matrix(X: Matrix) -> Matrix:
    """The sample covariance of the columns of X, divided by n - 1, shape (d, d)."""
    if len(X) < 2:
        raise ValueError("A covariance needs at least two samples.")
    centred = X - X.mean(axis=0)
    return centred.T @ centred / (len(X) - 1)


@expects(X="n d", n_components=": count")
def pca(X: Matrix, n_components: int) -> tuple[Matrix, Vector]:
    """(components, variances): the directions of largest variance as unit rows, largest first."""
    return leading_eigenpairs(covariance_matrix(X), n_components)


@expects(X_train="n d", X_test="m d", components="k d")
def pca_project(X_train: Matrix, X_test: Matrix, components: Matrix) -> Matrix:
    """The coordinates of new points along the components of X_train, shape (m, k)."""
    return (X_test - X_train.mean(axis=0)) @ components.T


@expects(Z="m k", mean="d", components="k d")
def pca_reconstruct(Z: Matrix, mean: Vector, components: Matrix) -> Matrix:
    """The points that have the coordinates Z, shape (m, d)."""
    return mean + Z @ components


@expects(X="n d", components="k d")
def pca_error(X: Matrix, components: Matrix) -> float:
    """The mean squared distance between a row of X and its reconstruction."""
    residuals = X - pca_reconstruct(pca_project(X, X, components), X.mean(axis=0), components)
    return (residuals**2).sum(axis=1).mean()


@expects(C="d d", start="d", n_steps=": count")
def power_iteration(C: Matrix, start: Vector, n_steps: int) -> tuple[Vector, float]:
    """(w, w @ C @ w) after n_steps, which tends to the leading eigenpair of a covariance C."""
    w = start
    for _ in range(n_steps):
        w = C @ w
        if not w.any():
            raise ValueError("C maps the start to zero. Start from another vector.")
        w = w / np.linalg.norm(w)
    return w, w @ C @ w


@expects(C="d d", w="d")
def deflate(C: Matrix, w: Vector) -> Matrix:
    """C with the eigenvalue of its unit eigenvector w set to zero."""
    return C - (w @ C @ w) * np.outer(w, w)


@expects(X="n d", n_components=": count", n_steps=": count")
def pca_by_power_iteration(
    X: Matrix, n_components: int, rng: np.random.Generator, n_steps: int = 200
) -> tuple[Matrix, Vector]:
    """What `pca` returns, found one component at a time."""
    C = covariance_matrix(X)
    if n_components > np.linalg.matrix_rank(C, hermitian=True):
        raise ValueError(f"X varies in fewer than {n_components} directions.")
    components, variances = np.empty((n_components, len(C))), np.empty(n_components)
    for j in range(n_components):
        components[j], variances[j] = power_iteration(C, rng.normal(size=len(C)), n_steps)
        C = deflate(C, components[j])
    return components, variances


# Fisher's discriminant


@expects(X="n d", y="n: index")
def within_class_scatter(X: Matrix, y: Labels) -> Matrix:
    """The sum over all points of (x - its class mean)(x - its class mean)', shape (d, d)."""
    residuals = np.vstack([X[y == k] - X[y == k].mean(axis=0) for k in np.unique(y)])
    return residuals.T @ residuals


def _mean_difference(X: Matrix, y: Labels) -> Vector:
    if y.all() or not y.any():
        raise ValueError("y should hold both classes, 0 and 1.")
    return X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)


@expects(X="n d", y="n: binary", w="d")
def fisher_criterion(X: Matrix, y: Labels, w: Vector) -> float:
    """The squared distance between the projected class means, over the projected scatter."""
    scatter = w @ within_class_scatter(X, y) @ w
    if scatter <= 0:
        raise ValueError("The classes have no scatter along w, so the criterion is undefined.")
    return (w @ _mean_difference(X, y)) ** 2 / scatter


@expects(X="n d", y="n: binary")
def fisher_direction(X: Matrix, y: Labels) -> Vector:
    """A direction that maximises `fisher_criterion`, with class 1 on its positive side."""
    scatter = within_class_scatter(X, y)
    _require_invertible(scatter, "The within-class scatter is singular.")
    return np.linalg.solve(scatter, _mean_difference(X, y))


# Canonical correlation


def _whitener(C: Matrix, view: str) -> Matrix:
    """A matrix R with R' C R = I."""
    _require_invertible(C, f"The columns of {view} are linearly dependent.")
    return solve_triangular(cholesky(C), np.eye(len(C)))


@expects(X="n p", Y="n q")
def cca(X: Matrix, Y: Matrix) -> tuple[Vector, Vector, float]:
    """(wx, wy, correlation) such that X @ wx and Y @ wy, of variance 1, correlate the most."""
    C, p = covariance_matrix(np.hstack([X, Y])), X.shape[1]
    Rx, Ry = _whitener(C[:p, :p], "X"), _whitener(C[p:, p:], "Y")
    U, correlations, Vt = np.linalg.svd(Rx.T @ C[:p, p:] @ Ry)
    return Rx @ U[:, 0], Ry @ Vt[0], correlations[0]


# Incremental PCA


@expects(mean="d", components="k d", variances="k", n_seen=": count", batch="m d")
def incremental_pca_step(
    mean: Vector, components: Matrix, variances: Vector, n_seen: int, batch: Matrix
) -> tuple[Vector, Matrix, Vector]:
    """(mean, components, variances) once a batch has joined the n_seen points that they sum up."""
    n, m = n_seen, len(batch)
    centred, shift = batch - batch.mean(axis=0), batch.mean(axis=0) - mean
    scatter = (
        (n - 1) * (components.T * variances) @ components
        + centred.T @ centred
        + n * m / (n + m) * np.outer(shift, shift)
    )
    return mean + m / (n + m) * shift, *leading_eigenpairs(scatter / (n + m - 1), len(components))


@expects(X="n d", n_components=": count", batch_size=": count")
def incremental_pca(X: Matrix, n_components: int, batch_size: int) -> tuple[Vector, Matrix, Vector]:
    """(mean, components, variances) from one pass over X, a batch at a time."""
    first = X[:batch_size]
    model = first.mean(axis=0), *pca(first, n_components)
    for n_seen in range(batch_size, len(X), batch_size):
        model = incremental_pca_step(*model, n_seen, X[n_seen : n_seen + batch_size])
    return model


# Probabilistic PCA: x = mean + W z + noise, with z ~ N(0, I) and noise ~ N(0, noise_var I)


@expects(C="d d", n_components=": count")
def ppca_parameters(C: Matrix, n_components: int) -> tuple[Matrix, float]:
    """The maximum-likelihood (W, noise_var) for data with the covariance C; W is (d, k)."""
    if n_components >= len(C):
        raise ValueError("n_components should be below the dimension, to leave room for noise.")
    components, variances = leading_eigenpairs(C, n_components)
    noise_var = (np.trace(C) - variances.sum()) / (len(C) - n_components)
    if noise_var <= NEGLIGIBLE * variances[0]:
        raise ValueError("The components leave no variance for the noise. Use fewer.")
    return components.T * np.sqrt((variances - noise_var).clip(0)), noise_var


def _latent_precisions(seen: Matrix, W: Matrix, noise_var: float) -> Array:
    """For each row, noise_var times the precision of z given the entries seen, shape (n, k, k)."""
    return (W.T * seen[:, None, :]) @ W + noise_var * np.eye(W.shape[1])


@expects(X="n d: missing", mean="d", W="d k", noise_var=": positive")
def ppca_impute(X: Matrix, mean: Vector, W: Matrix, noise_var: float) -> Matrix:
    """X with each NaN replaced by its expectation, given the rest of its row."""
    seen = ~np.isnan(X)
    evidence = np.where(seen, X - mean, 0) @ W
    Z = np.linalg.solve(_latent_precisions(seen, W, noise_var), evidence[:, :, None])[:, :, 0]
    return np.where(seen, X, mean + Z @ W.T)


@expects(X="n d: missing", n_components=": count", n_steps=": count")
def fit_ppca(X: Matrix, n_components: int, n_steps: int = 50) -> tuple[Vector, Matrix, float]:
    """(mean, W, noise_var) by EM, with the NaNs in X as the hidden variables."""
    missing = np.isnan(X)
    if missing.all(axis=0).any():
        raise ValueError("A column of X is missing throughout. Remove it.")
    filled = np.where(missing, np.nanmean(X, axis=0), X)
    doubt = np.diag(missing.sum(axis=0) * np.nanvar(X, axis=0))  # the imputations' own scatter
    for _ in range(n_steps):
        mean = filled.mean(axis=0)
        C = ((filled - mean).T @ (filled - mean) + doubt) / len(X)
        W, noise_var = ppca_parameters(C, n_components)

        filled = ppca_impute(X, mean, W, noise_var)
        unseen = W.T * missing[:, None, :]
        spread = np.linalg.solve(_latent_precisions(~missing, W, noise_var), unseen)
        through_z = np.tensordot(unseen, spread, axes=([0, 1], [0, 1]))
        doubt = noise_var * (through_z + np.diag(missing.sum(axis=0)))
    return mean, W, noise_var


# Independent components


@expects(X="n d")
def whiten_symmetrically(X: Matrix) -> Matrix:
    """X centred and multiplied by the symmetric inverse root of its covariance, shape (n, d)."""
    components, variances = pca(X, X.shape[1])
    if variances[-1] <= NEGLIGIBLE * variances[0]:
        raise ValueError("X has a direction without variance. Reduce it by PCA first.")
    return pca_project(X, X, components) / np.sqrt(variances) @ components


@expects(Z="n d", W="k d")
def fastica_step(Z: Matrix, W: Matrix) -> Matrix:
    """One FastICA update, with tanh, of the orthonormal rows of W on whitened data Z."""
    G = np.tanh(Z @ W.T)
    moved = G.T @ Z / len(Z) - (1 - G**2).mean(axis=0)[:, None] * W
    U, _, Vt = np.linalg.svd(moved, full_matrices=False)
    return U @ Vt


@expects(X="n d", max_steps=": count", tolerance=": positive")
def ica(
    X: Matrix, rng: np.random.Generator, max_steps: int = 200, tolerance: float = 1e-8
) -> Matrix:
    """The independent sources mixed in X, shape (n, d), with variance 1 and in any order."""
    Z = whiten_symmetrically(X)
    W = np.linalg.qr(rng.normal(size=(X.shape[1], X.shape[1]))).Q
    for _ in range(max_steps):
        previous, W = W, fastica_step(Z, W)
        if np.abs((W * previous).sum(axis=1)).min() > 1 - tolerance:
            break
    return Z @ W.T
