"""The RBM's score, its partition function and its conditionals."""

import math
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.special import expit, logsumexp, softmax

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.experts import (
    binary_states,
    rbm_denoise,
    rbm_hidden,
    rbm_log_partition,
    rbm_score,
    rbm_visible,
)
from reference.marking import draws
from reference.marking.experts.machines import SHAPES, bits, machine, saturated

NO_BIAS = "The biases have no effect. Each hidden unit adds its own to its weighted input."

# rbm_score


def inputs_that_overflow(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 6), (2, 5), (3, 5))
    return bits(rng, n, d), *saturated(rng, d, h)


score = Exercise(rbm_score, 2, [*SHAPES, inputs_that_overflow])


@score.mistake(
    "exp(z) overflows for large z, although log(1 + exp(z)) is then hardly more than z. Rewrite it "
    "so that no large number is exponentiated, or find the numpy function that does."
)
def softplus_overflows(X: Matrix, W: Matrix, b: Vector) -> Vector:
    return np.log(1 + np.exp(X @ W + b)).sum(axis=1)


@score.mistake(NO_BIAS)
def score_without_bias(X: Matrix, W: Matrix, b: Vector) -> Vector:
    return rbm_score(X, W, 0 * b)


@score.mistake("This is the free energy. The score is its negative: likely states score high.")
def free_energy(X: Matrix, W: Matrix, b: Vector) -> Vector:
    return -rbm_score(X, W, b)


@score.mistake("The experts multiply, so take the log of each one, and then add over the units.")
def log_of_one_sum(X: Matrix, W: Matrix, b: Vector) -> Vector:
    return logsumexp(np.logaddexp(0, X @ W + b), axis=1)


@score.alternative
def over_all_hidden_states(X: Matrix, W: Matrix, b: Vector) -> Vector:
    return logsumexp((X @ W + b) @ binary_states(len(b)).T, axis=1)


@score.alternative
def score_unit_by_unit(X: Matrix, W: Matrix, b: Vector) -> list[float]:
    return [sum(max(z, 0) + math.log1p(math.exp(-abs(z))) for z in x @ W + b) for x in X]


# rbm_log_partition


def few_visible_units(rng: Generator) -> Arguments:
    return machine(rng, *draws.sizes(rng, (1, 3), (2, 5)))


def more_visible_units(rng: Generator) -> Arguments:
    return machine(rng, *draws.sizes(rng, (4, 6), (1, 4)))


def scores_that_overflow(rng: Generator) -> Arguments:
    return saturated(rng, *draws.sizes(rng, (2, 4), (3, 5)))


partition = Exercise(
    rbm_log_partition, 2, [few_visible_units, more_visible_units, scores_that_overflow]
)


@partition.mistake("exp() of a large score overflows. Take the largest score out of the sum first.")
def sum_overflows(W: Matrix, b: Vector) -> float:
    return np.log(np.exp(rbm_score(binary_states(len(W)), W, b)).sum())


@partition.mistake("Scores are logarithms. Z adds up their exponentials, not the scores.")
def scores_added(W: Matrix, b: Vector) -> float:
    return rbm_score(binary_states(len(W)), W, b).sum()


@partition.mistake("The units take the values 0 and 1, not -1 and +1.")
def states_of_signs(W: Matrix, b: Vector) -> float:
    return logsumexp(rbm_score(2 * binary_states(len(W)) - 1, W, b))


@partition.mistake("One state is missing from the sum: all units may be off.")
def without_the_zero_state(W: Matrix, b: Vector) -> float:
    return logsumexp(rbm_score(binary_states(len(W))[1:], W, b))


@partition.alternative
def over_both_layers(W: Matrix, b: Vector) -> float:
    xs, hs = (list(product([0, 1], repeat=size)) for size in W.shape)
    exponents = [(np.array(x) @ W + b) @ h for x in xs for h in hs]
    top = max(exponents)
    return top + math.log(sum(math.exp(exponent - top) for exponent in exponents))


# rbm_hidden

hidden = Exercise(rbm_hidden, 1, SHAPES)


@hidden.mistake(NO_BIAS)
def hidden_without_bias(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    return expit(X @ W)


@hidden.mistake("This is the probability that a unit is off. Check the sign inside your sigmoid.")
def probability_of_off(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    return expit(-(X @ W + b))


@hidden.mistake("Hidden units do not compete: any number can be on, so rows need not sum to one.")
def units_compete(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    return softmax(X @ W + b, axis=1)


@hidden.alternative
def from_the_joint(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    H = binary_states(len(b))
    return softmax((X @ W + b) @ H.T, axis=1) @ H


# rbm_visible


def few_hidden_units(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (1, 7), (4, 6), (2, 3))
    return bits(rng, n, h), machine(rng, d, h)[0]


def a_square_matrix(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (2, 6), (2, 4))
    return bits(rng, n, d), machine(rng, d, d)[0]


def values_between_0_and_1(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 7), (2, 3), (4, 6))
    return rng.random((n, h)), machine(rng, d, h)[0]


visible = Exercise(rbm_visible, 1, [few_hidden_units, a_square_matrix, values_between_0_and_1])


@visible.mistake("W has one row per visible unit. On the way down, sum over its other index.")
def not_transposed(H: Matrix, W: Matrix) -> Matrix:
    return expit(H @ W)


@visible.mistake("These are the units' inputs. The sigmoid turns them into probabilities.")
def inputs_returned(H: Matrix, W: Matrix) -> Matrix:
    return H @ W.T


@visible.alternative
def visible_unit_by_unit(H: Matrix, W: Matrix) -> list[list[float]]:
    return [[(1 + math.tanh(w @ h / 2)) / 2 for w in W] for h in H]


# rbm_denoise


def grey_values(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 6), (2, 5), (2, 5))
    return rng.random((n, d)), *machine(rng, d, h)


denoise = Exercise(rbm_denoise, 1, [*SHAPES, grey_values])


@denoise.mistake("Pass the hidden probabilities down as they are. Rounding them loses information.")
def hidden_rounded(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    return rbm_visible(rbm_hidden(X, W, b).round(), W)


@denoise.mistake("Return the visible probabilities, and do not round them.")
def result_rounded(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    return rbm_denoise(X, W, b).round()


@denoise.mistake(NO_BIAS)
def denoised_without_bias(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    return rbm_denoise(X, W, 0 * b)


@denoise.alternative
def image_by_image(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    for x in X:
        x[:] = 1 / (1 + np.exp(-W @ (1 / (1 + np.exp(-W.T @ x - b)))))
    return X
