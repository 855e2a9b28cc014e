"""The rules of layer-wise relevance propagation."""

from functools import partial

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise, close
from reference.arrays import Matrix, Vector
from reference.explanation import lrp_epsilon, lrp_gamma, lrp_zero
from reference.marking import draws
from reference.marking.explanation import models

# Many answers add a tiny stabiliser to every denominator.
roughly = partial(close, rtol=1e-3, atol=1e-3)


def _layer(
    rng: Generator, h: int, signed: bool = False, silent: bool = False, gamma: float = 0
) -> tuple[Vector, Matrix, Vector] | None:
    """(a, W, relevance), in which no denominator is close to 0 except that of a silent neuron."""
    d = int(rng.choice([size for size in range(3, 7) if size != h]))
    a, W = models.point(rng, d), rng.normal(size=(d, h))
    a = a if signed else np.abs(a)
    if silent:
        a[rng.integers(d)] = 0
    if np.abs(a @ (W + gamma * W.clip(min=0))).min() < 0.3:
        return None
    if silent:
        W[a != 0, rng.integers(h)] = 0
    return a, W, models.point(rng, h)


def _by_messages(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> list[float]:
    received = [0.0] * len(a)
    for k in range(len(relevance)):
        total = sum(a[j] * W[j, k] for j in range(len(a)))
        total += epsilon if total >= 0 else -epsilon
        for j in range(len(a)):
            received[j] += a[j] * W[j, k] / total * relevance[k]
    return received


# lrp_zero


def one_output_neuron(rng: Generator) -> Arguments:
    return _layer(rng, 1)


def inputs_of_both_signs(rng: Generator) -> Arguments:
    return _layer(rng, int(rng.integers(2, 6)), signed=True)


def neurons_that_receive_nothing(rng: Generator) -> Arguments:
    return _layer(rng, int(rng.integers(2, 6)), silent=True)


basic = Exercise(
    lrp_zero,
    2,
    [one_output_neuron, inputs_of_both_signs, neurons_that_receive_nothing],
    compare=roughly,
)


@basic.mistake("The shares of one neuron's relevance should sum to one. Divide by their total.")
def shares_not_normalised(a: Vector, W: Matrix, relevance: Vector) -> Vector:
    return a * (W @ relevance)


@basic.mistake("The denominator sums over the inputs j of one neuron k. Yours sums over k.")
def normalised_over_outputs(a: Vector, W: Matrix, relevance: Vector) -> Vector:
    z = a[:, None] * W
    return z / (z.sum(axis=1, keepdims=True) + 1e-9) @ relevance


@basic.mistake("The factor a_j is missing from the numerator. An input of 0 contributes nothing.")
def activation_left_out(a: Vector, W: Matrix, relevance: Vector) -> Vector:
    return W @ (relevance / (a @ W + 1e-9))


@basic.mistake("A neuron that receives nothing gives 0/0 here. It should pass on nothing.")
def divided_by_zero(a: Vector, W: Matrix, relevance: Vector) -> Vector:
    return a * (W @ (relevance / (a @ W)))


@basic.mistake("A negative denominator is no reason to drop a neuron. Only one of 0 is.")
def negative_totals_dropped(a: Vector, W: Matrix, relevance: Vector) -> Vector:
    return lrp_zero(a, W, relevance * (a @ W > 0))


@basic.alternative
def message_by_message(a: Vector, W: Matrix, relevance: Vector) -> list[float]:
    return _by_messages(a, W, relevance, 1e-6)


@basic.alternative
def by_a_table_of_shares(a: Vector, W: Matrix, relevance: Vector) -> Vector:
    W *= a[:, None]
    return np.nan_to_num(W / W.sum(axis=0)) @ relevance


# lrp_epsilon


def _with_epsilon(rng: Generator, sign: int, silent: bool = False) -> Arguments:
    if not (layer := _layer(rng, int(rng.integers(2, 6)), signed=not silent, silent=silent)):
        return None
    a, W, relevance = layer
    signs = np.r_[sign, np.ones(len(relevance) - 1)]
    W = W * np.where(a @ W < 0, -1, 1) * rng.permutation(signs)
    return a, W, relevance, draws.not_one(rng, 0.1, 2)


def positive_denominators(rng: Generator) -> Arguments:
    return _with_epsilon(rng, 1)


def denominators_of_both_signs(rng: Generator) -> Arguments:
    return _with_epsilon(rng, -1)


def a_denominator_of_zero(rng: Generator) -> Arguments:
    """Two contributions cancel. They are multiples of 1/16, so no order of summing rounds them."""
    if not (arguments := _with_epsilon(rng, 1, silent=True)):
        return None
    a, W, relevance, epsilon = arguments
    silent = np.abs(a @ W).argmin()
    i, j = rng.choice(np.flatnonzero(a), 2, replace=False)
    a[[i, j]] = np.round(4 * a[[i, j]]) / 4
    W[[i, j], silent] = a[j], -a[i]
    return a, W, relevance, epsilon


stabilised = Exercise(
    lrp_epsilon,
    2,
    [positive_denominators, denominators_of_both_signs, a_denominator_of_zero],
    compare=roughly,
)


@stabilised.mistake("Adding ε moves a negative denominator towards 0. It should move away from 0.")
def epsilon_always_added(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    return a * (W @ (relevance / (a @ W + epsilon)))


@stabilised.mistake("np.sign(0) is 0, which leaves a denominator of 0 where ε is needed most.")
def sign_of_zero(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    return a * (W @ (relevance / (a @ W + epsilon * np.sign(a @ W))))


@stabilised.mistake("A denominator of exactly 0 should become +ε. Yours becomes -ε.")
def zero_taken_as_negative(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    return a * (W @ (relevance / (a @ W + np.where(a @ W > 0, epsilon, -epsilon))))


@stabilised.mistake("You drop a neuron whose contributions cancel. Its denominator is ε, not 0.")
def cancelled_neurons_dropped(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    return lrp_epsilon(a, W, relevance * (a @ W != 0), epsilon)


@stabilised.mistake("A negative denominator should stay negative. Only its size grows by ε.")
def sign_lost(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    return a * (W @ (relevance / (np.abs(a @ W) + epsilon)))


@stabilised.mistake("ε enters each denominator once, not once for every input.")
def epsilon_per_input(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    return lrp_epsilon(a, W, relevance, len(a) * epsilon)


@stabilised.alternative
def stabilised_messages(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> list[float]:
    return _by_messages(a, W, relevance, epsilon)


@stabilised.alternative
def with_an_absorbing_input(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    absorbed = np.where(a @ W < 0, -epsilon, epsilon)
    return lrp_zero(np.r_[a, 1], np.vstack([W, absorbed]), relevance)[:-1]


# lrp_gamma


def _with_gamma(rng: Generator, h: int, gamma: float) -> Arguments:
    layer = _layer(rng, h, gamma=gamma)
    return layer and (*layer, gamma)


def a_single_neuron(rng: Generator) -> Arguments:
    return _with_gamma(rng, 1, draws.not_one(rng))


def small_gamma(rng: Generator) -> Arguments:
    return _with_gamma(rng, int(rng.integers(2, 6)), rng.uniform(0.1, 0.6))


def large_gamma(rng: Generator) -> Arguments:
    return _with_gamma(rng, int(rng.integers(2, 6)), rng.uniform(2, 10))


generous = Exercise(lrp_gamma, 2, [a_single_neuron, small_gamma, large_gamma], compare=roughly)


@generous.mistake(
    "Relevance is no longer conserved: the denominator needs the changed weights too."
)
def old_denominator(a: Vector, W: Matrix, relevance: Vector, gamma: float) -> Vector:
    return a * ((W + gamma * W.clip(min=0)) @ (relevance / (a @ W)))


@generous.mistake(
    "γ has no effect. Scaling all weights alike cancels: only the positive ones grow."
)
def all_weights_scaled(a: Vector, W: Matrix, relevance: Vector, gamma: float) -> Vector:
    return lrp_zero(a, W, relevance)


@generous.mistake("You drop the negative weights, which is the limit of a large γ. They stay in.")
def only_positive_weights(a: Vector, W: Matrix, relevance: Vector, gamma: float) -> Vector:
    return lrp_zero(a, W.clip(min=0), relevance)


@generous.mistake("w⁺ is max(0, w): the weight itself where it is positive, not the number 1.")
def gamma_added_to_weights(a: Vector, W: Matrix, relevance: Vector, gamma: float) -> Vector:
    return lrp_zero(a, W + gamma * (W > 0), relevance)


@generous.alternative
def negative_weights_shrunk(a: Vector, W: Matrix, relevance: Vector, gamma: float) -> list[float]:
    W[W < 0] /= 1 + gamma
    return _by_messages(a, W, relevance, 1e-8)
