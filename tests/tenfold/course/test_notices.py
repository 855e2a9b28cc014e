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
    classroom.hand_in("Late One", b"2027-02-01 00:30:00 Europe/Berlin", "timestamp.txt")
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
