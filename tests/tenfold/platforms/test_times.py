from datetime import datetime

import pytest

from grader.errors import InputError
from tenfold.course.collecting import collect
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tenfold.platforms.times import Times
from tests.classroom import export, exported_totals, script, zipped

HEADER = "Identifier,Full name,Group,Grade,Maximum grade,Can change,Submitted,Graded,Comments\n"
GRADED = "Friday, 5 March 2027, 9:00 AM"


def worksheet(folder, *times):
    rows = [
        f'Participant {n},Student {n},Team {n % 2},,29.00,Yes,"{time}","{GRADED}",\n'
        for n, time in enumerate(times, start=1)
    ]
    (folder / "times.csv").write_text(HEADER + "".join(rows), "utf-8")
    return folder / "times.csv"


@pytest.mark.parametrize(
    "written",
    [
        "Tuesday, 2 March 2027, 2:05 PM",
        "Tuesday, March 2, 2027, 2:05 PM",
        "Dienstag, 2. März 2027, 14:05",
        "mardi 2 mars 2027, 14:05",
        "2027年 03月 2日(火曜日) 14:05",
        "2027-03-02 14:05",
    ],
)
def test_times_are_read_in_any_language(tmp_path, written):
    times = Times(worksheet(tmp_path, written, "-", "'-"))
    assert times.of("1", "Student 1") == times.of("77", "Team 1") == datetime(2027, 3, 2, 14, 5)
    assert times.of("2", "Student 2") is times.of("3", "Student 3") is times.of("4", "") is None


@pytest.mark.parametrize("written", ["02/03/2027 14:05", "2 March 2027", "14:05"])
def test_an_unclear_time_is_refused(tmp_path, written):
    with pytest.raises(InputError, match="no clear day and time"):
        Times(worksheet(tmp_path, GRADED, written))


def test_the_time_of_grading_is_not_taken_for_that_of_the_hand_in(tmp_path):
    with pytest.raises(InputError, match="lacks a column"):
        Times(worksheet(tmp_path, ""))


def test_they_give_penalties_in_the_course_s_zone_and_replace_no_time(classroom):
    (classroom.root / "tenfold.toml").write_text(
        'timezone = "Europe/Berlin"\nlate.percent_per_day = 10\nassignments.bayes.due = 2027-01-31'
    )
    work = {f"Student {n}_{n}_assignsubmission_file/bayes.py": script() for n in (1, 2, 3)}
    (classroom.root / "all.zip").write_bytes(zipped(work))
    command = ("tenfold", "collect", "bayes", "all.zip")
    classroom.run(*command)
    classroom.hand_in("Student 3", "2027-01-30 12:00", "timestamp.txt")
    assert "--times WORKSHEET" in classroom.run("tenfold", "grade", "bayes").stderr

    late = "Monday, 1 February 2027, 12:01 AM"
    path = worksheet(classroom.root, "Sunday, 31 January 2027, 11:59 PM", late, late)
    told = classroom.run(*command, "--times", path).stdout
    assert "Times from the worksheet: 2." in told
    assert "Time in doubt: Student 3" in told
    classroom.grade()
    export(classroom, "bayes")
    assert exported_totals(classroom) == {"Student 1": "25", "Student 2": "22.5", "Student 3": "25"}
    assert "0.02 hours late" in classroom.page("Student 2")


def test_new_work_does_not_get_the_time_of_what_it_replaces(classroom, tmp_path):
    def collect_with(work, time):
        (tmp_path / "a.zip").write_bytes(zipped({"Student 1_1_assignsubmission_file/a.py": work}))
        released = Released.open(Course(classroom.root), "bayes")
        return collect(released, tmp_path / "a.zip", times=Times(worksheet(tmp_path, time)))

    assert collect_with(script(), "2027-01-05 12:00").timed
    assert "earlier attempt" in collect_with(script() + "#", "2027-01-05 12:00").doubts["Student 1"]
    assert collect_with(script() + "#", "2027-01-07 08:00").timed
    assert not collect_with(script() + "#", "2027-01-07 08:00").doubts
    assert (classroom.folder("Student 1") / "timestamp.txt").read_text() == "2027-01-07 08:00:00"
