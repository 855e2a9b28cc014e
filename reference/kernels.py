"""Kernels: inner products in a feature space, and the geometry that follows from them alone."""

import numpy as np
from scipy.spatial.distance import cdist

from reference.arrays import Array, Matrix, Vector, expects
from reference.eigen import few_eigenpairs
from reference.projections import NEGLIGIBLE


@expects(X="n d", Y="m d")
def linear_kernel(X: Matrix, Y: Matrix) -> Matrix:
    """x @ y for each row x of X and each row y of Y, shape (n, m)."""
    return X @ Y.T


@expects(X="n d", Y="m d", degree=": count", offset=": nonnegative")
def polynomial_kernel(X: Matrix, Y: Matrix, degree: int, offset: float) -> Matrix:
    """(x @ y + offset) ** degree for each pair of rows, shape (n, m)."""
    return (X @ Y.T + offset) ** degree


@expects(X="n d", Y="m d", sigma=": positive")
def gaussian_kernel(X: Matrix, Y: Matrix, sigma: float) -> Matrix:
    """exp(-|x - y|^2 / (2 sigma^2)) for each pair of rows, shape (n, m)."""
    return np.exp(cdist(X, Y, "sqeuclidean") / (-2 * sigma**2))


@expects(X="n d", offset=": nonnegative")
def quadratic_features(X: Matrix, offset: float) -> Matrix:
    """The feature map of the polynomial kernel of degree 2, shape (n, (d + 1)(d + 2) / 2)."""
    padded = np.column_stack([X, np.full(len(X), np.sqrt(offset))])
    i, j = np.triu_indices(X.shape[1] + 1)
    return padded[:, i] * padded[:, j] * np.where(i == j, 1, np.sqrt(2))


@expects(matrices="m n n", tolerance=": nonnegative")
def are_gram_matrices(matrices: Array, tolerance: float) -> Array:
    """Whether each matrix is symmetric and positive semi-definite, to within `tolerance`."""
    symmetric = (np.abs(matrices - matrices.mT) <= tolerance).all(axis=(1, 2))
    return symmetric & (np.linalg.eigvalsh(matrices).min(axis=1) >= -tolerance)


@expects(K="n n")
def negative_direction(K: Matrix) -> Vector:
    """A unit vector c with c @ K @ c < 0, which proves that the symmetric K is no Gram matrix."""
    values, vectors = np.linalg.eigh(K)
    if values[0] >= -NEGLIGIBLE * values[-1]:
        raise ValueError("K is positive semi-definite, so it has no negative direction.")
    return vectors[:, 0]


@expects(K="n n")
def feature_distances(K: Matrix) -> Matrix:
    """The squared distances between all points in feature space, shape (n, n)."""
    return np.diag(K)[:, None] - 2 * K + np.diag(K)


@expects(K="n n", K_test="m n", k_self="m")
def distances_to_centre(K: Matrix, K_test: Matrix, k_self: Vector) -> Vector:
    """The squared distance of each new point from the training mean in feature space."""
    return k_self - 2 * K_test.mean(axis=1) + K.mean()


@expects(K="n n")
def centre_gram(K: Matrix) -> Matrix:
    """The Gram matrix of the feature vectors once their mean is subtracted, shape (n, n)."""
    return K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()


@expects(K="n n", K_test="m n")
def centre_test_kernel(K: Matrix, K_test: Matrix) -> Matrix:
    """K_test once the training mean is subtracted from all feature vectors, shape (m, n)."""
    return K_test - K.mean(axis=0) - K_test.mean(axis=1, keepdims=True) + K.mean()


@expects(K="n n", n_components=": count")
def kernel_pca(K: Matrix, n_components: int) -> tuple[Matrix, Vector]:
    """(alphas, variances) of the leading principal components in feature space.

    Row j of `alphas` combines the centred feature vectors into the j-th component, of length 1.
    """
    vectors, values = few_eigenpairs(centre_gram(K), n_components)
    if values[-1] <= NEGLIGIBLE * np.trace(K):
        raise ValueError(f"The feature vectors vary in fewer than {n_components} directions.")
    return vectors / np.sqrt(values)[:, None], values / (len(K) - 1)


@expects(K="n n", K_test="m n", alphas="k n")
def kernel_pca_project(K: Matrix, K_test: Matrix, alphas: Matrix) -> Matrix:
    """The coordinates of new points along the components of `kernel_pca`, shape (m, k)."""
    return centre_test_kernel(K, K_test) @ alphas.T


@expects(Kx="n n", Ky="n n", reg=": positive")
def kernel_cca(Kx: Matrix, Ky: Matrix, reg: float) -> tuple[Vector, Vector, float]:
    """(alpha, beta, rho) that maximise the regularised correlation of two views' projections.

    With both Gram matrices centred, that is
    rho = alpha' Kx Ky beta / (|(Kx + reg I) alpha| |(Ky + reg I) beta|).
    """
    Kx, Ky, ridge = centre_gram(Kx), centre_gram(Ky), reg * np.eye(len(Kx))
    Rx, Ry = np.linalg.solve(Kx + ridge, Kx), np.linalg.solve(Ky + ridge, Ky)
    U, correlations, Vt = np.linalg.svd(Rx @ Ry)
    return np.linalg.solve(Kx + ridge, U[:, 0]), np.linalg.solve(Ky + ridge, Vt[0]), correlations[0]
