"""The real nbgrader commands, in a course of ours."""

import csv
import json
import shutil

import nbformat

from tenfold.notebooks import build
from tests.classroom import doing, mistake, notebook_of, script


def exported(classroom):
    classroom.run("nbgrader", "export")
    with (classroom.root / "grades.csv").open(encoding="utf-8") as file:
        return {
            (row["assignment"], row["student_id"]): row["score"] for row in csv.DictReader(file)
        }


def test_autograde_gives_the_same_scores_and_the_workflow_goes_on(classroom):
    classroom.hand_in("right", classroom.notebook(why_linear="The squares cancel."))
    classroom.hand_in("Doe, J", classroom.notebook(posterior=mistake("posterior", "no_log_space")))
    classroom.hand_in("crashes", classroom.notebook(posterior=doing("import os; os.abort()")))
    classroom.hand_in(
        "cheats", classroom.notebook(posterior="from reference.bayes import posterior")
    )
    twice = classroom.notebook()
    twice["cells"] += [cell | {"id": f"again{n}"} for n, cell in enumerate(twice["cells"])]
    classroom.hand_in("twice", twice)
    pristine = shutil.copy(classroom.root / "gradebook.db", classroom.root / "pristine.db")

    classroom.grade()
    ours = classroom.auto_scores()
    classroom.run("nbgrader", "generate_feedback", "bayes", "--force", "--student", "Doe, J")
    assert "log-likelihoods underflow" in classroom.page("Doe, J")
    assert "Score: 24.0 / 29.0" in classroom.page("Doe, J")
    table = exported(classroom)

    shutil.copy(pristine, classroom.root / "gradebook.db")
    classroom.run("nbgrader", "autograde", "bayes", "--force")

    assert classroom.auto_scores() == ours
    assert exported(classroom) == table
    scores = {
        "right": "25.0",
        "Doe, J": "24.0",
        "crashes": "22.0",
        "cheats": "22.0",
        "twice": "25.0",
    }
    assert table == {("bayes", student): score for student, score in scores.items()}

    classroom.hand_in("right", script(), "bayes.py")
    (classroom.folder("right") / "bayes.ipynb").unlink()
    assert classroom.grade()["right"]["score"] == 25  # over nbgrader's read-only files


def test_a_crash_of_the_judge_is_neither_full_marks_nor_a_zero(classroom):
    classroom.hand_in("a", classroom.notebook())
    path = classroom.root / "private/bayes/hidden.json"
    cases = json.loads(path.read_bytes())
    cases["exercises"][0]["compare"]["function"] = "could_follow"  # which raises on other input
    cases["exercises"][0]["certify"] = cases["exercises"][0]["compare"]
    path.write_text(json.dumps(cases))

    result = classroom.grade(code=1)["a"]
    assert result["score"] is None
    assert result["exercises"]["posterior"]["status"] == "grader_fault"
    assert classroom.auto_scores() == {}

    done = classroom.run("nbgrader", "autograde", "bayes", code=1)
    assert "fault of the grader" in done.stderr
    assert set(classroom.auto_scores()["a"].values()) == {None}
    assert exported(classroom) == {("bayes", "a"): ""}


def test_a_judge_that_cannot_be_imported_stops_autograde(classroom):
    classroom.hand_in("a", classroom.notebook())
    config = classroom.root / "nbgrader_config.py"
    config.write_text(config.read_text().replace("tenfold.course", "absent.course"))
    classroom.run("nbgrader", "autograde", "bayes", code=1)
    assert set(classroom.auto_scores()["a"].values()) == {None}


def test_generate_assignment_changes_nothing_and_other_assignments_use_a_kernel(classroom):
    def release():
        return {
            path.name: path.read_bytes() for path in (classroom.root / "release/bayes").iterdir()
        }

    before = release()
    plain = notebook_of("x = 1", "assert x == 1")
    plain["metadata"] = nbformat.read(classroom.root / "source/bayes/bayes.ipynb", 4).metadata
    roles = {"grade": True, "locked": True, "solution": False, "points": 2, "grade_id": "x"}
    plain["cells"][1]["metadata"] = {"nbgrader": {"schema_version": 3, **roles}}
    (classroom.root / "source/plain").mkdir()
    (classroom.root / "source/plain/plain.ipynb").write_bytes(build.dumps(plain))

    classroom.run("nbgrader", "generate_assignment", "*", "--force")
    assert release() == before

    shutil.copytree(classroom.root / "release/plain", classroom.root / "submitted/a/plain")
    classroom.run("nbgrader", "autograde", "plain")
    assert classroom.auto_scores() == {"a": {"x": 2}}
    graded = nbformat.read(classroom.root / "autograded/a/plain/plain.ipynb", 4)
    assert graded.cells[1].execution_count == 2
