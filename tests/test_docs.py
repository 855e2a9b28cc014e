"""The manual's examples work, and its counts and links are true."""

import re
from pathlib import Path

import pytest

import grader
from question_bank import authoring
from tenfold.catalogue import assignments
from tenfold.course.folder import Course
from tenfold.course.settings import (
    AssignmentSettings,
    LatePolicy,
    LimitSettings,
    Settings,
    read_settings,
)

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def example(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_library_example():
    names = {}
    exec(example("course.md", "python"), names)
    assert set(names["clusters"]) == {0, 1, 2}
    assert names["accuracy"] > 0.95


def test_the_settings_example(tmp_path):
    (tmp_path / "tenfold.toml").write_text(example("configuration.md", "toml"))
    due = read_settings(tmp_path / "tenfold.toml").due("bayes")
    assert due.isoformat() == "2027-01-31T23:59:00+01:00"
    week = assignments(Course(tmp_path))["week2"]
    assert week.sheet.exercises[:3] == ["least_squares_fit", "ridge_fit", "linear_kernel"]
    assert (week.limits.seconds, week.scheme.packages) == (10, ("numpy",))


def test_every_setting_is_explained():
    text = (ROOT / "docs/configuration.md").read_text("utf-8")
    kinds = (Settings, AssignmentSettings, LimitSettings, LatePolicy)
    keys = [key for kind in kinds for key in kind.__struct_fields__]
    assert [key for key in keys if not re.search(rf"[`\[.]{key}[`.]", text)] == []


def test_every_name_that_authors_import_is_explained():
    guide, questions = (
        (ROOT / "docs" / page).read_text("utf-8") for page in ("authors.md", "writing-questions.md")
    )
    assert [name for name in grader.__all__ if f"`{name}`" not in guide] == []
    assert all(getattr(grader, name) for name in grader.__all__)
    assert [name for name in authoring.__all__ if not re.search(rf"q\.{name}\b", questions)] == []


def test_the_table_of_assignments():
    text = (ROOT / "docs/course.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \|.*\| (\d+) \| ?(\d*)", text)
    listed = {name: (int(core), int(extra or 0)) for name, core, extra in rows}
    for name, assignment in assignments().items():
        optional = [exercise.extension for exercise in assignment.scheme.exercises.values()]
        assert listed[name] == (optional.count(False), optional.count(True))
