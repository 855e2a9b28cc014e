import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize_scalar
from scipy.stats import binom
from sympy import sympify

from question_bank import draw, mark
from reference import ensembles


def test_adaboost_by_hand(variants):
    for given, key in variants("adaboost_by_hand"):
        X, weights, rounds = np.arange(1.0, len(given.y) + 1)[:, None], given.weights, []
        for _ in range(2):
            _, threshold, sign = ensembles.best_stump(X, given.y, weights)
            h = np.where(X[:, 0] > threshold, sign, -sign)
            error = weights[h != given.y].sum()
            alpha, weights = ensembles.adaboost_step(weights, given.y, h)
            rounds.append((error, alpha, weights, alpha * h[given.x - 1]))
        errors, alphas, updated, votes = zip(*rounds, strict=True)
        assert_allclose([key.a, key.d, key.b, key.e], [*errors, alphas[0], sum(votes)])
        assert_allclose(key.c, updated[0])


def test_tree_split(variants):
    measures = {"Gini": ensembles.gini_impurity, "entropy": ensembles.entropy_impurity}
    for given, key in variants("tree_split", range(8)):
        impurity, y = measures[given.measure.split()[0]], given.y.astype(int)
        splits = [(y[left], y[~left]) for left in given.cuts[:, None] >= given.X]
        after = [sum(len(side) * impurity(side) for side in sides) / len(y) for sides in splits]
        right = sum(np.bincount(side).max() for side in splits[np.argmin(after)])
        assert_allclose([key.a, *key.b, key.c], [impurity(y), *after, impurity(y) - min(after)])
        assert_allclose(key.d, 1 - right / len(y))


def test_bagging_by_hand(variants):
    for given, key in variants("bagging_by_hand"):
        x, y = given.x, given.y.astype(int)
        bags = np.searchsorted(x, given.bags)
        votes = np.array([y[bag][abs(x[:, None] - x[bag]).argmin(axis=1)] for bag in bags])
        assert_allclose([key.a, key.d], [binom.pmf(0, len(x), 1 / len(x)), binom.sf(1, 3, given.p)])
        assert_array_equal(key.b, ensembles.majority_vote(votes))
        assert_allclose(key.c, ensembles.out_of_bag_error(votes, bags, y))


def test_boosting_weight(variants):
    for given, key in variants("boosting_weight", range(6)):
        weights = np.array([2.5, given.idle, given.total - given.idle - 2.5])
        margins = given.size * np.array([-1, 0, 1])

        def loss(alpha, weights=weights, margins=margins):
            return weights @ np.exp(-alpha * margins)

        best = minimize_scalar(loss)
        share = weights[0] * np.exp(-best.x * margins[0]) / best.fun
        found = [float(sympify(f).subs({"m": 2.5, "alpha": 0.3})) for f in vars(key).values()]
        assert_allclose(found, [loss(0.3), best.x, best.fun, share], rtol=1e-5)


def test_stump_committee(variants):
    for given, key in variants("stump_committee"):
        features, thresholds, alphas = key.a.T
        stumps = features.astype(int) - 1, thresholds, np.sign(alphas), abs(alphas)
        assert_array_equal(np.sign(ensembles.boosted_score(given.X, *stumps)), given.y)


@pytest.mark.parametrize("seed", range(3))
def test_committee_takes_other_stumps(seed):
    variant = draw("stump_committee", seed)
    rows = np.array(variant.parts[0].expects.value, dtype=float)
    other = rows[::-1] + np.array([0, 0.5, 0])
    other[:, 2] *= [2, 3, 4]
    answers = {"right": [other], "wrong": [rows * [1, 1, 0], rows * [3, 1, 1], rows[[0, 0, 1]]]}
    for status, matrices in answers.items():
        for matrix in matrices:
            assert mark(variant, {"a": str(matrix.tolist())})["a"].status == status
