import numpy as np
from numpy.testing import assert_allclose
from scipy import stats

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
