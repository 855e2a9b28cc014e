"""The gradient of the likelihood, exact and by contrastive divergence."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit, softmax

from assignments.support.experts import scramble
from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.experts import (
    Sampler,
    binary_states,
    rbm_exact_gradient,
    rbm_score,
    score_gradient,
    train_cd,
    train_pcd,
)
from reference.marking import draws
from reference.marking.experts.machines import SHAPES, bits, machine

Parameters = tuple[Matrix, Vector]
State = tuple[Matrix, Vector, Matrix]

DESCENT = "The likelihood should rise: go along the data's term minus the model's, not against it."


def _mean_gradient(X: Matrix, W: Matrix, b: Vector) -> Parameters:
    return score_gradient(X, np.ones(len(X)) / len(X), W, b)


def _difference(data: Parameters, model: Parameters) -> Parameters:
    return data[0] - model[0], data[1] - model[1]


# score_gradient


def equal_weights(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 7), (2, 5), (2, 5))
    return bits(rng, n, d), np.full(n, 1 / n), *machine(rng, d, h)


def unequal_weights(rng: Generator) -> Arguments:
    n, d, h = draws.sizes(rng, (2, 7), (2, 5), (2, 5))
    return bits(rng, n, d), draws.distribution(rng, n), *machine(rng, d, h)


def all_sizes_equal(rng: Generator) -> Arguments:
    n = int(rng.integers(2, 5))
    return bits(rng, n, n), draws.distribution(rng, n), *machine(rng, n, n)


weighted = Exercise(score_gradient, 2, [equal_weights, unequal_weights, all_sizes_equal])


@weighted.mistake("The rows all count the same. Each should count by its weight.")
def weights_ignored(X: Matrix, weights: Vector, W: Matrix, b: Vector) -> Parameters:
    return _mean_gradient(X, W, b)


@weighted.mistake("The weights already sum to one, so there is no need to divide by n as well.")
def averaged_twice(X: Matrix, weights: Vector, W: Matrix, b: Vector) -> Parameters:
    dW, db = score_gradient(X, weights, W, b)
    return dW / len(X), db / len(X)


@weighted.mistake("Average the products x_i * P(h_j = 1 | x). A product of averages is different.")
def product_of_averages(X: Matrix, weights: Vector, W: Matrix, b: Vector) -> Parameters:
    db = weights @ expit(X @ W + b)
    return np.outer(weights @ X, db), db


@weighted.alternative
def row_by_row(X: Matrix, weights: Vector, W: Matrix, b: Vector) -> Parameters:
    dW, db = np.zeros_like(W), np.zeros_like(b)
    for x, weight in zip(X, weights, strict=True):
        p = 1 / (1 + np.exp(-x @ W - b))
        dW += weight * np.outer(x, p)
        db += weight * p
    return dW, db


# rbm_exact_gradient

exact = Exercise(rbm_exact_gradient, 2, SHAPES)


@exact.mistake("The model's term is missing. log Z depends on the parameters too.")
def data_term_only(X: Matrix, W: Matrix, b: Vector) -> Parameters:
    return _mean_gradient(X, W, b)


@exact.mistake("The model's term is an expectation: weigh each state by its probability p(x).")
def states_equally_likely(X: Matrix, W: Matrix, b: Vector) -> Parameters:
    return _difference(_mean_gradient(X, W, b), _mean_gradient(binary_states(len(W)), W, b))


@exact.mistake(DESCENT)
def gradient_negated(X: Matrix, W: Matrix, b: Vector) -> Parameters:
    dW, db = rbm_exact_gradient(X, W, b)
    return -dW, -db


@exact.mistake("The model's term runs over all 2**d states, not only over the rows of X.")
def model_term_over_the_data(X: Matrix, W: Matrix, b: Vector) -> Parameters:
    model = score_gradient(X, softmax(rbm_score(X, W, b)), W, b)
    return _difference(_mean_gradient(X, W, b), model)


@exact.alternative
def from_the_joint_table(X: Matrix, W: Matrix, b: Vector) -> Parameters:
    V, H = binary_states(len(W)), binary_states(len(b))
    joint = np.exp((V @ W + b) @ H.T)
    joint /= joint.sum()
    p = expit(X @ W + b)
    return X.T @ p / len(X) - V.T @ joint @ H, p.mean(axis=0) - joint.sum(axis=0) @ H


# train_cd


def _training(rng: Generator, steps: int) -> tuple[list[Matrix], Matrix, Vector, float]:
    d, h = draws.sizes(rng, (4, 6), (2, 5))
    batches = [bits(rng, n, d) for n in rng.choice(range(2, 6), steps, replace=False)]
    return batches, *machine(rng, d, h), rng.uniform(0.2, 0.7)


def one_batch(rng: Generator) -> Arguments:
    return *_training(rng, 1), int(rng.integers(1, 4)), scramble


def several_batches(rng: Generator) -> Arguments:
    return *_training(rng, int(rng.integers(2, 5))), 1, scramble


def several_gibbs_steps(rng: Generator) -> Arguments:
    return *_training(rng, int(rng.integers(2, 4))), int(rng.integers(2, 5)), scramble


cd = Exercise(train_cd, 2, [one_batch, several_batches, several_gibbs_steps])


def _updated(X: Matrix, samples: Matrix, W: Matrix, b: Vector, rate: float) -> Parameters:
    dW, db = _difference(_mean_gradient(X, W, b), _mean_gradient(samples, W, b))
    return W + rate * dW, b + rate * db


@cd.mistake(DESCENT)
def cd_descends(
    batches: list[Matrix], W: Matrix, b: Vector, rate: float, k: int, gibbs: Sampler
) -> Parameters:
    for X in batches:
        W, b = _updated(X, gibbs(X, W, b, k), W, b, -rate)
    return W, b


@cd.mistake("This is CD-1, whatever k is. The chains should run for k steps.")
def k_ignored(
    batches: list[Matrix], W: Matrix, b: Vector, rate: float, k: int, gibbs: Sampler
) -> Parameters:
    return train_cd(batches, W, b, rate, 1, gibbs)


@cd.mistake("Both terms are averages over the batch. With sums, larger batches take larger steps.")
def summed_over_the_batch(
    batches: list[Matrix], W: Matrix, b: Vector, rate: float, k: int, gibbs: Sampler
) -> Parameters:
    for X in batches:
        W, b = train_cd([X], W, b, rate * len(X), k, gibbs)
    return W, b


@cd.mistake("The biases never change. They have a gradient too.")
def biases_not_trained(
    batches: list[Matrix], W: Matrix, b: Vector, rate: float, k: int, gibbs: Sampler
) -> Parameters:
    for X in batches:
        W, _ = train_cd([X], W, b, rate, k, gibbs)
    return W, b


@cd.alternative
def cd_in_place(
    batches: list[Matrix], W: Matrix, b: Vector, rate: float, k: int, gibbs: Sampler
) -> Parameters:
    for X in batches:
        samples = X
        for _ in range(k):
            samples = gibbs(samples, W, b, 1)
        data, model = expit(X @ W + b), expit(samples @ W + b)
        W += rate * (X.T @ data - samples.T @ model) / len(X)
        b += rate * (data - model).mean(axis=0)
    return W, b


# train_pcd


def _persistent(rng: Generator, steps: int, m: int) -> Arguments:
    batches, W, b, rate = _training(rng, steps)
    return batches, bits(rng, m, len(W)), W, b, rate, scramble


def a_single_update(rng: Generator) -> Arguments:
    return _persistent(rng, 1, int(rng.integers(2, 7)))


def few_chains(rng: Generator) -> Arguments:
    return _persistent(rng, int(rng.integers(2, 5)), int(rng.integers(1, 4)))


def more_chains_than_data(rng: Generator) -> Arguments:
    return _persistent(rng, int(rng.integers(2, 5)), int(rng.integers(6, 9)))


pcd = Exercise(train_pcd, 2, [a_single_update, few_chains, more_chains_than_data])


@pcd.mistake("The chains do not persist. Each update should continue where the last one left them.")
def chains_not_kept(
    batches: list[Matrix], chains: Matrix, W: Matrix, b: Vector, rate: float, gibbs: Sampler
) -> State:
    samples = chains
    for X in batches:
        W, b, samples = train_pcd([X], chains, W, b, rate, gibbs)
    return W, b, samples


@pcd.mistake("Advance the chains before each update, so that they reflect the current parameters.")
def chains_advanced_afterwards(
    batches: list[Matrix], chains: Matrix, W: Matrix, b: Vector, rate: float, gibbs: Sampler
) -> State:
    for X in batches:
        W, b = _updated(X, chains, W, b, rate)
        chains = gibbs(chains, W, b, 1)
    return W, b, chains


@pcd.mistake("There need not be as many chains as rows in a batch. Average each term over its own.")
def divided_by_the_batch_size(
    batches: list[Matrix], chains: Matrix, W: Matrix, b: Vector, rate: float, gibbs: Sampler
) -> State:
    for X in batches:
        chains = gibbs(chains, W, b, 1)
        data, model = expit(X @ W + b), expit(chains @ W + b)
        W = W + rate * (X.T @ data - chains.T @ model) / len(X)
        b = b + rate * (data.sum(axis=0) - model.sum(axis=0)) / len(X)
    return W, b, chains


@pcd.mistake(DESCENT)
def pcd_descends(
    batches: list[Matrix], chains: Matrix, W: Matrix, b: Vector, rate: float, gibbs: Sampler
) -> State:
    for X in batches:
        chains = gibbs(chains, W, b, 1)
        W, b = _updated(X, chains, W, b, -rate)
    return W, b, chains


@pcd.alternative
def with_signed_weights(
    batches: list[Matrix], chains: Matrix, W: Matrix, b: Vector, rate: float, gibbs: Sampler
) -> State:
    for X in batches:
        chains = np.array([gibbs(chain[None], W, b, 1)[0] for chain in chains])
        rows = np.vstack([X, chains])
        signed = np.r_[np.full(len(X), rate / len(X)), np.full(len(chains), -rate / len(chains))]
        p = expit(rows @ W + b)
        W, b = W + rows.T * signed @ p, b + signed @ p
    return W, b, chains
