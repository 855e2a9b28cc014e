import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import BayesianRidge, LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor

from reference import regression
from reference.kernels import gaussian_kernel
from reference.marking.regression.samples import noisy_targets


def pairs(n, rng):
    X, y = noisy_targets(rng, n, 20)
    few, targets, queries = X[:3000], y[:3000], X[:500] + 0.1
    yield (
        "Least squares",
        lambda: regression.least_squares_fit(X, y),
        lambda: LinearRegression().fit(X, y),
    )
    yield "Ridge", lambda: regression.ridge_fit(X, y, 2), lambda: Ridge(2).fit(X, y)
    yield (
        "Kernel ridge, fit and predict (at most 3,000 points)",
        lambda: regression.kernel_ridge_predict(
            gaussian_kernel(few, few, 4), gaussian_kernel(queries, few, 4), targets, 0.5
        ),
        lambda: KernelRidge(0.5, kernel="rbf", gamma=1 / 32).fit(few, targets).predict(queries),
    )
    neighbours = KNeighborsRegressor(n, weights=lambda r: np.exp(-(r**2) / 8))
    yield (
        "Kernel-weighted average, 500 queries",
        lambda: regression.kernel_weighted_average(X, y, queries, 2),
        lambda: neighbours.fit(X, y).predict(queries),
    )
    yield (
        "Bayesian linear regression, fit and predict",
        lambda: regression.bayesian_linear_predict(X, *regression.weight_posterior(X, y, 1, 1), 1),
        lambda: BayesianRidge(max_iter=1).fit(X, y).predict(X, return_std=True),
    )
