"""The two messages of affinity propagation."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from grader import Arguments, Exercise
from reference.arrays import Matrix
from reference.clustering import affinity_availabilities, affinity_responsibilities
from reference.marking import draws

# affinity_responsibilities


def _similarities(rng: Generator) -> Matrix:
    X = draws.points(rng, int(rng.integers(4, 7)), 2)
    S = -cdist(X, X, "sqeuclidean")
    np.fill_diagonal(S, np.median(S) * rng.uniform(0.3, 1))
    return S


def the_first_round(rng: Generator) -> Arguments:
    S = _similarities(rng)
    return S, np.zeros_like(S)


def a_later_round(rng: Generator) -> Arguments:
    S = _similarities(rng)
    return S, affinity_availabilities(affinity_responsibilities(S, np.zeros_like(S))) / 2


def asymmetric_similarities(rng: Generator) -> Arguments:
    n = rng.integers(3, 6)
    return rng.normal(-3, 2, (n, n)), np.diag(rng.uniform(2, 4, n)) - rng.uniform(0, 2, (n, n))


responsibility = Exercise(
    affinity_responsibilities,
    2,
    [the_first_round, a_later_round, asymmetric_similarities],
    extension=True,
)


@responsibility.mistake("The maximum is over the other candidates. Leave k itself out of it.")
def candidate_not_excluded(S: Matrix, A: Matrix) -> Matrix:
    return S - (A + S).max(axis=1, keepdims=True)


@responsibility.mistake("The availabilities have no effect. They count for each rival of k.")
def availabilities_ignored(S: Matrix, A: Matrix) -> Matrix:
    return affinity_responsibilities(S, 0 * A)


@responsibility.mistake("You compare down a column. The candidates of point i stand in row i.")
def rivals_in_the_column(S: Matrix, A: Matrix) -> Matrix:
    return affinity_responsibilities(S.T, A.T).T


@responsibility.alternative
def responsibilities_with_loops(S: Matrix, A: Matrix) -> list[list[float]]:
    every = range(len(S))
    return [
        [S[i, k] - max(A[i, j] + S[i, j] for j in every if j != k) for k in every] for i in every
    ]


# affinity_availabilities


def _messages(rng: Generator, level: float, diagonal: float) -> Arguments:
    R = rng.normal(level, 1.5, (n := rng.integers(3, 7), n))
    np.fill_diagonal(R, rng.normal(diagonal, 2, n))
    return (R,)


def points_that_doubt_themselves(rng: Generator) -> Arguments:
    return _messages(rng, 0.5, -5)


def points_that_back_themselves(rng: Generator) -> Arguments:
    return _messages(rng, 0, 1)


def little_support(rng: Generator) -> Arguments:
    return _messages(rng, -1, -1)


availability = Exercise(
    affinity_availabilities,
    2,
    [points_that_doubt_themselves, points_that_back_themselves, little_support],
    extension=True,
)


@availability.mistake("The diagonal has a rule of its own: no R[k, k], and no cap at 0.")
def diagonal_capped(R: Matrix) -> Matrix:
    A = affinity_availabilities(R)
    np.fill_diagonal(A, np.minimum(np.diag(A) + np.diag(R), 0))
    return A


@availability.mistake("Point i hears its own support for k echoed back. Leave it out of the sum.")
def own_support_counted(R: Matrix) -> Matrix:
    totals = np.diag(affinity_availabilities(R))
    return np.where(np.eye(len(R)), totals, np.minimum(np.diag(R) + totals, 0))


@availability.mistake("You add along a row. The support for candidate k stands in column k.")
def support_in_the_row(R: Matrix) -> Matrix:
    return affinity_availabilities(R.T).T


@availability.alternative
def availabilities_with_loops(R: Matrix) -> Matrix:
    A = np.zeros(R.shape)
    for i, k in np.ndindex(R.shape):
        others = sum(max(0, R[j, k]) for j in range(len(R)) if j not in (i, k))
        A[i, k] = others if i == k else min(0, R[k, k] + others)
    return A
