"""The manual's examples work, and its counts and links are true."""

import re
from pathlib import Path

import pytest

from tenfold.catalogue import assignments
from tenfold.course.settings import read_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def example(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([\w./-]+)\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_library_example():
    names = {}
    exec(example("course.md", "python"), names)
    assert set(names["clusters"]) == {0, 1, 2}
    assert names["accuracy"] > 0.95


def test_the_settings_example(tmp_path):
    (tmp_path / "tenfold.toml").write_text(example("instructors.md", "toml"))
    due = read_settings(tmp_path / "tenfold.toml").due("bayes")
    assert due.isoformat() == "2027-01-31T23:59:00+01:00"


def test_the_table_of_assignments():
    text = (ROOT / "docs/course.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \|.*\| (\d+) \| ?(\d*)", text)
    listed = {name: (int(core), int(extra or 0)) for name, core, extra in rows}
    for name, assignment in assignments().items():
        optional = [exercise.extension for exercise in assignment.scheme.exercises.values()]
        assert listed[name] == (optional.count(False), optional.count(True))
