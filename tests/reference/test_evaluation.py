from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import mannwhitneyu
from sklearn import metrics
from sklearn.datasets import load_diabetes, load_wine
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from reference import evaluation
from tests.reference.strategies import generators

few = settings(max_examples=15)
X, Y = (part[:100] for part in load_diabetes(return_X_y=True))
FOLDS, KS = evaluation.assign_folds(100, 3), [3, 8, 15]
LEARNERS = [partial(evaluation.knn_regress, k=k) for k in KS]


def grid_search(rows):
    grid, folds = {"n_neighbors": KS}, PredefinedSplit(FOLDS[rows])
    search = GridSearchCV(KNeighborsRegressor(), grid, scoring="neg_mean_squared_error", cv=folds)
    return search.fit(X[rows], Y[rows])


@pytest.mark.parametrize("d", [6, 13])
@pytest.mark.parametrize("k", [1, 4, 89])
def test_neighbours_agree_with_scikit_learn(k, d):
    wines, kinds = load_wine(return_X_y=True)
    train, new = (wines[::2, :d], kinds[::2]), wines[1::2, :d]
    assert_array_equal(
        evaluation.knn_classify(*train, new, k), KNeighborsClassifier(k).fit(*train).predict(new)
    )
    assert_allclose(
        evaluation.knn_regress(*train, new, k), KNeighborsRegressor(k).fit(*train).predict(new)
    )


def test_neighbours_are_found_far_from_the_origin():
    assert_allclose(evaluation.knn_regress(X + 1e8, Y, X + 1e8, 1), Y)


def test_every_row_is_as_likely_to_be_held_out():
    rng = np.random.default_rng(0)
    splits = [evaluation.holdout_split(10, 2, 3, rng) for _ in range(1000)]
    assert all(sorted(np.concatenate(split)) == list(range(10)) for split in splits)
    for part, share in zip(zip(*splits, strict=True), [0.5, 0.2, 0.3], strict=True):
        assert_allclose(np.bincount(np.ravel(part)) / 1000, share, atol=0.06)


@few
@given(st.integers(2, 10), st.integers(0, 30))
def test_folds_are_even_and_drop_no_row(k, more):
    sizes = np.bincount(evaluation.assign_folds(k + more, k))
    assert (len(sizes), sizes.sum()) == (k, k + more)
    assert np.ptp(sizes) <= 1


def test_selection_agrees_with_grid_search():
    search = grid_search(FOLDS >= 0)
    best, errors = evaluation.select_learner(LEARNERS, X, Y, FOLDS)
    assert best == search.best_index_
    assert_allclose(errors, -search.cv_results_["mean_test_score"])


def test_nested_errors_agree_with_a_grid_search_for_each_fold():
    expected = [-grid_search(j != FOLDS).score(X[j == FOLDS], Y[j == FOLDS]) for j in range(3)]
    assert_allclose(evaluation.nested_errors(LEARNERS, X, Y, FOLDS), expected)


def test_a_learner_may_return_a_column():
    errors = evaluation.fold_errors(lambda *data: LEARNERS[0](*data)[:, None], X, Y, FOLDS)
    assert_allclose(errors, evaluation.fold_errors(LEARNERS[0], X, Y, FOLDS))


def test_a_shrunken_mean_has_its_known_bias_and_variance():
    truth = np.array([2.0, -2.0])
    means = np.random.default_rng(0).normal(truth, 1, (4, 20000, 2)).mean(axis=0)
    bias, variance = evaluation.bias_and_variance(means / 2, truth)
    assert (bias, variance) == pytest.approx((1, 1 / 16), rel=0.02)
    assert bias + variance == pytest.approx(np.mean((means / 2 - truth) ** 2))


@few
@given(generators)
def test_class_scores_agree_with_scikit_learn(rng):
    true, predicted = rng.integers(5, size=(2, 10))
    confusion = evaluation.confusion_counts(true, predicted, 6)
    assert_array_equal(confusion, metrics.confusion_matrix(true, predicted, labels=range(6)))
    expected = metrics.precision_recall_fscore_support(
        true, predicted, labels=range(6), zero_division=0
    )
    assert_allclose(evaluation.class_scores(confusion), expected[:3])


@few
@given(generators)
def test_the_area_under_the_curve_is_the_share_of_pairs_in_order(rng):
    y = np.arange(30) < 11
    scores = rng.normal(y).round(1)
    curve = evaluation.roc_points(scores, y)
    assert_allclose(curve, metrics.roc_curve(y, scores, drop_intermediate=False)[:2])
    in_order = mannwhitneyu(scores[y], scores[~y], method="asymptotic").statistic
    assert evaluation.area_under_roc(*curve) == pytest.approx(in_order / (11 * 19))


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (evaluation.knn_regress, (X, Y, X, 101), "only 100 training points"),
        (evaluation.knn_classify, (X, Y / 7, X, 1), "y should hold integers"),
        (evaluation.holdout_split, (10, 5, 5, None), "no rows for training"),
        (evaluation.assign_folds, (3, 4), "between 2 and n = 3"),
        (evaluation.fold_errors, (LEARNERS[0], X, Y, 0 * FOLDS), "two folds"),
        (evaluation.select_learner, ([], X, Y, FOLDS), "at least one learner"),
        (evaluation.nested_errors, (LEARNERS, X, Y, FOLDS % 2), "three folds"),
        (evaluation.confusion_counts, ([0, 1], [0, 2], 2), "below 2"),
        (evaluation.roc_points, ([0.1, 0.2], [1, 1]), "both classes"),
        (evaluation.area_under_roc, ([1, 0], [1, 0]), "rising"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
