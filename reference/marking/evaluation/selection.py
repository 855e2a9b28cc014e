"""Cross-validation, plain and nested."""

from functools import partial

import numpy as np
from numpy.random import Generator

from assignments.support.evaluation import polynomial_learner
from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.evaluation import Learner, fold_errors, nested_errors, select_learner


def _data(rng: Generator, sizes: list[int]) -> tuple[Matrix, Vector, Labels]:
    """A gentle curve under much noise, so that the best degree varies from fold to fold."""
    folds = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    x = rng.permutation(np.linspace(-1, 1, len(folds)))
    X = x[:, None] + rng.normal(0, 0.02, (len(x), rng.integers(1, 4)))
    return X, np.polyval(rng.normal(0, 0.7, 3), x) + rng.normal(size=len(x)), folds


def _even(rng: Generator, k: int) -> list[int]:
    return [int(rng.integers(5, 7))] * k


def _uneven(rng: Generator, k: int) -> list[int]:
    return rng.permutation(np.arange(5, 5 + k)).tolist()


def _learners(rng: Generator, count: int) -> list[Learner]:
    return [partial(polynomial_learner, degree=int(p)) for p in rng.permutation(4)[:count]]


def _error(learner: Learner, X: Matrix, y: Vector, train: Labels, test: Labels) -> float:
    return np.mean((learner(X[train], y[train], X[test]) - y[test]) ** 2)


SEEN = (
    "The learner is also trained on the fold on which it is scored, so the errors are too low. "
    "That fold must be new to it."
)
POOLED = "You average over all points, so large folds count for more. Average the folds' errors."


# fold_errors


def folds_of_equal_size(rng: Generator) -> Arguments:
    return *_learners(rng, 1), *_data(rng, _even(rng, int(rng.integers(2, 5))))


def folds_of_unequal_size(rng: Generator) -> Arguments:
    return *_learners(rng, 1), *_data(rng, _uneven(rng, int(rng.integers(2, 5))))


def one_point_in_each_fold(rng: Generator) -> Arguments:
    return *_learners(rng, 1), *_data(rng, [1] * int(rng.integers(6, 9)))


def fold_numbers_with_a_gap(rng: Generator) -> Arguments:
    X, y, folds = _data(rng, _uneven(rng, 3))
    return *_learners(rng, 1), X, y, folds + (folds >= rng.integers(3))


validation = Exercise(
    fold_errors,
    3,
    [folds_of_equal_size, folds_of_unequal_size, one_point_in_each_fold, fold_numbers_with_a_gap],
)


@validation.mistake(SEEN)
def trained_on_everything(learner: Learner, X: Matrix, y: Vector, folds: Labels) -> list[float]:
    return [_error(learner, X, y, folds >= 0, folds == j) for j in np.unique(folds)]


@validation.mistake(
    "These are the training errors. Score the learner on the fold that is held out."
)
def training_errors(learner: Learner, X: Matrix, y: Vector, folds: Labels) -> list[float]:
    return [_error(learner, X, y, folds != j, folds != j) for j in np.unique(folds)]


@validation.mistake("You train on the very fold that you score. Train on all the other folds.")
def trained_on_the_fold(learner: Learner, X: Matrix, y: Vector, folds: Labels) -> list[float]:
    return [_error(learner, X, y, folds == j, folds == j) for j in np.unique(folds)]


@validation.mistake("These are sums of squared errors. Take the mean within each fold.")
def errors_summed(learner: Learner, X: Matrix, y: Vector, folds: Labels) -> Vector:
    return fold_errors(learner, X, y, folds) * np.unique(folds, return_counts=True)[1]


@validation.mistake("The fold numbers may have gaps. Loop over those that occur, not over a range.")
def numbers_taken_as_consecutive(learner: Learner, X: Matrix, y: Vector, folds: Labels) -> object:
    return [_error(learner, X, y, folds != j, folds == j) for j in range(len(set(folds)))]


@validation.alternative
def errors_point_by_point(learner: Learner, X: Matrix, y: Vector, folds: Labels) -> list[float]:
    squares: dict[int, list[float]] = {fold: [] for fold in sorted(set(folds))}
    for x, target, fold in zip(X, y, folds, strict=True):
        others = [i for i in range(len(y)) if folds[i] != fold]
        squares[fold].append((learner(X[others], y[others], x[None])[0] - target) ** 2)
    return [sum(values) / len(values) for values in squares.values()]


# select_learner and nested_errors


def two_learners(rng: Generator) -> Arguments:
    return _learners(rng, 2), *_data(rng, _even(rng, 4))


def several_learners(rng: Generator) -> Arguments:
    return _learners(rng, int(rng.integers(3, 5))), *_data(rng, _even(rng, 3))


def unequal_folds(rng: Generator) -> Arguments:
    return _learners(rng, 3), *_data(rng, _uneven(rng, int(rng.integers(3, 5))))


Choice = tuple[int, Vector]

selection = Exercise(select_learner, 2, [two_learners, several_learners, unequal_folds])


def _least(errors: list[float]) -> Choice:
    return int(np.argmin(errors)), np.array(errors)


@selection.mistake(SEEN)
def selected_in_sample(learners: list[Learner], X: Matrix, y: Vector, folds: Labels) -> Choice:
    return _least([float(np.mean(trained_on_everything(f, X, y, folds))) for f in learners])


@selection.mistake(POOLED)
def errors_pooled(learners: list[Learner], X: Matrix, y: Vector, folds: Labels) -> Choice:
    return _least([errors_summed(f, X, y, folds).sum() / len(y) for f in learners])


@selection.mistake("The errors are right, but you pick the largest. An error should be small.")
def worst_selected(learners: list[Learner], X: Matrix, y: Vector, folds: Labels) -> Choice:
    _, errors = select_learner(learners, X, y, folds)
    return int(errors.argmax()), errors


@selection.alternative
def selected_fold_by_fold(learners: list[Learner], X: Matrix, y: Vector, folds: Labels) -> Choice:
    totals = np.zeros(len(learners))
    for j in set(folds):
        totals += [_error(f, X, y, folds != j, folds == j) for f in learners]
    return min(range(len(learners)), key=lambda i: totals[i]), totals / len(set(folds))


nested = Exercise(nested_errors, 3, [two_learners, several_learners, unequal_folds])


@nested.mistake(
    "You select one learner on all the data, so each test fold has had a say in the choice. "
    "Select anew for each test fold, without it."
)
def selected_once(learners: list[Learner], X: Matrix, y: Vector, folds: Labels) -> Vector:
    return fold_errors(learners[select_learner(learners, X, y, folds)[0]], X, y, folds)


@nested.mistake("You pick the learner that does best on the test fold. Only the others may decide.")
def selected_on_the_test_fold(
    learners: list[Learner], X: Matrix, y: Vector, folds: Labels
) -> Vector:
    return np.min([fold_errors(f, X, y, folds) for f in learners], axis=0)


@nested.mistake("These are the winners' inner errors, which flatter them. Score on the test fold.")
def inner_errors(learners: list[Learner], X: Matrix, y: Vector, folds: Labels) -> list[float]:
    rests = [folds != j for j in np.unique(folds)]
    return [select_learner(learners, X[r], y[r], folds[r])[1].min() for r in rests]


@nested.alternative
def nested_in_plain_loops(learners: list[Learner], X: Matrix, y: Vector, folds: Labels) -> object:
    errors = []
    for j in sorted(set(folds)):
        totals = [
            sum(_error(f, X, y, (folds != i) & (folds != j), folds == i) for i in set(folds) - {j})
            for f in learners
        ]
        errors.append(_error(learners[totals.index(min(totals))], X, y, folds != j, folds == j))
    return errors
