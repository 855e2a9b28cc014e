"""A course that tenfold stored in format 1 opens whole. Its students are generated."""

import json
import shutil
from pathlib import Path

import pytest

from tests.classroom import Classroom, table, totals

SAMPLE = Path(__file__).parents[2] / "stored/course-1.zip"


@pytest.fixture
def course(tmp_path, confinement):
    shutil.unpack_archive(SAMPLE, tmp_path)
    return Classroom(tmp_path)


def tenfold(course, *arguments):
    return json.loads(course.run("tenfold", *arguments, "--json").stdout)


def exported(course):
    tenfold(course, "export", "week1")
    header, *rows = table(course.root / "exports/week1.csv")
    return {row[0]: float(row[header.index("total")]) for row in rows}


def test_grades_marks_penalties_and_origins_are_all_there(course):
    """One has a written answer marked by hand. The other has a mistake, and is a day late."""
    assert exported(course) == {"sample-right": 4.5, "sample-late": 0.9}
    assert len(tenfold(course, "collect", "week1", "download.zip")["unchanged"]) == 2

    regraded = tenfold(course, "grade", "week1", "--force")
    assert totals(regraded["students"]) == {"sample-right": 3, "sample-late": 1}
    assert regraded["students"]["sample-late"]["exercises"]["centred"]["mistake"] == "by_rows"
    assert exported(course) == {"sample-right": 4.5, "sample-late": 0.9}


def test_its_own_assignment_and_question_still_work(course):
    findings = tenfold(course, "verify", "--secrets=1", "--seeds=2")
    assert {name: each["problems"] for name, each in findings.items()} == {
        name: [] for name in ("centring", "mean_error", "week1")
    }


def test_a_newer_format_is_refused(course):
    settings = course.root / "tenfold.toml"
    settings.write_text(settings.read_text().replace("format = 1", "format = 2\nnovelty = true"))
    assert "newer tenfold" in course.run("tenfold", "grade", "week1", code=2).stderr
