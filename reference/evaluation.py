"""Judging a model: held-out data, cross-validation, error measures, and nearest neighbours."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from scipy.spatial import KDTree

from reference.arrays import Labels, Matrix, Vector, expects

# Fits (X_train, y_train), and returns its predictions for X_test.
Learner: TypeAlias = Callable[[Matrix, Vector, Matrix], Vector]

# With more features than this, a k-d tree is slower than comparing all pairs of points.
FEW_FEATURES = 8

# Nearest neighbours


def _neighbours(X: Matrix, X_test: Matrix, k: int) -> Labels:
    """The row numbers of the k points in X that are nearest to each test point, shape (m, k)."""
    if k > len(X):
        raise ValueError(f"k is {k}, but there are only {len(X)} training points.")
    if X.shape[1] <= FEW_FEATURES:
        _, rows = KDTree(X).query(X_test, k)
        return np.reshape(rows, (len(X_test), k))
    X, X_test = X - X[0], X_test - X[0]  # Far from the origin, the next lines would lose digits.
    distances = -2 * X_test @ X.T  # |x - t|^2 without |t|^2, which is the same for every x
    distances += (X**2).sum(axis=1)
    nearest = []
    for _ in range(k):
        nearest.append(distances.argmin(axis=1))
        distances[np.arange(len(X_test)), nearest[-1]] = np.inf
    return np.column_stack(nearest)


@expects(X="n d", y="n", X_test="m d", k=": count")
def knn_regress(X: Matrix, y: Vector, X_test: Matrix, k: int) -> Vector:
    """The mean target of each test point's k nearest neighbours, shape (m,)."""
    return y[_neighbours(X, X_test, k)].mean(axis=1)


@expects(X="n d", y="n: index", X_test="m d", k=": count")
def knn_classify(X: Matrix, y: Labels, X_test: Matrix, k: int) -> Labels:
    """The commonest class among each test point's k nearest neighbours; the lowest in a tie."""
    classes = np.unique(y)
    votes = (y[_neighbours(X, X_test, k)][:, :, None] == classes).sum(axis=1)
    return classes[votes.argmax(axis=1)]


# Held-out data


@expects(n=": count", n_validation=": index", n_test=": index")
def holdout_split(
    n: int, n_validation: int, n_test: int, rng: np.random.Generator
) -> tuple[Labels, Labels, Labels]:
    """The row numbers from 0 to n - 1, split at random into (train, validation, test)."""
    if n_validation + n_test >= n:
        raise ValueError("The validation and test sets leave no rows for training.")
    validation, test, train = np.split(rng.permutation(n), [n_validation, n_validation + n_test])
    return train, validation, test


@expects(n=": count", k=": count")
def assign_folds(n: int, k: int) -> Labels:
    """A fold number below k for each of n rows, such that the sizes differ by at most one."""
    if not 2 <= k <= n:
        raise ValueError(f"The number of folds should be between 2 and n = {n}.")
    return np.arange(n) % k


@expects(X="n d", y="n", folds="n: index")
def fold_errors(learner: Learner, X: Matrix, y: Vector, folds: Labels) -> Vector:
    """The mean squared error on each fold, in order, after training on all the others."""
    if len(np.unique(folds)) < 2:
        raise ValueError("Cross-validation needs at least two folds.")
    return np.array([_held_out_error(learner, X, y, folds == fold) for fold in np.unique(folds)])


def _held_out_error(learner: Learner, X: Matrix, y: Vector, held: Labels) -> float:
    predictions = np.reshape(learner(X[~held], y[~held], X[held]), y[held].shape)
    return np.mean((predictions - y[held]) ** 2)


@expects(X="n d", y="n", folds="n: index")
def select_learner(
    learners: Sequence[Learner], X: Matrix, y: Vector, folds: Labels
) -> tuple[int, Vector]:
    """(best, errors): each learner's mean over its fold errors, after the index of the least."""
    errors = np.array([fold_errors(learner, X, y, folds).mean() for learner in learners])
    if not len(errors) or np.isnan(errors).any():
        raise ValueError("Selection needs at least one learner, and none that predicts NaN.")
    return int(errors.argmin()), errors


@expects(X="n d", y="n", folds="n: index")
def nested_errors(learners: Sequence[Learner], X: Matrix, y: Vector, folds: Labels) -> Vector:
    """The mean squared error on each fold, of the learner that the other folds select."""
    if len(np.unique(folds)) < 3:
        raise ValueError("Nested cross-validation needs at least three folds.")
    errors = []
    for fold in np.unique(folds):
        held = folds == fold
        best, _ = select_learner(learners, X[~held], y[~held], folds[~held])
        errors.append(_held_out_error(learners[best], X, y, held))
    return np.array(errors)


@expects(predictions="r m", truth="m")
def bias_and_variance(predictions: Matrix, truth: Vector) -> tuple[float, float]:
    """(squared bias, variance) of r models' predictions, each averaged over the m test points."""
    return np.mean((predictions.mean(axis=0) - truth) ** 2), predictions.var(axis=0).mean()


# Measures for classifiers


@expects(y_true="n: index", y_predicted="n: index", n_classes=": count")
def confusion_counts(y_true: Labels, y_predicted: Labels, n_classes: int) -> Matrix:
    """How often each class (row) was predicted as each class (column), shape (c, c)."""
    if max(y_true.max(), y_predicted.max()) >= n_classes:
        raise ValueError(f"With {n_classes} classes, labels should be below {n_classes}.")
    counts = np.zeros((n_classes, n_classes), dtype=int)
    np.add.at(counts, (y_true, y_predicted), 1)
    return counts


@expects(confusion="c c: index")
def class_scores(confusion: Matrix) -> tuple[Vector, Vector, Vector]:
    """(precision, recall, F1) of each class, with 0 in the place of 0/0."""
    hits, predicted, actual = np.diag(confusion), confusion.sum(axis=0), confusion.sum(axis=1)
    return hits / predicted.clip(1), hits / actual.clip(1), 2 * hits / (predicted + actual).clip(1)


@expects(scores="n", y="n: binary")
def roc_points(scores: Vector, y: Labels) -> tuple[Vector, Vector]:
    """The false and true positive rates: 0, and then with each distinct score as the threshold."""
    if y.all() or not y.any():
        raise ValueError("y should hold both classes, 0 and 1.")
    _, rank = np.unique(-scores, return_inverse=True)
    false, true = np.bincount(rank, 1 - y).cumsum(), np.bincount(rank, y).cumsum()
    return np.r_[0, false / false[-1]], np.r_[0, true / true[-1]]


@expects(fpr="t: probability", tpr="t: probability")
def area_under_roc(fpr: Vector, tpr: Vector) -> float:
    """The area under the straight lines that join the points of a ROC curve."""
    if (np.diff(fpr) < 0).any():
        raise ValueError("The points should be in the order of rising false positive rate.")
    return np.sum(np.diff(fpr) * (tpr[:-1] + tpr[1:]) / 2)
