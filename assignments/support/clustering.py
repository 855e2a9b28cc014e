"""Comparisons for the `clustering` sheet. What a cluster is called never matters."""

import numpy as np

from grader import Case, Mismatch, close, same_partition

Clustering = tuple[np.ndarray, np.ndarray]


def same_clustering(got: Clustering, expected: Clustering) -> bool:
    """One renumbering of the clusters makes both the labels and the centroids agree."""
    (labels, centroids), (their_labels, their_centroids) = got, expected
    numbers = list(range(len(centroids)))
    partner = [np.abs(their_centroids - row).max(axis=1).argmin() for row in centroids]
    return (
        sorted(partner) == numbers
        and close(centroids, their_centroids[partner])
        and set(labels) <= set(numbers)
        and np.array_equal(np.take(partner, labels.astype(int)), their_labels)
    )


def same_clusters_and_noise(got: np.ndarray, expected: np.ndarray) -> bool:
    """The same points are marked -1, and the others are grouped alike."""
    return np.array_equal(got == -1, expected == -1) and same_partition(got, expected)


def is_density_clustering(got: np.ndarray, case: Case) -> bool:
    """The evidence says whether each point (row) is within reach of each core point (column)."""
    reach, core = case.evidence, np.diag(case.evidence)
    if not np.array_equal(got == -1, case.expected == -1):
        raise Mismatch("The points that you mark as noise are not the expected ones.")
    if not same_partition(got[core], case.expected[core]):
        raise Mismatch("The core points are not grouped as expected.")
    if not (reach & (got[:, None] == got)).any(axis=1)[got != -1].all():
        raise Mismatch("A border point is in a cluster that has no core point within `eps` of it.")
    return True
