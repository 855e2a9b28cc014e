import numpy as np
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit
from sympy import lambdify

from question_bank import draw, mark
from reference import bayes


def test_cost_threshold(variants):
    for given, key in variants("cost_threshold"):
        assert_allclose(key.a, given.cost @ [given.p, 1 - given.p], atol=1e-12)
        assert_allclose(key.b, bayes.cost_threshold(given.cost))
        X, cov = np.array([[key.c], [given.x]]), np.array([[given.variance]])
        densities = [bayes.gaussian_log_density(X, np.array([m]), cov) for m in given.means]
        posteriors = bayes.posterior(
            np.transpose(densities), np.array([given.prior, 1 - given.prior])
        )
        assert_allclose(posteriors[0, 0], key.b)
        assert key.d == given.actions[bayes.min_risk_action(posteriors, given.cost)[1]]


def test_log_odds_boundary(variants):
    laws = {
        "exponential": lambda x, theta: stats.expon.logpdf(x, scale=1 / theta),
        "Poisson": stats.poisson.logpmf,
        "Gaussian": lambda x, theta: stats.norm.logpdf(x, theta, np.sqrt(0.5)),
    }
    for given, key in variants("log_odds_boundary"):
        theta, priors = given.known + 0.7, np.array([given.prior, 1 - given.prior])
        for x in (1, 3):
            [p] = bayes.posterior(laws[given.family](x, np.array([[theta, given.known]])), priors)
            assert_allclose(float(key.a.subs({"x": x, "theta": theta})), np.log(p[0] / p[1]))
        assert_allclose(float(key.a.subs("x", key.b).subs("theta", theta)), 0, atol=1e-9)


def test_binary_features(variants):
    for given, key in variants("binary_features"):
        w, b = bayes.bernoulli_boundary(given.p, given.q, given.prior)
        assert_allclose([*key.a, key.b, key.c], [*w, b, expit(w @ given.x + b)])


def test_shared_covariance(variants):
    for given, key in variants("shared_covariance"):
        prior1 = given.priors[0] / given.priors[:2].sum()
        w, b = bayes.linear_boundary(*given.means[:2], given.cov, prior1)
        assert_allclose([*key.a, key.b], [*w, b])
        covs = np.array([given.cov] * 3)
        [best] = bayes.gaussian_classify(given.x[None], given.means, covs, given.priors)
        assert key.c == rf"$\omega_{best + 1}$"


def test_unequal_covariances(variants):
    shapes = {1: "An ellipse or a circle", 0: "A parabola", -1: "A hyperbola"}
    for given, key in variants("unequal_covariances"):
        covs = map(np.diag, given.variances)
        A, w, b = bayes.quadratic_boundary(given.mean, np.zeros(2), *covs, given.prior)
        for x in ([0.3, -1.7], [2.1, 0.9], given.x):
            log_odds = x @ A @ x + w @ x + b
            assert_allclose(float(key.a.subs({"x_1": x[0], "x_2": x[1]})), log_odds)
        assert key.b == shapes[np.sign(np.linalg.det(A))]
        assert_allclose(key.c, expit(log_odds))


def test_bayes_error_bound(variants):
    for given, key in variants("bayes_error_bound"):
        step = given.length * (1 if given.bounded else 20) / 20_000
        xs, priors = (np.arange(20_000) + 0.5) * step, np.array([given.prior, 1 - given.prior])
        densities = np.column_stack([lambdify("x", p)(xs) + 0 * xs for p in given.densities])
        assert_allclose(densities.sum(axis=0) * step, 1, rtol=1e-5)
        first_wins = (densities * priors).argmax(axis=1) == 0
        assert (first_wins == (xs > key.a)).all()
        assert_allclose(key.b, bayes.bayes_error(densities, priors, step), rtol=1e-5)
        assert_allclose(key.c, bayes.bayes_error(densities[:, [0, 0]], priors, step), rtol=1e-5)


def test_zero_one_cost(variants):
    for given, key in variants("zero_one_cost"):
        c = given.classes
        cost = np.where(np.eye(c), given.right, given.wrong)
        posteriors = np.array([[p, *[(1 - p) / (c - 1)] * (c - 1)] for p in (0.59, 0.61, 1 / c)])
        assert_allclose(float(key.a.subs("p", 0.59)), cost[0] @ posteriors[0])
        fee = float(key.a.subs("p", 0.6))
        assert_allclose(float(key.c.subs("r", fee)), 0.6)
        with_passing = np.vstack([cost, np.full(c, fee)])
        assert list(bayes.min_risk_action(posteriors[:2], with_passing)) == [c, 0]
        assert_allclose(key.d, (cost @ posteriors[2]).min())


def test_design_cost_table(variants):
    ps = np.arange(0.005, 1, 0.01)
    for seed, (given, _) in enumerate(variants("design_cost_table")):
        variant = draw("design_cost_table", seed)
        wanted = np.select([ps < given.low, ps > given.high], [1, 0], 2)
        for slopes, shift in (([-3, 7], 0), ([3, 7], 0), ([-3, -7], 0), ([-3, 7], 1)):
            offsets = np.array([[1 - given.high, -given.high], [1 - given.low, -given.low]])
            cost = (given.fee + shift + np.c_[slopes] * offsets).round(6)
            actions = bayes.min_risk_action(np.c_[ps, 1 - ps], np.vstack([cost, [given.fee] * 2]))
            valid = (actions == wanted).all()
            assert valid == (slopes == [-3, 7] and not shift)
            status = mark(variant, {"a": str(cost.tolist())})["a"].status
            assert status == ("right" if valid else "wrong")
