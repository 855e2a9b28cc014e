"""Shapley values, exact and sampled."""

import math
from collections.abc import Callable
from itertools import combinations, permutations

import numpy as np
from numpy.random import Generator
from scipy.special import beta

from grader import Arguments, Exercise
from reference.arrays import Labels, Vector
from reference.explanation import Model, sampled_shapley, shapley_values, shapley_weight
from reference.marking.explanation import models
from reference.marking.explanation.models import BASELINE_IGNORED

NO_ORDERS_COUNTED = (
    "1/d! is the weight of one order, but many orders lead to the same subset: its members may "
    "come in any order before the feature, and the others in any order after it."
)
UNIFORM = "You weight all subsets alike. It is the orders that are equally likely, not the subsets."
OFF_BY_ONE = "The feature itself is neither before nor after: d − |S| − 1 features follow it."

# shapley_weight


def the_empty_set(rng: Generator) -> Arguments:
    return 0, int(rng.integers(1, 10))


def all_other_features(rng: Generator) -> Arguments:
    d = int(rng.integers(2, 10))
    return d - 1, d


def sets_in_between(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 9))
    return int(rng.integers(1, d - 1)), d


weight = Exercise(shapley_weight, 1, [the_empty_set, all_other_features, sets_in_between])


@weight.mistake(NO_ORDERS_COUNTED)
def weight_of_one_order(size: int, d: int) -> float:
    return 1 / math.factorial(d)


@weight.mistake(OFF_BY_ONE)
def one_follower_too_many(size: int, d: int) -> float:
    return 1 / math.comb(d, size)


@weight.mistake(
    "This is the number of orders that lead to the subset. Divide by that of all orders."
)
def orders_only_counted(size: int, d: int) -> float:
    return math.factorial(size) * math.factorial(d - size - 1)


@weight.alternative
def weight_by_size_then_subset(size: int, d: int) -> float:
    return 1 / d / math.comb(d - 1, size)


@weight.alternative
def weight_as_an_integral(size: int, d: int) -> float:
    return float(beta(size + 1, d - size))


# shapley_values


def one_or_two_features(rng: Generator) -> Arguments:
    d = int(rng.integers(1, 3))
    return models.curved(rng, d)[0], models.point(rng, d), rng.normal(size=d)


def products_with_a_zero_baseline(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 5))
    return models.products(rng, d), models.point(rng, d), np.zeros(d)


def other_baselines(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 6))
    return models.saturating(rng, d)[0], models.point(rng, d), rng.normal(size=d)


def six_features(rng: Generator) -> Arguments:
    x = models.point(rng, 6)
    x[rng.integers(6)] = 0  # which does not make that feature absent
    return models.kinked(rng, 6)[0], x, rng.normal(size=6)


shapley = Exercise(
    shapley_values,
    4,
    [one_or_two_features, products_with_a_zero_baseline, other_baselines, six_features],
)


def _weighted_gains(f: Model, x: Vector, baseline: Vector, share: Callable[[int], float]) -> Vector:
    d, values = len(x), np.zeros(len(x))
    for i in range(d):
        for size in range(d):
            for subset in combinations(set(range(d)) - {i}, size):
                before = [x[j] if j in subset else baseline[j] for j in range(d)]
                after = [*before[:i], x[i], *before[i + 1 :]]
                values[i] += share(size) * (f(np.array(after)) - f(np.array(before)))
    return values


@shapley.mistake(NO_ORDERS_COUNTED)
def subset_weights_left_out(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _weighted_gains(f, x, baseline, lambda _: 1 / math.factorial(len(x)))


@shapley.mistake(UNIFORM)
def subsets_weighted_alike(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _weighted_gains(f, x, baseline, lambda _: 2 ** (1 - len(x)))


@shapley.mistake(OFF_BY_ONE)
def weights_off_by_one(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _weighted_gains(f, x, baseline, lambda size: 1 / math.comb(len(x), size))


@shapley.mistake("The empty subset is missing: a feature may also be the first to arrive.")
def empty_subset_skipped(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _weighted_gains(f, x, baseline, lambda s: (s > 0) * shapley_weight(s, len(x)))


@shapley.mistake("The subset of all other features is missing: a feature may also arrive last.")
def largest_subset_skipped(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _weighted_gains(f, x, baseline, lambda s: (s < len(x) - 1) * shapley_weight(s, len(x)))


@shapley.mistake(
    "You only remove each feature from the full x. Average over all subsets of others."
)
def leave_one_out(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _weighted_gains(f, x, baseline, lambda size: size == len(x) - 1)


@shapley.mistake(BASELINE_IGNORED)
def absent_features_zeroed(f: Model, x: Vector, baseline: Vector) -> Vector:
    return shapley_values(f, x, 0 * baseline)


@shapley.mistake("The sign is reversed. A gain is f with the feature minus f without it.")
def gains_negated(f: Model, x: Vector, baseline: Vector) -> Vector:
    return shapley_values(f, baseline, x)


@shapley.alternative
def values_subset_by_subset(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _weighted_gains(f, x, baseline, lambda size: 1 / len(x) / math.comb(len(x) - 1, size))


@shapley.alternative
def values_over_all_orders(f: Model, x: Vector, baseline: Vector) -> Vector:
    return _walk(f, x, baseline, np.array(list(permutations(range(len(x))))))


@shapley.alternative
def values_from_dividends(f: Model, x: Vector, baseline: Vector) -> list[float]:
    """What a subset adds beyond all of its parts is split evenly among its members."""
    features = range(len(x))
    dividends: dict[frozenset[int], float] = {}
    for size in range(len(x) + 1):
        for subset in map(frozenset, combinations(features, size)):
            value = f(np.where([i in subset for i in features], x, baseline))
            dividends[subset] = value - sum(v for part, v in dividends.items() if part < subset)
    return [
        sum(v / len(subset) for subset, v in dividends.items() if i in subset) for i in features
    ]


# sampled_shapley


def _with_orders(rng: Generator, f: Model, baseline: Vector, m: int) -> Arguments:
    d = len(baseline)
    return f, models.point(rng, d), baseline, np.array([rng.permutation(d) for _ in range(m)])


def a_single_order(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 6))
    return _with_orders(rng, models.curved(rng, d)[0], rng.normal(size=d), 1)


def a_zero_baseline(rng: Generator) -> Arguments:
    d = int(rng.integers(3, 5))
    return _with_orders(rng, models.products(rng, d), np.zeros(d), int(rng.integers(5, 8)))


def too_many_features_for_all_subsets(rng: Generator) -> Arguments:
    d = int(rng.integers(22, 30))
    return _with_orders(rng, models.kinked(rng, d)[0], rng.normal(size=d), int(rng.integers(2, 5)))


sampled = Exercise(
    sampled_shapley, 2, [a_single_order, a_zero_baseline, too_many_features_for_all_subsets]
)


def _walk(f: Model, x: Vector, baseline: Vector, orders: Labels, reset: bool = True) -> Vector:
    totals, point = np.zeros(len(x)), baseline.copy()
    for order in orders:
        point = baseline.copy() if reset else point
        before = f(point)
        for i in order:
            point[i] = x[i]
            after = f(point)
            totals[i] += after - before
            before = after
    return totals / len(orders)


@sampled.mistake(
    "Each order starts afresh from the baseline. Do you overwrite it instead of a copy?"
)
def baseline_overwritten(f: Model, x: Vector, baseline: Vector, orders: Labels) -> Vector:
    return _walk(f, x, baseline, orders, reset=False)


@sampled.mistake(
    "You credit each gain to a position in the order. It belongs to the feature added."
)
def credited_to_positions(f: Model, x: Vector, baseline: Vector, orders: Labels) -> Vector:
    return np.mean([sampled_shapley(f, x, baseline, row[None])[row] for row in orders], axis=0)


@sampled.mistake("These are sums over the orders. Take their mean.")
def gains_summed(f: Model, x: Vector, baseline: Vector, orders: Labels) -> Vector:
    return sampled_shapley(f, x, baseline, orders) * len(orders)


@sampled.mistake("An order says when the features are added to the baseline, not removed from x.")
def features_removed(f: Model, x: Vector, baseline: Vector, orders: Labels) -> Vector:
    return sampled_shapley(f, x, baseline, orders[:, ::-1])


@sampled.mistake(BASELINE_IGNORED)
def started_from_zero(f: Model, x: Vector, baseline: Vector, orders: Labels) -> Vector:
    return sampled_shapley(f, x, 0 * baseline, orders)


@sampled.alternative
def one_feature_at_a_time(f: Model, x: Vector, baseline: Vector, orders: Labels) -> Vector:
    return _walk(f, x, baseline, orders)
