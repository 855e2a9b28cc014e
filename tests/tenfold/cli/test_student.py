import json
import subprocess
import sys

import nbformat
import pytest

from tenfold.notebooks import build, samples
from tests.classroom import BAYES, mistake, right, run, script


def test_list_names_everything_without_a_heavy_import(tmp_path):
    done = run(sys.executable, "-X", "importtime", "-m", "tenfold", "list", "--json", cwd=tmp_path)
    listed = json.loads(done.stdout)
    assert listed["assignments"]["bayes"] == list(BAYES.scheme.exercises)
    assert listed["questions"]["shapley"] == {"topic": "explanation", "kind": "calculation"}
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "sympy", "pytest", "nbformat", "sqlalchemy"}
    assert "Bayesian decision theory" in run("tenfold", "list", cwd=tmp_path).stdout


def test_start_then_check(tmp_path):
    run("tenfold", "start", "bayes", cwd=tmp_path)
    path = tmp_path / "bayes.ipynb"
    nbformat.validate(nbformat.read(path, as_version=4))
    assert "0 of 25 points" in run("tenfold", "check", path, cwd=tmp_path, code=1).stdout

    solved = build.dumps(samples.filled(json.loads(path.read_bytes()), right()))
    path.write_bytes(solved)
    assert "already here" in run("tenfold", "start", "bayes", cwd=tmp_path, code=2).stderr
    assert path.read_bytes() == solved
    assert "25 of 25 points" in run("tenfold", "check", path, cwd=tmp_path).stdout
    assert [file.name for file in tmp_path.iterdir()] == ["bayes.ipynb"]


def test_check_as_json_whatever_lies_beside_the_work(tmp_path):
    name = "my [1st] try::é.py"
    (tmp_path / name).write_text(script(posterior=mistake("posterior", "no_log_space")))
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    for stray in ("conftest.py", "grader.py", "numpy.py.bak"):
        (tmp_path / stray).write_text("raise SystemExit(9)")
    result = json.loads(run("tenfold", "check", name, "--json", cwd=tmp_path, code=1).stdout)
    assert (result["score"], result["max_score"]) == (24, 25)
    expected = {"status": "wrong", "score": 2, "max_score": 3, "mistake": "no_log_space"}
    assert result["exercises"]["posterior"].items() >= expected.items()

    assert "cost_threshold" in result["practice"]

    def checked(*options, code):
        done = run("tenfold", "check", name, "--json", *options, cwd=tmp_path, code=code)
        return list(json.loads(done.stdout)["exercises"])

    assert checked("-k", "bayes or cost", code=0) == ["cost_threshold", "bayes_error"]
    assert checked("-x", "--junit-xml", "report.xml", code=1) == ["posterior"]
    assert 'failures="1"' in (tmp_path / "report.xml").read_text("utf-8")


def test_a_stray_module_does_not_hide_ours_from_a_check_cell(tmp_path):
    for stray in ("grader.py", "reference.py", "assignments.py"):
        (tmp_path / stray).write_text("raise SystemExit(9)")
    cell = "from tenfold.selfcheck import check; check('bayes', 'posterior')"
    assert "Not attempted" in run(sys.executable, "-c", cell, cwd=tmp_path).stdout


def test_watch_checks_again_after_a_save(tmp_path):
    run("tenfold", "start", "bayes", "--script", cwd=tmp_path)
    command = ["timeout", "120", "tenfold", "check", "bayes.py", "--watch"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            totals = (line.strip() for line in process.stdout if line.endswith("points\n"))
            assert next(totals) == "0 of 25 points"
            (tmp_path / "draft").write_text(script())
            (tmp_path / "draft").replace(tmp_path / "bayes.py")
            assert next(totals) == "25 of 25 points"
        finally:
            process.terminate()


def test_pytest_checks_a_sheet_where_it_lies():
    options = ["-p", "no:cacheprovider", "-k", "posterior"]
    done = run("pytest", BAYES.sheet_path, *options, cwd=BAYES.sheet_path.parent, code=1)
    assert "Not attempted" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("start Bayse", "Did you mean 'bayes'?"),
        ("check bays.py", "Did you mean 'bayes.py'?"),
        ("check", "broken.ipynb is not a valid notebook"),
        ("check broken", "broken.ipynb is not a valid notebook"),
        ("list bays", "Did you mean 'bayes'?"),
        ("check notes.txt", "Name a .ipynb or .py file"),
        ("check broken.ipynb", "Save it again"),
        ("check other.py", "--assignment"),
        ("check bayes.py -k postrior", "Did you mean 'posterior'?"),
        ("check bayes.py -k (", "Try: -k"),
        ("verify nothing", "There is no assignment or question"),
        ("question shaply", "shapley"),
        ("grade bayes", "tenfold init"),
        ("init notes.txt", "is a file"),
        ("demo .", "is not empty"),
    ],
)
def test_bad_input_gets_one_line_with_the_remedy(tmp_path, arguments, expected):
    for name in ("notes.txt", "broken.ipynb", "other.py", "bayes.py"):
        (tmp_path / name).write_text("x = 1")
    done = run("tenfold", *arguments.split(), cwd=tmp_path, code=2)
    assert expected in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert done.stdout == ""
