import pytest

from grader.judging.verdict import Result, Verdict
from tenfold.course.records import Graded, Record


def record(*verdicts):
    named = {f"e{n}": Verdict(status, score, 1) for n, (status, score) in enumerate(verdicts)}
    return Record(Result.of(named), [])


@pytest.mark.parametrize(
    ("now", "moved"),
    [
        (record(("passed", 1), ("wrong", 0)), None),
        (record(("passed", 1), ("passed", 1)), (1, 2)),
        (record(("wrong", 0), ("passed", 1)), (1, 1)),
        (Record(Result(2, problem="It cannot be read."), []), None),
    ],
)
def test_marks_have_moved_if_the_score_or_a_status_has(now, moved):
    before = record(("passed", 1), ("wrong", 0))
    assert Graded("ann", now, before).moved == moved
