import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from grader import close, could_follow, same_partition, up_to_scale, up_to_sign


def test_invariant_comparisons():
    rows = np.array([[3.0, 4.0], [0.0, 1.0]])
    assert up_to_sign(rows * [[-1], [1]], rows)
    assert not up_to_sign(rows * [-1, 1], rows)
    assert up_to_scale(rows * [[-7], [0.1]], rows)
    with np.errstate(all="ignore"):
        assert not up_to_scale(0 * rows, rows)
        assert close(np.array(-np.inf), np.array(-np.inf))
        assert not close(np.array(1.0), np.array(-np.inf))
    assert same_partition(np.array([2, 2, 0]), np.array([0, 0, 1]))
    assert not same_partition(np.array([0, 0, 0]), np.array([0, 0, 1]))
    assert not same_partition(np.array([0, 1, 2]), np.array([0, 0, 1]))


@given(st.floats(0.001, 0.999), st.integers(1, 400))
def test_a_right_sampler_fails_less_often_than_promised(p, n):
    refused = [k for k in range(n + 1) if not could_follow([k, n - k], [p, 1 - p])]
    assert binom(n, p).pmf(refused).sum() < 1e-12


def test_each_row_of_a_table_is_a_distribution():
    P = np.array([[0.9, 0.1], [0.5, 0.5], [0.3, 0.7]])
    assert could_follow(P * [[1000], [3000], [0]], P)
    assert not could_follow(1000 * P[::-1], P)


def test_a_biased_sampler_fails():
    assert not could_follow([1200, 800], [0.5, 0.5])
    assert not could_follow([1, 999], [0, 1])
