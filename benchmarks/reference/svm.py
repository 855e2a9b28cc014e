import numpy as np
from sklearn.linear_model import ARDRegression
from sklearn.svm import SVC, SVR

from reference import svm
from reference.kernels import gaussian_kernel


def pairs(n, rng):
    X = rng.normal(size=(n, 10))
    y = np.sin(X[:, 0]) + X[:, 1] * X[:, 2] / 2 + rng.normal(0, 0.2, n)
    yield (
        "SVM, Gaussian kernel, fit (at most 4,000 points)",
        lambda: svm.fit_svm(gaussian_kernel(X[:4000], X[:4000], 2), np.sign(y[:4000]), 1),
        lambda: SVC(gamma=1 / 8, tol=2e-6).fit(X[:4000], np.sign(y[:4000])),
    )
    yield (
        "SVR, Gaussian kernel, fit (at most 2,000 points)",
        lambda: svm.fit_svr(gaussian_kernel(X[:2000], X[:2000], 2), y[:2000], 1, 0.2),
        lambda: SVR(gamma=1 / 8, epsilon=0.2, tol=2e-6 * np.ptp(y) / 2).fit(X[:2000], y[:2000]),
    )
    Phi = gaussian_kernel(X, X[:100], 2)
    yield (
        "Relevance vector machine, 100 basis functions, 50 steps",
        lambda: svm.fit_rvm(Phi, y, 50),
        lambda: ARDRegression(max_iter=50, tol=0, threshold_lambda=1e9).fit(Phi, y),
    )
