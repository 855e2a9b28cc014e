"""Bootstrap samples, voting, and the out-of-bag error."""

import math
from collections import Counter

import numpy as np
from numpy.random import Generator
from scipy.special import stirling2

from assignments.support.ensembles import are_bootstrap_samples, same_kind_of_bags
from grader import Arguments, Exercise
from reference.arrays import Labels, Vector
from reference.ensembles import draw_bags, majority_vote, out_of_bag_error
from reference.marking import draws

# draw_bags


def two_or_three_points(rng: Generator) -> Arguments:
    return int(rng.integers(2, 4)), int(rng.integers(300, 400)), rng


def a_handful_of_points(rng: Generator) -> Arguments:
    return int(rng.integers(4, 8)), int(rng.integers(200, 300)), rng


def a_dozen_points(rng: Generator) -> Arguments:
    return 12, 125, rng  # Fixed sizes show a fixed seed.


def _variety(n: int, n_bags: int, rng: Generator) -> Vector:
    """The probability that a bag holds k different indices, for k = 0, ..., n."""
    return np.array([math.perm(n, k) * stirling2(n, k, exact=True) / n**n for k in range(n + 1)])


bootstrap = Exercise(
    draw_bags,
    1,
    [two_or_three_points, a_handful_of_points, a_dozen_points],
    compare=same_kind_of_bags,
    certify=are_bootstrap_samples,
    evidence=_variety,
    random=True,
)


@bootstrap.mistake("Each of your bags is the whole training set, reordered. Draw with replacement.")
def without_replacement(n: int, n_bags: int, rng: Generator) -> list[Labels]:
    return [rng.permutation(n) for _ in range(n_bags)]


@bootstrap.mistake("The last point is never drawn. Check whether your upper limit is included.")
def last_point_missing(n: int, n_bags: int, rng: Generator) -> Labels:
    return rng.integers(n - 1, size=(n_bags, n))


@bootstrap.mistake("Every call gives the same bags. Draw with `rng`, and set no seed of your own.")
def bags_by_an_own_seed(n: int, n_bags: int, rng: Generator) -> Labels:
    return draw_bags(n, n_bags, np.random.default_rng(42))


@bootstrap.alternative
def from_multinomial_counts(n: int, n_bags: int, rng: Generator) -> list[Labels]:
    return [np.repeat(np.arange(n), np.random.multinomial(n, [1 / n] * n)) for _ in range(n_bags)]


# majority_vote


def _is_tied(votes: Labels) -> bool:
    return draws.has_tie(np.bincount(votes, minlength=2))


def _election(rng: Generator, c: int, t: int) -> Arguments:
    votes = rng.integers(c, size=(t, rng.integers(6, 12)))
    votes = votes[:, [not _is_tied(column) for column in votes.T]]
    return (votes,) if votes.shape[1] > 2 else None


def two_classes(rng: Generator) -> Arguments:
    return _election(rng, 2, int(rng.integers(3, 7)))


def many_classes(rng: Generator) -> Arguments:
    return _election(rng, int(rng.integers(3, 7)), int(rng.integers(5, 9)))


def few_voters(rng: Generator) -> Arguments:
    return _election(rng, int(rng.integers(3, 6)), int(rng.choice([1, 3, 4])))


vote = Exercise(majority_vote, 2, [two_classes, many_classes, few_voters])

AVERAGED = (
    "You treat class labels as quantities. Votes for 0 and for 2 are no votes for 1: count how "
    "often each class is named."
)


@vote.mistake(AVERAGED)
def labels_averaged(votes: Labels) -> Vector:
    return votes.mean(axis=0)


@vote.mistake(AVERAGED)
def average_rounded(votes: Labels) -> Vector:
    return votes.mean(axis=0).round()


@vote.mistake(AVERAGED)
def average_truncated(votes: Labels) -> Labels:
    return votes.mean(axis=0).astype(int)


@vote.mistake(AVERAGED)
def median_label(votes: Labels) -> Vector:
    return np.median(votes, axis=0)


@vote.mistake("You return one class per model. Each column is a point, and needs its own winner.")
def vote_over_points(votes: Labels) -> Labels:
    return majority_vote(votes.T)


@vote.alternative
def with_a_counter(votes: Labels) -> list[int]:
    return [Counter(column).most_common(1)[0][0] for column in zip(*votes, strict=True)]


# out_of_bag_error


def _ensemble(rng: Generator, c: int, t: int, all_judged: bool) -> Arguments:
    n = int(rng.choice([size for size in range(6, 11) if size != t]))
    bags, labels = rng.integers(n, size=(t, n)), rng.integers(c, size=n)
    unseen = np.array([np.bincount(bag, minlength=n) == 0 for bag in bags])
    if unseen.any(axis=0).all() != all_judged or unseen.any(axis=0).sum() < 3:
        return None
    votes = np.where(unseen | (rng.random((t, n)) < 0.2), rng.integers(c, size=(t, n)), labels)
    for i in np.flatnonzero(unseen.any(axis=0)):
        while _is_tied(votes[unseen[:, i], i]):
            votes[unseen[:, i], i] = rng.integers(c, size=unseen[:, i].sum())
    return votes, bags, labels


def a_binary_problem(rng: Generator) -> Arguments:
    return _ensemble(rng, 2, int(rng.integers(6, 10)), all_judged=True)


def more_than_two_classes(rng: Generator) -> Arguments:
    return _ensemble(rng, int(rng.integers(3, 5)), int(rng.integers(7, 12)), all_judged=True)


def points_that_are_in_every_bag(rng: Generator) -> Arguments:
    return _ensemble(rng, int(rng.integers(2, 4)), int(rng.integers(2, 5)), all_judged=False)


unseen_error = Exercise(
    out_of_bag_error, 2, [a_binary_problem, more_than_two_classes, points_that_are_in_every_bag]
)


def _is_unseen(bags: Labels) -> Labels:
    return (bags[:, :, None] != np.arange(bags.shape[1])).all(axis=1)


@unseen_error.mistake("This is the training error. A model may not vote on a point in its own bag.")
def everyone_votes(votes: Labels, bags: Labels, labels: Labels) -> float:
    return (majority_vote(votes) != labels).mean()


@unseen_error.mistake("This is the error of single models. Let them vote on each point first.")
def no_vote_taken(votes: Labels, bags: Labels, labels: Labels) -> float:
    return (votes != labels)[_is_unseen(bags)].mean()


@unseen_error.mistake("A point that is in every bag cannot be judged. Leave it out of the divisor.")
def divided_by_all_points(votes: Labels, bags: Labels, labels: Labels) -> float:
    return out_of_bag_error(votes, bags, labels) * _is_unseen(bags).any(axis=0).mean()


@unseen_error.mistake(AVERAGED)
def unseen_votes_averaged(votes: Labels, bags: Labels, labels: Labels) -> float:
    points = zip(votes.T, _is_unseen(bags).T, labels, strict=True)
    wrong = [round(cast[unseen].mean()) != label for cast, unseen, label in points if unseen.any()]
    return float(np.mean(wrong))


@unseen_error.alternative
def from_a_table_of_counts(votes: Labels, bags: Labels, labels: Labels) -> float:
    table = np.zeros((len(labels), votes.max() + 1))
    for row, bag in zip(votes, bags, strict=True):
        for i in set(range(len(labels))) - set(bag):
            table[i, row[i]] += 1
    return 1 - (table.argmax(axis=1) == labels)[table.any(axis=1)].mean()
