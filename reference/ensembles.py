"""Decision trees, bagging and random forests, AdaBoost, and RANSAC."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator
from scipy.special import entr

from reference.arrays import Array, Labels, Matrix, Vector, expects
from reference.regression import least_squares_fit

# A feature and a threshold. Points with x[feature] <= threshold go left.
Split: TypeAlias = tuple[int, float]
SplitRule: TypeAlias = Callable[[Matrix, Labels], Split]


class Node(NamedTuple):
    feature: int
    threshold: float
    left: "Tree"
    right: "Tree"


Tree: TypeAlias = Node | int  # A leaf is the class that it predicts.


@expects(labels="n: index")
def gini_impurity(labels: Labels) -> float:
    """The chance that two labels, drawn with replacement, differ."""
    shares = np.bincount(labels) / len(labels)
    return 1 - (shares**2).sum()


@expects(labels="n: index")
def entropy_impurity(labels: Labels) -> float:
    """The entropy of the labels, in bits."""
    return entr(np.bincount(labels) / len(labels)).sum() / np.log(2)


@expects(x="n", labels="n: index", threshold="")
def split_impurity(x: Vector, labels: Labels, threshold: float) -> float:
    """The Gini impurity of the two sides of a threshold, weighted by their shares of the points."""
    sides = labels[x <= threshold], labels[x > threshold]
    return sum(len(side) * gini_impurity(side) for side in sides if len(side)) / len(labels)


@expects(X="n d", labels="n: index")
def best_split(X: Matrix, labels: Labels) -> Split:
    """The (feature, threshold) with the least `split_impurity`, from running counts per class."""
    order = X.argsort(axis=0)
    counts = (labels[order] == np.unique(labels)[:, None, None]).cumsum(axis=1)  # (c, n, d)
    left, right = counts[:, :-1], counts[:, -1:] - counts[:, :-1]
    sizes = np.arange(1, len(X))[:, None]
    # A side of size m with the class counts c holds m - sum(c²) / m of the total impurity.
    purity = (left**2).sum(axis=0) / sizes + (right**2).sum(axis=0) / sizes[::-1]
    return _best_cut(np.sort(X, axis=0), purity)


def _best_cut(ordered: Matrix, merit: Matrix) -> Split:
    """The best of the n - 1 gaps in each sorted column. Equal values have no gap between them."""
    is_gap = ordered[:-1] < ordered[1:]
    if not is_gap.any():
        raise ValueError("All points are the same, so no threshold separates them.")
    row, feature = np.unravel_index(np.where(is_gap, merit, -np.inf).argmax(), merit.shape)
    below, above = ordered[row : row + 2, feature]
    middle = (below + above) / 2
    return int(feature), middle if middle < above else below  # Rounding may reach `above`.


@expects(X="n d", labels="n: index", max_depth=": index")
def grow_tree(X: Matrix, labels: Labels, max_depth: int, choose_split: SplitRule) -> Tree:
    """A tree that splits until a node is pure, cannot be split, or lies at `max_depth`."""

    def grow(X: Matrix, labels: Labels, depth: int) -> Tree:
        if depth == max_depth or (labels == labels[0]).all() or (X[0] == X).all():
            return int(np.bincount(labels).argmax())
        feature, threshold = choose_split(X, labels)
        is_left = X[:, feature] <= threshold
        left, right = (grow(X[side], labels[side], depth + 1) for side in (is_left, ~is_left))
        return Node(feature, threshold, left, right)

    return grow(X, labels, 0)


@expects(X="m d")
def apply_tree(tree: Tree, X: Matrix) -> Labels:
    """The class of the leaf that each row of X reaches, shape (m,)."""
    classes = np.empty(len(X), dtype=int)
    pending = [(tree, np.arange(len(X)))]
    while pending:
        node, rows = pending.pop()
        if isinstance(node, Node):
            is_left = X[rows, node.feature] <= node.threshold
            pending += [(node.left, rows[is_left]), (node.right, rows[~is_left])]
        else:
            classes[rows] = node
    return classes


@expects(X="n d", labels="n: index", X_test="m d", max_depth=": index")
def tree_classify(
    X: Matrix, labels: Labels, X_test: Matrix, max_depth: int, choose_split: SplitRule
) -> Labels:
    """Grow a tree on (X, labels), and classify the rows of X_test with it."""
    return apply_tree(grow_tree(X, labels, max_depth, choose_split), X_test)


@expects(n=": count", n_bags=": count")
def draw_bags(n: int, n_bags: int, rng: Generator) -> Labels:
    """Bootstrap samples of the indices 0, ..., n - 1, shape (n_bags, n)."""
    return rng.integers(n, size=(n_bags, n))


@expects(votes="t m: index")
def majority_vote(votes: Labels) -> Labels:
    """The commonest class in each column of votes, shape (m,). A tie goes to the lowest class."""
    return np.array([np.bincount(column).argmax() for column in votes.T])


@expects(votes="t n: index", bags="t n: index", labels="n: index")
def out_of_bag_error(votes: Labels, bags: Labels, labels: Labels) -> float:
    """The error rate when each point is judged only by the models that have not seen it."""
    unseen = np.array([np.bincount(bag, minlength=len(labels)) == 0 for bag in bags])
    if not unseen.any():
        raise ValueError("Every bag holds every point, so none is left to test on.")
    judged = np.flatnonzero(unseen.any(axis=0))
    verdicts = np.array([np.bincount(votes[unseen[:, i], i]).argmax() for i in judged])
    return (verdicts != labels[judged]).mean()


@expects(X="n d", labels="n: index", candidates="k: index")
def forest_split(X: Matrix, labels: Labels, candidates: Labels) -> Split:
    """The best split on one of the features in `candidates`."""
    column, threshold = best_split(X[:, candidates], labels)
    return int(candidates[column]), threshold


@expects(X="n d", labels="n: index", n_trees=": count", n_candidates=": count")
def fit_forest(
    X: Matrix, labels: Labels, n_trees: int, n_candidates: int, rng: Generator, max_depth: int = 100
) -> tuple[list[Tree], Labels]:
    """The (trees, bags) of a random forest. With d candidates per node, this is plain bagging."""

    def random_split(X: Matrix, labels: Labels) -> Split:
        varying = np.flatnonzero((X[0] != X).any(axis=0))
        return forest_split(X, labels, rng.permutation(varying)[:n_candidates])

    bags = draw_bags(len(X), n_trees, rng)
    return [grow_tree(X[bag], labels[bag], max_depth, random_split) for bag in bags], bags


def apply_forest(trees: list[Tree], X: Matrix) -> Labels:
    """The class that most trees give each row of X, shape (m,)."""
    return majority_vote(np.array([apply_tree(tree, X) for tree in trees]))


@expects(X="n d", y="n: sign", weights="n: distribution")
def best_stump(X: Matrix, y: Vector, weights: Vector) -> tuple[int, float, float]:
    """The (feature, threshold, sign) with the least weighted error.

    The stump predicts `sign` above its threshold and `-sign` elsewhere, and both occur in X.
    """
    order = X.argsort(axis=0)
    signed = weights * y
    # For the sign +1, accuracy minus error is the right side's signed weight minus the left's.
    edges = signed.sum() - 2 * signed[order].cumsum(axis=0)[:-1]
    feature, threshold = _best_cut(np.sort(X, axis=0), np.abs(edges))
    edge = np.where(X[:, feature] > threshold, signed, -signed).sum()
    return feature, threshold, math.copysign(1, edge)


@expects(weights="n: distribution", y="n: sign", predictions="n: sign")
def adaboost_step(weights: Vector, y: Vector, predictions: Vector) -> tuple[float, Vector]:
    """A weak classifier's say alpha, and the points' weights for the next round."""
    error = weights[predictions != y].sum()
    if not error or not weights[predictions == y].any():
        raise ValueError("The classifier is always right or always wrong, so its say is infinite.")
    alpha = np.log((1 - error) / error) / 2
    scaled = weights * np.exp(-alpha * y * predictions)
    return alpha, scaled / scaled.sum()


@expects(X="m d", features="t: index", thresholds="t", signs="t: sign", alphas="t")
def boosted_score(
    X: Matrix, features: Labels, thresholds: Vector, signs: Vector, alphas: Vector
) -> Vector:
    """The weighted vote of t stumps for each row of X, whose sign is the class, shape (m,)."""
    return np.where(X[:, features] > thresholds, signs, -signs) @ alphas


@expects(X="n d", y="n: sign", n_rounds=": count")
def fit_adaboost(X: Matrix, y: Vector, n_rounds: int) -> tuple[Array, ...]:
    """The (features, thresholds, signs, alphas) for `boosted_score`."""
    weights, rounds = np.full(len(y), 1 / len(y)), []
    for _ in range(n_rounds):
        feature, threshold, sign = best_stump(X, y, weights)
        predictions = np.where(X[:, feature] > threshold, sign, -sign)
        if (predictions == y).all():  # A perfect stump needs no others.
            rounds.append((feature, threshold, sign, 1.0))
            break
        alpha, weights = adaboost_step(weights, y, predictions)
        rounds.append((feature, threshold, sign, alpha))
    return tuple(np.array(column) for column in zip(*rounds, strict=True))


@expects(inlier_share=": uncertain", sample_size=": count", confidence=": uncertain")
def ransac_trials(inlier_share: float, sample_size: int, confidence: float) -> int:
    """The fewest samples among which one has no outlier, with probability `confidence`."""
    return math.ceil(np.log1p(-confidence) / np.log1p(-(inlier_share**sample_size)))


@expects(X="n d", y="n", samples="t s: index", tolerance=": positive")
def ransac_fit(X: Matrix, y: Vector, samples: Labels, tolerance: float) -> tuple[Vector, float]:
    """Least squares (w, b) on the largest consensus set of the fits to each row of `samples`."""
    fits = (least_squares_fit(X[sample], y[sample]) for sample in samples)
    inliers = max((np.abs(X @ w + b - y) <= tolerance for w, b in fits), key=np.count_nonzero)
    if not inliers.any():
        raise ValueError("No point lies within the tolerance of any fit.")
    return least_squares_fit(X[inliers], y[inliers])


@expects(X="n d", y="n", n_trials=": count")
def fit_ransac(
    X: Matrix, y: Vector, tolerance: float, n_trials: int, rng: Generator
) -> tuple[Vector, float]:
    """A linear model (w, b) that ignores outliers, from random samples of d + 1 points."""
    n, d = X.shape
    if n <= d:
        raise ValueError(f"A model with {d} features needs at least {d + 1} points.")
    samples = np.array([rng.choice(n, d + 1, replace=False) for _ in range(n_trials)])
    return ransac_fit(X, y, samples, tolerance)
