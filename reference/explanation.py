"""Explaining a model: prototypes, and attributions to features, concepts and training points."""

from collections.abc import Callable, Sequence
from itertools import product
from math import factorial
from typing import TypeAlias

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from reference.arrays import Labels, Matrix, Vector, expects
from reference.regression import ridge_fit

Model: TypeAlias = Callable[[Vector], float]
Gradient: TypeAlias = Callable[[Vector], Vector]


@expects(start="d", lam=": nonnegative", step_size=": positive", n_steps=": index")
def maximise_activation(
    gradient: Gradient, start: Vector, lam: float, step_size: float, n_steps: int
) -> Vector:
    """Gradient ascent on f(x) - lam |x|^2, given the gradient of f."""
    x = start
    for _ in range(n_steps):
        x = x + step_size * (gradient(x) - 2 * lam * x)
    return x


@expects(w="d", mean="d", cov="d d: definite", lam=": positive")
def linear_prototype(w: Vector, mean: Vector, cov: Matrix, lam: float) -> Vector:
    """The x that maximises w @ x + lam log N(x; mean, cov)."""
    return mean + cov @ w / lam


@expects(size=": index", d=": count")
def shapley_weight(size: int, d: int) -> float:
    """The share of the d! orders in which exactly a given set of `size` precedes a feature."""
    if size >= d:
        raise ValueError(f"size should be below d = {d}: the set excludes the feature itself.")
    return factorial(size) * factorial(d - size - 1) / factorial(d)


@expects(x="d", baseline="d")
def shapley_values(f: Model, x: Vector, baseline: Vector) -> Vector:
    """Exact Shapley values, from one call of f per subset. They sum to f(x) - f(baseline)."""
    d = len(x)
    if d > 20:
        raise ValueError(f"{d} features have too many subsets. Use sampled_shapley.")
    subsets = np.array(list(product([False, True], repeat=d)))
    values = np.array([f(np.where(subset, x, baseline)) for subset in subsets])
    weights = np.array([shapley_weight(size, d) for size in range(d)])
    sizes = subsets.sum(axis=1)
    # In this order, the subsets with a feature line up with the same subsets without it.
    return np.array([weights[sizes[~has]] @ (values[has] - values[~has]) for has in subsets.T])


@expects(x="d", baseline="d", orders="m d: index")
def sampled_shapley(f: Model, x: Vector, baseline: Vector, orders: Labels) -> Vector:
    """Each feature's gain on being added, averaged over the orders in the rows of `orders`."""
    if (np.sort(orders) != np.arange(len(x))).any():
        raise ValueError("Each row of orders should name every feature once.")
    gains = []
    for position in np.argsort(orders):
        values = [f(np.where(position < size, x, baseline)) for size in range(len(x) + 1)]
        gains.append(np.diff(values)[position])
    return np.mean(gains, axis=0)


@expects(x="d", baseline="d")
def root_on_segment(f: Model, x: Vector, baseline: Vector) -> Vector:
    """A point between `baseline` and x at which f is zero."""
    if f(x) * f(baseline) > 0:
        raise ValueError("f should have opposite signs at x and at the baseline.")
    t = brentq(lambda t: f(baseline + t * (x - baseline)), 0, 1)
    return baseline + t * (x - baseline)


@expects(x="d", root="d")
def taylor_attribution(gradient: Gradient, x: Vector, root: Vector) -> Vector:
    """The first-order terms of the Taylor expansion at `root`, shape (d,)."""
    return gradient(root) * (x - root)


@expects(a="d", W="d h", relevance="h")
def lrp_zero(a: Vector, W: Matrix, relevance: Vector) -> Vector:
    """LRP-0 through one layer, with no bias in the denominator. Where that is 0, nothing passes."""
    z = a @ W
    return a * (W @ np.divide(relevance, z, out=np.zeros_like(z), where=z != 0))


@expects(a="d", W="d h", relevance="h", epsilon=": positive")
def lrp_epsilon(a: Vector, W: Matrix, relevance: Vector, epsilon: float) -> Vector:
    """LRP-ε through one layer: each denominator moves away from zero by `epsilon`."""
    z = a @ W
    return a * (W @ (relevance / (z + np.copysign(epsilon, z))))


@expects(a="d: nonnegative", W="d h", relevance="h", gamma=": nonnegative")
def lrp_gamma(a: Vector, W: Matrix, relevance: Vector, gamma: float) -> Vector:
    """LRP-γ through one layer: positive weights count 1 + gamma times."""
    return lrp_zero(a, W + gamma * W.clip(min=0), relevance)


@expects(x="d: nonnegative", target=": index", gammas="l: nonnegative")
def lrp_network(
    x: Vector, weights: Sequence[Matrix], biases: Sequence[Vector], target: int, gammas: Vector
) -> Vector:
    """The relevance of each input for one output of a ReLU network, by LRP-γ in each layer."""
    if not len(weights) == len(biases) == len(gammas):
        raise ValueError("weights, biases and gammas should each have one entry per layer.")
    layers, a = [], x
    for W, b, gamma in zip(weights, biases, gammas, strict=True):
        layers.append((a, W, gamma))
        z = a @ W + b
        a = z.clip(min=0)
    if target >= len(z):
        raise ValueError(f"target should be below {len(z)}, the number of outputs.")
    relevance = z * (np.arange(len(z)) == target)
    for a, W, gamma in reversed(layers):
        relevance = lrp_gamma(a, W, relevance, gamma)
    return relevance


@expects(x="d", baseline="d", relevance="d")
def flipping_curve(f: Model, x: Vector, baseline: Vector, relevance: Vector) -> Vector:
    """f after the 0, 1, ..., d most relevant features are set to the baseline, shape (d + 1,)."""
    rank = np.argsort(np.argsort(-relevance))
    return np.array([f(np.where(rank < k, baseline, x)) for k in range(len(x) + 1)])


@expects(x="d", baseline="d", n_steps=": count")
def integrated_gradients(gradient: Gradient, x: Vector, baseline: Vector, n_steps: int) -> Vector:
    """x - baseline times the mean gradient on the way there, by the midpoint rule."""
    midpoints = (np.arange(n_steps) + 0.5) / n_steps
    gradients = [gradient(baseline + t * (x - baseline)) for t in midpoints]
    return (x - baseline) * np.mean(gradients, axis=0)


@expects(x="d", baselines="m d", fractions="m: probability")
def expected_gradients(
    gradient: Gradient, x: Vector, baselines: Matrix, fractions: Vector
) -> Vector:
    """Integrated gradients averaged over baselines, from one point on the path from each."""
    points = baselines + fractions[:, None] * (x - baselines)
    return np.mean((x - baselines) * [gradient(point) for point in points], axis=0)


@expects(x="d", noise="m d", sigma=": nonnegative")
def smoothgrad(gradient: Gradient, x: Vector, noise: Matrix, sigma: float) -> Vector:
    """The mean gradient around x, where `noise` holds standard normal draws."""
    return np.mean([gradient(point) for point in x + sigma * noise], axis=0)


@expects(x="d", baseline="d", masks="m d: binary", width=": positive")
def lime_surrogate(
    f: Model, x: Vector, baseline: Vector, masks: Matrix, width: float
) -> tuple[Vector, float]:
    """The (coefficients, intercept) of a linear fit to f over masks, weighted by closeness to x."""
    values = np.array([f(np.where(mask, x, baseline)) for mask in masks])
    removed = (masks == 0).sum(axis=1)
    roots = np.sqrt(np.exp(-removed / width**2))
    design = np.column_stack([masks, np.ones(len(masks))])
    solution, _, rank, _ = np.linalg.lstsq(roots[:, None] * design, roots * values)
    if rank <= len(x):
        raise ValueError("The masks do not determine the fit. Use more, or a larger width.")
    return solution[:-1], solution[-1]


@expects(concept="n h", others="m h", lam=": positive")
def concept_direction(concept: Matrix, others: Matrix, lam: float) -> Vector:
    """The unit normal of the ridge classifier of `concept` against `others`."""
    if np.array_equal(concept.mean(axis=0), others.mean(axis=0)):
        raise ValueError("The two sets have the same mean, so no direction separates them.")
    A = np.vstack([concept, others])
    v, _ = ridge_fit(A, np.arange(len(A)) < len(concept), lam)
    return v / np.linalg.norm(v)


@expects(activations="n h", direction="h")
def tcav_score(gradient: Gradient, activations: Matrix, direction: Vector) -> float:
    """The share of the activations at which a step along `direction` raises the output."""
    return float(np.mean([gradient(a) @ direction > 0 for a in activations]))


@expects(X="n d", y="n: binary", w="d", lam=": positive", x_test="d", y_test=": binary")
def logistic_influence(
    X: Matrix, y: Labels, w: Vector, lam: float, x_test: Vector, y_test: float
) -> Vector:
    """The derivative of a test point's loss by each training point's weight, shape (n,).

    w minimises the mean logistic loss plus lam |w|^2 / 2. Leaving point i out changes the test
    loss by about -1 / n times entry i.
    """
    n, d = X.shape
    p = expit(X @ w)
    hessian = (p * (1 - p) * X.T) @ X / n + lam * np.eye(d)
    test_gradient = (expit(x_test @ w) - y_test) * x_test
    return (y - p) * (X @ np.linalg.solve(hessian, test_gradient))
