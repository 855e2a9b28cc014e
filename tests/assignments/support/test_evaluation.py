import numpy as np
import pytest

from assignments.support.evaluation import is_random_split
from grader import Mismatch


def test_a_split_by_strides_is_not_taken_for_random():
    rows = np.arange(80)
    with pytest.raises(Mismatch, match="evenly spaced"):
        is_random_split((rows[rows % 4 > 1], rows[::4], rows[1::4]), None)
