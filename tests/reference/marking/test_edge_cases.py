"""Answers that only one family of their mark scheme can tell from a right one."""

from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from grader.cases.frozen import CaseSet
from grader.judging.diagnosis import REPEATS, trials_of
from grader.judging.scoring import score
from grader.running.calls import run_here
from grader.scheme.freeze import freeze
from tenfold.catalogue import assignment


def frozen(name, sheet="evaluation"):
    scheme = assignment(sheet).scheme
    text = freeze(replace(scheme, exercises={name: scheme.exercises[name]}), "edge cases")
    return CaseSet.loads(text).exercises[name]


def failed_families(exercise, function):
    verdict = score(exercise, run_here(exercise, function), public=True)
    return [name for name, passed in verdict.families.items() if not passed]


@pytest.mark.parametrize("generator", [np.random.default_rng, np.random.RandomState])
def test_a_split_with_a_seed_of_its_own_fails_whatever_it_prints(generator):
    def split(n, n_validation, n_test, rng):
        print(rng.random())
        return np.split(generator(n).permutation(n), [n - n_validation - n_test, n - n_test])

    exercise = frozen("holdout_split")
    assert "the same sizes on every call" in failed_families(exercise, split)
    trials = trials_of(exercise, exercise.families[-1], run_here(exercise, split).families[-1])
    assert [fault for *_, fault in trials] == ["", REPEATS, REPEATS, REPEATS]


@pytest.mark.parametrize(
    ("sheet", "name"), [("experts", "rbm_gibbs"), ("reinforcement", "epsilon_greedy")]
)
def test_a_sampler_with_a_seed_of_its_own_loses_one_family_and_is_told_why(sheet, name):
    solution, exercise = assignment(sheet).scheme.exercises[name].solution, frozen(name, sheet)

    def seeded(*args):
        return solution(*args[:-1], np.random.default_rng(7))

    verdict = score(exercise, run_here(exercise, seeded), public=True)
    assert list(verdict.families.values()).count(False) == 1
    assert "set no seed of your own" in verdict.message


def test_a_seed_that_is_drawn_from_the_generator_may_repeat_by_chance():
    exercise, seeds = frozen("holdout_split"), cycle([1, 2, 2, 2])
    solution = assignment("evaluation").scheme.exercises["holdout_split"].solution

    def reseeded(*args):
        return solution(*args[:-1], np.random.default_rng(next(seeds)))

    assert score(exercise, run_here(exercise, reseeded), public=True).status == "passed"


def test_chance_repeats_no_output_of_a_right_sampler():
    for case in (c for family in frozen("rbm_gibbs", "experts").families for c in family.cases):
        X = case.args[0].astype(int)
        ends = case.evidence[X @ 2 ** np.arange(X.shape[1])[::-1]]
        assert (ends**2).sum(axis=1).prod() < 1e-15
    for case in (c for f in frozen("epsilon_greedy", "reinforcement").families for c in f.cases):
        n, n_actions = case.args[0].shape
        assert n_actions**n > 1e14  # Without exploration, only the cases' own chance is left.


@pytest.mark.parametrize("name", ["knn_regress", "knn_classify"])
def test_a_partition_beside_the_kth_neighbour_fails(name):
    def partitioning(shift):
        def answer(X, y, X_test, k):
            kth = max(k - 1 + shift, 0)
            nearest = y[np.argpartition(cdist(X_test, X), kth)[:, :k]]
            if name == "knn_regress":
                return nearest.mean(axis=1)
            return [np.bincount(votes).argmax() for votes in nearest]

        return answer

    exercise = frozen(name)
    fails = {
        shift: bool(failed_families(exercise, partitioning(shift))) for shift in (-2, -1, 0, 1, 2)
    }
    assert fails == {-2: True, -1: True, 0: False, 1: True, 2: True}
