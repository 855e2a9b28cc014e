"""The student package, unpacked where nothing else of tenfold is on the path."""

import json
import os
import sys
import sysconfig
import zipfile

from tests.classroom import mistake, run, script


def test_it_checks_and_asks_without_solutions_or_withheld_questions(classroom, tmp_path):
    settings = classroom.root / "tenfold.toml"
    settings.write_text('exam_questions = ["cost_threshold"]\nassignments.svm.points.svm_dual = 9')
    done = classroom.run("tenfold", "package", "--withhold", "shapley", "--json")
    with zipfile.ZipFile(classroom.root / json.loads(done.stdout)["files"][0]) as wheel:
        wheel.extractall(tmp_path / "site")
        names = wheel.namelist()
    assert not [n for n in names if n.startswith("reference") or "/shapley." in n or "hidden" in n]
    assert b"nbgrader" not in next((tmp_path / "site").glob("*/METADATA")).read_bytes()

    home = tmp_path / "home"
    home.mkdir()
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])

    def tenfold(*arguments, code=0):  # Without `site`, an editable install is not found.
        command = [sys.executable, "-S", "-m", "tenfold", *arguments]
        return run(*command, cwd=home, code=code, env=os.environ | {"PYTHONPATH": path})

    listed = json.loads(tenfold("list", "--json").stdout)["questions"]
    assert "gmm_e_step" in listed
    assert not {"shapley", "cost_threshold"} & listed.keys()
    assert "code" not in {question["kind"] for question in listed.values()}
    assert "gmm_e_step, seed 1" in tenfold("question", "gmm_e_step", "--seed", "1").stdout
    assert "No such command" in tenfold("release", "bayes", code=2).stderr

    tenfold("start", "svm")
    result = json.loads(tenfold("check", "svm.ipynb", "--json", code=1).stdout)
    assert result["exercises"]["svm_dual"]["max_score"] == 9
    (home / "bayes.py").write_text(script(posterior=mistake("posterior", "no_log_space")))
    checked = tenfold("check", "bayes.py", code=1).stdout
    assert "24 of 25 points" in checked
    assert "log_odds_boundary" in checked


def test_the_code_questions_go_along_only_if_asked_for(tmp_path):
    done = run("tenfold", "package", "--with-code", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["withheld"] == []
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert "question_bank/topics/mixtures/e_step_bug.py" in wheel.namelist()
