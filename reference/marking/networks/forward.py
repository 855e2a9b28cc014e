"""Initial weights, and the forward pass."""

import random

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from assignments.support.networks import similar_weights, weights_are_gaussian
from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking.networks.layers import network, widths
from reference.networks import he_weights, mlp_forward

# he_weights

# In standard deviations: the sign, the bulk, and tails that a uniform distribution lacks.
INTERVALS = np.array([[0, np.inf], [-0.5, 0.5], [-1, 1], [-1.4, 1.4], [-1.75, 1.75], [-2.5, 2.5]])


def _intervals(n_in: int, n_out: int, rng: Generator) -> Matrix:
    return np.column_stack([INTERVALS * np.sqrt(2 / n_in), np.diff(ndtr(INTERVALS))])


def a_widening_layer(rng: Generator) -> Arguments:
    return int(rng.integers(8, 13)), int(rng.integers(140, 160)), rng


def a_narrowing_layer(rng: Generator) -> Arguments:
    return int(rng.integers(140, 160)), int(rng.integers(8, 13)), rng


def similar_widths(rng: Generator) -> Arguments:
    return 37, 40, rng  # Fixed sizes show a fixed seed.


initial = Exercise(
    he_weights,
    2,
    [a_widening_layer, a_narrowing_layer, similar_widths],
    compare=similar_weights,
    certify=weights_are_gaussian,
    evidence=_intervals,
    random=True,
)


@initial.mistake("2 / n_in is the variance. numpy asks for the standard deviation.")
def variance_as_deviation(n_in: int, n_out: int, rng: Generator) -> Matrix:
    return rng.normal(0, 2 / n_in, (n_in, n_out))


@initial.mistake("A unit adds up n_in terms, so it is n_in that sets the variance, not n_out.")
def scaled_by_outputs(n_in: int, n_out: int, rng: Generator) -> Matrix:
    return rng.normal(0, np.sqrt(2 / n_out), (n_in, n_out))


@initial.mistake("The variance is half of what it should be. The 2 makes up for the rectifier.")
def without_the_two(n_in: int, n_out: int, rng: Generator) -> Matrix:
    return rng.normal(0, np.sqrt(1 / n_in), (n_in, n_out))


@initial.mistake("Every call gives the same weights. Draw with `rng`, and set no seed of your own.")
def weights_by_an_own_seed(n_in: int, n_out: int, rng: Generator) -> Matrix:
    return he_weights(n_in, n_out, np.random.default_rng(42))


@initial.mistake("All your weights are positive. Draw from a Gaussian, not uniformly from [0, 1).")
def uniform_weights(n_in: int, n_out: int, rng: Generator) -> Matrix:
    return rng.random((n_in, n_out)) * np.sqrt(2 / n_in)


@initial.alternative
def weight_by_weight(n_in: int, n_out: int, rng: Generator) -> list[list[float]]:
    return [[random.gauss(0, (2 / n_in) ** 0.5) for _ in range(n_out)] for _ in range(n_in)]


@initial.alternative
def from_the_global_generator(n_in: int, n_out: int, rng: Generator) -> Matrix:
    return np.random.randn(n_out, n_in).T.astype(np.float32) / np.sqrt(n_in / 2)


# mlp_forward


def no_hidden_layer(rng: Generator) -> Arguments:
    return network(rng, int(rng.integers(1, 7)), widths(rng, 0))


def one_hidden_layer(rng: Generator) -> Arguments:
    return network(rng, int(rng.integers(2, 7)), widths(rng, 1))


def several_hidden_layers(rng: Generator) -> Arguments:
    return network(rng, int(rng.integers(1, 5)), widths(rng, int(rng.integers(2, 4))))


forward = Exercise(mlp_forward, 3, [no_hidden_layer, one_hidden_layer, several_hidden_layers])


@forward.mistake("The last layer is linear. Its outputs must be able to be negative.")
def outputs_rectified(X: Matrix, weights: list[Matrix], biases: list[Vector]) -> list[Matrix]:
    *earlier, outputs = mlp_forward(X, weights, biases)
    return [*earlier, np.maximum(outputs, 0)]


@forward.mistake("Nothing is rectified, so the whole network is just one linear map.")
def never_rectified(X: Matrix, weights: list[Matrix], biases: list[Vector]) -> list[Matrix]:
    activations = [X]
    for W, b in zip(weights, biases, strict=True):
        activations.append(activations[-1] @ W + b)
    return activations


@forward.mistake("The list begins with X itself. The backward pass needs the input of every layer.")
def input_left_out(X: Matrix, weights: list[Matrix], biases: list[Vector]) -> list[Matrix]:
    return mlp_forward(X, weights, biases)[1:]


@forward.mistake("The biases have no effect. Each unit adds its own before it is rectified.")
def biases_left_out(X: Matrix, weights: list[Matrix], biases: list[Vector]) -> list[Matrix]:
    return mlp_forward(X, weights, [0 * b for b in biases])


@forward.alternative
def recursively(X: Matrix, weights: list[Matrix], biases: list[Vector]) -> tuple[Matrix, ...]:
    Z = np.array([[x @ w for w in weights[0].T] for x in X]) + biases[0]
    if len(weights) == 1:
        return X, Z
    return X, *recursively(Z * (Z > 0), weights[1:], biases[1:])
