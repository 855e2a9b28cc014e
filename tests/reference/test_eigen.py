import numpy as np
import pytest
from numpy.testing import assert_allclose

from reference.eigen import few_eigenpairs
from reference.marking import draws

N = 300


@pytest.mark.parametrize(
    "spectrum",
    [
        0.7 ** np.arange(N),
        np.r_[5, 5, 5, np.linspace(1, 0, N - 3)],
        np.linspace(1, 0.99, N),
        np.ones(N),
        np.r_[2, np.zeros(N - 1)],
        np.zeros(N),
        1e-12 * 0.7 ** np.arange(N),
    ],
    ids=["decaying", "repeated", "crowded", "identity", "rank one", "zero", "tiny"],
)
def test_it_finds_the_leading_eigenpairs(spectrum):
    Q = draws.rotation(np.random.default_rng(1), N)
    K = Q * spectrum @ Q.T
    vectors, values = few_eigenpairs(K, 3)
    assert_allclose(values, spectrum[:3], atol=1e-7 * spectrum[0])
    assert_allclose(vectors @ K, values[:, None] * vectors, atol=1e-6 * spectrum[0])
    assert_allclose(vectors @ vectors.T, np.eye(3), atol=1e-7)
