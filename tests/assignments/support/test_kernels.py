import numpy as np
import pytest

from assignments.support.kernels import same_features
from grader import Mismatch
from reference import kernels

X = np.random.default_rng(0).normal(1, 1, (12, 3))


def test_features_may_be_reordered_but_not_taken_from_the_gram_matrix():
    features = kernels.quadratic_features(X, 2)
    assert same_features(-features[:, ::-1], features)
    U, s, _ = np.linalg.svd(features, full_matrices=False)
    with pytest.raises(Mismatch, match="missing"):
        same_features(U * s, features)


def test_one_column_cannot_stand_for_two_equal_features():
    with pytest.raises(Mismatch, match="missing"):
        same_features(X, X[:, [0, 0, 1]])
