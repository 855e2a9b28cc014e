"""Measures for classifiers: the confusion matrix and the ROC curve."""

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.evaluation import area_under_roc, class_scores, confusion_counts, roc_points
from reference.marking import draws

Scores = tuple[Vector, Vector, Vector]
Curve = tuple[Vector, Vector]


# confusion_counts


def _labels(rng: Generator, c: int) -> tuple[Labels, Labels]:
    y = rng.permutation(np.r_[np.arange(c), rng.integers(c, size=rng.integers(8, 16))])
    return y, np.where(rng.random(len(y)) < 0.4, y, rng.integers(c, size=len(y)))


def two_classes(rng: Generator) -> Arguments:
    return *_labels(rng, 2), 2


def many_classes(rng: Generator) -> Arguments:
    return *_labels(rng, c := int(rng.integers(3, 6))), c


def classes_that_never_occur(rng: Generator) -> Arguments:
    c = int(rng.integers(2, 4))
    gap = rng.integers(c)
    return *(labels + (labels >= gap) for labels in _labels(rng, c)), c + 2


counting = Exercise(confusion_counts, 1, [two_classes, many_classes, classes_that_never_occur])


@counting.mistake("The matrix is transposed: rows are true classes, and columns are predictions.")
def rows_as_predictions(y_true: Labels, y_predicted: Labels, c: int) -> Matrix:
    return confusion_counts(y_predicted, y_true, c)


@counting.mistake("No count exceeds 1. With arrays as indices, `+=` adds only once to each cell.")
def repeated_pairs_lost(y_true: Labels, y_predicted: Labels, c: int) -> Matrix:
    return confusion_counts(y_true, y_predicted, c).clip(max=1)


@counting.mistake("A class that never occurs still has its row and column. Use `n_classes`.")
def size_from_the_labels(y_true: Labels, y_predicted: Labels, c: int) -> Matrix:
    return confusion_counts(y_true, y_predicted, y_true.max() + 1)


@counting.alternative
def counts_from_indicators(y_true: Labels, y_predicted: Labels, c: int) -> Matrix:
    return np.eye(c)[y_true].T @ np.eye(c)[y_predicted]


# class_scores


def _confusion(rng: Generator, c: int) -> Matrix:
    return rng.integers(1, 9, (c, c)) + np.diag(rng.integers(0, 30, c))


def a_matrix_for_two_classes(rng: Generator) -> Arguments:
    return (_confusion(rng, 2),)


def a_matrix_for_many_classes(rng: Generator) -> Arguments:
    return (_confusion(rng, int(rng.integers(3, 6))),)


def a_class_with_one_point(rng: Generator) -> Arguments:
    confusion = _confusion(rng, c := int(rng.integers(3, 5)))
    j = rng.integers(c)
    confusion[j] = confusion[:, j] = 0
    confusion[j, j] = 1
    return (confusion,)


def classes_never_predicted_or_never_present(rng: Generator) -> Arguments:
    confusion = _confusion(rng, c := int(rng.integers(5, 7)))
    unpredicted, absent, both = rng.permutation(c)[:3]
    confusion[:, [unpredicted, both]] = confusion[[absent, both]] = 0
    return (confusion,)


scoring = Exercise(
    class_scores,
    2,
    [
        a_matrix_for_two_classes,
        a_matrix_for_many_classes,
        a_class_with_one_point,
        classes_never_predicted_or_never_present,
    ],
)


@scoring.mistake(
    "Precision and recall are swapped. Precision is a share of the points that were predicted as "
    "the class, and those are a column."
)
def precision_and_recall_swapped(confusion: Matrix) -> Scores:
    return class_scores(confusion.T)


@scoring.mistake("F1 is the harmonic mean of precision and recall, not the ordinary one.")
def arithmetic_mean(confusion: Matrix) -> Scores:
    precision, recall, _ = class_scores(confusion)
    return precision, recall, (precision + recall) / 2


@scoring.mistake("A class without predictions, points or hits leads to 0/0. That should give 0.")
def zero_over_zero(confusion: Matrix) -> Scores:
    precision, recall = (np.diag(confusion) / confusion.sum(axis=axis) for axis in (0, 1))
    return precision, recall, 2 * precision * recall / (precision + recall)


@scoring.alternative
def scores_class_by_class(confusion: Matrix) -> Matrix:
    rows = []
    for j, hits in enumerate(confusion.diagonal()):
        p, r = hits / (sum(confusion[:, j]) + 1e-8), hits / (sum(confusion[j]) + 1e-8)
        rows.append([p, r, 2 / (1 / p + 1 / r) if hits else 0])
    return np.transpose(rows)


# roc_points


def _scored(rng: Generator, negatives: int, positives: int) -> tuple[Vector, Labels]:
    """Scores of either sign, no two of them close."""
    y = rng.permutation(np.repeat([0, 1], [negatives, positives]))
    ranks = np.argsort(np.argsort(rng.normal(y, 1.2)))
    return (np.cumsum(rng.uniform(0.1, 0.7, len(y))) - 2)[ranks], y


def balanced_classes(rng: Generator) -> Arguments:
    return _scored(rng, n := int(rng.integers(3, 7)), n)


def a_rare_class(rng: Generator) -> Arguments:
    return _scored(rng, *rng.permutation(draws.sizes(rng, (2, 4), (7, 10))))


def equal_scores(rng: Generator) -> Arguments:
    scores, y = _scored(rng, *draws.sizes(rng, (5, 9), (5, 9)))
    scores = scores.round() + rng.uniform(0.1, 0.9)
    return (scores, y) if set(scores[y == 0]) & set(scores[y == 1]) else None


curve = Exercise(roc_points, 3, [balanced_classes, a_rare_class, equal_scores])


@curve.mistake("The false positive rate comes first, and the true positive rate second.")
def rates_swapped(scores: Vector, y: Labels) -> Curve:
    return roc_points(scores, 1 - y)


@curve.mistake("You accept the lowest scores first. A high score speaks for class 1.")
def low_scores_first(scores: Vector, y: Labels) -> Curve:
    return roc_points(-scores, y)


@curve.mistake("The curve starts at (0, 0), where the threshold is above every score.")
def origin_left_out(scores: Vector, y: Labels) -> Curve:
    fpr, tpr = roc_points(scores, y)
    return fpr[1:], tpr[1:]


@curve.mistake("You divide by the number of all points. Each rate is a share of its own class.")
def shares_of_all_points(scores: Vector, y: Labels) -> Curve:
    fpr, tpr = roc_points(scores, y)
    return fpr * (1 - y.mean()), tpr * y.mean()


@curve.mistake("No threshold can part two equal scores. Together they give one point of the curve.")
def one_point_per_sample(scores: Vector, y: Labels) -> Curve:
    return roc_points(-np.argsort(np.argsort(-scores)), y)


@curve.alternative
def rates_threshold_by_threshold(scores: Vector, y: Labels) -> list[list[float]]:
    thresholds = [np.inf, *sorted(set(scores), reverse=True)]
    return [[np.mean(scores[y == j] >= t) for t in thresholds] for j in (0, 1)]


# area_under_roc


def a_staircase(rng: Generator) -> Arguments:
    return roc_points(*_scored(rng, *draws.sizes(rng, (4, 8), (4, 8))))


def a_curve_with_slopes(rng: Generator) -> Arguments:
    scores, y = _scored(rng, *draws.sizes(rng, (6, 12), (6, 12)))
    return roc_points(scores.round(), y)


def a_single_threshold(rng: Generator) -> Arguments:
    fpr, tpr = rng.uniform(0.05, 0.95, 2)
    return np.array([0, fpr, 1]), np.array([0, tpr, 1])


area = Exercise(area_under_roc, 1, [a_staircase, a_curve_with_slopes, a_single_threshold])

RECTANGLES = "You add rectangles. Where both rates rise at once, the piece below is a trapezoid."


@area.mistake(RECTANGLES)
def rectangles_below(fpr: Vector, tpr: Vector) -> float:
    return float(np.diff(fpr) @ tpr[:-1])


@area.mistake(RECTANGLES)
def rectangles_above(fpr: Vector, tpr: Vector) -> float:
    return float(np.diff(fpr) @ tpr[1:])


@area.mistake("This is the area above the curve. The false positive rate is the horizontal axis.")
def axes_swapped(fpr: Vector, tpr: Vector) -> float:
    return area_under_roc(tpr, fpr)


@area.alternative
def area_of_the_polygon(fpr: Vector, tpr: Vector) -> float:
    return (1 + fpr[1:] @ tpr[:-1] - fpr[:-1] @ tpr[1:]) / 2
