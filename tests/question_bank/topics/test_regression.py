import numpy as np
from numpy.testing import assert_allclose
from sympy import Symbol

from reference import regression


def features(formula, xs):
    return np.array([np.array(formula.subs("x", x), dtype=float).ravel() for x in xs])


def test_ridge_line(variants):
    for given, key in variants("ridge_line"):
        X, [new] = features(given.feature, given.x), features(given.feature, [given.new])
        assert_allclose(key.a, np.hstack(regression.least_squares_fit(X, given.y)), atol=1e-12)
        w, b = regression.ridge_fit(X, given.y, given.lam)
        assert_allclose([*key.b, key.c], [*w, b, w @ new + b], atol=1e-12)
        w, b = regression.ridge_fit(X, given.y, 1e12)
        assert_allclose(key.d, w @ new + b)


def test_kernel_ridge_pair(variants):
    kernels = {
        r"8 \cdot 2^{-\lvert x - z \rvert}": lambda x, z: 8 * 2.0 ** -abs(x - z),
        r"\frac{10}{1 + (x - z)^2}": lambda x, z: 10 / (1 + (x - z) ** 2),
        r"\min(x, z)": np.minimum,
        "1 + x z": lambda x, z: 1 + x * z,
    }
    for given, key in variants("kernel_ridge_pair"):
        K, k = (
            kernels[given.kernel](given.x[:, None], given.x),
            kernels[given.kernel](given.new, given.x),
        )
        predicted = regression.kernel_ridge_predict(
            K, np.vstack([np.eye(2), k]), given.y, given.lam
        )
        assert_allclose([*key.a, key.b], predicted, atol=1e-12)
        H = regression.hat_matrix(K, given.lam)
        assert_allclose(key.c, (given.y - H @ given.y) / (1 - np.diag(H)))
        assert_allclose(np.mean(key.c**2), regression.leave_one_out_mse(H, given.y))
        assert_allclose(key.d, np.average(given.y, weights=k), atol=1e-12)


def test_bayesian_weights(variants):
    for given, key in variants("bayesian_weights"):
        Phi, new = features(given.features, given.x), features(given.features, [given.new])
        prior_std, noise_std = np.sqrt([given.prior, given.noise])
        mean, cov = regression.weight_posterior(Phi, given.y, prior_std, noise_std)
        assert_allclose(key.a, np.linalg.inv(cov))
        assert_allclose(key.b, mean)
        predicted = regression.bayesian_linear_predict(new, mean, cov, noise_std)
        assert_allclose(key.c, np.ravel(predicted))


def test_penalty_as_prior(variants):
    for given, key in variants("penalty_as_prior"):
        x, y = np.random.default_rng(0).normal(size=(2, given.n))
        at, ws = {"s": x @ x, "t": x @ y, "lambda": 0.7, "w": 1.5}, np.array([1.0, 2.0])
        at = {Symbol(name): value for name, value in at.items()}
        slope, best, variance = (float(formula.subs(at)) for formula in (key.a, key.b, key.c))
        errors, penalties = ((y - ws[:, None] * x) ** 2).sum(axis=1), 0.7 * (ws - given.target) ** 2
        assert_allclose(slope, np.diff(given.factors @ [errors, penalties]))
        assert_allclose(float(key.a.subs("w", best).subs(at)), 0, atol=1e-9)
        stds = np.sqrt([variance, given.noise])
        shift, _ = regression.weight_posterior(x[:, None], y - given.target * x, *stds)
        assert_allclose(best, given.target + shift)


def test_ridge_bug(variants):
    for given, key in variants("ridge_bug"):
        exec(given.source, run := {"np": np})
        assert_allclose(key.a, run["A"])
        X, y = run["X"], run["y"]
        w = regression.kernel_ridge_predict(X @ X.T, X.T, y, run["lam"])
        assert_allclose(key.c, w, atol=1e-12)
        assert_allclose(eval(key.b.strip("`"), run) @ w, X.T @ y, atol=1e-12)
