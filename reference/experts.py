"""Products of experts, and the restricted Boltzmann machine (RBM).

An RBM has d visible and h hidden binary units, weights `W` of shape (d, h), hidden biases `b` and
no visible bias: p(x, h) is proportional to exp(x @ W @ h + b @ h).
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.special import expit, logsumexp, softmax

from reference.arrays import Array, Matrix, Vector, expects

# gibbs(X, W, b, k): the visible states after k steps, as `rbm_gibbs` with its generator bound.
Sampler = Callable[[Matrix, Matrix, Vector, int], Matrix]

MAX_EXACT_UNITS = 20


@expects(means="c d", covs="c d d: definite")
def gaussian_product(means: Matrix, covs: Array) -> tuple[Vector, Matrix]:
    """The (mean, cov) of the normalised product of c Gaussian densities.

    Precisions add. Taking the experts one at a time needs no inverse.
    """
    mean, cov = means[0], covs[0]
    for other_mean, other_cov in zip(means[1:], covs[1:], strict=True):
        gain = np.linalg.solve(cov + other_cov, cov).T
        mean, cov = mean + gain @ (other_mean - mean), gain @ other_cov
    return mean, cov


@expects(weights="d c: distribution", means="d c")
def mixture_product(weights: Matrix, means: Matrix) -> tuple[Vector, Matrix]:
    """The c^d (weights, means) of a product of d mixtures, each over one coordinate."""
    return np.prod(list(product(*weights)), axis=1), np.array(list(product(*means)))


@expects(X="n d", W="d h", alphas="h: positive")
def student_t_score(X: Matrix, W: Matrix, alphas: Vector) -> Vector:
    """The log of the product of the experts 1 / (alpha_j + (w_j @ x)^2), shape (n,).

    The product has a finite integral only if the columns of W span the space.
    """
    return -np.log(alphas + (X @ W) ** 2).sum(axis=1)


@expects(X="n d", W="d h", b="h")
def rbm_score(X: Matrix, W: Matrix, b: Vector) -> Vector:
    """f(x) = log p(x) + log Z, with the hidden units summed out, shape (n,)."""
    return np.logaddexp(0, X @ W + b).sum(axis=1)


def binary_states(d: int) -> Matrix:
    """All of {0, 1}^d in counting order, shape (2^d, d)."""
    if d > MAX_EXACT_UNITS:
        raise ValueError(f"{d} units have too many states to list. Sample them with rbm_gibbs.")
    return np.array(list(product([False, True], repeat=d)), dtype=float)


@expects(W="d h", b="h")
def rbm_log_partition(W: Matrix, b: Vector) -> float:
    """log Z, by summing over all visible states."""
    return logsumexp(rbm_score(binary_states(len(W)), W, b))


@expects(X="n d", W="d h", b="h")
def rbm_hidden(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    """P(h_j = 1 | x), shape (n, h). These are also the features for pre-training."""
    return expit(X @ W + b)


@expects(H="n h", W="d h")
def rbm_visible(H: Matrix, W: Matrix) -> Matrix:
    """P(x_i = 1 | h), shape (n, d)."""
    return expit(H @ W.T)


@expects(X="n d", W="d h", b="h")
def rbm_denoise(X: Matrix, W: Matrix, b: Vector) -> Matrix:
    """Project onto the hidden units and back, without sampling, shape (n, d)."""
    return rbm_visible(rbm_hidden(X, W, b), W)


@expects(X="n d: binary", W="d h", b="h", k=": index")
def rbm_gibbs(X: Matrix, W: Matrix, b: Vector, k: int, rng: Generator) -> Matrix:
    """The visible states after k block-Gibbs steps, with one chain starting at each row of X."""
    for _ in range(k):
        H = rng.random((len(X), len(b))) < expit(X @ W + b)
        X = rng.random(X.shape) < expit(H @ W.T)
    return X.astype(float)


@expects(X="n d", weights="n: distribution", W="d h", b="h")
def score_gradient(X: Matrix, weights: Vector, W: Matrix, b: Vector) -> tuple[Matrix, Vector]:
    """The gradient (dW, db) of the weighted average of the scores of the rows of X."""
    hidden = weights[:, None] * expit(X @ W + b)
    return X.T @ hidden, hidden.sum(axis=0)


@expects(X="n d: binary", W="d h", b="h")
def rbm_exact_gradient(X: Matrix, W: Matrix, b: Vector) -> tuple[Matrix, Vector]:
    """The gradient (dW, db) of the mean log-likelihood: the data's term minus the model's."""
    states = binary_states(len(W))
    return _contrast(X, states, softmax(rbm_score(states, W, b)), W, b)


@expects(W="d h", b="h", rate=": positive", k=": count")
def train_cd(
    batches: Iterable[Matrix], W: Matrix, b: Vector, rate: float, k: int, gibbs: Sampler
) -> tuple[Matrix, Vector]:
    """(W, b) after one step of CD-k per batch: the chains start afresh at the data."""
    for X in batches:
        W, b = _ascend(X, gibbs(X, W, b, k), W, b, rate)
    return W, b


@expects(chains="m d: binary", W="d h", b="h", rate=": positive")
def train_pcd(
    batches: Iterable[Matrix], chains: Matrix, W: Matrix, b: Vector, rate: float, gibbs: Sampler
) -> tuple[Matrix, Vector, Matrix]:
    """(W, b, chains) after one step of persistent CD per batch: the chains carry on."""
    for X in batches:
        chains = gibbs(chains, W, b, 1)
        W, b = _ascend(X, chains, W, b, rate)
    return W, b, chains


@expects(X="n d: binary", n_hidden=": count", epochs=": count", batch_size=": count")
def fit_rbm(
    X: Matrix,
    n_hidden: int,
    rng: Generator,
    epochs: int = 50,
    batch_size: int = 50,
    rate: float = 0.1,
    k: int | None = None,
) -> tuple[Matrix, Vector]:
    """An RBM's (W, b), trained by CD-k, or by persistent CD if no k is given."""
    W, b = rng.normal(0, 0.1, (X.shape[1], n_hidden)), np.zeros(n_hidden)
    cuts = range(batch_size, len(X), batch_size)
    batches = (batch for _ in range(epochs) for batch in np.split(rng.permutation(X), cuts))
    gibbs = partial(rbm_gibbs, rng=rng)
    if k is None:
        return train_pcd(batches, rng.choice(X, batch_size), W, b, rate, gibbs)[:2]
    return train_cd(batches, W, b, rate, k, gibbs)


def _equal_weights(X: Matrix) -> Vector:
    return np.ones(len(X)) / len(X)


def _contrast(
    X: Matrix, states: Matrix, weights: Vector, W: Matrix, b: Vector
) -> tuple[Matrix, Vector]:
    """The score's gradient on the data, minus that on the model's weighted states."""
    data_W, data_b = score_gradient(X, _equal_weights(X), W, b)
    model_W, model_b = score_gradient(states, weights, W, b)
    return data_W - model_W, data_b - model_b


def _ascend(X: Matrix, samples: Matrix, W: Matrix, b: Vector, rate: float) -> tuple[Matrix, Vector]:
    """Raise the score of the data, and lower that of the model's samples."""
    dW, db = _contrast(X, samples, _equal_weights(samples), W, b)
    return W + rate * dW, b + rate * db
