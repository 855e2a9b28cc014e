import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

from question_bank import draw, mark
from reference import kernels, svm

HARD = 1e6


def test_hard_margin_by_hand(variants):
    for given, key in variants("hard_margin_by_hand"):
        alpha, b = svm.fit_svm(given.X @ given.X.T, given.y, HARD)
        w = svm.primal_weights(given.X, alpha, given.y)
        margin = svm.geometric_margin(given.X, given.y, w, b)
        assert_allclose([*key.a, key.b, key.c, *key.d], [*w, b, margin, *alpha], atol=1e-4)


def test_soft_margin_slacks(variants):
    for given, key in variants("soft_margin_slacks"):
        X, y = given.x[:, None], given.y
        alpha, b = svm.fit_svm(X @ X.T, y, given.C)
        w = svm.primal_weights(X, alpha, y)
        assert_allclose([given.w, given.b], [*w, b], atol=1e-4)
        assert_allclose(key.a, np.maximum(0, 1 - y * (X @ w + b)), atol=1e-4)
        assert_allclose(key.b, svm.soft_margin_objective(X, y, w, b, given.C), atol=1e-4)
        assert_allclose(key.c, alpha, atol=1e-4)


def test_kernel_svm_decision(variants):
    for given, key in variants("kernel_svm_decision"):
        points = np.vstack([given.points, given.z])
        if given.offset is None:
            K = kernels.gaussian_kernel(points, given.points, sigma=np.log(4) ** -0.5)
        else:
            K = kernels.polynomial_kernel(points, given.points, 2, given.offset)
        alpha, b = svm.fit_svm(K[:3], given.y, given.C)
        value = svm.svm_decision(K[3:], alpha, given.y, b)[0]
        assert_allclose([key.a, key.b, key.c], [alpha[given.missing], b, value], atol=1e-4)


def lagrangian(u, alpha, given):
    w, scalar, xi, X = u[:2], u[2], u[3:], given.X
    margins = 1 - given.y * (X @ w + scalar)
    objective, g = {
        "hard-margin SVM": (w @ w / 2, margins),
        "SVM with squared slacks": (w @ w / 2 + given.C * xi @ xi, margins - xi),
        "smallest enclosing ball": (scalar, ((X - w) ** 2).sum(axis=1) - scalar),
        "one-class SVM": (w @ w / 2 - scalar, scalar - X @ w),
    }[given.problem]
    return objective + alpha @ g


def test_lagrange_dual(variants):
    at = {"alpha_1": 0.2, "alpha_2": 0.45}
    for given, key in variants("lagrange_dual", range(8)):
        alpha = np.array([*at.values(), float(key.a.subs(at))])
        least = minimize(lagrangian, np.zeros(6), args=(alpha, given))
        assert_allclose(np.array(key.b.subs(at), dtype=float).ravel(), least.x[:2], atol=1e-4)
        assert_allclose(float(key.c.subs(at)), least.fun, atol=1e-6)


def test_place_support_vectors(variants):
    for given, key in variants("place_support_vectors"):
        alpha, b = svm.fit_svm(key.a @ key.a.T, given.y, HARD)
        assert_allclose(
            [*svm.primal_weights(key.a, alpha, given.y), b], [*given.w, given.b], atol=1e-3
        )
        assert_allclose(alpha, key.b * np.r_[given.ratio / given.ratio.sum(), 1], atol=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_any_placement_counts(seed):
    variant = draw("place_support_vectors", seed)
    X, w = variant.parts[0].expects.value, variant.given["w"]
    along = np.array([-w[1], w[0]])
    p, r = variant.given["ratio"]
    for shifts, status in [([r + 5, 5 - p, 5], "right"), ([0, 0, 1], "wrong")]:
        moved = np.array(X) + np.outer(shifts, along)
        assert mark(variant, {"a": str(moved.tolist())})["a"].status == status


def test_qp_matrices(variants):
    for given, key in variants("qp_matrices"):
        run = {"np": np}
        exec(given.data + given.source, run)
        X, y, C, P, q, G, h = (run[name] for name in "XyCPqGh")
        assert_allclose(key.a, P if given.dual else G[:3])
        assert_allclose(key.b, q)
        assert_allclose(key.c, h)
        alpha, b = svm.fit_svm(X @ X.T, y, C)
        w = svm.primal_weights(X, alpha, y)
        u = alpha if given.dual else np.r_[w, b, np.maximum(0, 1 - y * (X @ w + b))]
        optimum = svm.soft_margin_objective(X, y, w, b, C)
        assert (G @ u <= h + 1e-9).all()
        assert_allclose(u @ P @ u / 2 + q @ u, -optimum if given.dual else optimum, atol=1e-3)
        if given.dual:
            assert_allclose(run["A"] @ u, run["c"], atol=1e-9)
