import pytest

from tenfold.course.folder import Course
from tenfold.course.release import release
from tests.classroom import BAYES, doing, mistake, script, totals

NO_LOG_SPACE = {"posterior": mistake("posterior", "no_log_space")}


def test_a_release_changes_only_by_update(classroom):
    classroom.hand_in("a", script(**NO_LOG_SPACE))
    classroom.grade()
    with (classroom.root / "tenfold.toml").open("a") as settings:
        settings.write("[assignments.bayes]\npoints = { posterior = 6, why_linear = 5 }\n")
    with classroom.gradebook() as book:
        grade = book.find_grade("why_linear", "bayes", "bayes", "a")
        grade.manual_score, grade.needs_manual_grade = 2, False
        book.db.commit()
    source = classroom.root / "source/bayes/bayes.ipynb"
    source.write_text(source.read_text().replace("Suppose that", "My own words:"))

    assert "already released" in classroom.run("tenfold", "release", "bayes").stdout
    assert "--update" in classroom.run("tenfold", "grade", "bayes", code=2).stderr
    done = classroom.run("tenfold", "release", "bayes", "--update")

    (kept,) = (classroom.root / "private/bayes").glob("edited-*")
    assert kept.name in done.stderr
    assert "My own words:" in kept.read_text()
    assert "why_linear now has 5 points, but was marked by hand out of 2" in done.stderr
    assert classroom.grade()["a"]["score"] == 26
    assert "resolve in Formgrader: why_linear" in classroom.run("tenfold", "export", "bayes").stdout
    with classroom.gradebook() as book:
        submission = book.find_submission("bayes", "a")
        assert (submission.code_score, submission.max_code_score) == (26, 28)
    checked = classroom.run("tenfold", "check", classroom.folder("a") / "bayes.py", code=1)
    assert "26 of 28 points" in checked.stdout


def test_a_course_can_allow_another_package_and_have_brackets_in_its_path(classroom):
    classroom.root = classroom.root.rename(classroom.root.with_name("ml [2027]"))
    with (classroom.root / "tenfold.toml").open("a") as settings:
        settings.write('[assignments.bayes]\npackages = ["scipy", "sympy"]\n')
    release(Course(classroom.root), BAYES)
    classroom.hand_in("a", script(posterior=doing("from sympy.stats import Die; Die('d')")))
    assert totals(classroom.grade()) == {"a": 25}


@pytest.mark.parametrize(
    "lost", ["private/bayes/hidden.json", "release/bayes/bayes.ipynb", "gradebook.db"]
)
def test_a_lost_file_is_named_and_its_remedy_works(classroom, lost):
    classroom.hand_in("a", script())
    (classroom.root / lost).unlink()
    assert "release bayes --update" in classroom.run("tenfold", "grade", "bayes", code=2).stderr
    release(Course(classroom.root), BAYES)
    assert totals(classroom.grade()) == {"a": 25}
