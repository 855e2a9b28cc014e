"""Stochastic gradient descent."""

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix, Vector
from reference.marking.networks.layers import network, widths
from reference.networks import Network, mlp_forward, sgd_epoch

Layers = list[Matrix]
Biases = list[Vector]


def _near_a_kink(X: Matrix, weights: Layers, biases: Biases) -> bool:
    """Whether rounding could decide if a hidden unit is on."""
    layers = zip(mlp_forward(X, weights, biases), weights[:-1], biases, strict=False)
    return any(np.abs(A @ W + b).min() < 1e-4 for A, W, b in layers)


def _epoch(rng: Generator, n: int, batch_size: int) -> Arguments:
    X, weights, biases = network(rng, n, widths(rng, int(rng.integers(1, 3))))
    y, rate = rng.integers(len(biases[-1]), size=n), rng.uniform(0.05, 0.3)
    now = weights, biases
    for start in range(0, n, batch_size):
        batch = slice(start, start + batch_size)
        if _near_a_kink(X[batch], *now):
            return None
        now = sgd_epoch(X[batch], y[batch], *now, rate, batch_size)
    return X, y, weights, biases, rate, batch_size


def one_full_batch(rng: Generator) -> Arguments:
    n = int(rng.integers(2, 8))
    return _epoch(rng, n, n)


def batches_of_equal_size(rng: Generator) -> Arguments:
    batch_size = int(rng.integers(1, 5))
    return _epoch(rng, batch_size * int(rng.integers(2, 4)), batch_size)


def a_smaller_last_batch(rng: Generator) -> Arguments:
    batch_size = int(rng.integers(3, 6))
    n = batch_size * rng.integers(1, 3) + rng.integers(1, batch_size)
    return _epoch(rng, int(n), batch_size)


epoch = Exercise(sgd_epoch, 4, [one_full_batch, batches_of_equal_size, a_smaller_last_batch])


def _scaled_by(
    X: Matrix, y: Labels, now: Network, rate: float, batch_size: int, divisor: int
) -> Network:
    """An epoch in which each batch's summed gradient is divided by one fixed number."""
    for start in range(0, len(X), batch_size):
        rows, labels = X[start : start + batch_size], y[start : start + batch_size]
        now = sgd_epoch(rows, labels, *now, rate * len(rows) / divisor, batch_size)
    return now


@epoch.mistake("The last batch may be smaller. Average over the rows that a batch really has.")
def fixed_batch_size(
    X: Matrix, y: Labels, weights: Layers, biases: Biases, rate: float, batch_size: int
) -> Network:
    return _scaled_by(X, y, (weights, biases), rate, batch_size, batch_size)


@epoch.mistake("The rows that do not fill a batch are never used. They make a last, smaller one.")
def leftover_rows_dropped(
    X: Matrix, y: Labels, weights: Layers, biases: Biases, rate: float, batch_size: int
) -> Network:
    n = len(X) // batch_size * batch_size
    return sgd_epoch(X[:n], y[:n], weights, biases, rate, batch_size)


@epoch.mistake("You make a single update from all the data. Update after each batch.")
def one_update_only(
    X: Matrix, y: Labels, weights: Layers, biases: Biases, rate: float, batch_size: int
) -> Network:
    return sgd_epoch(X, y, weights, biases, rate, len(X))


@epoch.mistake("The gradients are summed over each batch. The loss is the batch's mean.")
def gradients_summed(
    X: Matrix, y: Labels, weights: Layers, biases: Biases, rate: float, batch_size: int
) -> Network:
    return _scaled_by(X, y, (weights, biases), rate, batch_size, 1)


@epoch.mistake(
    "The biases' steps are divided by the batch's size twice. The gradient of the mean loss "
    "already holds that factor, so add up its rows."
)
def bias_gradient_divided_twice(
    X: Matrix, y: Labels, weights: Layers, biases: Biases, rate: float, batch_size: int
) -> Network:
    for start in range(0, len(X), batch_size):
        rows, labels = X[start : start + batch_size], y[start : start + batch_size]
        weights, moved = sgd_epoch(rows, labels, weights, biases, rate, batch_size)
        biases = [old + (new - old) / len(rows) for old, new in zip(biases, moved, strict=True)]
    return weights, biases


@epoch.mistake("The gradient points uphill. To lower the loss, step against it.")
def ascent(
    X: Matrix, y: Labels, weights: Layers, biases: Biases, rate: float, batch_size: int
) -> Network:
    for start in range(0, len(X), batch_size):
        batch = slice(start, start + batch_size)
        new_weights, new_biases = sgd_epoch(X[batch], y[batch], weights, biases, rate, batch_size)
        weights = [2 * old - new for old, new in zip(weights, new_weights, strict=True)]
        biases = [2 * old - new for old, new in zip(biases, new_biases, strict=True)]
    return weights, biases


@epoch.alternative
def updated_on_the_way_back(
    X: Matrix, y: Labels, weights: Layers, biases: Biases, rate: float, batch_size: int
) -> Network:
    for rows in np.split(np.arange(len(X)), range(batch_size, len(X), batch_size)):
        *inputs, logits = mlp_forward(X[rows], weights, biases)
        delta = softmax(logits, axis=1) - np.eye(logits.shape[1])[y[rows]]
        for A, W, b in zip(inputs[::-1], weights[::-1], biases[::-1], strict=True):
            earlier = np.where(A > 0, delta @ W.T, 0)
            W -= rate * A.T @ delta / len(rows)
            b -= rate * delta.mean(axis=0)
            delta = earlier
    return weights, biases
