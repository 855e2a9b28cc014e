"""Probability: densities on a grid, the Gaussian's marginals and conditionals, and estimation."""

import numpy as np
from scipy.linalg import solve

from reference.arrays import Labels, Matrix, Vector, expects


@expects(values="m: nonnegative", step=": positive")
def normalised_density(values: Vector, step: float) -> Vector:
    """The density that is proportional to `values`, on a grid whose points lie `step` apart."""
    if not values.any():
        raise ValueError("The values are all zero, so no density is proportional to them.")
    return values / (values.sum() * step)


@expects(density="m: nonnegative", step=": positive")
def distribution_function(density: Vector, step: float) -> Vector:
    """The integral of the density from the first grid point to each, by the trapezoidal rule."""
    areas = (density[:-1] + density[1:]) / 2 * step
    return np.r_[0, np.cumsum(areas)]


@expects(joint="m k: nonnegative", step_x=": positive", step_y=": positive")
def marginal_densities(joint: Matrix, step_x: float, step_y: float) -> tuple[Vector, Vector]:
    """p(x) and p(y), from joint[i, j] = p(x_i, y_j)."""
    return joint.sum(axis=1) * step_y, joint.sum(axis=0) * step_x


@expects(joint="m k: nonnegative", i=": index", step_y=": positive")
def conditional_density(joint: Matrix, i: int, step_y: float) -> Vector:
    """p(y | x_i), from joint[i, j] = p(x_i, y_j)."""
    if i >= len(joint) or not joint[i].any():
        raise ValueError(f"Row {i} of the joint has no probability, so it has no conditional.")
    return normalised_density(joint[i], step_y)


@expects(mean="d", cov="d d: definite", keep="k: index")
def gaussian_marginal(mean: Vector, cov: Matrix, keep: Labels) -> tuple[Vector, Matrix]:
    """The (mean, cov) of the coordinates `keep`, in that order."""
    if keep.max() >= len(mean) or len(set(keep)) < len(keep):
        raise ValueError(f"keep should hold different coordinates below {len(mean)}.")
    return mean[keep], cov[np.ix_(keep, keep)]


@expects(mean="d", cov="d d: definite", observed="k: index", values="k")
def gaussian_conditional(
    mean: Vector, cov: Matrix, observed: Labels, values: Vector
) -> tuple[Vector, Matrix]:
    """The (mean, cov) of the other coordinates, given that x[observed] = values."""
    if observed.max() >= len(mean) or len(set(observed)) < len(observed):
        raise ValueError(f"observed should hold different coordinates below {len(mean)}.")
    a, b = np.setdiff1d(np.arange(len(mean)), observed), observed
    gain = solve(cov[np.ix_(b, b)], cov[np.ix_(b, a)], assume_a="pos").T
    return mean[a] + gain @ (values - mean[b]), cov[np.ix_(a, a)] - gain @ cov[np.ix_(b, a)]


@expects(cov="d d: definite", radius=": positive")
def ellipse_axes(cov: Matrix, radius: float) -> Matrix:
    """The semi-axes of the contour at `radius` standard deviations, as rows, longest first."""
    variances, directions = np.linalg.eigh(cov)
    return (radius * np.sqrt(variances) * directions).T[::-1]


@expects(mass=": uncertain")
def ellipse_radius(mass: float) -> float:
    """The radius, in standard deviations, of the ellipse that holds `mass` in the plane."""
    return np.sqrt(-2 * np.log1p(-mass))


@expects(X="n d")
def gaussian_mle(X: Matrix) -> tuple[Vector, Matrix]:
    """The (mean, cov) under which the rows of X are most likely."""
    mean = X.mean(axis=0)
    centred = X - mean
    return mean, centred.T @ centred / len(X)


@expects(flips="n: binary", a=": positive", b=": positive")
def coin_map(flips: Vector, a: float, b: float) -> float:
    """The most probable chance of heads (1) under a Beta(a, b) prior. a = b = 1 gives the MLE."""
    if min(a, b) < 1:
        raise ValueError("a and b should be at least 1, or the posterior may have no maximum.")
    return (flips.sum() + a - 1) / (len(flips) + a + b - 2)


@expects(x="n", noise_std=": positive", prior_mean="", prior_std=": positive")
def posterior_of_mean(
    x: Vector, noise_std: float, prior_mean: float, prior_std: float
) -> tuple[float, float]:
    """The posterior (mean, variance) of a Gaussian's unknown mean, under a Gaussian prior."""
    variance = 1 / (len(x) / noise_std**2 + 1 / prior_std**2)
    return variance * (x.sum() / noise_std**2 + prior_mean / prior_std**2), variance


@expects(x_new="m", mean="", variance=": nonnegative", noise_std=": positive")
def predictive_density(x_new: Vector, mean: float, variance: float, noise_std: float) -> Vector:
    """The density of the next measurement, given the posterior of the unknown mean."""
    total = variance + noise_std**2
    return np.exp(-((x_new - mean) ** 2) / (2 * total)) / np.sqrt(2 * np.pi * total)
