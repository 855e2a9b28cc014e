import numpy as np
from numpy.testing import assert_allclose
from scipy.spatial.distance import mahalanobis

from reference import mixtures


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
