import json
import re
import shutil

import pytest

from tests.classroom import run


@pytest.mark.journey
def test_the_demo_really_grades(tmp_path):
    done = run("tenfold", "demo", cwd=tmp_path)
    assert "cost_threshold, seed" in done.stdout
    assert next((tmp_path / "tenfold-demo/mock-exam").glob("*.pdf")).read_bytes()[:4] == b"%PDF"
    worksheet = (tmp_path / "tenfold-demo/exports/bayes-moodle.csv").read_text("utf-8-sig")
    course = shutil.move(tmp_path / "tenfold-demo", tmp_path / "moved")
    download = ["from-moodle/submissions.zip", "--times", "from-moodle/worksheet.csv"]
    assert "worksheet: 30." in run("tenfold", "collect", "bayes", *download, cwd=course).stdout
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
