"""The two steps of k-means on exact numbers. Clusters are numbered from 1."""

from collections.abc import Sequence
from typing import TypeAlias

from sympy import Rational

from question_bank import authoring as q

Point: TypeAlias = Sequence[q.Exact]


def squared_distance(x: Point, y: Point) -> q.Exact:
    return sum((a - b) ** 2 for a, b in zip(x, y, strict=True))


def distances(points: Sequence[Point], centroids: Sequence[Point]) -> list[list[q.Exact]]:
    return [[squared_distance(x, centroid) for centroid in centroids] for x in points]


def nearest(rows: Sequence[Sequence[q.Exact]]) -> list[int]:
    """The cluster with the smallest entry in each row, or 0 in a tie."""
    return [row.index(min(row)) + 1 if row.count(min(row)) == 1 else 0 for row in rows]


def is_partition(labels: Sequence[q.Exact], k: int) -> bool:
    """Whether every point has one of the k clusters, and every cluster a point."""
    return set(labels) == set(range(1, k + 1))


def members(points: Sequence[Point], labels: Sequence[int], cluster: int) -> list[Point]:
    return [x for x, label in zip(points, labels, strict=True) if label == cluster]


def mean(points: Sequence[Point]) -> Point:
    return tuple(Rational(sum(values), len(points)) for values in zip(*points, strict=True))


def means(points: Sequence[Point], labels: Sequence[int]) -> list[Point]:
    return [mean(members(points, labels, cluster)) for cluster in range(1, max(labels) + 1)]


def costs(points: Sequence[Point], labels: Sequence[int], mu: Sequence[Point]) -> list[q.Exact]:
    """Each point's squared distance from the centroid of its cluster."""
    return [squared_distance(x, mu[label - 1]) for x, label in zip(points, labels, strict=True)]
