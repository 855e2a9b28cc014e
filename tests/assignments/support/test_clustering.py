from types import SimpleNamespace

import numpy as np
import pytest

from assignments.support.clustering import (
    is_density_clustering,
    same_clustering,
    same_clusters_and_noise,
)
from grader import Mismatch


def test_labels_and_centroids_must_be_renumbered_together():
    labels, centroids = np.array([0.0, 1, 2, 2]), np.array([[0.0], [5], [9]])
    renumbered, rolled = (labels + 1) % 3, np.roll(centroids, 1, axis=0)
    assert same_clustering((renumbered, rolled), (labels, centroids))
    for wrong in (renumbered, centroids), (labels, rolled), (labels + 0.5, centroids):
        assert not same_clustering(wrong, (labels, centroids))


def test_noise_is_not_just_another_cluster():
    labels = np.array([0, 0, 1, -1])
    assert same_clusters_and_noise(np.array([4, 4, 0, -1]), labels)
    assert not same_clusters_and_noise(labels + 1, labels)


def judged_as_dbscan(labels):
    """Three core points, a border point that the first two share, and a point of noise."""
    reach = np.diag([True, True, True, False, False])
    reach[3, :2] = True
    case = SimpleNamespace(expected=np.array([0, 1, 2, 0, -1]), evidence=reach)
    return is_density_clustering(np.array(labels), case)


@pytest.mark.parametrize("label", [5, 6])
def test_a_shared_border_point_may_join_either_cluster(label):
    assert judged_as_dbscan([5, 6, 7, label, -1])


@pytest.mark.parametrize(
    ("labels", "reason"),
    [
        ([5, 6, 7, 7, -1], "no core point"),
        ([5, 6, 7, 8, -1], "no core point"),
        ([5, 6, 7, -1, -1], "noise"),
        ([5, 5, 7, 5, -1], "not grouped"),
    ],
)
def test_a_shared_border_point_may_do_nothing_else(labels, reason):
    with pytest.raises(Mismatch, match=reason):
        judged_as_dbscan(labels)
