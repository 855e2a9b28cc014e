from datetime import datetime, timedelta

from tests.classroom import collected, export, exported_totals, script


def test_late_penalties_follow_every_change(classroom):
    times = {
        "early": "22:59",
        "grace": "23:10",
        "late": "23:30",
        "excused": "23:30",
        "by-hand": "23:30",
    }
    for student, time in times.items():
        classroom.hand_in(student, script())
        classroom.hand_in(student, f"2027-01-31 {time}:00 UTC", "timestamp.txt")
    settings = classroom.root / "tenfold.toml"
    settings.write_text(
        'timezone = "Europe/Berlin"\nlate = { percent_per_day = 10, grace_minutes = 15 }\n'
        "[assignments.bayes]\ndue = 2027-01-31\nextra_days = { excused = 1, absent = 1 }\n"
    )
    classroom.grade()
    assert "after a penalty of 2.5" in classroom.page("late")
    with classroom.gradebook() as book:
        assert book.find_submission("bayes", "by-hand").late_submission_penalty == 2.5
        book.grant_extension("bayes", "by-hand", hours=1)
        book.find_grade("why_linear", "bayes", "bayes", "late").manual_score = 2
        book.db.commit()

    export(classroom, "bayes")
    assert exported_totals(classroom) == dict.fromkeys(times, "25") | {"late": "24.3"}

    settings.write_text(settings.read_text().replace("2027-01-31", "2027-02-01T12:00:00"))
    assert not any(result["score"] != 25 for result in classroom.grade().values())
    assert "penalty" not in classroom.page("late")
    with classroom.gradebook() as book:
        assert book.find_submission("bayes", "by-hand").extension == timedelta(hours=1)


def test_lateness_is_by_the_course_s_clock_and_goes_with_the_due_date(classroom):
    """The clocks go back on 31 October, so cy is two days late, and more than 48 hours."""
    attempts = {"ann": "10-29-23-30", "bo": "11-01-23-30", "cy": "10-31-23-45"}
    collected(
        classroom, {f"S_{s}_attempt_2027-{t}-00_bayes.py": script() for s, t in attempts.items()}
    )
    settings = classroom.root / "tenfold.toml"
    policy = 'timezone = "Europe/Berlin"\nlate.percent_per_day = 10\n[assignments.bayes]\n'
    settings.write_text(policy + "due = 2027-10-29T23:59:00\nextra_days = { Bo = 3, Di = 1 }")
    assert "Di has extra_days" in classroom.run("tenfold", "grade", "bayes").stderr
    assert ["penalty" in classroom.page(student) for student in attempts] == [False, False, True]
    assert "penalty of 5 " in classroom.page("cy")
    settings.write_text(policy)
    classroom.grade()
    assert "penalty" not in classroom.page("cy")


def test_nbgrader_s_own_due_date_and_policy_are_followed(classroom):
    classroom.hand_in("late", script())
    classroom.hand_in("late", "2027-02-01 00:00:00 UTC", "timestamp.txt")
    with (classroom.root / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    with classroom.gradebook() as book:
        book.update_or_create_assignment("bayes", duedate=datetime(2027, 1, 31))
    classroom.grade()
    assert "<strong>0</strong>" in classroom.page("late")
