from functools import partial
from itertools import combinations_with_replacement, product
from textwrap import dedent

import numpy as np
from numpy.testing import assert_allclose
from scipy import stats
from scipy.optimize import minimize_scalar
from sympy import lambdify

from question_bank import draw, mark
from reference import bayes, evaluation


def test_precision_and_roc(variants):
    for given, key in variants("precision_and_roc"):
        y, predicted = given.labels.astype(int), (given.scores >= given.threshold).astype(int)
        confusion = evaluation.confusion_counts(y, predicted, 2)
        assert_allclose(
            [*key.a, key.b], np.array(evaluation.class_scores(confusion))[:, given.target]
        )
        assert_allclose(key.c, evaluation.area_under_roc(*evaluation.roc_points(given.scores, y)))
        rates, shares = confusion[:, 1] / confusion.sum(axis=1), [1 - given.share, given.share]
        assert_allclose(key.d, bayes.posterior(np.log([rates]), np.array(shares))[0, 1])


def test_choosing_neighbours(variants):
    learners = [partial(evaluation.knn_regress, k=k) for k in (1, 2)]
    for given, key in variants("choosing_neighbours"):
        X = given.x[:, None]
        best, errors = evaluation.select_learner(learners, X, given.y, given.folds.astype(int))
        assert_allclose([key.a, key.b], errors)
        assert_allclose(key.c, learners[best](X, given.y, np.array([[given.new]])))


def test_hoeffding_guarantee(variants):
    def bound(n, margin):
        return 2 * np.exp(-2 * n * margin**2)

    for given, key in variants("hoeffding_guarantee"):
        assert_allclose([bound(given.n, key.a), given.models * bound(given.n, key.b)], given.delta)
        assert bound(key.c, given.goal) <= given.delta / given.models < bound(key.c - 1, given.goal)
        assert 2 * stats.binom.cdf(given.n * (0.5 - key.a), given.n, 0.5) < given.delta


def test_shrinkage_tradeoff(variants):
    mu = 2.5
    for given, key in variants("shrinkage_tradeoff"):
        variance = lambdify("mu", given.variance)(mu)
        law = {
            "Gaussian": partial(stats.norm.var, mu, np.sqrt(variance)),
            "Poisson": partial(stats.poisson.var, mu),
            "exponential": partial(stats.expon.var, scale=mu),
            "uniform": partial(stats.uniform.var, scale=2 * mu),
        }[given.family]
        assert_allclose(variance, law())
        # Two sample means with the right mean and variance stand for all of them.
        means = mu + np.array([[-1], [1]]) * np.sqrt(variance / given.n)

        def split(w, means=means, guess=given.guess):
            return evaluation.bias_and_variance(w * means + (1 - w) * guess, np.array([mu]))

        a, b, c, d = (float(formula.subs({"mu": mu, "w": 0.3})) for formula in vars(key).values())
        assert_allclose([a**2, b, c], [*split(0.3), sum(split(0.3))])
        assert np.sign(a) == np.sign(given.guess - mu)
        assert_allclose(d, minimize_scalar(lambda w, split=split: sum(split(w))).x, rtol=1e-6)


def labellings(points):
    """All that rectangles can produce, found by trying each one with its edges on the points."""
    inside = [
        [(low <= xs) & (xs <= high) for low, high in combinations_with_replacement(sorted(xs), 2)]
        for xs in points.T
    ]
    return {tuple(a & b) for a, b in product(*inside)} | {(False,) * len(points)}


def test_shattering_rectangles(variants):
    for seed, (given, key) in enumerate(variants("shattering_rectangles", range(3))):
        variant, possible = draw("shattering_rectangles", seed), labellings(given.points)
        statuses = []
        for step in product([-6, -0.25, 0, 0.25, 2], repeat=2):
            point = key.a + step
            shattered = len(labellings(np.vstack([given.points[:3], point]))) == 16
            statuses.append(mark(variant, {"a": str(point.tolist())})["a"].status)
            assert statuses[-1] == ("right" if shattered else "wrong")
        assert 1 < statuses.count("right") < len(statuses)
        for labels in product([0, 1], repeat=5):
            status = mark(variant, {"b": str(labels)})["b"].status
            assert status == ("wrong" if labels in possible else "right")
        assert mark(variant, {"b": "(1, 1, 2, 0, 1)"})["b"].status == "wrong"


def test_validation_bug(variants):
    def mean_learner(X, y, X_test):
        return np.full(len(X_test), y.mean())

    for given, key in variants("validation_bug"):
        source = dedent(given.source)
        exec(source, run := {"np": np})
        assert_allclose(key.a, run["errors"])
        faulty = source.split("guess = ")[1].splitlines()[0]
        exec(source.replace(faulty, key.b.strip("`")), run)
        expected = evaluation.fold_errors(mean_learner, np.ones((6, 1)), run["y"], run["folds"])
        assert_allclose(run["errors"], expected)
