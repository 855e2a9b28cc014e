import numpy as np
import sympy
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial.distance import mahalanobis

from question_bank import draw, mark
from reference import mixtures

LOG_DENSITIES = {
    "mean": lambda x, theta, k: stats.norm.logpdf(x, theta, (2 * k) ** -0.5),
    "exponential": lambda x, theta, k: stats.expon.logpdf(x, scale=1 / theta),
    "variance": lambda x, theta, k: stats.norm.logpdf(x, k, theta**0.5),
    "Poisson": lambda x, theta, k: stats.poisson.logpmf(x, theta),
}


def test_gmm_e_step(variants):
    for given, key in variants("gmm_e_step"):
        X, covs = given.points, np.array([np.diag(std**2) for std in given.stds])
        if given.full:
            R = mixtures.gmm_e_step(X, given.weights, given.means, covs)
        else:
            R = mixtures.soft_assignments(X, given.means, given.gamma)
        pairs = zip(given.means, np.linalg.inv(covs), strict=True)
        assert_allclose(key.a, [mahalanobis(X[0], mean, inverse) ** 2 for mean, inverse in pairs])
        assert_allclose(key.b, R[0, 0])
        assert_allclose(given.others, R[1:, 0], atol=0.0501)
        r = np.array([R[0, 0], *given.others])
        weights, means, _ = mixtures.gmm_m_step(X, np.column_stack([r, 1 - r]))
        assert_allclose(key.c, weights[0] if given.full else weights[0] * len(X))
        assert_allclose(key.d, means[0])


def test_e_step_bug(variants):
    for given, key in variants("e_step_bug"):
        run = {"np": np}
        exec(given.source, run)
        assert_allclose(key.a, run["R"])
        mended = eval(key.b.strip("`"), run)
        assert_allclose(
            mended, [row / (L @ run["alpha"]) for row, L in zip(run["J"], run["L"], strict=True)]
        )


def test_jensen_gap(variants):
    for given, key in variants("jensen_gap"):
        log_joint, q = np.log([given.prior * given.likelihood]), given.q[None]
        assert_allclose(2**key.a, given.prior @ given.likelihood)
        assert_allclose(key.b * np.log(2), mixtures.em_lower_bound(log_joint, q))
        assert_allclose(key.c * np.log(2), mixtures.kl_gap(log_joint, q))
        assert_allclose(mixtures.kl_gap(log_joint, key.d[None]), 0, atol=1e-12)


def test_gmm_covariances(variants):
    for given, key in variants("gmm_covariances"):
        X = given.X.reshape(4, -1)
        weights, means, covs = mixtures.gmm_m_step(X, np.column_stack([given.r, 1 - given.r]))
        kind = "tied" if X.shape[1] == 1 else "isotropic"
        assert_allclose(key.a, weights[0])
        assert_allclose(key.b, means[0])
        assert_allclose(key.c, covs[0], atol=1e-12)
        assert_allclose(key.d, mixtures.constrain_covariances(weights, covs, kind)[0, 0, 0])


def test_m_step_from_bound(variants):
    r, step = np.array([0.2, 0.9, 0.6]), 1e-5
    point = dict(zip(sympy.symbols("r_1 r_2 r_3 theta"), [*r, 1.7], strict=True))

    def bound(given, theta, alpha):
        first = LOG_DENSITIES[given.family](given.points, theta, given.k) + np.log(alpha)
        log_joint = np.column_stack([first, np.full(3, np.log(1 - alpha))])
        return mixtures.em_lower_bound(log_joint, np.column_stack([r, 1 - r]))

    for given, key in variants("m_step_from_bound"):
        slope, theta, alpha = (float(formula.subs(point)) for formula in (key.a, key.b, key.c))
        rise = bound(given, 1.7 + step, alpha) - bound(given, 1.7 - step, alpha)
        assert_allclose(slope, rise / (2 * step), atol=1e-6)
        for s, t in [(0.999, 1), (1.001, 1), (1, 0.999), (1, 1.001)]:
            assert bound(given, s * theta, t * alpha) < bound(given, theta, alpha)


def test_gmm_covariances_shows_a_missing_division(variants):
    for given, _ in variants("gmm_covariances"):
        assert not np.isclose(given.r.sum(), [1, 2, 3]).any()


def test_gmm_e_step_accepts_a_mean_from_rounded_answers():
    for seed in range(24):
        variant = draw("gmm_e_step", seed)
        given, key = variant.given, variant.parts[1].expects.value
        r = np.array([round(float(key), 3), *given["others"]], dtype=float)
        count = 3 if given["full"] else 1
        size = round(r.sum() / count, 3)
        mean = (r @ given["points"] / (count * size)).round(2).squeeze().tolist()
        marks = mark(variant, {"b": str(r[0]), "c": str(size), "d": str(mean)})
        assert {result.status for result in marks.values()} == {"right"}
