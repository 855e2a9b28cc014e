import numpy as np
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from question_bank import draw, mark
from reference import kernels, regression, svm
from reference import probabilistic_regression as gp


def test_gp_by_hand(variants):
    for given, key in variants("gp_by_hand"):
        X, y, z, sigma = given.points, given.y, given.z[None], given.sigma
        if given.offset is None:
            scale = np.log(4) ** -0.5
            K = kernels.gaussian_kernel(X, X, scale)
            mean, variance = gp.gp_predict(X, y, z, scale, sigma)
        else:
            Phi, phi = (kernels.quadratic_features(points, given.offset) for points in (X, z))
            weights, cov = regression.weight_posterior(Phi, y, 1, sigma)
            K, mean, variance = Phi @ Phi.T, phi @ weights, phi @ cov @ phi.T
        assert_allclose(key.a, regression.kernel_ridge_predict(K, np.eye(2), y, sigma**2))
        assert_allclose(key.b, mean, atol=1e-9)
        assert_allclose(key.c, variance)
        assert_allclose(key.d, multivariate_normal(cov=K + sigma**2 * np.eye(2)).logpdf(y))


def test_gmr_by_hand(variants):
    for given, key in variants("gmr_by_hand"):
        X = np.array([[given.x]], dtype=float)
        betas = gp.gmr_weights(X, given.priors, given.means, given.covs)
        local, variances = gp.gmr_conditionals(X, given.means, given.covs)
        mean, variance = gp.mixture_moments(betas, local, variances)
        assert_allclose(
            [key.a, *key.b, key.c, key.d], [betas[0, 0], *local[0], *mean, *variance], atol=1e-9
        )


def predictions(given, y):
    """Those of the SVR and of the GP."""
    K, row = np.outer(given.x, given.x), given.z * given.x[None]
    beta, b = svm.fit_svr(K, y, 1e4, given.epsilon)
    return np.r_[row @ beta + b, regression.kernel_ridge_predict(K, row, y, given.noise)]


def test_svr_against_gp(variants):
    for given, key in variants("svr_against_gp"):
        beta, b = svm.fit_svr(np.outer(given.x, given.x), given.y, 1e4, given.epsilon)
        assert_allclose([*key.a, *key.b], [beta @ given.x, b, *beta], atol=1e-4)
        before, after = (
            predictions(given, given.y + rise * np.eye(4)[given.moved]) for rise in (0, 0.1)
        )
        assert_allclose(key.c, before[1], atol=1e-9)
        changed = list(abs(after - before) > 1e-3)
        assert changed == [key.d.startswith("Both"), True]


def test_gp_from_linear_model(variants):
    at = {"x": 1.7, "z": -0.6, "v": 0.8}
    for given, key in variants("gp_from_linear_model"):
        values = [float(given.feature.subs("x", x)) for x in (*given.inputs, at["x"], at["z"])]
        Phi, (at_x, at_z) = np.array(values[:3])[:, None], values[3:]
        mean, cov = regression.weight_posterior(Phi, given.y, at["v"] ** 0.5, given.noise**0.5)
        assert_allclose([float(entry.subs(at)) for entry in key.a], [mean[0], cov[0, 0]])
        assert_allclose(float(key.b.subs(at)), at_x**2 * cov[0, 0] + given.noise)
        assert_allclose(float(key.c.subs(at)), at["v"] * at_x * at_z)
        below, best, above = (
            multivariate_normal(cov=v * Phi @ Phi.T + given.noise * np.eye(3)).logpdf(given.y)
            for v in key.d * np.array([0.999, 1, 1.001])
        )
        assert best > max(below, above)


def test_gmr_takes_the_weight_exact_or_rounded():
    variant = draw("gmr_by_hand", 55)
    for beta in ("(1/(1 + 2/3*exp(-3/2)))", "0.8705", "0.871"):
        answers = {"c": f"1 - 4*{beta}", "d": f"2 + {beta} + 16*{beta}*(1 - {beta})"}
        marks = mark(variant, {"a": beta, **answers})
        assert [m.score for m in marks.values()] == [2, 1, 3]
