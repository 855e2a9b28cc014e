import numpy as np
import pytest
from numpy.testing import assert_array_equal

from reference.arrays import expects


@expects(X="n d", y="n: index", rate=": positive")
def echo(X, y, rate=None, note=""):
    return X, y, rate, note


def test_lists_become_arrays_and_other_arguments_stay():
    X, y, rate, note = echo([[1, 2]], rate=np.array(3), y=[0.0], note="kept")
    assert (X.dtype.kind, y.dtype.kind, type(rate), note) == ("f", "i", float, "kept")
    assert echo(X, y)[2] is None


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (([[1, 2]], [0, 1]), r"y should have shape \(n\) with n = 1, but has shape \(2,\)"),
        (([1, 2], [0, 1]), "X should have shape"),
        ((np.empty((0, 2)), []), "X is empty"),
        (([[np.inf]], [0]), "X should be finite"),
        (([[1]], [0.5]), "y should hold integers"),
        (([[1]], [np.inf]), "y should be finite"),
        (([[1]], [0], 0), "rate should be positive"),
    ],
)
def test_invalid_input_is_named(args, message):
    with pytest.raises(ValueError, match=message):
        echo(*args)


def test_an_array_that_passed_once_is_checked_again_in_the_next_call():
    X = np.ones((1, 1))
    echo(X, [0])
    X[0] = np.nan
    with pytest.raises(ValueError, match="finite"):
        echo(X, [0])


def test_symmetry_allows_for_rounding_errors_at_any_scale():
    checked = expects(K="n n: symmetric")(lambda K: K)
    K = 1e-12 * np.array([[2, 1], [1 + 1e-9, 2]])
    assert_array_equal(checked(K), K)
    with pytest.raises(ValueError, match="K should be symmetric"):
        checked(np.triu(K))
