import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier
from sklearn.linear_model import RANSACRegressor
from sklearn.tree import DecisionTreeClassifier

from reference import ensembles
from reference.marking.ensembles.samples import classes
from tests.reference.strategies import generators

WINES, KINDS = load_wine(return_X_y=True)


def test_impurities_agree_with_scikit_learn():
    for name, ours in ("gini", ensembles.gini_impurity), ("entropy", ensembles.entropy_impurity):
        tree = DecisionTreeClassifier(criterion=name, max_depth=1).fit(WINES, KINDS).tree_
        assert ours(KINDS) == pytest.approx(tree.impurity[0])


@settings(max_examples=30)
@given(generators, st.booleans())
def test_the_best_split_is_as_pure_as_that_of_scikit_learn(rng, whole):
    X, labels = classes(rng, 25, 3, 3, whole)
    feature, threshold = ensembles.best_split(X, labels)
    tree = DecisionTreeClassifier(max_depth=1).fit(X, labels).tree_
    theirs = tree.impurity[1:] @ tree.n_node_samples[1:] / 25
    assert ensembles.split_impurity(X[:, feature], labels, threshold) == pytest.approx(theirs)


def test_a_tree_agrees_with_scikit_learn():
    X, labels = classes(np.random.default_rng(0), 600, 3, 3)
    ours = ensembles.tree_classify(X, labels, X + 0.001, 3, ensembles.best_split)
    assert_array_equal(ours, DecisionTreeClassifier(max_depth=3).fit(X, labels).predict(X + 0.001))


def test_neighbouring_floats_are_split_and_equal_points_are_not():
    low = np.nextafter(1, 2)
    X = np.array([[low], [np.nextafter(low, 2)], [5], [5], [5]])
    tree = ensembles.grow_tree(X, [0, 1, 2, 2, 0], 9, ensembles.best_split)
    assert_array_equal(ensembles.apply_tree(tree, X), [0, 1, 2, 2, 2])


def test_votes_and_the_out_of_bag_error_agree_with_scikit_learn():
    theirs = BaggingClassifier(n_estimators=41, oob_score=True, random_state=0).fit(WINES, KINDS)
    votes = np.array([tree.predict(WINES) for tree in theirs.estimators_])
    assert_array_equal(ensembles.majority_vote(votes), stats.mode(votes).mode)
    error = ensembles.out_of_bag_error(votes, theirs.estimators_samples_, KINDS)
    assert error == pytest.approx(1 - theirs.oob_score_)


def test_a_forest_is_about_as_accurate_as_that_of_scikit_learn():
    trees, bags = ensembles.fit_forest(WINES[::2], KINDS[::2], 30, 3, np.random.default_rng(0))
    theirs = RandomForestClassifier(30, random_state=0).fit(WINES[::2], KINDS[::2])
    accuracy = np.mean(ensembles.apply_forest(trees, WINES[1::2]) == KINDS[1::2])
    assert accuracy == pytest.approx(theirs.score(WINES[1::2], KINDS[1::2]), abs=0.04)
    assert np.mean([len(set(bag)) / 89 for bag in bags]) == pytest.approx(1 - 1 / np.e, abs=0.02)


@given(generators, st.booleans())
def test_the_best_stump_agrees_with_enumeration(rng, whole):
    X, labels = classes(rng, 12, 2, 2, whole)
    y, weights = 2 * labels - 1, rng.dirichlet(np.ones(12))

    def error(feature, threshold, sign):
        return weights @ (np.where(X[:, feature] > threshold, sign, -sign) != y)

    stumps = [(j, t, s) for j in (0, 1) for t in np.unique(X[:, j])[:-1] for s in (-1, 1)]
    lowest = min(error(*stump) for stump in stumps)
    assert error(*ensembles.best_stump(X, y, weights)) == pytest.approx(lowest)


@settings(max_examples=20)
@given(generators)
def test_each_round_of_adaboost_shrinks_the_loss_by_the_known_factor(rng):
    X, labels = classes(rng, 60, 2, 2)
    X, y = np.vstack([X, X[:1]]), 2 * np.r_[labels, 1 - labels[0]] - 1  # No stump is perfect.
    model = ensembles.fit_adaboost(X, y, 8)
    loss = np.exp(-y * ensembles.boosted_score(X, *model)).mean()
    assert loss == pytest.approx(np.prod(1 / np.cosh(model[-1])))


def test_adaboost_stops_at_a_perfect_stump():
    X, y = [[0], [1], [2]], [1, 1, -1]
    assert_array_equal(ensembles.boosted_score(X, *ensembles.fit_adaboost(X, y, 5)), y)


@given(st.floats(0.2, 0.95), st.integers(1, 6), st.floats(0.5, 0.999))
def test_the_number_of_trials_is_a_quantile_of_the_geometric_distribution(share, size, confidence):
    trials, wait = ensembles.ransac_trials(share, size, confidence), stats.geom(share**size)
    assert wait.cdf(trials - 1) - 1e-9 < confidence < wait.cdf(trials) + 1e-9


def test_ransac_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 2))
    y = X @ [2, -1] + rng.normal(3, 0.05, 80) + 20 * (np.arange(80) < 25)
    w, b = ensembles.fit_ransac(X, y, 1, 40, rng)
    theirs = RANSACRegressor(residual_threshold=1, random_state=0).fit(X, y).estimator_
    assert_allclose([*w, b], [*theirs.coef_, theirs.intercept_])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ensembles.gini_impurity, ([],), "empty"),
        (ensembles.best_split, (np.ones((3, 2)), [0, 1, 0]), "no threshold"),
        (ensembles.best_stump, ([[0], [1]], [0, 1], [0.5, 0.5]), "only -1 and"),
        (ensembles.adaboost_step, ([0.5, 0.5], [1, -1], [1, -1]), "infinite"),
        (ensembles.out_of_bag_error, ([[0, 1]], [[1, 0]], [0, 1]), "none is left"),
        (ensembles.fit_ransac, (np.eye(2), [0, 1], 1, 5, np.random.default_rng(0)), "at least 3"),
    ],
)
def test_invalid_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
