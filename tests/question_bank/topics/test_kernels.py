import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose

from question_bank import draw, mark
from reference import kernels


def gram(offset, X, Z):
    if offset is None:
        return kernels.gaussian_kernel(X, Z, sigma=np.log(4) ** -0.5)
    return kernels.polynomial_kernel(X, Z, 2, offset)


def is_valid(K):
    return kernels.are_gram_matrices(np.array([K], dtype=float), 1e-9)[0]


def test_feature_space_geometry(variants):
    for given, key in variants("feature_space_geometry"):
        points = np.vstack([given.points, given.z])
        full = gram(given.offset, points, points)
        K, row, own = full[:3, :3], full[3:, :3], full[3, 3:]
        assert_allclose(key.a, K)
        assert_allclose(key.b, kernels.feature_distances(K)[0, 1])
        assert_allclose(key.c, kernels.distances_to_centre(K, np.zeros((1, 3)), np.zeros(1)))
        assert_allclose(key.d, kernels.distances_to_centre(K, row, own), atol=1e-12)


def test_kernel_pca_by_hand(variants):
    for given, key in variants("kernel_pca_by_hand"):
        alphas, variances = kernels.kernel_pca(given.K, 1)
        alphas *= np.sign(alphas @ key.c)
        assert_allclose(key.a, kernels.centre_gram(given.K), atol=1e-12)
        assert_allclose(key.b, 2 * variances[0])
        assert_allclose(key.c, alphas[0], atol=1e-12)
        assert_allclose(key.d, kernels.kernel_pca_project(given.K, given.row[None], alphas))


def test_missing_similarity(variants):
    for given, key in variants("missing_similarity"):
        K, (i, j), (low, high) = sympy.lambdify("t", given.K), given.pair.astype(int), key.b
        pair = np.ix_([i, j], [i, j])
        assert [is_valid(K(t)[pair]) for t in (key.a, key.a + 0.01)] == [True, False]
        assert all(is_valid(K(t)) for t in (low, high))
        assert not any(is_valid(K(t)) for t in (low - 0.01, high + 0.01))
        assert_allclose(key.c, max(kernels.feature_distances(K(t))[i, j] for t in key.b))


def test_kernel_proof(variants):
    points, c = np.array([-1.0, 0.0, 1.0, 2.0]), np.array([0.3, -1.1, 0.7, 0.5])
    x, z = points[:, None], points
    sums = {f"s_{m}": c @ points**m for m in range(3)}
    shown = {"(x z)^2": (x * z) ** 2, "x z": x * z, "(x + z)": x + z, "(x - z)^2": (x - z) ** 2}
    shown |= {"x z (x + z)": x * z * (x + z), "": 1}
    for given, key in variants("kernel_proof"):
        at, below = (
            sum(
                weight * (shown | {"t": t, "t x z": t * x * z})[term]
                for weight, term in given.terms
            )
            for t in (key.b, key.b - 0.01)
        )
        assert_allclose(float(key.a.subs(sums | {"t": key.b})), c @ at @ c)
        assert is_valid(at)
        assert not is_valid(below)


def test_feature_map(variants):
    X = np.random.default_rng(0).normal(size=(2, 8))
    for given, key in variants("feature_map", range(8)):
        K = sympy.lambdify("x_1, x_2, z_1, z_2", given.kernel)(*X[:, :, None], *X)
        phi = sympy.lambdify("x_1, x_2", key.a.flat())
        features = np.array([phi(*x) for x in X.T])
        assert_allclose(features @ features.T, K)
        assert key.b == np.linalg.matrix_rank(K)


@pytest.mark.parametrize("seed", range(4))
def test_any_feature_map_counts(seed):
    variant = draw("feature_map", seed)
    first, *rest = (str(f).replace("**", "^") for f in variant.parts[0].expects.value)
    for features, status in [
        ([*rest, f"3/5*({first})", f"-4/5*({first})", "0"], "right"),
        ([*rest, first, first], "wrong"),
    ]:
        assert mark(variant, {"a": f"({', '.join(features)})"})["a"].status == status


@pytest.mark.parametrize(
    ("seed", "other"),
    [
        (0, "[[1/2, 3], [-1/2, -3]]"),
        (1, "[[1, -2], [3, 2], [7, 0]]"),
        (2, "[[sqrt(2), 2], [sqrt(2) + {b}, -3], [sqrt(2) + 2*{b}, 2]]"),
        (3, "[[0, -2], [30, 2/3]]"),
        (4, "[[0, 1], [1, -2], [2, 1]]"),
    ],
)
def test_any_counterexample_counts(seed, other):
    variant = draw("invalid_kernel", seed)
    assert mark(variant, {"a": other.format(**variant.given)})["a"].status == "right"
    for invalid in ("[[2, -1]]", "[[0, 0], [1, 0]]", "[[sqrt(2), 1], [sqrt(2), -1]]"):
        assert mark(variant, {"a": invalid})["a"].status == "wrong"


def test_gaussian_gram_bug(variants):
    for given, key in variants("gaussian_gram_bug"):
        run = {"np": np}
        exec(given.source, run)
        assert_allclose(key.a, run["D"])
        right = kernels.gaussian_kernel(run["X"], run["Z"], 1)
        assert not np.allclose(np.log(run["K"]), np.log(right))
        assert_allclose(np.exp(-eval(key.b.strip("`"), run) / 2), right)
        run["K"] = kernels.gaussian_kernel(run["X"], run["X"], 1) + np.diag([1, 0])
        exec(given.centring, run)
        assert_allclose(run["Kc"], kernels.centre_gram(run["K"]))
