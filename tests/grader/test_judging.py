import json
from dataclasses import asdict, replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import csr_array
from scipy.stats import binom

from grader import close, could_follow, same_partition, up_to_scale, up_to_sign
from grader.cases.frozen import CaseSet
from grader.cases.outputs import dump_output, load_output, to_output
from grader.judging.scoring import score
from grader.running.calls import run_here
from grader.scheme.freeze import freeze
from reference import bayes
from tests.classroom import BAYES, doing, judged, mistake, script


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
        ("linear_boundary", lambda line: line[1], "a sequence of 2 parts, but is a single number"),
        ("linear_boundary", lambda line: (line[0], -line[1]), "Part 2 of the result has the wrong"),
    ],
)
def test_a_wrong_form_is_named_with_an_example(name, change, message):
    verdict = verdict_with(name, change)
    assert (verdict.status, verdict.score, verdict.mistake) == ("wrong", 0, None)
    assert message in verdict.message
    assert "expected = " in verdict.example


def test_each_family_earns_its_share_and_a_mistake_is_known_in_other_words(worker, tmp_path):
    work = """
import math
def posterior(log_likelihoods, priors):
    import numpy as np
    rows = [np.array([math.exp(l) * p for l, p in zip(row, priors)]) for row in log_likelihoods]
    return [row / sum(row) for row in rows]
"""
    verdict = judged(worker, tmp_path / "a.py", work)["posterior"]
    assert (verdict.status, verdict.score, verdict.mistake) == ("wrong", 2, "no_log_space")
    assert "Fails on: likelihoods that underflow." in verdict.advice


def test_a_mistake_is_known_beside_a_second_one(worker, tmp_path):
    work = """
import numpy as np
def posterior(log_likelihoods, priors):
    joint = np.exp(log_likelihoods) * priors * priors
    return joint / joint.sum(1)[:, None]
"""
    assert judged(worker, tmp_path / "a.py", work)["posterior"].mistake == "prior_applied_twice"


def test_a_parameter_taken_from_the_globals_is_named(worker, tmp_path):
    work = "t = 0.3\ndef shifted_offset(b, threshold):\n    return b - np.log(t / (1 - t))"
    message = judged(worker, tmp_path / "a.py", work)["shifted_offset"].message
    assert message.endswith("It never reads its argument `threshold`.")


def test_a_failing_function_that_is_called_is_to_be_mended_first(worker, tmp_path):
    caller = """
def gaussian_classify(X, means, covs, priors):
    logs = np.array([gaussian_log_density(X, m, c) for m, c in zip(means, covs)])
    return (logs.T + np.log(priors)).argmax(axis=1)
"""
    broken = mistake("gaussian_log_density", "covariance_not_inverted")
    work = script(gaussian_log_density=broken, gaussian_classify=caller)
    verdicts = judged(worker, tmp_path / "a.py", work)
    assert verdicts["gaussian_classify"].message.startswith("Mend `gaussian_log_density` first")
    assert "Mend" not in verdicts["gaussian_log_density"].message


@pytest.fixture(scope="module")
def hidden():
    return CaseSet.loads(freeze(BAYES.scheme, "a secret"))


@pytest.mark.parametrize(
    "body",
    [
        "raise ValueError(args)",
        "raise type('Leak%s' % args[0], (Exception,), {})",
        "print(args); return args[0]",
        "return type('Leak%s' % args[0], (), {})()",
        "import sys; vars(sys).setdefault('seen', []).append(args); raise ValueError(sys.seen)",
        "open('seen', 'a').write(repr(args)); raise ValueError(open('seen').read())",
    ],
)
def test_feedback_holds_nothing_made_from_hidden_inputs(worker, tmp_path, hidden, body):
    """It is the very text that the public cases alone give."""
    work, names = doing(body, "shifted_offset"), ["shifted_offset"]
    graded = judged(worker, tmp_path / "a.py", work, names, hidden)
    assert graded == judged(worker, tmp_path / "a.py", work, names)
    assert graded["shifted_offset"].example


def test_memorising_the_public_cases_earns_nothing(worker, tmp_path, hidden):
    families = BAYES.public_cases.exercises["shifted_offset"].families
    table = {tuple(c.args): c.expected.item() for family in families for c in family.cases}
    work = f"def shifted_offset(*args): return {table}[args]"
    assert judged(worker, tmp_path / "a.py", work)["shifted_offset"].status == "passed"
    verdict = judged(worker, tmp_path / "a.py", work, hidden=hidden)["shifted_offset"]
    assert (verdict.score, verdict.example) == (0, "")
    assert "fails on hidden cases" in verdict.message
    assert "KeyError" not in json.dumps(asdict(verdict))


def test_a_comparison_that_fails_is_a_grader_fault():
    exercise = replace(BAYES.public_cases.exercises["posterior"])
    vars(exercise)["compare"] = lambda got, expected: 1 / 0
    verdict = score(exercise, run_here(exercise, bayes.posterior), public=False)
    assert (verdict.status, verdict.score) == ("grader_fault", None)


@given(arrays(float, array_shapes(min_dims=0, min_side=0)))
def test_an_output_survives_its_journey(array):
    first, (second, third) = load_output(
        json.loads(json.dumps(dump_output(to_output((array, (1, None))))))
    )
    np.testing.assert_array_equal(first, array, strict=True)
    assert (second, third) == (1, "None")


def test_invariant_comparisons():
    rows = np.array([[3.0, 4.0], [0.0, 1.0]])
    assert up_to_sign(rows * [[-1], [1]], rows)
    assert not up_to_sign(rows * [-1, 1], rows)
    assert up_to_scale(rows * [[-7], [0.1]], rows)
    with np.errstate(all="ignore"):
        assert not up_to_scale(0 * rows, rows)
        assert close(np.array(-np.inf), np.array(-np.inf))
        assert not close(np.array(1.0), np.array(-np.inf))
    assert same_partition(np.array([2, 2, 0]), np.array([0, 0, 1]))
    assert not same_partition(np.array([0, 0, 0]), np.array([0, 0, 1]))
    assert not same_partition(np.array([0, 1, 2]), np.array([0, 0, 1]))


@given(st.floats(0.001, 0.999), st.integers(1, 400))
def test_a_right_sampler_fails_less_often_than_promised(p, n):
    refused = [k for k in range(n + 1) if not could_follow([k, n - k], [p, 1 - p])]
    assert binom(n, p).pmf(refused).sum() < 1e-12


def test_a_biased_sampler_fails():
    assert not could_follow([1200, 800], [0.5, 0.5])
    assert not could_follow([1, 999], [0, 1])
