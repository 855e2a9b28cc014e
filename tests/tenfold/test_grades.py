"""Late penalties, exports and the class report."""

import csv
import io
import json
import zipfile
from datetime import datetime, timedelta

import pytest

from grader.errors import InputError
from tenfold.course.exporting import filled_roster
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tenfold.notebooks import build
from tenfold.platforms import rosters
from tests.classroom import doing, mistake, script
from tests.tenfold.test_collect import collected

NO_LOG_SPACE = mistake("posterior", "no_log_space")


def table(path, delimiter=","):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


def export(classroom, *options, code=0):
    return json.loads(classroom.run("tenfold", "export", *options, "--json", code=code).stdout)


def totals(classroom):
    header, *rows = table(classroom.root / "exports/bayes.csv")
    return {row[0]: row[header.index("total")] for row in rows}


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
    assert totals(classroom) == dict.fromkeys(times, "25.0") | {"late": "24.3"}

    settings.write_text(settings.read_text().replace("2027-01-31", "2027-02-01T12:00:00"))
    assert not any(result["score"] != 25 for result in classroom.grade().values())
    assert "penalty" not in classroom.page("late")
    with classroom.gradebook() as book:
        assert book.find_submission("bayes", "by-hand").extension == timedelta(hours=1)


def test_lateness_is_by_the_course_s_clock_and_goes_with_the_due_date(classroom):
    attempts = {"ann": "10-29-23-30", "bo": "11-01-23-30", "cy": "10-30-00-30"}
    collected(
        classroom, {f"S_{s}_attempt_2027-{t}-00_bayes.py": script() for s, t in attempts.items()}
    )
    settings = classroom.root / "tenfold.toml"
    policy = 'timezone = "Europe/Berlin"\nlate.percent_per_day = 10\n[assignments.bayes]\n'
    settings.write_text(policy + "due = 2027-10-29T23:59:00\nextra_days = { Bo = 3, Di = 1 }")
    assert "Di has extra_days" in classroom.run("tenfold", "grade", "bayes").stderr
    assert ["penalty" in classroom.page(student) for student in attempts] == [False, False, True]
    settings.write_text(policy)
    classroom.grade()
    assert "penalty" not in classroom.page("cy")


def test_a_written_answer_in_an_odd_place_goes_to_a_person(classroom):
    inside, comment = classroom.notebook(), classroom.notebook()
    index = [cell["id"] for cell in inside["cells"]].index("why_linear")
    inside["cells"][index - 1]["source"] = [*inside["cells"][index - 1]["source"], "\n\nIt shifts."]
    comment["cells"].insert(index + 1, build.new_cell("code", "# It shifts.", "mine"))
    pasted = classroom.notebook(why_linear="![a](attachment:a.png)")
    pasted["cells"][index]["attachments"] = {
        "a.png": {"image/png": "AAAA"},
        "b": {"text/html": "x"},
    }
    for student, work in {"inside": inside, "comment": comment, "pasted": pasted}.items():
        classroom.hand_in(student, work)
    classroom.hand_in("exported", script() + "# The quadratic terms of both classes cancel.")
    classroom.grade()
    scores = {
        s: (each["why_linear"], each["costs_and_errors"])
        for s, each in classroom.auto_scores().items()
    }
    assert scores == dict.fromkeys(["inside", "comment", "pasted"], (None, 0)) | {
        "exported": (None, None)
    }
    cell = json.loads((classroom.folder("pasted", "autograded") / "bayes.ipynb").read_bytes())[
        "cells"
    ][index]
    assert (cell["source"], [*cell["attachments"]]) == ("![a](attachment:a.png)", ["a.png"])


def test_nbgrader_s_own_due_date_and_policy_are_followed(classroom):
    classroom.hand_in("late", script())
    classroom.hand_in("late", "2027-02-01 00:00:00 UTC", "timestamp.txt")
    with (classroom.root / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    with classroom.gradebook() as book:
        book.update_or_create_assignment("bayes", duedate=datetime(2027, 1, 31))
    classroom.grade()
    assert "<strong>0</strong>" in classroom.page("late")


def test_a_table_of_marks_is_blank_where_a_grade_is_not_current(classroom):
    classroom.hand_in("=SUM(A1)", classroom.notebook(posterior=NO_LOG_SPACE, why_linear="Because."))
    classroom.hand_in("broken", b"{")
    classroom.hand_in("resubmits", script())
    classroom.grade(code=1)
    classroom.hand_in("resubmits", script(posterior=NO_LOG_SPACE))

    notes = export(classroom, "bayes", code=1)["notes"]

    assert totals(classroom) == {"'=SUM(A1)": "24.0", "broken": "", "resubmits": ""}
    header, first, *_ = table(classroom.root / "exports/bayes.csv")
    assert (
        dict(zip(header, first, strict=True)).items()
        >= {"posterior": "2.0", "why_linear": ""}.items()
    )
    assert notes["=SUM(A1)"] == ["written answers not marked: why_linear"]
    assert "tenfold grade bayes" in notes["resubmits"][0]

    assert "Moved: resubmits: 25 → 24" in classroom.run("tenfold", "grade", "bayes", code=1).stdout


def test_totals_run_across_assignments(classroom):
    classroom.run("tenfold", "release", "mixtures")
    classroom.hand_in("ann", script())
    classroom.hand_in("bo", script(posterior=NO_LOG_SPACE))
    (classroom.root / "submitted/bo/mixtures").mkdir()
    classroom.grade()
    export(classroom, code=1)
    rows = [row[:4] for row in table(classroom.root / "exports/totals.csv")]
    assert rows == [
        ["student", "bayes", "mixtures", "total"],
        ["ann", "25.0", "", "25.0"],
        ["bo", "24.0", "", ""],
    ]


GERMAN = (
    "\ufeffID;Vollständiger Name;E-Mail-Adresse;Status;Gruppe;Bewertung;Bestwertung;Kommentar\r\n"
    "Teilnehmer/in11;Ann Lee;a@example.org;Abgegeben;Standard;;29,00;\r\n"
    'Teilnehmer/in12;Ann Lee;b@example.org;Abgegeben;Standard;3,50;29,00;"eins; zwei\r\ndrei"\r\n'
    "Teilnehmer/in13;Bo Kim;c@example.org;Keine Abgabe;Standard;;29,00;\r\n"
    "Teilnehmer/in14;Cy Roe;d@example.org;Abgegeben;Team Rot;;29,00;\r\n"
    "Teilnehmer/in15;Di Fox;e@example.org;Abgegeben;Team Rot;;29,00;\r\n"
    "Teilnehmer/in16;Ed Poe;f@example.org;Abgegeben;Standard;;29,00;\r\n"
)


def test_moodle_s_worksheet_is_filled_in_and_otherwise_unchanged(classroom):
    hand_ins = {
        "Ann Lee_11": script(),
        "Ann Lee_12": script(posterior=NO_LOG_SPACE),
        "Team Rot_13": script(posterior=""),  # a group's id, which is also Bo's
        "Ed Poe_16": "x = 1",
        "Stranger_99": script(),
    }
    collected(
        classroom, {f"{who}_assignsubmission_file/bayes.py": w for who, w in hand_ins.items()}
    )
    classroom.grade(code=1)
    (classroom.root / "in.csv").write_bytes(GERMAN.encode())

    done = export(classroom, "bayes", "--moodle", "in.csv", code=1)

    expected = GERMAN.replace("Standard;;", "Standard;25,00;", 1).replace("3,50", "24,00")
    filled = (classroom.root / "exports/bayes-moodle.csv").read_bytes().decode()
    assert filled == expected.replace("Rot;;", "Rot;22,00;")
    assert set(done["notes"]) == {"Ed Poe", "Stranger"}
    assert done["no_hand_in"] == ["Bo Kim"]
    with zipfile.ZipFile(done["files"][1]) as feedback:
        pages = {name.split("_")[1]: feedback.read(name).decode() for name in feedback.namelist()}
        assert "Ann Lee_12_assignsubmission_file_/bayes-feedback.html" in feedback.namelist()
    assert set(pages) == {"11", "12", "14", "15"}
    assert "Stay in log space" in pages["12"]
    assert (
        "would replace"
        in classroom.run(
            "tenfold", "export", "bayes", "--moodle", "in.csv", "--out", "in.csv", code=2
        ).stderr
    )


CANVAS = """Student,ID,SIS Login ID,Section,Quiz (7),Sheet 1: Bayes (8),Current Score
    Points Possible,,,,10.00,58.00,(read only)
"Lee, Ann",12,alee,A,9.00,,90.00
"Kim, Bo",13,bkim,A,,EX,
"Roe, Cy",14,croe,A,,,
"""


def test_canvas_s_gradebook_is_filled_in(classroom):
    collected(classroom, {"leeann_12_1_bayes.py": script(), "kimbo_13_2_bayes.py": script()})
    classroom.hand_in("croe", script(posterior=NO_LOG_SPACE))
    classroom.grade()
    (classroom.root / "in.csv").write_text(CANVAS)

    refused = classroom.run("tenfold", "export", "bayes", "--canvas", "in.csv", code=2)
    assert "out of 58 points, but bayes out of 29. Add --scale" in refused.stderr
    export(classroom, "bayes", "--canvas", "in.csv", "--scale")

    expected = CANVAS.replace("9.00,,", "9.00,50.00,").replace("croe,A,,", "croe,A,,48.00")
    assert (classroom.root / "exports/bayes-canvas.csv").read_text() == expected


ENGLISH = """Identifier,Full name,ID number,Grade,Maximum grade,Can be changed
Participant 1,Ann,77,,20.00,Yes
"""


@pytest.mark.parametrize(
    ("text", "encoding", "row"),
    [
        (ENGLISH, "utf-8", "77,20.00,20.00,Yes"),
        (f"Grades\n\n{ENGLISH},,,,,\n", "utf-8", "77,20.00,20.00,Yes"),
        (ENGLISH.replace(",", "\t").replace("20.00", "20"), "utf-8", "77\t20.00\t20\tYes"),
        (
            ENGLISH.replace(",", ";").replace("20.00", "20").replace("Yes", "Sí"),
            "cp1252",
            "77;20,00;20;Sí",
        ),
    ],
)
def test_a_worksheet_as_a_spreadsheet_saves_it(classroom, text, encoding, row):
    classroom.hand_in("ann", script())
    classroom.grade()
    (classroom.root / "in.csv").write_bytes(text.encode(encoding))
    roster = rosters.moodle(classroom.root / "in.csv", None)
    made = filled_roster(Released.open(Course(classroom.root), "bayes"), roster, scale=False)
    assert row in made.files["bayes-moodle.csv"].decode(encoding)
    assert "25 is cut to 20" in made.notes["ann"][0]


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (lambda path: rosters.moodle(path, None), "a,b\n1,2", "is not Moodle's"),
        (lambda path: rosters.moodle(path, None), ENGLISH + ENGLISH.split("\n")[1], "two rows"),
        (lambda path: rosters.canvas(path, None, "svm"), CANVAS, r"Quiz \(7\), Sheet 1"),
        (lambda path: rosters.canvas(path, None, "svm"), CANVAS.replace(" (7)", ""), "--column"),
        (lambda path: rosters.canvas(path, "Score", "svm"), CANVAS, "--column"),
    ],
)
def test_an_unclear_table_is_refused(tmp_path, read, text, expected):
    (tmp_path / "in.csv").write_text(text)
    with pytest.raises(InputError, match=expected):
        read(tmp_path / "in.csv")


def test_the_report_says_what_to_teach_next(classroom):
    for student, posterior in {
        "<i>ann": NO_LOG_SPACE,
        "bo": mistake("posterior", "padded_denominator"),
        "cy": doing("return _solution(*args) ** 2"),
        "di": doing("return [[p * p for p in row] for row in _solution(*args)]"),
        "ed": doing("return _solution(*args) ** 3"),
    }.items():
        classroom.hand_in(student, script(posterior=posterior))
    classroom.hand_in("idle", NO_LOG_SPACE)
    classroom.hand_in("broken", b"{")
    classroom.grade(code=1)

    done = json.loads(classroom.run("tenfold", "report", "bayes", "--json").stdout)

    assert set(done["attention"]) == {"idle", "broken"}
    page = (classroom.root / "exports/bayes-report.html").read_text("utf-8")
    assert "The hardest exercise was <code>posterior</code>, where the class earned 33%" in page
    known, unknown = page.split("with no diagnosis")
    assert "&lt;i&gt;ann; bo; idle" in known
    assert ">cy; di<" in unknown
    assert "http" not in page.replace("http-equiv", "")


def test_a_student_s_message_stays_text_on_their_page(classroom):
    classroom.hand_in("ann", script(posterior=doing("raise ValueError('<b>bold</b>')")))
    classroom.grade()
    page = classroom.page("ann")
    assert "<code>raise ValueError(&#39;&lt;b&gt;bold" in page
    assert "<b>" not in page
