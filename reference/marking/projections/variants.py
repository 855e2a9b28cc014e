"""Incremental and probabilistic PCA."""

import numpy as np
from numpy.random import Generator

from assignments.support.projections import same_latent_model, same_mean_and_eigenpairs
from grader import Arguments, Exercise
from reference.arrays import Matrix, Vector
from reference.marking import draws, spectra
from reference.projections import (
    incremental_pca_step,
    leading_eigenpairs,
    pca,
    ppca_impute,
    ppca_parameters,
)

Summary = tuple[Vector, Matrix, Vector]
Model = tuple[Matrix, float]


# incremental_pca_step


def _stream(rng: Generator, m: int, k: int, d: int) -> Arguments:
    n = int(rng.integers(7, 20))
    seen, batch = spectra.points(rng, n, d, offset=1), draws.points(rng, m, d)
    mean, (components, variances) = seen.mean(axis=0), pca(seen, k)
    kept = mean + (seen - mean) @ components.T @ components
    is_clear = spectra.has_gaps(pca(np.vstack([kept, batch]), min(k + 1, d))[1])
    return (mean, components, variances, n, batch) if is_clear else None


def all_components_kept(rng: Generator) -> Arguments:
    m, d = draws.sizes(rng, (2, 6), (2, 4))
    return _stream(rng, m, d, d)


def a_few_components_kept(rng: Generator) -> Arguments:
    return _stream(rng, *draws.sizes(rng, (2, 6), (1, 3), (4, 5)))


def a_batch_of_one_point(rng: Generator) -> Arguments:
    return _stream(rng, 1, *draws.sizes(rng, (2, 3), (3, 5)))


update = Exercise(
    incremental_pca_step,
    3,
    [all_components_kept, a_few_components_kept, a_batch_of_one_point],
    compare=same_mean_and_eigenpairs,
    extension=True,
)


@update.mistake("The term for the two means is missing. Groups that lie apart add scatter.")
def shift_left_out(mean: Vector, U: Matrix, variances: Vector, n: int, batch: Matrix) -> Summary:
    moved = batch - batch.mean(axis=0) + mean
    _, components, variances = incremental_pca_step(mean, U, variances, n, moved)
    return (n * mean + batch.sum(axis=0)) / (n + len(batch)), components, variances


@update.mistake("The old mean and the batch's count alike. Weight each by its number of points.")
def means_averaged(mean: Vector, U: Matrix, variances: Vector, n: int, batch: Matrix) -> Summary:
    _, components, variances = incremental_pca_step(mean, U, variances, n, batch)
    return (mean + batch.mean(axis=0)) / 2, components, variances


@update.mistake("The old variances are averages. Turn them back into a scatter before you add.")
def past_underweighted(
    mean: Vector, U: Matrix, variances: Vector, n: int, batch: Matrix
) -> Summary:
    return incremental_pca_step(mean, U, variances / (n - 1), n, batch)


@update.alternative
def update_by_svd(mean: Vector, U: Matrix, variances: Vector, n: int, batch: Matrix) -> Summary:
    total = n + len(batch)
    new = (n * mean + batch.sum(axis=0)) / total
    past = np.sqrt((n - 1) * variances)[:, None] * U
    _, s, Vt = np.linalg.svd(np.vstack([past, np.sqrt(n) * (mean - new), batch - new]))
    return new, Vt[: len(U)], s[: len(U)] ** 2 / (total - 1)


# ppca_parameters


def one_latent_dimension(rng: Generator) -> Arguments:
    return spectra.covariance(rng, int(rng.integers(3, 6))), 1


def several_latent_dimensions(rng: Generator) -> Arguments:
    return spectra.covariance(rng, int(rng.integers(5, 7))), int(rng.integers(2, 4))


def one_dimension_discarded(rng: Generator) -> Arguments:
    return spectra.covariance(rng, d := int(rng.integers(2, 6))), d - 1


parameters = Exercise(
    ppca_parameters,
    2,
    [one_latent_dimension, several_latent_dimensions, one_dimension_discarded],
    compare=same_latent_model,
    extension=True,
)


@parameters.mistake("The noise acts along the components too. W explains only what is left.")
def noise_not_subtracted(C: Matrix, k: int) -> Model:
    components, variances = leading_eigenpairs(C, k)
    return components.T * np.sqrt(variances), ppca_parameters(C, k)[1]


@parameters.mistake("The columns of W scale like standard deviations, not like variances.")
def root_left_out(C: Matrix, k: int) -> Model:
    W, noise_var = ppca_parameters(C, k)
    return W * np.linalg.norm(W, axis=0), noise_var


@parameters.alternative
def parameters_in_another_basis(C: Matrix, k: int) -> Model:
    U, values, _ = np.linalg.svd(C)
    noise_var = values[k:].mean()
    turn = np.linalg.qr(np.random.randn(k, k)).Q
    return U[:, :k] @ np.diag(np.sqrt(values[:k] - noise_var)) @ turn, noise_var


# ppca_impute


def _with_gaps(rng: Generator, d: int, gaps: list[int]) -> Arguments:
    """One row for each number of missing entries."""
    X = draws.points(rng, len(gaps), d)
    for row, count in zip(X, rng.permutation(gaps), strict=True):
        row[rng.permutation(d)[:count]] = np.nan
    return X, rng.normal(0, 2, d), rng.normal(size=(d, rng.integers(1, d))), draws.not_one(rng)


def one_gap_in_each_row(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (1, 5), (2, 5))
    return _with_gaps(rng, d, [1] * n)


def several_gaps_in_a_row(rng: Generator) -> Arguments:
    n, d = draws.sizes(rng, (2, 5), (4, 6))
    return _with_gaps(rng, d, rng.integers(2, d, n).tolist())


def complete_and_empty_rows(rng: Generator) -> Arguments:
    return _with_gaps(rng, d := int(rng.integers(3, 6)), [0, 1, 2, d])


impute = Exercise(
    ppca_impute,
    3,
    [one_gap_in_each_row, several_gaps_in_a_row, complete_and_empty_rows],
    extension=True,
)


@impute.mistake("This fills in the mean. The entries that were seen tell you more, through z.")
def filled_with_the_mean(X: Matrix, mean: Vector, W: Matrix, noise_var: float) -> Matrix:
    return np.where(np.isnan(X), mean, X)


@impute.mistake(
    "You treat a missing entry as if it had been seen to equal the mean. Leave its row of W out "
    "of the matrix that you invert, too."
)
def gaps_count_as_seen(X: Matrix, mean: Vector, W: Matrix, noise_var: float) -> Matrix:
    Z = np.linalg.solve(W.T @ W + noise_var * np.eye(W.shape[1]), W.T @ np.nan_to_num(X - mean).T)
    return np.where(np.isnan(X), mean + (W @ Z).T, X)


@impute.mistake("`noise_var` is a variance already. Do not square it.")
def noise_squared(X: Matrix, mean: Vector, W: Matrix, noise_var: float) -> Matrix:
    return ppca_impute(X, mean, W, noise_var**2)


@impute.alternative
def imputed_by_conditioning(X: Matrix, mean: Vector, W: Matrix, noise_var: float) -> Matrix:
    C = W @ W.T + noise_var * np.eye(len(W))
    for x in X:
        gap = np.isnan(x)
        x[gap] = mean[gap] + C[gap][:, ~gap] @ np.linalg.inv(C[~gap][:, ~gap]) @ (x - mean)[~gap]
    return X
