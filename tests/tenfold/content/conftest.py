import pytest

from tenfold.content.scaffold import new_assignment, new_question
from tenfold.course.folder import Course


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The working directory: a course with a new assignment `mine` and a new question `errors`."""
    course = Course.create(tmp_path / "Übung")
    monkeypatch.chdir(course.root)
    new_assignment(course, "mine")
    new_question(course, "errors", "general")
    return Course(course.root)
