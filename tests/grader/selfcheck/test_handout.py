"""A handout in an environment that has numpy, scipy and pytest, and nothing of tenfold."""

import json
import os
import re
import shutil
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tenfold.notebooks import build, samples
from tests.classroom import BAYES, doing, mistake, right, run, script
from tests.kernel import execute, printed

NEEDED = "numpy scipy pytest _pytest py pluggy iniconfig packaging pygments"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    home = tmp_path_factory.mktemp("bare")
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/python*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if re.split(r"[-.]", entry.name)[0] in NEEDED.split():
            (packages / entry.name).symlink_to(entry)
    run(home / "bin/python", "-c", "import grader", cwd=home, code=1)
    return home / "bin/python"


@pytest.fixture
def handout(released_course, tmp_path):
    folder = shutil.copytree(released_course / "release/bayes", tmp_path / "mein Ördner")
    (folder / "grader.py").write_text("raise SystemExit('a stray file was imported')")
    return folder


def fill(handout, **answers):
    path = handout / "bayes.ipynb"
    notebook = samples.filled(json.loads(path.read_bytes()), right() | answers)
    path.write_bytes(build.dumps(notebook))
    return notebook


def test_pytest_fails_the_blank_sheet_and_passes_the_solved_one(python, handout):
    assert "11 failed" in run(python, "-m", "pytest", cwd=handout, code=1).stdout
    fill(handout)
    solved = run(python, "-m", "pytest", cwd=handout).stdout
    assert "11 passed" in solved
    assert "2 still blank" in solved


def test_pytest_names_the_mistake_and_its_own_options_work(python, handout):
    fill(handout, posterior=mistake("posterior", "prior_applied_twice"))
    first = run(python, "-m", "pytest", "--junit-xml=report.xml", cwd=handout, code=1).stdout
    assert "1 failed, 10 passed" in first
    assert "The prior counts twice" in first
    assert 'name="max_score" value="3"' in (handout / "report.xml").read_text("utf-8")
    assert "passed" not in run(python, "-m", "pytest", "--lf", cwd=handout, code=1).stdout
    assert "2 passed" in run(python, "-m", "pytest", "-k", "cost or risk", cwd=handout).stdout


def test_a_script_is_checked_and_never_imported_by_pytest(python, handout):
    text = script(posterior=doing("import os; os._exit(0)")) + "import os\nos._exit(0)\n"
    (handout / "mine.py").write_text(text)
    for arguments in (["mine.py"], []):
        done = run(python, "-m", "pytest", *arguments, cwd=handout, code=1)
        assert "1 failed, 10 passed" in done.stdout


def test_a_handout_holds_no_solution(handout):
    with zipfile.ZipFile(handout / "selfcheck-bayes.zip") as archive:
        assert {name.split("/")[0] for name in archive.namelist()} == {"cases.json", "grader"}
        content = b"".join(map(archive.read, archive.namelist()))
    content += b"".join(path.read_bytes() for path in handout.iterdir())
    for exercise in BAYES.scheme.exercises.values():
        for function in [*exercise.alternatives, *dict(exercise.mistakes)]:
            assert f"def {function.__name__}(".encode() not in content
        assert right()[exercise.name].splitlines()[-1].strip().encode() not in content
    for question in BAYES.scheme.written.values():
        assert question.model_answer[:40].encode() not in content


def test_check_cells_test_the_live_function(handout):
    foreign = (
        "from sklearn.utils.extmath import softmax as s\nposterior = lambda l, p: s(l + np.log(p))"
    )
    notebook = fill(
        handout,
        posterior=foreign,
        cost_threshold="def cost_threshold(c):\n    return c[5]",
        shifted_offset="def shifted_offset(b, t):\n    while True: pass",
        bayes_error="def bayes_error(*args): return unheard_of",
    )
    notebook["cells"] = [cell for cell in notebook["cells"] if "@demo" not in str(cell["source"])]
    said = {cell.id: printed(cell) for cell in execute(notebook, handout).cells}
    assert said["linear_boundary"].startswith("✓ linear_boundary (3 of 3 points)")
    assert "It needs `sklearn`" in said["posterior"]
    assert "IndexError" in said["cost_threshold"]
    assert "endless loop" in said["shifted_offset"]
    assert "If a cell defines it, run that" in " ".join(said["bayes_error"].split())
    assert "`return c[5]`" in said["cost_threshold"]


@pytest.mark.parametrize(
    ("execution", "answer", "code"),
    [
        ("", mistake("posterior", "no_log_space"), 0),
        ("validate", mistake("posterior", "no_log_space"), 1),
        ("validate", right()["posterior"], 0),
        ("autograde", right()["posterior"], 1),
    ],
    ids=["alone", "validate wrong", "validate right", "autograde"],
)
def test_a_check_cell_raises_only_under_nbgrader(handout, execution, answer, code):
    cell = f"{answer}\nfrom selfcheck import check\ncheck('bayes', 'posterior')"
    environment = os.environ | {"NBGRADER_EXECUTION": execution}
    done = run(sys.executable, "-c", cell, cwd=handout, code=code, env=environment)
    assert ("points" in done.stdout) == (execution != "autograde")
