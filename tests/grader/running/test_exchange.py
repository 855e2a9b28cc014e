"""Whatever a child writes, the judge gives a verdict on the work, and never fails itself."""

import io
import json
from binascii import b2a_base64
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.cases.outputs import Outcome
from grader.judging.scoring import score
from grader.running.exchange import in_one_child
from grader.running.job import Job
from grader.running.launchers import Child
from grader.work.submission import Work
from tenfold.catalogue import assignment, assignments

NUMBERS = st.floats() | st.integers(-3, 50) | st.sampled_from([1e308, -1e308, 2.0**63, 0.5])
JSON = st.recursive(
    st.none() | st.booleans() | NUMBERS | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from([*Outcome._fields, "shape", "numbers"]), inner)
    ),
    max_leaves=8,
)


class Replaying:
    """A launcher whose child says that it is ready, and then writes these bytes."""

    def __init__(self, name, written):
        self._replies = io.BytesIO(json.dumps({name: [[], []]}).encode() + b"\n" + written)

    @contextmanager
    def child(self, modules, memory_mb):
        yield Child(0, Path(__file__).parent, len, self._replies, kill=lambda: None)


def assert_judged(cases, name, written):
    job = Job.of(Work(Path("a.py"), [], {}, ""), cases, [name], False)
    run = in_one_child(Replaying(name, written), job, job.tasks)[name]
    for public in (True, False):
        verdict = score(cases.exercises[name], run, public=public)
        assert verdict.status != "grader_fault", verdict.message
        assert 0 <= verdict.score <= verdict.max_score
        assert verdict.report().encode()
    return verdict


@cache
def honest(topic, name):
    families = assignment(topic).public_cases.exercises[name].families
    return [[], *([{"output": case.data["expected"]} for case in each.cases] for each in families)]


def lines(replies):
    return b"".join(json.dumps(reply).encode() + b"\n" for reply in replies)


def forged(draw, data):
    """The same JSON, with one part of it replaced."""
    if isinstance(data, list | dict) and data and draw(st.integers(0, 7)):
        key = draw(st.sampled_from(list(data if isinstance(data, dict) else range(len(data)))))
        data = data.copy()
        data[key] = forged(draw, data[key])
        return data
    return draw(JSON)


def with_numbers(data, change):
    """The same replies, with each array's numbers changed but its shape kept."""
    if isinstance(data, dict) and "numbers" in data:
        numbers = change(Outcome.load({"output": data}).output.copy())
        return data | {"numbers": b2a_base64(numbers.astype("<f8").tobytes()).decode()}
    if isinstance(data, dict):
        return {key: with_numbers(part, change) for key, part in data.items()}
    return [with_numbers(part, change) for part in data]


@settings(max_examples=300)
@given(st.sampled_from(["posterior", "linear_boundary", "cost_threshold"]), st.data())
def test_replies_with_a_forged_part_or_damaged_bytes(name, data):
    cases, replies = assignment("bayes").public_cases, honest("bayes", name)
    assert_judged(cases, name, lines(forged(data.draw, replies) for replies in replies))

    written, at = lines(replies), data.draw(st.integers(0, len(lines(replies))))
    damage, lost = data.draw(st.binary(max_size=4)), data.draw(st.integers(0, 9))
    assert_judged(cases, name, written[:at] + damage + written[at + lost :])


@pytest.mark.parametrize("topic", assignments())
def test_no_comparison_fails_on_absurd_numbers_of_the_right_shape(topic):
    cases, rng = assignment(topic).public_cases, np.random.default_rng(0)
    absurd = [1e308, -1e308, 1e19, -1, 0, 0.5, 1e6, 1e-320]
    changes = [
        lambda a: rng.choice(absurd, a.shape),
        lambda a: np.where(rng.random(a.shape) < 0.2, rng.choice(absurd), a),
    ]
    for name in cases.exercises:
        for change in changes:
            assert_judged(cases, name, lines(with_numbers(honest(topic, name), change)))
        assert assert_judged(cases, name, lines(honest(topic, name))).status == "passed"
