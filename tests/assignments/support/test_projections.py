import pytest
from sklearn.datasets import load_iris

from assignments.support.projections import same_canonical_pair
from grader import Mismatch
from reference import projections

IRIS = load_iris().data


def test_canonical_directions_may_only_flip_together():
    wx, wy, correlation = expected = projections.cca(IRIS[:, :2], IRIS[:, 2:])
    assert same_canonical_pair((-3 * wx, -1e-9 * wy, correlation), expected)
    with pytest.raises(Mismatch, match="negatively"):
        same_canonical_pair((wx, -wy, correlation), expected)
    with pytest.raises(Mismatch, match="multiple"):
        same_canonical_pair((0 * wx, wy, correlation), expected)
