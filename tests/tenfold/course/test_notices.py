import sqlite3
from contextlib import closing

from tests.classroom import script

SETTINGS = """
timezone = "Europe/Berlin"
late.percent_per_day = 10
[assignments.bayes]
due = 2027-01-31
extra_days = { "%s" = 2 }
"""


def test_penalties_missing_times_and_a_mistyped_name_are_told_and_pages_follow(classroom):
    for student in ("Late One", "untimed"):
        classroom.hand_in(student, script())
    classroom.hand_in("Late One", b"2027-02-01 00:30:00", "timestamp.txt")
    (classroom.root / "tenfold.toml").write_text(SETTINGS % "Laet One")

    told = classroom.run("tenfold", "grade", "bayes").stderr
    assert "Did you mean 'Late One'?" in told
    assert "for lateness: Late One (2.5)" in told
    assert "1 of 2 hand-ins for bayes have no time" in told
    assert "penalty of 2.5" in classroom.page("Late One")

    (classroom.root / "tenfold.toml").write_text(SETTINGS % "Late One")
    told = classroom.run("tenfold", "export", "bayes").stderr
    assert told.startswith("1 of 2 hand-ins")
    assert "penalty of" not in classroom.page("Late One")

    # In the course's zone this is in time for the extension, and in UTC it is not.
    classroom.hand_in("Late One", b"2027-02-02 23:30:00", "timestamp.txt")
    assert "lateness" not in classroom.run("tenfold", "grade", "bayes").stderr


def test_a_mark_above_its_maximum_does_not_go_out(classroom):
    classroom.hand_in("a", script())
    classroom.grade()
    with closing(sqlite3.connect(classroom.root / "gradebook.db")) as db, db:
        db.execute("update grade set manual_score = 2.5")
    told = classroom.run("tenfold", "export", "bayes", code=1).stdout
    assert "is marked 2.5 of 2" in told
