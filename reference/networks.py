"""The multi-layer perceptron: forward pass, losses, backpropagation and training.

A network is a list of weight matrices, each of shape (inputs, outputs), and a list of bias vectors.
Its hidden layers are rectified, and its last layer is linear.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from reference.arrays import Array, Labels, Matrix, Vector, expects

Network = tuple[list[Matrix], list[Vector]]


@expects(n_in=": count", n_out=": count")
def he_weights(n_in: int, n_out: int, rng: Generator) -> Matrix:
    """Gaussian weights of variance 2 / n_in, at which a rectified layer keeps its input's scale."""
    return np.sqrt(2 / n_in) * rng.standard_normal((n_in, n_out))


@expects(X="n d")
def mlp_forward(X: Matrix, weights: Sequence[Matrix], biases: Sequence[Vector]) -> list[Matrix]:
    """The activations of every layer: X first, and the outputs last."""
    if len(weights) != len(biases):
        raise ValueError(f"There are {len(weights)} weight matrices, but {len(biases)} biases.")
    activations = [X]
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        activations.append(np.maximum(_dense(activations[-1], W, b), 0))
    return [*activations, _dense(activations[-1], weights[-1], biases[-1])]


@expects(logits="n c")
def class_probabilities(logits: Matrix) -> Matrix:
    """The softmax of each row, shifted so that nothing overflows."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


@expects(logits="n c", y="n: index")
def cross_entropy(logits: Matrix, y: Labels) -> float:
    """The mean of -log P(true class)."""
    true_logits = logits[_true_classes(logits, y)]
    return np.mean(np.logaddexp.reduce(logits, axis=1) - true_logits)


@expects(logits="n c", y="n: index")
def cross_entropy_gradient(logits: Matrix, y: Labels) -> Matrix:
    """The gradient of `cross_entropy` with respect to the logits."""
    one_hot = np.zeros_like(logits)
    one_hot[_true_classes(logits, y)] = 1
    return (class_probabilities(logits) - one_hot) / len(y)


@expects(outputs="n m", targets="n m")
def squared_loss(outputs: Matrix, targets: Matrix) -> tuple[float, Matrix]:
    """Half the mean squared distance between rows, and its gradient in the outputs."""
    residuals = outputs - targets
    return np.sum(residuals**2) / (2 * len(outputs)), residuals / len(outputs)


@expects(A="n d", W="d m", delta="n m")
def dense_backward(A: Matrix, W: Matrix, delta: Matrix) -> tuple[Matrix, Vector, Matrix]:
    """A loss's gradients (dW, db, dA), from its gradient `delta` with respect to A @ W + b."""
    return A.T @ delta, delta.sum(axis=0), delta @ W.T


@expects(delta="n m")
def mlp_backward(
    activations: Sequence[Matrix], weights: Sequence[Matrix], delta: Matrix
) -> Network:
    """A loss's gradients for all weights and biases, from its gradient in the outputs."""
    dWs: list[Matrix] = []
    dbs: list[Vector] = []
    for A, W in reversed(list(zip(activations[:-1], weights, strict=True))):
        dW, db, dA = dense_backward(A, W, delta)
        dWs, dbs = [dW, *dWs], [db, *dbs]
        delta = dA * (A > 0)
    return dWs, dbs


@expects(step=": positive")
def numerical_gradient(f: Callable[[Array], float], x: Array, step: float) -> Array:
    """Central differences of f at x, in the shape of x."""
    gradient = np.empty(np.shape(x))
    for index in np.ndindex(gradient.shape):
        nudge = np.zeros(gradient.shape)
        nudge[index] = step
        gradient[index] = (f(x + nudge) - f(x - nudge)) / (2 * step)
    return gradient


@expects(X="n d", y="n: index", rate=": positive", batch_size=": count")
def sgd_epoch(
    X: Matrix,
    y: Labels,
    weights: list[Matrix],
    biases: list[Vector],
    rate: float,
    batch_size: int,
) -> Network:
    """The network after one pass of gradient descent on the cross-entropy, batch by batch."""
    for start in range(0, len(X), batch_size):
        batch = slice(start, start + batch_size)
        activations = mlp_forward(X[batch], weights, biases)
        delta = cross_entropy_gradient(activations[-1], y[batch])
        dWs, dbs = mlp_backward(activations, weights, delta)
        weights = [W - rate * dW for W, dW in zip(weights, dWs, strict=True)]
        biases = [b - rate * db for b, db in zip(biases, dbs, strict=True)]
    return weights, biases


@expects(X="n d", y="n: index", epochs=": count")
def fit_mlp(
    X: Matrix,
    y: Labels,
    hidden: Sequence[int],
    rng: Generator,
    epochs: int = 50,
    batch_size: int = 32,
    rate: float = 0.1,
) -> Network:
    """A classifier's (weights, biases), with hidden layers of the widths in `hidden`."""
    widths = [X.shape[1], *hidden, y.max() + 1]
    weights = [he_weights(n_in, n_out, rng) for n_in, n_out in pairwise(widths)]
    biases: list[Vector] = [np.zeros(width) for width in widths[1:]]
    for _ in range(epochs):
        order = rng.permutation(len(X))
        weights, biases = sgd_epoch(X[order], y[order], weights, biases, rate, batch_size)
    return weights, biases


def mlp_classify(X: Matrix, weights: Sequence[Matrix], biases: Sequence[Vector]) -> Labels:
    """The class with the largest logit, for each row of X."""
    return mlp_forward(X, weights, biases)[-1].argmax(axis=1)


@expects(A="n d", W="d m", b="m")
def _dense(A: Matrix, W: Matrix, b: Vector) -> Matrix:
    return A @ W + b


def _true_classes(logits: Matrix, y: Labels) -> tuple[Labels, Labels]:
    """The index of each row's true class."""
    if y.max() >= logits.shape[1]:
        raise ValueError(f"y holds class {y.max()}, but there are {logits.shape[1]} logits.")
    return np.arange(len(y)), y
