"""Backpropagation, and the numerical gradient that checks it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from assignments.support.networks import ripple
from grader import Arguments, Exercise
from reference.arrays import Array, Matrix, Vector
from reference.marking import draws
from reference.marking.networks.layers import network, widths
from reference.networks import (
    Network,
    dense_backward,
    mlp_backward,
    mlp_forward,
    numerical_gradient,
)

Gradients = tuple[Matrix, Vector, Matrix]
Function = Callable[[Array], float]

TWICE = (
    "The bias gradient is n times too small. If the loss is a mean, delta already holds its 1/n, "
    "so add the rows up, and do not average them again."
)

# dense_backward


def _layer(rng: Generator, n: int, d: int, m: int) -> Arguments:
    return draws.points(rng, n, d), rng.normal(size=(d, m)), rng.normal(0.2, 0.5, (n, m))


def all_sizes_differ(rng: Generator) -> Arguments:
    return _layer(rng, *draws.sizes(rng, (2, 7), (2, 5), (2, 5)))


def all_sizes_equal(rng: Generator) -> Arguments:
    return _layer(rng, *[int(rng.integers(2, 5))] * 3)


def a_single_output(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (2, 7), (2, 5))
    return _layer(rng, n, d, 1)


dense = Exercise(dense_backward, 3, [all_sizes_differ, all_sizes_equal, a_single_output])


@dense.mistake(TWICE)
def bias_gradient_averaged(A: Matrix, W: Matrix, delta: Matrix) -> Gradients:
    return A.T @ delta, delta.mean(axis=0), delta @ W.T


@dense.mistake("dW and db are n times too small. Any 1/n of the loss is already part of delta.")
def both_averaged(A: Matrix, W: Matrix, delta: Matrix) -> Gradients:
    return A.T @ delta / len(A), delta.mean(axis=0), delta @ W.T


@dense.mistake("There is one bias per output, shared by all samples. So sum over the samples.")
def summed_over_outputs(A: Matrix, W: Matrix, delta: Matrix) -> Gradients:
    return A.T @ delta, delta.sum(axis=1), delta @ W.T


@dense.alternative
def by_outer_products(A: Matrix, W: Matrix, delta: Matrix) -> list[object]:
    dW = sum(np.outer(a, row) for a, row in zip(A, delta, strict=True))
    return [dW, np.ones((1, len(A))) @ delta, [W @ row for row in delta]]


# mlp_backward


def _forward_pass(rng: Generator, sizes: list[int]) -> Arguments:
    n = int(rng.integers(2, 6))
    X, weights, biases = network(rng, n, sizes)
    return mlp_forward(X, weights, biases), weights, rng.normal(0.2, 0.5, (n, sizes[-1]))


def at_most_one_hidden_layer(rng: Generator) -> Arguments:
    return _forward_pass(rng, widths(rng, int(rng.integers(2))))


def a_deep_network(rng: Generator) -> Arguments:
    return _forward_pass(rng, widths(rng, int(rng.integers(2, 4))))


def layers_of_equal_width(rng: Generator) -> Arguments:
    return _forward_pass(rng, [int(rng.integers(3, 5))] * int(rng.integers(3, 5)))


backward = Exercise(
    mlp_backward, 4, [at_most_one_hidden_layer, a_deep_network, layers_of_equal_width]
)


def _gated(
    activations: list[Matrix], weights: list[Matrix], delta: Matrix, gate: Callable[[Array], Array]
) -> Network:
    deltas = [delta]
    for layer in range(len(weights) - 1, 0, -1):
        deltas.insert(0, deltas[0] @ weights[layer].T * gate(activations[layer]))
    return [activations[i].T @ d for i, d in enumerate(deltas)], [d.sum(axis=0) for d in deltas]


@backward.mistake(
    "The gradient also flows through units that are off. Their slope is 0, and they are those "
    "whose activation is exactly 0, since no activation is negative."
)
def rectifier_ignored(activations: list[Matrix], weights: list[Matrix], delta: Matrix) -> Network:
    return _gated(activations, weights, delta, np.ones_like)


@backward.mistake("Multiply by the rectifier's slope, which is 0 or 1, and not by its value.")
def value_for_slope(activations: list[Matrix], weights: list[Matrix], delta: Matrix) -> Network:
    return _gated(activations, weights, delta, np.abs)


@backward.mistake("The last layer is linear, so no rectifier stands in the way of the first delta.")
def outputs_gated(activations: list[Matrix], weights: list[Matrix], delta: Matrix) -> Network:
    return mlp_backward(activations, weights, delta * (activations[-1] > 0))


@backward.mistake("Your lists run from the last layer to the first. They should match `weights`.")
def last_layer_first(activations: list[Matrix], weights: list[Matrix], delta: Matrix) -> Network:
    dWs, dbs = mlp_backward(activations, weights, delta)
    return dWs[::-1], dbs[::-1]


@backward.mistake(TWICE)
def biases_averaged(activations: list[Matrix], weights: list[Matrix], delta: Matrix) -> Network:
    dWs, dbs = mlp_backward(activations, weights, delta)
    return dWs, [db / len(delta) for db in dbs]


@backward.alternative
def with_jacobians(activations: list[Matrix], weights: list[Matrix], delta: Matrix) -> Network:
    dWs, dbs = [np.zeros_like(W) for W in weights], [np.zeros_like(W[0]) for W in weights]
    for i, row in enumerate(delta):
        for layer in range(len(weights)):
            jacobian = np.eye(len(dbs[layer]))
            for later in range(layer + 1, len(weights)):
                jacobian = jacobian @ np.diag(np.sign(activations[later][i])) @ weights[later]
            dWs[layer] += np.outer(activations[layer][i], jacobian @ row)
            dbs[layer] += jacobian @ row
    return dWs, dbs


# numerical_gradient


def _problem(rng: Generator, shape: list[int], step: float) -> Arguments:
    return partial(ripple, rng.normal(size=shape)), rng.normal(size=shape), step


def a_vector(rng: Generator) -> Arguments:
    return _problem(rng, draws.sizes(rng, (2, 6)), rng.uniform(0.02, 0.05))


def a_matrix(rng: Generator) -> Arguments:
    return _problem(rng, draws.sizes(rng, (2, 4), (2, 4)), 10 ** rng.uniform(-3, -2))


def a_coarse_step(rng: Generator) -> Arguments:
    return _problem(rng, draws.sizes(rng, (2, 5)), rng.uniform(0.2, 0.45))


numerical = Exercise(numerical_gradient, 2, [a_vector, a_matrix, a_coarse_step])


@numerical.mistake("The two points lie two steps apart, not one.")
def divided_by_one_step(f: Function, x: Array, step: float) -> Array:
    return 2 * numerical_gradient(f, x, step)


@numerical.mistake("This is a one-sided difference, which is far less accurate. Step both ways.")
def one_sided(f: Function, x: Array, step: float) -> Array:
    nudges = step * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([(f(x + nudge) - f(x)) / step for nudge in nudges], x.shape)


@numerical.mistake("An entry stays nudged while you go on to the next. Put it back each time.")
def entries_not_restored(f: Function, x: Array, step: float) -> Array:
    gradient = np.zeros_like(x)
    for index in np.ndindex(x.shape):
        x[index] += step
        above = f(x)
        x[index] -= 2 * step
        gradient[index] = (above - f(x)) / (2 * step)
    return gradient


@numerical.alternative
def nudged_in_place(f: Function, x: Array, step: float) -> Array:
    slopes = []
    for i, value in enumerate(x.flatten()):
        x.flat[i] = value + step
        above = f(x)
        x.flat[i] = value - step
        slopes.append((above - f(x)) / step / 2)
        x.flat[i] = value
    return np.reshape(slopes, x.shape)
