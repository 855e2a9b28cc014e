"""Relevance propagation through a whole network."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.explanation import lrp_gamma, lrp_network, lrp_zero
from reference.marking.explanation.rules import roughly

Layers = list[Matrix]


def _forward(x: Vector, weights: Layers, biases: Layers) -> list[Vector]:
    """The input of each layer, and then the output."""
    activations = [x]
    for W, b in zip(weights[:-1], biases, strict=False):
        activations.append(np.maximum(activations[-1] @ W + b, 0))
    return [*activations, activations[-1] @ weights[-1] + biases[-1]]


def _backward(inputs: list[Vector], weights: Layers, relevance: Vector, gammas: Vector) -> Vector:
    for a, W, gamma in reversed(list(zip(inputs, weights, gammas, strict=False))):
        relevance = lrp_zero(a, W + gamma * W.clip(min=0), relevance)
    return relevance


def _network(rng: Generator, gammas: Vector, sign: int = 1) -> Arguments:
    sizes = [rng.integers(2, 5), *rng.integers(3, 6, len(gammas) - 1), rng.integers(2, 4)]
    weights = [rng.normal(0.1, 0.8, shape) for shape in pairwise(sizes)]
    biases = [rng.normal(0, 0.5, size) for size in sizes[1:]]
    x, target = rng.uniform(0.3, 2, sizes[0]), int(rng.integers(sizes[-1]))
    activations = _forward(x, weights, biases)
    for (a, above), W, gamma in zip(pairwise(activations), weights, gammas, strict=True):
        totals = a @ (W + gamma * W.clip(min=0))
        if np.count_nonzero(a) < 2 or (np.abs(totals[above != 0]) < 0.25).any():
            return None
    is_clear = sign * activations[-1][target] > 0.3
    return (x, weights, biases, target, gammas) if is_clear else None


def one_hidden_layer(rng: Generator) -> Arguments:
    return _network(rng, np.array([rng.uniform(0.3, 2), 0]))


def deeper_networks(rng: Generator) -> Arguments:
    return _network(rng, rng.uniform(0.1, 2, rng.integers(3, 5)))


def negative_outputs(rng: Generator) -> Arguments:
    return _network(rng, rng.uniform(0.1, 1, 2), sign=-1)


network = Exercise(
    lrp_network, 3, [one_hidden_layer, deeper_networks, negative_outputs], compare=roughly
)


@network.mistake(
    "You explain the sum of all outputs. All but the target start with a relevance of 0."
)
def all_outputs(x: Vector, weights: Layers, biases: Layers, target: int, gammas: Vector) -> Vector:
    activations = _forward(x, weights, biases)
    return _backward(activations, weights, activations[-1], gammas)


@network.mistake("You share out a relevance of 1. The amount to explain is the target's output.")
def unit_start(x: Vector, weights: Layers, biases: Layers, target: int, gammas: Vector) -> Vector:
    activations = _forward(x, weights, biases)
    return _backward(activations, weights, np.eye(len(biases[-1]))[target], gammas)


@network.mistake("The last layer has no ReLU. A negative output is explained like any other.")
def output_relu(x: Vector, weights: Layers, biases: Layers, target: int, gammas: Vector) -> Vector:
    is_positive = _forward(x, weights, biases)[-1][target] > 0
    return is_positive * lrp_network(x, weights, biases, target, gammas)


@network.mistake(
    "gammas[0] belongs to the layer at the input, which the backward pass reaches last."
)
def gammas_back(x: Vector, weights: Layers, biases: Layers, target: int, gammas: Vector) -> Vector:
    return lrp_network(x, weights, biases, target, gammas[::-1])


@network.mistake("Only the rule leaves the biases out. The forward pass is the network's own.")
def no_biases(x: Vector, weights: Layers, biases: Layers, target: int, gammas: Vector) -> Vector:
    return lrp_network(x, weights, [0 * b for b in biases], target, gammas)


@network.mistake(
    "Your denominators hold the bias, which then absorbs relevance. This rule has none."
)
def bias_absorbs(x: Vector, weights: Layers, biases: Layers, target: int, gammas: Vector) -> Vector:
    *inputs, output = _forward(x, weights, biases)
    relevance = output * np.eye(len(output))[target]
    for a, W, b, gamma in reversed(list(zip(inputs, weights, biases, gammas, strict=True))):
        relevance = lrp_gamma(np.r_[a, 1], np.vstack([W, b]), relevance, gamma)[:-1]
    return relevance


@network.alternative
def by_matrices(x: Vector, weights: Layers, biases: Layers, target: int, gammas: Vector) -> Vector:
    """One forward sweep, which tracks the share of each input in each neuron."""
    *inputs, output = _forward(x, weights, biases)
    shares = np.eye(len(x))
    for a, W, gamma in zip(inputs, weights, gammas, strict=True):
        z = a[:, None] * np.where(W > 0, (1 + gamma) * W, W)
        shares = shares @ (z / (z.sum(axis=0) + 1e-6))
    return shares[:, target] * output[target]
