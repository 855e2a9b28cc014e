import numpy as np
from sklearn.cross_decomposition import CCA
from sklearn.decomposition import PCA, FastICA, IncrementalPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from reference import projections
from reference.marking import draws


def pairs(n, rng):
    X, y = draws.points(rng, n, 50), rng.integers(2, size=n)
    Y = X[:, :20] + draws.points(rng, n, 20)
    mixtures = rng.laplace(size=(n, 10)) @ rng.normal(size=(10, 10))
    yield (
        "PCA, fit and project",
        lambda: projections.pca_project(X, X, projections.pca(X, 10)[0]),
        lambda: PCA(10).fit(X).transform(X),
    )
    yield (
        "Fisher's discriminant",
        lambda: projections.fisher_direction(X, y),
        lambda: LinearDiscriminantAnalysis(solver="lsqr").fit(X, y),
    )
    yield "CCA, first pair", lambda: projections.cca(X, Y), lambda: CCA(1).fit(X, Y)
    yield (
        "Incremental PCA",
        lambda: projections.incremental_pca(X, 10, 250),
        lambda: IncrementalPCA(10, batch_size=250).fit(X),
    )
    yield (
        "FastICA",
        lambda: projections.ica(mixtures, np.random.default_rng(0)),
        lambda: FastICA(tol=1e-8, random_state=0).fit_transform(mixtures),
    )
