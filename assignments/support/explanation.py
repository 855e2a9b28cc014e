"""The models that the exercises of `explanation` are asked to explain, and their gradients.

The cases bind the parameters, which leaves a function of one point x.
"""

import numpy as np
from numpy.typing import ArrayLike


def _point(x: ArrayLike, d: int) -> np.ndarray:
    point = np.asarray(x, dtype=float)
    if point.size != d:
        raise ValueError(f"The model takes one point of shape ({d},), but got shape {point.shape}.")
    return point.ravel()


def sum_of_products(coefficients: np.ndarray, factors: np.ndarray, x: ArrayLike) -> float:
    """Each row of `factors` marks the features that one term multiplies."""
    return coefficients @ np.where(factors, _point(x, factors.shape[1]), 1).prod(axis=1)


def quadratic(A: np.ndarray, w: np.ndarray, c: float, x: ArrayLike) -> float:
    point = _point(x, len(w))
    return point @ A @ point + w @ point + c


def quadratic_gradient(A: np.ndarray, w: np.ndarray, x: ArrayLike) -> np.ndarray:
    return (A + A.T) @ _point(x, len(w)) + w


def sum_of_tanhs(W: np.ndarray, b: np.ndarray, v: np.ndarray, x: ArrayLike) -> float:
    return np.tanh(_point(x, len(W)) @ W + b) @ v


def tanhs_gradient(W: np.ndarray, b: np.ndarray, v: np.ndarray, x: ArrayLike) -> np.ndarray:
    return W @ (v * (1 - np.tanh(_point(x, len(W)) @ W + b) ** 2))


def largest_score(W: np.ndarray, b: np.ndarray, x: ArrayLike) -> float:
    return (_point(x, len(W)) @ W + b).max()


def largest_gradient(W: np.ndarray, b: np.ndarray, x: ArrayLike) -> np.ndarray:
    return W[:, (_point(x, len(W)) @ W + b).argmax()].copy()
