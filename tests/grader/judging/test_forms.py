from fractions import Fraction

import numpy as np
import pytest
from scipy.sparse import csr_array

from grader.judging.scoring import score
from grader.running.calls import run_here
from reference import bayes
from tests.classroom import BAYES


def verdict_with(name, change):
    """The verdict on the reference, with `change` applied to what it returns."""
    exercise = BAYES.public_cases.exercises[name]
    run = run_here(exercise, lambda *args: change(getattr(bayes, name)(*args)))
    return score(exercise, run, public=True)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("posterior", np.ndarray.tolist),
        ("posterior", list),
        ("posterior", np.asmatrix),
        ("posterior", csr_array),
        ("posterior", np.float32),
        ("posterior", np.asfortranarray),
        ("posterior", lambda p: p + 0j),
        ("posterior", lambda p: p + 1e-8),
        ("posterior", lambda p: print(p) or (np.log(0.0) and p)),
        ("gaussian_log_density", lambda v: v[:, None]),
        ("gaussian_log_density", tuple),
        ("gaussian_log_density", lambda v: (x for x in v)),
        ("gaussian_log_density", lambda v: [np.array([[x]]) for x in v]),
        ("gaussian_classify", lambda labels: labels.astype(float)),
        ("cost_threshold", lambda t: np.array([[t]])),
        ("cost_threshold", Fraction),
        ("linear_boundary", lambda line: [list(line[0]), [line[1]]]),
    ],
)
def test_every_honest_form_passes(name, change):
    assert verdict_with(name, change).status == "passed"


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("posterior", lambda p: None, "is None. Is a `return` missing?"),
        ("posterior", str, "a str that is not an array of numbers"),
        ("posterior", lambda p: p + 1j, "complex numbers"),
        ("posterior", np.transpose, "is transposed"),
        ("posterior", np.ravel, "but is an array of shape"),
        ("posterior", lambda p: p * np.nan, "contains NaN"),
        ("posterior", np.zeros_like, "all zeros"),
        ("posterior", lambda p: p / len(p) / 2, "a factor that depends on the input"),
        ("gaussian_log_density", np.negative, "wrong sign"),
        ("gaussian_log_density", lambda v: 2 * v, "is 2 times the expected"),
        ("gaussian_log_density", lambda v: v + 30, "off by +30"),
        ("gaussian_log_density", lambda v: np.tile(v, (2, 1)), "but is an array of shape (2,"),
        ("cost_threshold", lambda t: [t, t], "should be a single number"),
        ("cost_threshold", str, "a str that is not"),
        ("linear_boundary", lambda line: line[::-1], "in the wrong order"),
        ("linear_boundary", lambda line: line[1], "a sequence of 2 parts, but is a single number"),
        ("linear_boundary", lambda line: (line[0], -line[1]), "Part 2 of the result has the wrong"),
    ],
)
def test_a_wrong_form_is_named_with_an_example(name, change, message):
    verdict = verdict_with(name, change)
    assert (verdict.status, verdict.score, verdict.mistake) == ("wrong", 0, None)
    assert message in verdict.message
    assert "expected = " in verdict.example
