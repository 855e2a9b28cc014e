import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA, KernelPCA
from sklearn.metrics import pairwise
from sklearn.preprocessing import KernelCenterer

from grader import up_to_sign
from reference import kernels
from reference.marking import draws
from reference.projections import cca
from tests.reference.strategies import generators

few = settings(max_examples=20)
IRIS = load_iris().data
X, NEW = IRIS[::3], IRIS[1::20]


def test_the_kernels_agree_with_scikit_learn():
    assert_allclose(kernels.linear_kernel(X, NEW), pairwise.linear_kernel(X, NEW))
    assert_allclose(
        kernels.polynomial_kernel(X, NEW, 3, 0.5), pairwise.polynomial_kernel(X, NEW, 3, 1, 0.5)
    )
    assert_allclose(kernels.gaussian_kernel(X, NEW, 2), pairwise.rbf_kernel(X, NEW, 1 / 8))


def test_the_gaussian_kernel_is_accurate_far_from_the_origin():
    assert kernels.gaussian_kernel([[1e9]], [[1e9 + 1]], 1).item() == pytest.approx(np.exp(-0.5))


@few
@given(generators, st.integers(1, 4), st.floats(0, 3))
def test_the_kernel_knows_the_geometry_of_its_features(rng, d, offset):
    points = draws.points(rng, 9, d)
    features = kernels.quadratic_features(points, offset)
    G = kernels.polynomial_kernel(points, points, 2, offset)
    centred = features - features[:6].mean(axis=0)
    assert_allclose(G, features @ features.T, atol=1e-9)
    assert_allclose(
        kernels.feature_distances(G), cdist(features, features, "sqeuclidean"), atol=1e-9
    )
    assert_allclose(
        kernels.distances_to_centre(G[:6, :6], G[6:, :6], np.diag(G)[6:]),
        (centred[6:] ** 2).sum(axis=1),
        atol=1e-9,
    )


@few
@given(generators)
def test_sums_and_products_of_kernels_are_kernels_but_distances_are_not(rng):
    points = draws.points(rng, 8, 2)
    A, B = kernels.linear_kernel(points, points), kernels.gaussian_kernel(points, points, 1.5)
    D = cdist(points, points)
    verdicts = kernels.are_gram_matrices([A, B, A + B, A * B, D, np.triu(B)], 1e-9)
    assert verdicts.tolist() == [True] * 4 + [False] * 2
    c = kernels.negative_direction(D)
    assert c @ D @ c < 0


def test_centring_and_kernel_pca_agree_with_scikit_learn():
    K, K_test = kernels.gaussian_kernel(X, X, 2), kernels.gaussian_kernel(NEW, X, 2)
    centerer, model = KernelCenterer().fit(K), KernelPCA(3, kernel="rbf", gamma=1 / 8).fit(X)
    assert_allclose(kernels.centre_gram(K), centerer.transform(K))
    assert_allclose(kernels.centre_test_kernel(K, K_test), centerer.transform(K_test))
    alphas, variances = kernels.kernel_pca(K, 3)
    assert up_to_sign(kernels.kernel_pca_project(K, K_test, alphas), model.transform(NEW), axis=0)
    assert_allclose(variances, model.transform(X).var(axis=0, ddof=1))


@pytest.mark.parametrize("sigma", [1e-3, 0.7])
def test_kernel_pca_finds_repeated_eigenvalues(sigma):
    angles = np.arange(41) * 2 * np.pi / 41
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    K = kernels.gaussian_kernel(ring, ring, sigma)
    centred = KernelCenterer().fit_transform(K)
    alphas, variances = kernels.kernel_pca(K, 4)
    assert_allclose(40 * variances, np.linalg.eigvalsh(centred)[:-5:-1])
    assert_allclose(alphas @ centred @ alphas.T, np.eye(4), atol=1e-9)


def test_with_linear_kernels_the_methods_are_the_linear_ones():
    alphas, variances = kernels.kernel_pca(X @ X.T, 2)
    model = PCA(2).fit(X)
    assert up_to_sign(alphas @ X, model.components_)
    assert_allclose(variances, model.explained_variance_)
    A, B = X[:, :2], X[:, 2:]
    assert kernels.kernel_cca(A @ A.T, B @ B.T, 1e-6)[2] == pytest.approx(cca(A, B)[2], rel=1e-5)


@few
@given(generators)
def test_kernel_cca_maximises_its_objective(rng):
    grams = [pairwise.rbf_kernel(draws.points(rng, 8, 2)) for _ in range(2)]
    Kx, Ky = (KernelCenterer().fit_transform(K) for K in grams)

    def objective(a, b):
        lengths = np.linalg.norm(Kx @ a + 0.3 * a) * np.linalg.norm(Ky @ b + 0.3 * b)
        return a @ Kx @ Ky @ b / lengths

    alpha, beta, rho = kernels.kernel_cca(*grams, 0.3)
    assert objective(alpha, beta) == pytest.approx(rho)
    assert objective(alpha + rng.normal(0, 0.01, 8), beta + rng.normal(0, 0.01, 8)) < rho


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (kernels.linear_kernel, (X, X[:, :2]), "Y should have shape"),
        (kernels.gaussian_kernel, (X, X, 0), "sigma should be positive"),
        (kernels.polynomial_kernel, (X, X, 1.5, 1), "degree should be an integer"),
        (kernels.polynomial_kernel, (X, X, 2, -1), "offset should not be negative"),
        (kernels.negative_direction, (X @ X.T,), "no negative direction"),
        (kernels.kernel_pca, (X @ X.T, 5), "fewer than 5 directions"),
        (kernels.kernel_pca, (np.ones((3, 3)), 1), "fewer than 1 directions"),
        (kernels.kernel_cca, (np.eye(2), np.eye(2), 0), "reg should be positive"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
