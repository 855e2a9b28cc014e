"""`tenfold exam`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from question_bank import QuestionError
from question_bank.exams import blueprint, export
from tenfold.cli.exam import exam
from tenfold.course.folder import Course

app = typer.Typer()
app.command()(exam)

SMALL = ["--seed", "7", "--question", "shapley", "--question", "log_odds_boundary"]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_json_names_the_files_and_the_essays(tmp_path):
    report = json.loads(run(*SMALL, "--format", "moodle", "--out", tmp_path, "--json"))
    assert set(map(Path, report["files"])) == set(tmp_path.iterdir())
    assert {"question": "log_odds_boundary", "part": "a", "reason": "a formula"} in report["essays"]
    assert "log_odds_boundary (a): a formula" in run(*SMALL, "--format", "qti", "--out", tmp_path)


def test_options_override_a_blueprint(tmp_path):
    plan = tmp_path / "plan.toml"
    plan.write_text('questions = ["shapley"]\npoints = 30\nminutes = 5')
    options = ["--points", 20, "--format", "html", "--out", tmp_path / "out", "--json"]
    report = json.loads(run("--blueprint", plan, *options))
    assert (report["questions"], report["points"], report["minutes"]) == (["shapley"], 20, 5)
    assert "the exam allows 5" in report["notes"][0]


def test_another_process_and_a_reprint_give_the_same_bytes(tmp_path, monkeypatch):
    arguments = [*SMALL, "--question", "misleading_occlusion", "--variants", "2"]
    script = (
        "import sys; from tenfold.cli import app\n"
        f"for name in {export.FORMATS}: app([*sys.argv[1:], '--format', name], standalone_mode=0)"
    )
    subprocess.run(
        [sys.executable, "-c", script, "exam", *arguments, "--out", tmp_path / "first"],
        env=os.environ | {"PYTHONHASHSEED": "5", "TZ": "Asia/Tokyo"},
        check=True,
    )
    run(*arguments, "--out", tmp_path / "again")
    monkeypatch.delattr(blueprint, "draw_batch")
    for name in export.FORMATS:
        reprint = ["--reprint", tmp_path / "first" / "manifest.json", "--format", name]
        run(*reprint, "--out", tmp_path / "again")
    assert contents(tmp_path / "again") == contents(tmp_path / "first")
    assert len(contents(tmp_path / "first")) == 4 + 4 + 3 + 1


def test_other_content_is_never_overwritten(tmp_path):
    run(*SMALL, "--format", "html", "--out", tmp_path)
    before = contents(tmp_path)
    with pytest.raises(QuestionError, match="nothing was written"):
        run(*SMALL, "--seed", 8, "--format", "html", "--out", tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--format", "docx"], "No format"),
        (["--format", "pdf"], r"pip install '\.\[pdf\]'"),
        (["--format", "anki"], r"pip install '\.\[anki\]'"),
        (["--reprint", "manifest.json", "--seed", "0"], "same exam again"),
    ],
)
def test_a_request_that_cannot_work_names_the_remedy(monkeypatch, arguments, reason):
    monkeypatch.setattr(export, "find_spec", lambda name: None)
    with pytest.raises(QuestionError, match=reason):
        run(*arguments)


def test_a_repeated_question_is_reported(tmp_path):
    arguments = ["--question", "oral_expected_cost", "--variants", 2, "--format", "html"]
    assert "oral_expected_cost ran out" in run(*SMALL, *arguments, "--out", tmp_path)


def test_an_exam_without_a_title_is_not_called_a_mock(tmp_path):
    assert run(*SMALL, "--format", "moodle", "--out", tmp_path).startswith("Machine Learning Exam:")


def test_a_course_s_exam_questions_come_first_and_the_others_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(Course.create(tmp_path).root)
    stored = Path(__file__).parents[2] / "stored" / "questions"
    shutil.copytree(stored, "own/questions", dirs_exist_ok=True)
    kept = ["doubling", "kmeans_by_hand", "kernel_centroid", "svm_choice"]
    Path("tenfold.toml").write_text(f"exam_questions = {kept}")
    for seed in "123":
        told = run("--seed", seed, "--format", "moodle", "--out", seed)
        listed, _, public = told.partition("students may practise")
        assert [(name in listed, name in public) for name in kept] == [(True, False)] * 4
        assert "_choice" in public
