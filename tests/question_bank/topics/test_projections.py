import numpy as np
from numpy.testing import assert_allclose
from scipy.linalg import eigh, helmert

from reference import projections


def assert_parallel(u, v):
    assert_allclose(abs(u @ v), np.linalg.norm(u) * np.linalg.norm(v), rtol=1e-10)


def test_pca_by_hand(variants):
    for given, key in variants("pca_by_hand"):
        X = given.X
        components, variances = projections.pca(X, 2)
        first = components[:1]
        coordinates = projections.pca_project(X, given.z[None], first)
        rebuilt = projections.pca_reconstruct(coordinates, X.mean(axis=0), first)
        assert_allclose(key.a, projections.covariance_matrix(X) * 3 / 4)
        assert_allclose(key.b, variances * 3 / 4)
        assert_parallel(key.c, first[0])
        assert_allclose(key.d, rebuilt[0], atol=1e-12)
        assert_allclose(key.e, projections.pca_error(X, first))


def test_fisher_by_hand(variants):
    for given, key in variants("fisher_by_hand"):
        X = np.vstack([given.first, given.second])
        y = np.repeat([0, 1], [len(given.first), len(given.second)])
        w, d = projections.fisher_direction(X, y), given.second.mean(0) - given.first.mean(0)
        assert_allclose(key.a, projections.within_class_scatter(X, y), atol=1e-12)
        assert_allclose(key.b, projections.fisher_criterion(X, y, d))
        assert_parallel(key.c, w)
        assert_allclose(key.d, projections.fisher_criterion(X, y, w))


def test_cca_against_pca(variants):
    white = np.sqrt(3) * helmert(4).T  # four centred points whose covariance is the identity
    for given, key in variants("cca_against_pca"):
        C = np.block([[given.Cxx, given.Cxy[:, None]], [given.Cxy, given.Cyy]])
        X, Y = np.hsplit(white @ np.linalg.cholesky(C).T, [2])
        u, (w, _, rho) = projections.pca(X, 1)[0][0], projections.cca(X, Y)
        assert_parallel(key.a, u)
        assert_allclose(key.b, abs(np.corrcoef(X @ u, Y[:, 0])[0, 1]))
        assert_parallel(key.c, w)
        assert_allclose(key.d, rho)


def test_lagrangian_eigenproblem(variants):
    w, lam = np.array([0.3, -1.2]), 0.7
    at = {"w_1": w[0], "w_2": w[1], "lambda": lam}
    for given, key in variants("lagrangian_eigenproblem"):
        A, B = given.A, given.B
        up, down = (
            np.array([v @ A @ v - lam * (v @ B @ v - 1) for v in w + step * np.eye(2)])
            for step in (0.5, -0.5)
        )
        values, vectors = eigh(A, B)
        best = 0 if given.least else 1
        assert_allclose(np.array(key.a.subs(at), dtype=float).ravel(), up - down, atol=1e-9)
        assert_allclose(float(key.b.subs(at)), np.linalg.det(A - lam * B))
        assert_allclose(key.c, values[best])
        assert_parallel(key.d, vectors[:, best])


def test_power_iteration_bug(variants):
    for given, key in variants("power_iteration_bug"):
        run = {"np": np}
        exec(given.source, run)
        assert_allclose(key.a, run["S"])
        assert_allclose(key.b, run["w"], atol=1e-12)
        Z = eval(key.c.strip("`"), run)
        assert_allclose(Z.T @ Z / 2, projections.covariance_matrix(run["X"]), atol=1e-12)
        axis = projections.pca(run["X"], 1)[0][0]
        run |= {"S": Z.T @ Z, "w": 3 * axis}
        exec(given.deflation, run)
        assert_allclose(run["S2"], projections.deflate(Z.T @ Z, axis), atol=1e-12)
