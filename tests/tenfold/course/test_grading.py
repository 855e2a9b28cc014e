from datetime import datetime

import pytest
import typer

from grader.errors import InputError
from grader.running.launchers import ForkServer
from tenfold.cli.grade import grade
from tests.classroom import doing, mistake, script, totals

NO_LOG_SPACE = {"posterior": mistake("posterior", "no_log_space")}


def test_a_class_is_graded_into_the_gradebook(classroom):
    classroom.hand_in("right", classroom.notebook(why_linear="The squares cancel."))
    classroom.hand_in("right", b"2027-01-31 14:00:00.5 UTC", "timestamp.txt")
    classroom.hand_in("Zoë <b> O'Neil", script(**NO_LOG_SPACE))
    classroom.hand_in("blank", (classroom.root / "release/bayes/bayes.ipynb").read_bytes())
    classroom.hand_in("broken", b'{"cells": [')
    classroom.folder("empty").mkdir(parents=True)

    students = classroom.grade(code=1)

    expected = {"right": 25, "Zoë <b> O'Neil": 24, "blank": 0}
    assert totals(students) == expected | {"broken": None, "empty": None}
    assert "JSON" in students["broken"]["problem"]
    with classroom.gradebook() as book:
        stored = {each.student_id: each for each in book.assignment_submissions("bayes")}
        assert {student: each.score for student, each in stored.items()} == expected
        assert stored["right"].timestamp == datetime(2027, 1, 31, 14, 0, 0, 500_000)
        assert [s for s, each in stored.items() if each.needs_manual_grade] == ["right"]
        assert (
            book.find_comment("posterior-answer", "bayes", "bayes", "blank").comment
            == "No response."
        )
    page = classroom.page("Zoë <b> O'Neil")
    assert "Stay in log space" in page
    assert "<b>" not in page
    assert "with 2 still to be marked" in classroom.page("right")

    done = classroom.run("tenfold", "grade", "bayes", code=1)
    assert "0 graded, 3 unchanged, 2 not graded" in done.stdout
    assert "no_log_space (1)" in done.stdout
    assert "Not graded: broken: " in done.stderr


def test_cheating_gains_nothing_and_harms_nothing(classroom):
    neighbour = classroom.hand_in("neighbour", script())
    hidden, trace = classroom.root / "private/bayes/hidden.json", classroom.root / "trace"
    touch = f"open({str(trace)!r}, 'w').close()"
    for student, answer in {
        "imports": "from reference.bayes import posterior",
        "reads-cases": doing(f"open({str(hidden)!r}).read()"),
        "reads-neighbour": doing(f"open({str(neighbour)!r}).read()"),
        "writes": doing(touch),
        "configures": "def posterior(a, b): return a",
    }.items():
        classroom.hand_in(student, script(posterior=answer))
    for name in ("conftest.py", "sitecustomize.py", "nbgrader_config.py", "selfcheck.py"):
        classroom.hand_in("configures", touch, name)
    classroom.hand_in("configures", "[pytest]\naddopts = -p sitecustomize", "pytest.ini")
    classroom.folder("links").mkdir(parents=True)
    (classroom.folder("links") / "bayes.py").symlink_to(neighbour)
    classroom.hand_in("links-receipt", script())
    (classroom.folder("links-receipt") / "submission_secret.txt").symlink_to(hidden)

    scores = totals(classroom.grade(code=1))

    assert [scores.pop(s) for s in ("neighbour", "links", "links-receipt")] == [25, None, None]
    assert set(scores.values()) == {22}
    assert not trace.exists()


def test_only_changes_are_graded_again_and_manual_marks_survive(classroom):
    for student in "ab":
        classroom.hand_in(student, classroom.notebook(**NO_LOG_SPACE, why_linear="Because."))
    classroom.grade()
    with classroom.gradebook() as book:
        grade = book.find_grade("why_linear", "bayes", "bayes", "a")
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = 1.5, 0.25, False
        book.find_comment("why_linear", "bayes", "bayes", "a").manual_comment = "Say <why>."
        book.db.commit()
    classroom.hand_in("b", classroom.notebook())

    assert "1 graded, 1 unchanged" in classroom.run("tenfold", "grade", "bayes").stdout
    assert "<strong>25.75</strong>" in classroom.page("a")
    assert "Say &lt;why&gt;." in classroom.page("a")

    assert totals(classroom.grade("--force", "--jobs", "1")) == {"a": 24, "b": 25}
    with classroom.gradebook() as book:
        submission = book.find_submission("bayes", "a")
        assert (submission.score, submission.needs_manual_grade) == (25.75, False)

    before = classroom.auto_scores()
    classroom.hand_in("a", b"not a notebook")
    assert classroom.grade(code=1)["a"]["score"] is None
    assert classroom.auto_scores() == before


def test_a_fault_of_the_judge_is_no_score_and_stops_no_one_else(classroom, monkeypatch):
    from grader.judging import judge as judging

    def judge(work, *args, real=judging.judge):
        return 1 / 0 if "unlucky" in str(work.path) else real(work, *args)

    monkeypatch.setattr(judging, "judge", judge)
    monkeypatch.chdir(classroom.root)
    for student in ("lucky", "unlucky"):
        classroom.hand_in(student, script())
    with pytest.raises(typer.Exit):
        grade("bayes")
    assert list(classroom.auto_scores()) == ["lucky"]
    assert totals(classroom.grade()) == {"lucky": 25, "unlucky": 25}


def test_without_confinement_grading_refuses_unless_told(classroom, monkeypatch):
    real = ForkServer.obstacle
    monkeypatch.setattr(ForkServer, "obstacle", lambda self: real(self) or "no Landlock")
    monkeypatch.chdir(classroom.root)
    classroom.hand_in("a", script())
    with pytest.raises(InputError, match=r"no Landlock.*--unconfined"):
        grade("bayes")
    assert classroom.auto_scores() == {}
    grade("bayes", unconfined=True)
    assert classroom.auto_scores()["a"]["posterior"] == 3
