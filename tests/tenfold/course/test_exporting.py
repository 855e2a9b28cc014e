import zipfile

import pytest

from tenfold.course.exporting import filled_roster
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tenfold.platforms import rosters
from tests.classroom import collected, export, exported_totals, mistake, script, table

NO_LOG_SPACE = mistake("posterior", "no_log_space")


def test_a_table_of_marks_is_blank_where_a_grade_is_not_current(classroom):
    classroom.hand_in("=SUM(A1)", classroom.notebook(posterior=NO_LOG_SPACE, why_linear="Because."))
    classroom.hand_in("broken", b"{")
    classroom.hand_in("resubmits", script())
    classroom.grade(code=1)
    classroom.hand_in("resubmits", script(posterior=NO_LOG_SPACE))

    notes = export(classroom, "bayes", code=1)["notes"]

    assert exported_totals(classroom) == {"'=SUM(A1)": "24", "broken": "", "resubmits": ""}
    header, first, *_ = table(classroom.root / "exports/bayes.csv")
    assert (
        dict(zip(header, first, strict=True)).items()
        >= {"posterior": "2", "why_linear": ""}.items()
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
        ["ann", "25", "", "25"],
        ["bo", "24", "", ""],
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
