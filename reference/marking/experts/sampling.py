"""Block Gibbs sampling.

A few hundred chains reveal only large errors in a distribution. So the cases are chosen to make the
errors large: by a search among random machines, and by one machine that counts the steps.
"""

import math
import random
from collections.abc import Callable

import numpy as np
from numpy.linalg import matrix_power
from numpy.random import Generator
from scipy.special import expit, rel_entr

from assignments.support.experts import chains_follow_the_model, similar_samples
from grader import Arguments, Exercise
from reference.arrays import Array, Matrix, Vector
from reference.experts import binary_states, rbm_denoise, rbm_gibbs, rbm_hidden, rbm_visible

CHAINS = 300  # from each start
CANDIDATES = 20  # machines that are searched at once
CLEAR = 55  # a surprise of about twice that at which a sample is rejected


def _independent(p: Array) -> Array:
    """The distribution over states of units that are on with the probabilities p."""
    states, p = binary_states(p.shape[-1]), p[..., None, :]
    return np.where(states, p, 1 - p).prod(axis=-1)


def _coupled(p: Array) -> Array:
    """The same, if one uniform number decides for all the units."""
    states, p = binary_states(p.shape[-1]), p[..., None, :]
    return np.maximum(np.where(states, p, 1).min(axis=-1) - np.where(states, 0, p).max(axis=-1), 0)


def _layers(W: Array, b: Array, layer: Callable[[Array], Array] = _independent) -> list[Array]:
    """The probabilities of each move up and of each move down, for a machine or a stack of them."""
    X, H = map(binary_states, W.shape[-2:])
    return [layer(expit(X @ W + b)), layer(expit(H @ W.mT))]


def _after(k: int, up: Array, down: Array) -> Array:
    """The distribution of the visible state after k steps, with one row for each start."""
    return matrix_power(up @ down, k)


def _exact_distributions(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return _after(k, *_layers(W, b))


def _surprise(W: Array, b: Array, k: int) -> Matrix:
    """For each machine and start, how surprising the sample of the least conspicuous slip is."""
    X, H = map(binary_states, W.shape[-2:])
    (up, down), coupled = _layers(W, b), _layers(W, b, _coupled)
    slips = [
        matrix_power(_independent(expit(expit(X @ W + b) @ W.mT)), k),  # hidden units not sampled
        _after(k, *_layers(W, 0 * b)),
        _after(k, *coupled),
        *(_after(other, up, down) for other in ([0, 2] if k == 1 else [1])),
    ]
    if k == 1:
        slips.append(coupled[0] @ down)
    else:  # the visible units are sampled only at the end
        slips.append(up @ matrix_power(_independent(expit(expit(H @ W.mT) @ W + b)), k - 1) @ down)
    p, q = _after(k, up, down), np.clip(slips, 0, 1)
    surprise = CHAINS * (rel_entr(q, p) + rel_entr(1 - q, 1 - p)).max(axis=-1).min(axis=0)
    # No state may be so rare that clipping a probability at 1e-8 could matter.
    is_safe = p.min(axis=(1, 2))[:, None] > 1e-12
    # Nor may one be so likely that two samples could be equal: 0.85 ** CHAINS is below 1e-21.
    return np.where(is_safe & (p.max(axis=-1) < 0.85), surprise, 0)


def _telling_machine(rng: Generator, k: int) -> tuple[Vector, Matrix, Vector] | None:
    """A (start, W, b) at which every slip shows, found by varying the best machine so far."""
    d, h = rng.permutation([3, 4])
    W, b = np.zeros((d, h)), np.zeros(h)
    for spread in 5, 2, 1.5, 1.5, 1, 1:
        Ws, bs = (rng.normal(best, spread, (CANDIDATES, len(best), h)) for best in (W, b[None]))
        surprise = _surprise(Ws, bs, k)
        winner, start = np.unravel_index(surprise.argmax(), surprise.shape)
        W, b = Ws[winner], bs[winner, 0]
        if surprise.max() > CLEAR:
            return binary_states(d)[start], W, b
    return None


def one_step_from_two_starts(rng: Generator) -> Arguments:
    if not (found := _telling_machine(rng, 1)):
        return None
    start, W, b = found
    return rng.permutation(np.repeat([start, 1 - start], CHAINS, axis=0)), W, b, 1, rng


def several_steps(rng: Generator) -> Arguments:
    k = int(rng.integers(3, 5))
    if not (found := _telling_machine(rng, k)):
        return None
    start, W, b = found
    return np.tile(start, (CHAINS, 1)), W, b, k, rng


def a_chain_that_mixes_slowly(rng: Generator) -> Arguments:
    """Units in a row switch their neighbours on, so activity spreads by one unit per step."""
    k = int(rng.integers(2, 5))
    d = k + 2
    links = np.eye(d, d - 1) + np.eye(d, d - 1, -1)
    # The last hidden unit is always on, and keeps the visible units off until their turn.
    W = np.column_stack([7 * links, np.full(d, -3.5)]) + rng.normal(0, 0.1, (d, d))
    b = np.r_[np.full(d - 1, -3.5), 4 * d + 4] + rng.normal(0, 0.1, d)
    order = rng.permutation(d)
    return np.tile(order == 0, (100, 1)).astype(float), W[order], b, k, rng


def the_same_machine_on_every_call(rng: Generator) -> Arguments:
    """It shows a fixed seed, and every slip that a machine of `_telling_machine` shows."""
    W = np.array([[-7.0, 8, 6], [4, 1, 4], [9, -5, 2], [2, 2, -7]])
    return np.tile([1.0, 1, 0, 1], (CHAINS, 1)), W, np.array([1.0, -11, 2]), 1, rng


gibbs = Exercise(
    rbm_gibbs,
    4,
    [
        one_step_from_two_starts,
        several_steps,
        a_chain_that_mixes_slowly,
        the_same_machine_on_every_call,
    ],
    compare=similar_samples,
    certify=chains_follow_the_model,
    patience=4,
    evidence=_exact_distributions,
    random=True,
)


def _flip(p: Array, rng: Generator) -> Array:
    return rng.random(p.shape) < p


@gibbs.mistake(
    "Every step starts again from the input, so the chains never get further than one step. Each "
    "step must continue from the visible states that the step before it drew."
)
def restarted_from_the_input(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return rbm_gibbs(X, W, b, 1, rng)


@gibbs.mistake("The chains take one step too many. A step goes up and down again, k times in all.")
def one_step_too_many(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return rbm_gibbs(X, W, b, k + 1, rng)


@gibbs.mistake("The chains take one step too few. With k = 1 they already go up and down once.")
def one_step_too_few(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return rbm_gibbs(X, W, b, k - 1, rng)


@gibbs.mistake("The biases have no effect. Each hidden unit adds its own to its weighted input.")
def sampled_without_bias(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return rbm_gibbs(X, W, 0 * b, k, rng)


@gibbs.mistake("You return probabilities. Draw zeros and ones from them, in the last step too.")
def probabilities_returned(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return rbm_visible(_flip(rbm_hidden(rbm_gibbs(X, W, b, k - 1, rng), W, b), rng), W)


@gibbs.mistake(
    "The hidden probabilities go straight back down. Draw binary hidden states from them first: "
    "the sigmoid of an average is not the average of the sigmoids."
)
def hidden_units_not_sampled(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    for _ in range(k):
        X = _flip(rbm_denoise(X, W, b), rng)
    return X


@gibbs.mistake("Rounding always picks the likelier value. With p = 0.7, 30% of draws should be 0.")
def rounded_not_sampled(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    for _ in range(k):
        X = rbm_visible(rbm_hidden(X, W, b) > 0.5, W) > 0.5
    return X


@gibbs.mistake("Your units are on with probability 1 - p. Check the comparison, and the sigmoid.")
def comparison_reversed(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return rbm_gibbs(X, -W, -b, k, rng)


@gibbs.mistake("The units of a layer switch together. Each needs a random number of its own.")
def one_number_per_layer(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    for _ in range(k):
        H = rng.random((len(X), 1)) < rbm_hidden(X, W, b)
        X = rng.random((len(X), 1)) < rbm_visible(H, W)
    return X


@gibbs.mistake("Every call gives the same states. Draw with `rng`, and set no seed of your own.")
def sampled_with_an_own_seed(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    return rbm_gibbs(X, W, b, k, np.random.default_rng(42))


@gibbs.alternative
def unit_by_unit(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    d, h = W.shape
    for x in X:
        for _ in range(k):
            inputs = [b[j] + sum(x[i] * W[i, j] for i in range(d)) for j in range(h)]
            on = [j for j in range(h) if random.random() < 1 / (1 + math.exp(-inputs[j]))]
            for i in range(d):
                x[i] = random.random() < 1 / (1 + math.exp(-sum(W[i, j] for j in on)))
    return X


@gibbs.alternative
def with_global_binomials(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    for _ in range(k):
        H = np.random.binomial(1, 1 / (1 + np.exp(-X @ W - b)))
        X = np.random.binomial(1, 1 / (1 + np.exp(-H @ W.T)))
    return X


@gibbs.alternative
def with_logistic_noise(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    for _ in range(k):
        H = X @ W + b > rng.logistic(size=(len(X), len(b)))
        X = rng.logistic(size=X.shape) < H @ W.T
    return X
