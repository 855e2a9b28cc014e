"""The best split, and the tree that repeats it."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
from numpy.random import Generator

from assignments.support.ensembles import (
    cut_between_two_class_means,
    halve_the_widest_feature,
    is_a_best_split,
)
from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.ensembles import (
    Split,
    SplitRule,
    best_split,
    forest_split,
    gini_impurity,
    split_impurity,
    tree_classify,
)
from reference.marking.ensembles.samples import classes, gaps, least


def _best_gaps(X: Matrix, labels: Labels, features: Iterable[int] | None = None) -> Matrix:
    found = gaps(X, range(X.shape[1]) if features is None else features)
    return least({gap: split_impurity(X[:, gap[0]], labels, gap[1]) for gap in found})


def _search(X: Matrix, labels: Labels, cost: Callable[[Vector, Labels, float], float]) -> Split:
    splits = [(j, (low + high) / 2) for j, low, high in gaps(X, range(X.shape[1]))]
    return min(splits, key=lambda split: cost(X[:, split[0]], labels, split[1]))


def _worth_splitting(X: Matrix, labels: Labels) -> Arguments:
    if not np.ptp(X, axis=0).any():
        return None
    feature, threshold = best_split(X, labels)
    gain = gini_impurity(labels) - split_impurity(X[:, feature], labels, threshold)
    return (X, labels) if gain > 0.02 else None


def _ignoring_repeats(X: Matrix, labels: Labels) -> Split:
    """The split of a sweep that also cuts between equal values."""
    return best_split(X + 1e-9 * np.arange(len(X))[:, None], labels)


def _repeats_matter(X: Matrix, labels: Labels) -> bool:
    splits = best_split(X, labels), _ignoring_repeats(X, labels)
    lowest, reached = (split_impurity(X[:, j], labels, threshold) for j, threshold in splits)
    return reached > lowest + 1e-3


# best_split


def one_feature(rng: Generator) -> Arguments:
    return _worth_splitting(*classes(rng, int(rng.integers(8, 16)), 1, 2))


def several_features_and_classes(rng: Generator) -> Arguments:
    n, d, c = rng.integers([10, 2, 3], [17, 5, 5])
    return _worth_splitting(*classes(rng, n, d, c))


def many_classes_of_unequal_size(rng: Generator) -> Arguments:
    labels = rng.permutation(np.repeat(rng.permutation(4), [9, 4, 3, 2]))
    return _worth_splitting(rng.normal(2, 3, (len(labels), 1)).round(2), labels)


def repeated_values_and_a_constant_feature(rng: Generator) -> Arguments:
    X, labels = classes(rng, int(rng.integers(10, 17)), 3, int(rng.integers(2, 4)), whole=True)
    X[:, rng.integers(3)] = 1
    return (X, labels) if _worth_splitting(X, labels) and _repeats_matter(X, labels) else None


best = Exercise(
    best_split,
    3,
    [
        one_feature,
        several_features_and_classes,
        many_classes_of_unequal_size,
        repeated_values_and_a_constant_feature,
    ],
    certify=is_a_best_split,
    evidence=_best_gaps,
)


@best.mistake("You pick the split with the most impurity. The best one leaves the least.")
def impurity_maximised(X: Matrix, labels: Labels) -> Split:
    return _search(X, labels, lambda *split: -split_impurity(*split))


@best.mistake("You only search the first feature. Keep the best split over all of them.")
def first_feature_only(X: Matrix, labels: Labels) -> Split:
    return best_split(X[:, :1], labels) if np.ptp(X[:, 0]) else (0, X[0, 0])


@best.mistake(
    "You add the two impurities without weights, which favours cutting off single points."
)
def sides_not_weighted(X: Matrix, labels: Labels) -> Split:
    return _search(X, labels, lambda x, y, t: gini_impurity(y[x <= t]) + gini_impurity(y[x > t]))


@best.mistake("Your threshold is one value too high. A point on the threshold goes to the left.")
def first_value_on_the_right(X: Matrix, labels: Labels) -> Split:
    feature, threshold = best_split(X, labels)
    return feature, X[X[:, feature] > threshold, feature].min()


@best.mistake("You score a cut between two equal values, but no threshold can separate them.")
def cuts_between_equal_values(X: Matrix, labels: Labels) -> Split:
    return _ignoring_repeats(X, labels)


@best.alternative
def trying_every_value_backwards(X: Matrix, labels: Labels) -> Split:
    splits = [(j, value) for j in range(X.shape[1]) for value in X[:, j]][::-1]
    return min(splits, key=lambda split: split_impurity(X[:, split[0]], labels, split[1]))


# tree_classify


def _tree(rng: Generator, depth: int, rule: SplitRule, whole: bool = False) -> Arguments:
    n, c = int(rng.integers(14, 22)), int(rng.integers(2, 5))
    X, labels = classes(rng, n + 16, 2 if whole else int(rng.integers(2, 4)), c, whole)
    X, labels, X_test = X[:n], labels[:n], X[n:] + (0 if whole else 0.0013)
    if rule is cut_between_two_class_means:  # so that no two means coincide
        X = X + rng.uniform(0, 1e-4, X.shape)
    found = tree_classify(X, labels, X_test, depth, rule)
    # With the classes numbered backwards, every tie in a leaf is broken the other way.
    has_no_tie = found == c - tree_classify(X, c - labels, X_test, depth, rule)
    is_varied = len(set(found[has_no_tie])) > 1
    return (X, labels, X_test[has_no_tie], depth, rule) if is_varied else None


def a_single_split(rng: Generator) -> Arguments:
    return _tree(rng, 1, cut_between_two_class_means)


def a_few_levels(rng: Generator) -> Arguments:
    return _tree(rng, int(rng.integers(2, 4)), halve_the_widest_feature)


def growing_until_pure(rng: Generator) -> Arguments:
    return _tree(rng, 30, cut_between_two_class_means)


def equal_points_and_points_on_a_threshold(rng: Generator) -> Arguments:
    return _tree(rng, int(rng.integers(5, 9)), halve_the_widest_feature, whole=True)


tree = Exercise(
    tree_classify,
    4,
    [a_single_split, a_few_levels, growing_until_pure, equal_points_and_points_on_a_threshold],
)


@tree.mistake("Your tree is one level too deep. With max_depth = 1 it makes a single split.")
def too_deep(X: Matrix, labels: Labels, X_test: Matrix, depth: int, rule: SplitRule) -> Labels:
    return tree_classify(X, labels, X_test, depth + 1, rule)


@tree.mistake("Your tree is one level too shallow. With max_depth = 1 it makes a single split.")
def too_shallow(X: Matrix, labels: Labels, X_test: Matrix, depth: int, rule: SplitRule) -> Labels:
    return tree_classify(X, labels, X_test, depth - 1, rule)


@tree.mistake("A point that lies exactly on a threshold goes left, in training and in testing.")
def threshold_goes_right(
    X: Matrix, labels: Labels, X_test: Matrix, depth: int, rule: SplitRule
) -> Labels:
    def just_below(X: Matrix, labels: Labels) -> Split:
        feature, threshold = rule(X, labels)
        return feature, threshold - 1e-9

    return tree_classify(X, labels, X_test, depth, just_below)


@tree.alternative
def one_path_per_test_point(
    X: Matrix, labels: Labels, X_test: Matrix, depth: int, rule: SplitRule
) -> list[int]:
    predictions = []
    for x in X_test:
        rows = np.arange(len(X))
        for _ in range(depth):
            if len(set(labels[rows])) > 1 and len({tuple(row) for row in X[rows]}) > 1:
                j, threshold = rule(X[rows], labels[rows])
                rows = rows[(X[rows, j] > threshold) == (x[j] > threshold)]
        predictions.append(Counter(labels[rows]).most_common(1)[0][0])
    return predictions


# forest_split


def _candidates(rng: Generator, d: int, k: int) -> Arguments:
    X, labels = classes(rng, int(rng.integers(8, 13)), d, int(rng.integers(2, 4)))
    candidates = rng.permutation(d)[:k]
    return _worth_splitting(X[:, candidates], labels) and (X, labels, candidates)


def one_candidate(rng: Generator) -> Arguments:
    return _candidates(rng, int(rng.integers(3, 5)), 1)


def some_of_the_features(rng: Generator) -> Arguments:
    return _candidates(rng, int(rng.integers(4, 6)), int(rng.integers(2, 4)))


def repeated_values(rng: Generator) -> Arguments:
    X, labels = classes(rng, int(rng.integers(10, 14)), 4, 2, whole=True)
    candidates = rng.permutation(4)[:2]
    part = X[:, candidates], labels
    return (X, labels, candidates) if _worth_splitting(*part) and _repeats_matter(*part) else None


def all_features_in_another_order(rng: Generator) -> Arguments:
    return _candidates(rng, d := int(rng.integers(3, 5)), d)


restricted = Exercise(
    forest_split,
    1,
    [one_candidate, some_of_the_features, repeated_values, all_features_in_another_order],
    certify=is_a_best_split,
    evidence=_best_gaps,
)


@restricted.mistake("You return a position in `candidates`. The tree needs the column of X.")
def position_not_feature(X: Matrix, labels: Labels, candidates: Labels) -> Split:
    return best_split(X[:, candidates], labels)


@restricted.mistake("You search all features. Only the candidates may be used.")
def candidates_ignored(X: Matrix, labels: Labels, candidates: Labels) -> Split:
    return best_split(X, labels)


@restricted.alternative
def by_blanking_the_others(X: Matrix, labels: Labels, candidates: Labels) -> Split:
    return _search(X * np.isin(np.arange(X.shape[1]), candidates), labels, split_impurity)
