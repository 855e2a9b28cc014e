import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, WhiteKernel

from reference.probabilistic_regression import fit_gp, gp_predict


def pairs(n, rng):
    X = rng.uniform(-3, 3, (n, 3))
    y = np.sin(X).sum(axis=1) + rng.normal(0, 0.3, n)
    fixed = GaussianProcessRegressor(RBF(1.5), alpha=0.3**2, optimizer=None)
    yield (
        "GP mean and variance (trained on at most 1,500 samples)",
        lambda: gp_predict(X[:1500], y[:1500], X, 1.5, 0.3),
        lambda: fixed.fit(X[:1500], y[:1500]).predict(X, return_std=True),
    )
    free = GaussianProcessRegressor(RBF(1.0, (1e-4, 1e4)) + WhiteKernel(0.5**2, (1e-8, 1e8)))
    yield (
        "GP, maximising the evidence (at most 1,000 samples)",
        lambda: fit_gp(X[:1000], y[:1000], 1.0, 0.5),
        lambda: free.fit(X[:1000], y[:1000]),
    )
