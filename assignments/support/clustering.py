"""Comparisons for the `clustering` sheet. What a cluster is called never matters."""

import numpy as np

from grader import close, same_partition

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
