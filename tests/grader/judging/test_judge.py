import json
from dataclasses import asdict, replace

import pytest

from grader.cases.frozen import CaseSet
from grader.judging.scoring import score
from grader.running.calls import run_here
from grader.scheme.freeze import freeze
from reference import bayes
from tests.classroom import BAYES, doing, judged, mistake, script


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
    sound = BAYES.public_cases.exercises["posterior"]
    data = sound.data | {"compare": {"module": "own.support.x", "function": "same"}}
    exercise = replace(sound, data=data, sources={"own.support.x": "def same(a, b):\n    1 / 0"})
    verdict = score(exercise, run_here(exercise, bayes.posterior), public=False)
    assert (verdict.status, verdict.score) == ("grader_fault", None)
    assert "mend line 2 of own.support.x" in verdict.message
