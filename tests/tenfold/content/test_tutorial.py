"""The course of docs/authors.md, built from that page's own files and commands."""

import io
import json
import os
import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tenfold.notebooks import build, samples
from tests.classroom import right, run
from tests.guides import awkward_folder, follow

pytestmark = pytest.mark.journey

PAGE = Path(__file__).parents[3] / "docs/authors.md"
HINT = "You sum over the points."
SECRETS = ("(sigmoid(X @ w) - y)", "-b * w")
ANSWERS = {
    "posterior": right()["posterior"],
    "loss_gradient": "def loss_gradient(X, y, w):\n    return (sigmoid(X @ w) - y) @ X / len(X)",
    # Another point than the solution's, which only the course's own comparison accepts.
    "undecided_point": "def undecided_point(w, b):\n    return [-b / w[0], 0, 0]",
}


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory, confinement):
    """The course's folder, and what each command printed."""
    return follow(PAGE, awkward_folder(tmp_path_factory.mktemp("authors")))


@pytest.fixture
def course(tutorial, tmp_path):
    return shutil.copytree(tutorial[0], tmp_path / "course")


def solved(path, **changes):
    return build.dumps(samples.filled(json.loads(path.read_bytes()), ANSWERS | changes))


def texts_in(content):
    """A file's text, or that of all files in an archive."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "".join(name + texts_in(archive.read(name)) for name in archive.namelist())


def test_it_ends_in_feedback_grades_and_an_exam(tutorial):
    root, printed = tutorial
    assert "8 autograded points" in printed["release"]
    assert HINT in printed["check"]
    assert HINT in (root / "feedback/ann/week1/week1.html").read_text("utf-8")
    assert HINT in (root / "exports/week1-report.html").read_text("utf-8")
    assert "undecided_point" in next(root.glob("exports/*.csv")).read_text("utf-8")
    assert "both classes equally likely" in printed["question"]
    assert any("A logistic model" in p.read_text("utf-8") for p in root.glob("exam/*.html"))


def test_the_handout_checks_with_helper_and_comparison_and_has_no_solution(course, tmp_path):
    handout = shutil.copytree(course / "release/week1", tmp_path / "handout")
    everything = "".join(texts_in(path.read_bytes()) for path in handout.iterdir())
    assert "is_on_the_boundary" in everything
    for secret in SECRETS:
        assert secret in (course / "own/solutions/logistic.py").read_text()
        assert secret not in everything

    notebook = handout / "week1.ipynb"
    notebook.write_bytes(solved(notebook))
    assert "3 passed" in run("pytest", cwd=handout).stdout
    notebook.write_bytes(solved(notebook, undecided_point="def undecided_point(w, b): return w"))
    renamed = notebook.rename(handout / "mine.ipynb")
    assert "prefers one class" in run("tenfold", "check", renamed, cwd=handout, code=1).stdout


def test_grading_needs_no_file_of_the_author_and_lets_no_one_read_one(course):
    solutions = course / "own/solutions/logistic.py"
    namespace = f"import runpy; runpy.run_path({str(solutions)!r})"
    answer = ANSWERS["loss_gradient"].replace("\n", "\n    {}\n")
    for student, deed in {
        "honest": "pass",
        "reads": f"open({str(solutions)!r}).read()",
        "lists": f"import os; os.listdir({str(solutions.parent)!r})",
        "runs": namespace,
        "imports": f"import sys; sys.path.append({str(course)!r}); import own.solutions.logistic",
    }.items():
        path = course / "submitted" / student / "week1/week1.ipynb"
        path.parent.mkdir(parents=True)
        blank = course / "release/week1/week1.ipynb"
        path.write_bytes(solved(blank, loss_gradient=answer.format(deed)))
    (course / "own/sheets/logistic.py").write_bytes(b"\xff not even text")
    (course / "own/support/logistic.py").unlink()
    trace = course / "trace"
    solutions.write_text(f"try: open({str(trace)!r}, 'w').close()\nexcept OSError: pass")

    done = run("tenfold", "grade", "week1", "--json", cwd=course)
    students = json.loads(done.stdout)["students"]

    assert "own/solutions/logistic.py and own/support/logistic.py changed" in done.stderr

    scores = {student: result["score"] for student, result in students.items()}
    assert scores == {"ann": 0, "honest": 8, "reads": 4, "lists": 4, "runs": 4, "imports": 4}
    assert not trace.exists()
    for student in ("reads", "lists", "runs"):
        assert "PermissionError" in students[student]["exercises"]["loss_gradient"]["message"]


def test_the_student_package_has_what_is_released_and_not_withheld(course, tmp_path):
    run("tenfold", "new", "question", "for_practice", cwd=course)
    question = course / "own/questions/general/for_practice.py"
    question.write_text(
        question.read_text().replace("range(4)", "range(N)")
        + "\nfrom own.questions.general._sizes import N\n"
    )
    question.with_name("_sizes.py").write_text("N = 4")
    question.with_name("_exam_notes.py").write_text("KEY = 'not for students'")
    sheet = course / "own/sheets/logistic.py"
    sheet.write_text(sheet.read_text().replace("raise NotImplementedError", f"return {SECRETS[1]}"))

    assert "with solutions: for_practice." in run("tenfold", "package", cwd=course).stdout
    (wheel,) = course.glob("*.whl")
    everything = texts_in(wheel.read_bytes())
    assert [s for s in (*SECRETS, "decision_point", "not for students") if s in everything] == []

    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])

    def tenfold(*arguments):  # Without `site`, an editable install is not found.
        command = [sys.executable, "-S", "-m", "tenfold", *arguments]
        return run(*command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}).stdout

    assert "logistic" not in json.loads(tenfold("list", "--json"))["assignments"]
    assert "mean squared error" in tenfold("question", "for_practice")
    tenfold("start", "week1")
    (tmp_path / "week1.ipynb").write_bytes(solved(tmp_path / "week1.ipynb"))
    assert "8 of 8 points" in tenfold("check", "week1.ipynb")

    question.write_text("from own.solutions.logistic import point\n" + question.read_text())
    assert "line 1: students must not get" in run("tenfold", "package", cwd=course, code=2).stderr


def test_listing_runs_nothing_of_the_author_and_nothing_heavy(course):
    done = run(sys.executable, "-X", "importtime", "-m", "tenfold", "list", "--json", cwd=course)
    listed = json.loads(done.stdout)
    assert listed["assignments"]["week1"] == [*ANSWERS]
    assert listed["questions"]["decision_point"]["topic"] == "logistic"
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "sympy", "own.sheets", "own.solutions"}
