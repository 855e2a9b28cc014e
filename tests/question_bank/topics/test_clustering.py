from itertools import combinations

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose, assert_array_equal

from question_bank import draw, mark
from reference import clustering, mixtures

GRAM_MATRICES = {
    "(1 + x x')^2": lambda X, c: (1 + X @ X.T) ** 2,
    r"(x^\top x')^2": lambda X, c: (X @ X.T) ** 2,
    r"\min(x, x')": lambda X, c: np.minimum(X, X.T),
    "(C + x x')^2": lambda X, c: (c + X @ X.T) ** 2,
    r"\exp(-(x - x')^2/C)": lambda X, c: np.exp(-((X - X.T) ** 2) / c),
}


def final_objective(X, start):
    return clustering.kmeans_objective(X, *clustering.run_kmeans(X, start))


def test_kmeans_by_hand(variants):
    for given, key in variants("kmeans_by_hand"):
        labels, centroids = clustering.kmeans_step(given.points, given.start)
        assert_array_equal(key.a, labels + 1)
        assert_allclose(key.b, centroids.squeeze())
        assert_allclose(key.c, clustering.kmeans_objective(given.points, labels, centroids))
        assert_array_equal(key.d, clustering.nearest_centroid(given.points, centroids) + 1)


def test_kernel_kmeans_by_hand(variants):
    for given, key in variants("kernel_kmeans_by_hand"):
        K, labels = GRAM_MATRICES[given.kernel](given.points, None), given.labels.astype(int) - 1
        assert_allclose(key.a, K)
        assert_allclose(key.b, [K[labels == i][:, labels == i].mean() for i in (0, 1)])
        assert_allclose(key.c, clustering.kernel_centroid_distances(K, labels, 2)[given.n])
        assert_array_equal(key.d, clustering.kernel_kmeans_step(K, labels, 2) + 1)


def test_kmeans_as_limit(variants):
    for given, key in variants("kmeans_as_limit"):
        R = mixtures.soft_assignments(given.points, given.means, np.log(given.base) / given.divisor)
        assert_allclose(key.a, R[:, 0])
        assert_allclose(key.b, mixtures.soft_means(given.points, R)[0])
        assert_allclose(key.c, clustering.kmeans_step(given.points, given.means)[1][0])


def test_kernel_centroid(variants):
    for given, key in variants("kernel_centroid"):
        for x in (-1.3, 0.4, 2.6):
            K = GRAM_MATRICES[given.kernel](np.append(given.points, x)[:, None], given.c)
            first, second, _ = clustering.kernel_centroid_distances(K, np.array([0, 0, 1, 2]), 3)[3]
            found = [float(formula.subs(sympy.Symbol("x"), x)) for formula in (key.b, key.c)]
            assert_allclose(found, [first, second - first])


def test_kmeans_trap(variants):
    for given, key in variants("kmeans_trap"):
        X = given.points
        best = min(final_objective(X, np.array(start)) for start in combinations(X, given.k))
        assert_allclose(given.best, best)
        assert final_objective(X, key.a.reshape(given.k, -1)) > best + 0.1


@pytest.mark.parametrize("seed", range(4))
def test_kmeans_trap_judges_any_start(seed):
    variant = draw("kmeans_trap", seed)
    X, statuses = np.array(variant.given["points"], dtype=float), set()
    for start in map(np.array, combinations(X + 0.01, variant.given["k"])):
        earned = mark(variant, {"a": str(start.squeeze().round(2).tolist())})["a"]
        statuses.add(earned.status)
        if not earned.feedback.startswith("On the way"):
            trapped = final_objective(X, start) > variant.given["best"] + 0.1
            assert (earned.status == "right") == trapped
    assert statuses == {"right", "wrong"}


def test_centroid_update_bug(variants):
    for given, key in variants("centroid_update_bug"):
        run = {"np": np}
        exec(given.source, run)
        assert_array_equal(key.a, run["c"])
        assert_allclose(key.b, run["M"])
        exec("\n".join(given.source.splitlines()[:2]), run)
        mended = [eval(key.c.strip("`"), run | {"k": k}) for k in (0, 1)]
        assert_allclose(mended, clustering.kmeans_step(run["X"], run["M"])[1])


def test_centroid_update_bug_model_code():
    answer = draw("centroid_update_bug", 0).parts[3].expects.model_answer
    K = GRAM_MATRICES["(1 + x x')^2"](np.random.default_rng(0).normal(size=(20, 2)), None)
    labels = np.arange(20) % 3 % 2
    run = {"np": np, "K": K, "c": labels}
    exec(answer.split("```")[1].removeprefix("python"), run)
    assert_array_equal(run["c"], clustering.kernel_kmeans_step(K, labels, 2))
