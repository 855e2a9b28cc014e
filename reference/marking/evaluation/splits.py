"""Held-out sets and folds."""

import numpy as np
from numpy.random import Generator

from assignments.support.evaluation import is_random_split, same_flaw, same_fold_sizes
from grader import Arguments, Exercise
from reference.arrays import Labels
from reference.evaluation import assign_folds, holdout_split
from reference.marking import draws

Split = tuple[Labels, Labels, Labels]


# holdout_split


def held_out_sets_of_equal_size(rng: Generator) -> Arguments:
    return int(rng.integers(70, 100)), (size := int(rng.integers(15, 21))), size, rng


def a_larger_test_set(rng: Generator) -> Arguments:
    return *draws.sizes(rng, (70, 100), (15, 19), (20, 30)), rng


def a_larger_validation_set(rng: Generator) -> Arguments:
    return *draws.sizes(rng, (70, 100), (20, 30), (15, 19)), rng


def the_same_sizes_on_every_call(rng: Generator) -> Arguments:
    return 80, 16, 24, rng


holdout = Exercise(
    holdout_split,
    2,
    [
        held_out_sets_of_equal_size,
        a_larger_test_set,
        a_larger_validation_set,
        the_same_sizes_on_every_call,
    ],
    compare=same_flaw,
    certify=is_random_split,
    random=True,
)


@holdout.mistake("The rows are not shuffled. On sorted data, the parts would hold other classes.")
def split_in_order(n: int, n_validation: int, n_test: int, rng: Generator) -> list[Labels]:
    return np.split(np.arange(n), [n - n_validation - n_test, n - n_test])


@holdout.mistake(
    "Some rows are used twice and others never, so the test set need not be new to the model. "
    "Draw without replacement, across all three parts."
)
def parts_drawn_separately(n: int, n_validation: int, n_test: int, rng: Generator) -> list[Labels]:
    sizes = n - n_validation - n_test, n_validation, n_test
    return [rng.choice(n, size, replace=False) for size in sizes]


@holdout.mistake("Every call gives the same split. Draw with `rng`, and set no seed of your own.")
def split_by_an_own_seed(n: int, n_validation: int, n_test: int, rng: Generator) -> Split:
    return holdout_split(n, n_validation, n_test, np.random.default_rng(42))


@holdout.alternative
def split_by_elimination(n: int, n_validation: int, n_test: int, rng: Generator) -> Split:
    test = np.random.choice(n, n_test, replace=False)
    rest = np.setdiff1d(np.arange(n), test)
    validation = np.random.choice(rest, n_validation, replace=False)
    return np.setdiff1d(rest, validation), validation, test


# assign_folds


def rows_that_divide_evenly(rng: Generator) -> Arguments:
    k, size = draws.sizes(rng, (2, 6), (2, 5))
    return k * size, k


def one_row_left_over(rng: Generator) -> Arguments:
    k, size = draws.sizes(rng, (2, 6), (2, 5))
    return k * size + 1, k


def several_rows_left_over(rng: Generator) -> Arguments:
    k, size = draws.sizes(rng, (4, 7), (1, 4))
    return k * size + int(rng.integers(2, k)), k


def as_many_folds_as_rows(rng: Generator) -> Arguments:
    return (n := int(rng.integers(3, 12))), n


folding = Exercise(
    assign_folds,
    2,
    [rows_that_divide_evenly, one_row_left_over, several_rows_left_over, as_many_folds_as_rows],
    compare=same_fold_sizes,
)

DROPPED = "When k does not divide n, the leftover rows get no fold. Every row needs one."


@folding.mistake(DROPPED)
def leftovers_dropped_from_blocks(n: int, k: int) -> Labels:
    return np.repeat(np.arange(k), n // k)


@folding.mistake(DROPPED)
def leftovers_dropped_from_rounds(n: int, k: int) -> Labels:
    return np.tile(np.arange(k), n // k)


@folding.mistake("The leftover rows get fold numbers of k and above. Share them among the k folds.")
def leftovers_in_extra_folds(n: int, k: int) -> Labels:
    return np.arange(n) // (n // k)


@folding.mistake("All leftover rows land in one fold. Give each of them to a different fold.")
def leftovers_in_one_fold(n: int, k: int) -> Labels:
    return np.minimum(np.arange(n) // (n // k), k - 1)


@folding.alternative
def folds_as_blocks(n: int, k: int) -> list[int]:
    return [row * k // n for row in range(n)]


@folding.alternative
def folds_at_random(n: int, k: int) -> Labels:
    folds = np.zeros(n)
    for fold, rows in enumerate(np.array_split(np.random.permutation(n), k)):
        folds[rows] = fold
    return folds
