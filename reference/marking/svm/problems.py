"""Small training sets, and a general solver for the mistakes and alternatives."""

import numpy as np
from numpy.random import Generator
from scipy.optimize import LinearConstraint, minimize

from reference.arrays import Matrix, Vector
from reference.kernels import gaussian_kernel
from reference.marking import draws


def two_classes(rng: Generator, n: int, d: int, gap: float) -> tuple[Matrix, Vector]:
    """Off-centre classes of unequal size in random order, whose means are `gap` apart."""
    y = rng.permutation(np.where(np.arange(n) < rng.integers(2, (n + 1) // 2), 1.0, -1.0))
    y *= rng.choice([-1, 1])
    shift = np.outer(y, draws.rotation(rng, d)[0]) * gap / 2
    return rng.normal(rng.normal(0, 0.5, d), 0.8, (n, d)) + shift, y


def bell_gram(rng: Generator, X: Matrix) -> Matrix:
    return gaussian_kernel(X, X, rng.uniform(0.5, 0.8))


def noisy_curve(rng: Generator, n: int) -> tuple[Matrix, Vector]:
    X = rng.normal(0.3, 1, (n, 2))
    return X, 3 * np.sin(X @ rng.normal(size=2)) + rng.normal(rng.normal(0, 2), 1.5, n)


def is_easy(K: Matrix, y: Vector, coefficients: Vector, C: float, epsilon: float = 0) -> bool:
    """Whether simple solvers reach these optimal coefficients (alpha * y, or beta) as well.

    SMO with random pairs stalls unless several are free. Gradient steps need a good condition. A
    barrier method stops a fixed amount short for each active bound, so the optimum must be large.
    """
    sizes = np.abs(coefficients)
    room = np.minimum(sizes, C - sizes)
    free = room > 1e-9
    if free.sum() < 3 or room[free].min() < 0.1 * sizes.max():
        return False
    offsets = y - K @ coefficients - epsilon * np.sign(coefficients)
    residuals = y - K @ coefficients - offsets[free].mean()
    if (np.abs(np.abs(residuals[~free]) - epsilon) < 0.2).any():  # nearly on the margin
        return False
    centring = np.eye(free.sum()) - 1 / free.sum()
    curvatures = np.linalg.eigvalsh(centring @ K[np.ix_(free, free)] @ centring)[1:]
    optimum = coefficients @ (y - K @ coefficients / 2) - epsilon * sizes.sum()
    return curvatures.min() > 0.35 and np.linalg.eigvalsh(K)[-1] < 25 and optimum > (~free).sum()


def with_rounding_errors(rng: Generator, values: Vector) -> Vector:
    return values + rng.uniform(-1e-11, 1e-11, len(values))


def is_clear_cut(sizes: Vector, C: float) -> bool:
    """Whether every sensible tolerance tells the same multipliers to be free."""
    room = np.minimum(sizes, C - sizes)
    return bool(((room < 1e-12) | (room > 0.03 * max(C, 1))).all())


def count_free(sizes: Vector, C: float) -> int:
    return int((np.minimum(sizes, C - sizes) > 1e-9).sum())


def lowest_kinks(kinks: Vector, losses: Vector) -> tuple[float, float]:
    """Where a convex, piecewise linear loss is least, from its values at the kinks."""
    best = kinks[losses < losses.min() + 1e-9]
    return float(best.min()), float(best.max())


def slsqp(P: Matrix, q: Vector, top: float, normal: Vector | None) -> Vector:
    """Minimise a @ P @ a / 2 + q @ a for 0 <= a <= top, and with normal @ a = 0 if one is given."""

    def objective(a: Vector) -> float:
        return float(a @ P @ a / 2 + q @ a)

    def gradient(a: Vector) -> Vector:
        return P @ a + q

    constraints = [] if normal is None else [LinearConstraint(normal, 0, 0)]
    return minimize(
        objective,
        np.zeros(len(q)),
        jac=gradient,
        method="SLSQP",
        bounds=[(0, top)] * len(q),
        constraints=constraints,
    ).x
