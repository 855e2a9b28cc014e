"""The impurity of a node and of a split."""

import math
from collections import Counter

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Labels, Vector
from reference.ensembles import entropy_impurity, gini_impurity, split_impurity
from reference.marking.ensembles.samples import classes


def two_classes(rng: Generator) -> Arguments:
    return (classes(rng, int(rng.integers(5, 14)), 1, 2)[1],)


def many_classes(rng: Generator) -> Arguments:
    return (classes(rng, int(rng.integers(7, 16)), 1, int(rng.integers(3, 6)))[1],)


def absent_classes_and_pure_nodes(rng: Generator) -> Arguments:
    present = rng.choice(np.arange(1, 6), rng.integers(1, 4), replace=False)
    return (rng.choice(present, rng.integers(1, 10)),)


NODES = [two_classes, many_classes, absent_classes_and_pure_nodes]

gini = Exercise(gini_impurity, 1, NODES)


@gini.mistake("This is the chance that two labels agree. A pure node should have the impurity 0.")
def purity(labels: Labels) -> float:
    return 1 - gini_impurity(labels)


@gini.mistake("You square the counts. The formula needs each class's share of the labels.")
def counts_not_shares(labels: Labels) -> float:
    return 1 - (np.bincount(labels) ** 2).sum()


@gini.mistake("2p(1 - p) holds for two classes with the labels 0 and 1. There may be others.")
def two_classes_assumed(labels: Labels) -> float:
    return 2 * labels.mean() * (1 - labels.mean())


@gini.alternative
def by_counting_pairs(labels: Labels) -> float:
    return sum(int(a != b) for a in labels for b in labels) / len(labels) ** 2


entropy = Exercise(entropy_impurity, 1, NODES)


@entropy.mistake("You use the natural logarithm. Bits need the logarithm to base 2.")
def in_nats(labels: Labels) -> float:
    return entropy_impurity(labels) * np.log(2)


@entropy.mistake("An absent class gives 0 * log(0), which is NaN in floats. It should add nothing.")
def log_of_zero(labels: Labels) -> float:
    shares = np.bincount(labels) / len(labels)
    return -(shares * np.log2(shares)).sum()


@entropy.mistake("The sign is reversed. Logarithms of shares are negative, and entropy is not.")
def minus_left_out(labels: Labels) -> float:
    return -entropy_impurity(labels)


@entropy.alternative
def as_mean_surprise(labels: Labels) -> float:
    counts = Counter(labels.tolist())
    return -sum(math.log2(counts[k] / len(labels) + 1e-8) for k in labels) / len(labels)


# split_impurity


def a_threshold_between_points(rng: Generator) -> Arguments:
    X, labels = classes(rng, int(rng.integers(7, 14)), 1, int(rng.integers(2, 5)))
    return X[:, 0], labels, rng.choice(np.unique(X)[:-1]) + 0.005


def points_on_the_threshold(rng: Generator) -> Arguments:
    X, labels = classes(rng, int(rng.integers(8, 14)), 1, int(rng.integers(2, 4)), whole=True)
    return X[:, 0], labels, float(rng.choice(X[:, 0]))


def an_empty_side(rng: Generator) -> Arguments:
    X, labels = classes(rng, int(rng.integers(5, 10)), 1, int(rng.integers(2, 4)))
    return X[:, 0], labels, rng.choice([X.min() - 0.5, X.max() + 0.5])


split = Exercise(
    split_impurity, 2, [a_threshold_between_points, points_on_the_threshold, an_empty_side]
)


def _sides(x: Vector, labels: Labels, threshold: float) -> list[Labels]:
    return [side for side in (labels[x <= threshold], labels[x > threshold]) if len(side)]


@split.mistake("Both sides count the same. Weight each by its share of the points.")
def sides_not_weighted(x: Vector, labels: Labels, threshold: float) -> float:
    return sum(gini_impurity(side) for side in _sides(x, labels, threshold)) / 2


@split.mistake("A point that lies exactly on the threshold belongs to the left side.")
def threshold_goes_right(x: Vector, labels: Labels, threshold: float) -> float:
    return split_impurity(-x, labels, -threshold)


@split.mistake("This is the impurity that the split removes. Return the impurity that remains.")
def gain_not_impurity(x: Vector, labels: Labels, threshold: float) -> float:
    return gini_impurity(labels) - split_impurity(x, labels, threshold)


@split.mistake("An empty side has no class shares, which gives 0/0. It should simply add nothing.")
def empty_side_divides_by_zero(x: Vector, labels: Labels, threshold: float) -> float:
    return (
        split_impurity(x, labels, threshold) if len(_sides(x, labels, threshold)) == 2 else np.nan
    )


@split.alternative
def as_chance_of_a_wrong_guess(x: Vector, labels: Labels, threshold: float) -> float:
    is_left = x <= threshold
    return float(
        np.mean([np.mean(labels[is_left == is_left[i]] != k) for i, k in enumerate(labels)])
    )
