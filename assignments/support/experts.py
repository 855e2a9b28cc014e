"""How the answers to `experts` are compared, and the sampler that the training exercises get."""

import numpy as np

from grader import Case, Mismatch, close, could_follow

Pair = tuple[np.ndarray, np.ndarray]


def same_components(got: Pair, expected: Pair) -> bool:
    """Two mixtures have the same (weights, means), in any order."""
    return close(_sorted(*got), _sorted(*expected))


def chains_follow_the_model(got: np.ndarray, case: Case) -> bool:
    """The chains from each start end in each state about as often as they should.

    Row i of the evidence is the exact distribution from state number i. A right sampler fails with
    a probability below 1e-11 per start, and a set of cases has 20 starts.
    """
    if not _is_binary(got):
        raise Mismatch("A state consists of zeros and ones, but the result has other values.")
    starts = _numbers(case.args[0])
    for start in np.unique(starts):
        if not could_follow(_counts(got[starts == start]), case.evidence[start], alpha=1e-11):
            raise Mismatch("The chains end in some state far too often or too rarely for chance.")
    return True


def similar_samples(got: np.ndarray, other: np.ndarray) -> bool:
    """Two samples could be from one distribution, or both hold probabilities instead of states."""
    if not (_is_binary(got) and _is_binary(other)):
        return _are_probabilities(got) and _are_probabilities(other)
    pairs = zip(_counts(got), _counts(other), strict=True)
    return all(could_follow(pair, [0.5, 0.5], alpha=1e-3) for pair in pairs if any(pair))


def scramble(X: np.ndarray, W: np.ndarray, b: np.ndarray, k: int) -> np.ndarray:
    """A stand-in for a Gibbs sampler: binary states that depend on all arguments, not on chance."""
    X, W = np.asarray(X, dtype=float), np.asarray(W)
    for _ in range(k):
        X = (np.cos(5 * (X @ W + b) @ W.T) > 0).astype(float)
    return X


def _sorted(weights: np.ndarray, means: np.ndarray) -> Pair:
    order = np.lexsort(means.T)
    return weights[order], means[order]


def _is_binary(states: np.ndarray) -> bool:
    return bool(((states == 0) | (states == 1)).all())


def _are_probabilities(values: np.ndarray) -> bool:
    return not _is_binary(values) and bool(((values >= 0) & (values <= 1)).all())


def _numbers(states: np.ndarray) -> np.ndarray:
    """Each row, read as a binary number."""
    return states.astype(int) @ 2 ** np.arange(states.shape[1])[::-1]


def _counts(states: np.ndarray) -> np.ndarray:
    return np.bincount(_numbers(states), minlength=2 ** states.shape[1])
