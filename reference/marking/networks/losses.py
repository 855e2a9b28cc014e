"""The softmax, and two losses with their gradients."""

import math

import numpy as np
from numpy.random import Generator
from scipy.special import log_softmax, softmax

from grader import Arguments, Exercise
from reference.arrays import Labels, Matrix
from reference.marking import draws
from reference.networks import (
    class_probabilities,
    cross_entropy,
    cross_entropy_gradient,
    squared_loss,
)

SHIFT = (
    "exp() overflows for large logits, and gives 0 for very negative ones. Subtracting each row's "
    "own maximum first changes no probability."
)


def _unshifted(logits: Matrix) -> Matrix:
    return np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)


# class_probabilities


def two_classes(rng: Generator) -> Arguments:
    return (rng.normal(1, 2, (rng.integers(3, 8), 2)),)


def many_classes(rng: Generator) -> Arguments:
    return (rng.normal(1, 2, draws.sizes(rng, (1, 8), (3, 6))),)


def _huge(rng: Generator) -> Matrix:
    n, c = draws.sizes(rng, (2, 6), (2, 5))
    levels = rng.permutation(np.linspace(-1, 1, n)) * rng.uniform(800, 950)
    return rng.normal(levels[:, None], 2, (n, c))


def huge_logits(rng: Generator) -> Arguments:
    logits = _huge(rng)
    logits[logits[:, 0].argmax(), rng.integers(logits.shape[1])] *= -1
    return (logits,)


probabilities = Exercise(class_probabilities, 2, [two_classes, many_classes, huge_logits])


@probabilities.mistake(SHIFT)
def unshifted_softmax(logits: Matrix) -> Matrix:
    return _unshifted(logits)


@probabilities.mistake("Your columns sum to one. Each row, one sample's probabilities, should.")
def normalised_over_samples(logits: Matrix) -> Matrix:
    return softmax(logits, axis=0)


@probabilities.mistake("The whole matrix sums to one. Normalise each row on its own.")
def normalised_over_everything(logits: Matrix) -> Matrix:
    return softmax(logits)


@probabilities.alternative
def from_differences(logits: Matrix) -> list[list[float]]:
    return [[1 / np.exp(row - z).sum() for z in row] for row in logits]


# cross_entropy


def _labelled(rng: Generator, logits: Matrix) -> tuple[Matrix, Labels]:
    return logits, rng.integers(logits.shape[1], size=len(logits))


def a_batch(rng: Generator) -> Arguments:
    return _labelled(rng, rng.normal(1, 2, draws.sizes(rng, (3, 9), (2, 5))))


def fewer_samples_than_classes(rng: Generator) -> Arguments:
    return _labelled(rng, rng.normal(1, 2, draws.sizes(rng, (1, 3), (4, 7))))


def confident_errors(rng: Generator) -> Arguments:
    logits, y = _labelled(rng, _huge(rng))
    row = logits[:, 0].argmax()
    logits[row, y[row]] -= rng.uniform(800, 1200)
    return logits, y


LABELLED = [a_batch, fewer_samples_than_classes, confident_errors]

entropy = Exercise(cross_entropy, 2, LABELLED)

LOG_SPACE = (
    "A probability can underflow to 0 although its logarithm is an ordinary number, and clipping "
    "it changes the loss. Take the logarithm of the softmax on paper, and shift before exp()."
)


@entropy.mistake(LOG_SPACE)
def log_of_softmax(logits: Matrix, y: Labels) -> float:
    return -np.log(softmax(logits, axis=1)[np.arange(len(y)), y]).mean()


@entropy.mistake(LOG_SPACE)
def probabilities_clipped(logits: Matrix, y: Labels) -> float:
    return -np.log(softmax(logits, axis=1)[np.arange(len(y)), y] + 1e-12).mean()


@entropy.mistake("This is the sum over the batch. The loss is the mean.")
def summed_over_samples(logits: Matrix, y: Labels) -> float:
    return cross_entropy(logits, y) * len(y)


@entropy.mistake("You divide by the number of classes too. Each sample contributes just one term.")
def averaged_over_classes(logits: Matrix, y: Labels) -> float:
    return cross_entropy(logits, y) / logits.shape[1]


@entropy.alternative
def with_one_hot_labels(logits: Matrix, y: Labels) -> float:
    return -(np.eye(logits.shape[1])[y] * log_softmax(logits, axis=1)).sum() / len(y)


# cross_entropy_gradient

slope = Exercise(cross_entropy_gradient, 2, LABELLED)


@slope.mistake("The loss is a mean, so its gradient carries the factor 1/n too.")
def not_averaged(logits: Matrix, y: Labels) -> Matrix:
    return cross_entropy_gradient(logits, y) * len(y)


@slope.mistake("The sign is wrong: raising the true class's logit lowers the loss.")
def labels_minus_probabilities(logits: Matrix, y: Labels) -> Matrix:
    return -cross_entropy_gradient(logits, y)


@slope.mistake(SHIFT)
def gradient_unshifted(logits: Matrix, y: Labels) -> Matrix:
    return (_unshifted(logits) - np.eye(logits.shape[1])[y]) / len(y)


@slope.mistake("Each row has its own true class. You subtract 1 from whole columns.")
def whole_columns_lowered(logits: Matrix, y: Labels) -> Matrix:
    gradient = softmax(logits, axis=1)
    gradient[:, y] -= 1
    return gradient / len(y)


@slope.alternative
def sample_by_sample(logits: Matrix, y: Labels) -> Matrix:
    for row, label in zip(logits, y, strict=True):
        row[:] = softmax(row)
        row[label] -= 1
    return logits / len(logits)


# squared_loss


def _outputs_and_targets(rng: Generator, n: int, m: int) -> Arguments:
    return draws.points(rng, n, m), draws.points(rng, n, m)


def one_output(rng: Generator) -> Arguments:
    return _outputs_and_targets(rng, int(rng.integers(2, 8)), 1)


def several_outputs(rng: Generator) -> Arguments:
    return _outputs_and_targets(rng, *draws.sizes(rng, (2, 7), (2, 4)))


def one_sample(rng: Generator) -> Arguments:
    return _outputs_and_targets(rng, 1, int(rng.integers(2, 6)))


squared = Exercise(squared_loss, 1, [one_output, several_outputs, one_sample])


@squared.mistake("Average over the samples only. One sample's outputs are added up.")
def averaged_over_outputs(outputs: Matrix, targets: Matrix) -> tuple[float, Matrix]:
    return np.mean((outputs - targets) ** 2) / 2, (outputs - targets) / outputs.size


@squared.mistake("The loss is a mean, so its gradient carries the factor 1/n too.")
def gradient_not_averaged(outputs: Matrix, targets: Matrix) -> tuple[float, Matrix]:
    return squared_loss(outputs, targets)[0], outputs - targets


@squared.mistake("The gradient has the wrong sign: the loss grows as an output leaves its target.")
def targets_minus_outputs(outputs: Matrix, targets: Matrix) -> tuple[float, Matrix]:
    return squared_loss(targets, outputs)


@squared.alternative
def from_distances(outputs: Matrix, targets: Matrix) -> list[object]:
    distances = [math.dist(*pair) for pair in zip(outputs, targets, strict=True)]
    return [np.mean(np.square(distances)) / 2, outputs / len(outputs) - targets / len(targets)]
