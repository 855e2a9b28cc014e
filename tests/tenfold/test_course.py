import json
import re
import shutil
from datetime import datetime

import nbformat
import pytest
import typer
from nbgrader.nbgraderformat import MetadataValidator

from grader.errors import InputError
from grader.running.launchers import ForkServer
from tenfold.cli.instructor import grade
from tenfold.course.folder import Course
from tenfold.course.handin import read_timestamp
from tenfold.course.release import release
from tenfold.course.settings import read_settings
from tests.classroom import BAYES, doing, mistake, right, run, script

NO_LOG_SPACE = {"posterior": mistake("posterior", "no_log_space")}


def totals(students):
    return {student: result["score"] for student, result in students.items()}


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


def test_a_course_that_a_student_hands_in_is_not_taken_for_one(classroom):
    path = classroom.hand_in("a", "format = 1", "tenfold.toml")
    assert Course.around(path) == Course(classroom.root.resolve())
    inner = Course.create(classroom.root / "trial")
    assert Course.around(inner.root / "release") == inner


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


def test_a_release_changes_only_by_update(classroom):
    classroom.hand_in("a", script(**NO_LOG_SPACE))
    classroom.grade()
    with (classroom.root / "tenfold.toml").open("a") as settings:
        settings.write("[assignments.bayes]\npoints = { posterior = 6 }\n")
    source = classroom.root / "source/bayes/bayes.ipynb"
    source.write_text(source.read_text().replace("Suppose that", "My own words:"))

    assert "already released" in classroom.run("tenfold", "release", "bayes").stdout
    assert "--update" in classroom.run("tenfold", "grade", "bayes", code=2).stderr
    done = classroom.run("tenfold", "release", "bayes", "--update")

    (kept,) = (classroom.root / "private/bayes").glob("edited-*")
    assert kept.name in done.stderr
    assert "My own words:" in kept.read_text()
    assert classroom.grade()["a"]["score"] == 26
    with classroom.gradebook() as book:
        submission = book.find_submission("bayes", "a")
        assert (submission.code_score, submission.max_code_score) == (26, 28)
    checked = classroom.run("tenfold", "check", classroom.folder("a") / "bayes.py", code=1)
    assert "26 of 28 points" in checked.stdout


def test_a_course_can_allow_another_package_and_have_brackets_in_its_path(classroom):
    classroom.root = classroom.root.rename(classroom.root.with_name("ml [2027]"))
    with (classroom.root / "tenfold.toml").open("a") as settings:
        settings.write('[assignments.bayes]\npackages = ["scipy", "sympy"]\n')
    release(Course(classroom.root), BAYES)
    classroom.hand_in("a", script(posterior=doing("from sympy.stats import Die; Die('d')")))
    assert totals(classroom.grade()) == {"a": 25}


def test_an_untidy_notebook_is_rebuilt_for_nbgrader(classroom):
    notebook = classroom.notebook(why_linear="<script>alert(1)</script> as $a<b$")
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        del cell["id"]
    answer = next(cell for cell in notebook["cells"] if cell["source"] == right()["posterior"])
    answer["outputs"] = [
        {"output_type": "display_data", "data": {"image/png": "AAAA", "text/html": "<script>"}},
        {"output_type": "display_data", "data": {"image/png": '"><script>'}},
    ]
    notebook["cells"] = [cell for cell in notebook["cells"] if "check(" not in str(cell["source"])]
    notebook["cells"] += [answer, answer | {"source": "mine = '\ud800'"}]
    classroom.hand_in("a", notebook, "Bayes (final).ipynb")

    assert totals(classroom.grade()) == {"a": 25}

    path = classroom.folder("a", "autograded") / "bayes.ipynb"
    rebuilt = nbformat.read(path, as_version=4)
    nbformat.validate(rebuilt)
    MetadataValidator().validate_nb(rebuilt)
    cells = {cell.id: cell for cell in rebuilt.cells}
    assert cells["posterior-answer"].source == right()["posterior"]
    assert cells["posterior-answer"].outputs[0].data == {"image/png": "AAAA"}
    assert "alert(1)" in cells["why_linear"].source
    assert "mine = " in path.read_text("utf-8")
    assert "<script" not in path.read_text("utf-8")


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


@pytest.mark.parametrize(
    "lost", ["private/bayes/hidden.json", "release/bayes/bayes.ipynb", "gradebook.db"]
)
def test_a_lost_file_is_named_and_its_remedy_works(classroom, lost):
    classroom.hand_in("a", script())
    (classroom.root / lost).unlink()
    assert "release bayes --update" in classroom.run("tenfold", "grade", "bayes", code=2).stderr
    release(Course(classroom.root), BAYES)
    assert totals(classroom.grade()) == {"a": 25}


def test_init_replaces_nothing_and_each_course_has_its_own_secret(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'ml'")
    for folder in ("a", "b"):
        run("tenfold", "init", folder, cwd=tmp_path)
    first = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    run("tenfold", "init", "a", cwd=tmp_path)
    assert {path: path.read_bytes() for path in first} == first
    assert first[tmp_path / "a/nbgrader_config.py"].startswith(
        b"c.CourseDirectory.course_id = 'ml'\n"
    )
    assert Course(tmp_path / "a").secret != Course(tmp_path / "b").secret
    assert (tmp_path / "a/private").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[limits", "not valid TOML"),
        ("format = 2", "Upgrade tenfold"),
        ("[limit]", "Did you mean 'limits'?"),
        ("[limits]\nSeconds = 1", "Did you mean 'seconds'?"),
        ("[limits]\nseconds = '3'", "`limits.seconds` has a wrong value. Expected `float`"),
        ("[limits]\nseconds = nan", "`limits.seconds` has a wrong value"),
        ("[assignments.Bayes]", "Did you mean 'bayes'?"),
        ("[assignments.week1]\ntitle = 'A'", "A new one needs a list of `exercises`"),
        ("[assignments.week1]\nexercises = 'pca'", 'Write it like this: exercises = ["'),
        ("[assignments.bayes]\nlimits = { second = 1 }", "Did you mean 'seconds'?"),
        ("[assignments.bayes]\npoints = { posterior = -1 }", "`assignments.bayes.points` has"),
        ("[assignments.bayes]\ndue = 2027-01-31", "needs a line such as timezone"),
        ("timezone = 'UTC'\nassignments.bayes.due = '01/02/2027'", "bayes.due` is not clear"),
        ("timezone = 'Berlin'", "no time zone 'Berlin'"),
        ("[late]\npercent = 10", "Did you mean 'percent_per_day'?"),
        ("assignments = 3", "`assignments` has a wrong value"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, expected):
    (tmp_path / "tenfold.toml").write_text(text)
    with pytest.raises(InputError, match=re.escape(expected)):
        read_settings(tmp_path / "tenfold.toml")


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-31 14:00:00",
        "2027-01-31 15:00:00 Europe/Berlin\r\n",
        "2027-01-31 15:00:00 +0100",
        "\ufeff2027-01-31T09:00:00-05:00",
    ],
)
def test_a_timestamp_is_stored_in_utc(text):
    assert read_timestamp(text.encode()) == datetime(2027, 1, 31, 14)


def test_the_demo_really_grades(tmp_path):
    done = run("tenfold", "demo", cwd=tmp_path)
    assert "cost_threshold, seed" in done.stdout
    assert next((tmp_path / "tenfold-demo/mock-exam").glob("*.pdf")).read_bytes()[:4] == b"%PDF"
    worksheet = (tmp_path / "tenfold-demo/exports/bayes-moodle.csv").read_text("utf-8-sig")
    course = shutil.move(tmp_path / "tenfold-demo", tmp_path / "moved")
    graded = run("tenfold", "grade", "bayes", "--json", "--unconfined", cwd=course)
    students = json.loads(graded.stdout)["students"]
    assert len(students) == 30
    failures = {
        "right": set(),
        "mistaken": {"wrong", "error"},
        "unfinished": {"missing"},
        "looping": {"timeout"},
    }
    for student, result in students.items():
        found = {verdict["status"] for verdict in result["exercises"].values()} - {"passed"}
        expected = failures[student.rpartition("-")[2]]
        assert found <= expected
        assert bool(found) == bool(expected)
        assert f"{student},Submitted,{result['score']:.2f}," in worksheet
        assert re.search(rf"{student} +{result['score']:g} ", done.stdout)
