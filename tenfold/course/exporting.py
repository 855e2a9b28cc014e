"""Grades on their way out: as a table of our own, or filled into a platform's."""

import io
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.errors import InputError
from tenfold.course.feedback import feedback_page
from tenfold.course.released import Released
from tenfold.course.standings import Standing, standings
from tenfold.platforms.rosters import Roster
from tenfold.platforms.tables import number, spreadsheet


@dataclass
class Export:
    files: dict[str, bytes] = field(default_factory=dict)  # by name; the table is the first
    notes: dict[str, list[str]] = field(default_factory=dict)  # by student
    no_hand_in: list[str] = field(default_factory=list)
    is_complete: bool = True  # False if someone's work goes out without a grade

    def note(self, student: str, *notes: str, is_graded: bool = True) -> None:
        if notes:
            self.notes.setdefault(student, []).extend(notes)
        self.is_complete &= is_graded


def marks_table(released: Released) -> Export:
    """A row per student and a column per exercise."""
    export, cells = Export(), [*released.public.exercises, *released.written]
    rows: list[list[object]] = [["student", *cells, "late_penalty", "total", "max", "note"]]
    for each in standings(released):
        export.note(each.student, *each.notes, is_graded=bool(each.marks))
        scores: list[float | None] = [None] * (len(cells) + 2)
        if marks := each.marks:
            scores = [*(marks.cells[cell].score for cell in cells), marks.penalty or 0, marks.score]
        rows.append([each.student, *scores, released.max_score, "; ".join(each.notes)])
    export.files[f"{released.name}.csv"] = spreadsheet(rows)
    return export


def totals_table(releases: Sequence[Released]) -> Export:
    """A column per assignment. A total is blank while any of a student's work is not graded."""
    export = Export()
    found = {r.name: {each.student: each for each in standings(r)} for r in releases}
    most = round(sum(released.max_score for released in releases), 2)
    rows: list[list[object]] = [["student", *found, "total", "max", "note"]]
    for student in sorted({student for each in found.values() for student in each}):
        own = {name: each[student] for name, each in found.items() if student in each}
        notes = [f"{name}: {note}" for name, standing in own.items() for note in standing.notes]
        scores = {name: standing.marks.score for name, standing in own.items() if standing.marks}
        total = round(sum(scores.values()), 2) if len(scores) == len(own) else None
        export.note(student, *notes, is_graded=total is not None)
        rows.append([student, *map(scores.get, found), total, most, "; ".join(notes)])
    export.files["totals.csv"] = spreadsheet(rows)
    return export


def filled_roster(released: Released, roster: Roster, scale: bool | None) -> Export:
    """The platform's table with our grades in it and, for Moodle, the feedback pages to upload."""
    export, maximum = Export(), number(roster.maximum)
    if maximum and abs(maximum - released.max_score) > 0.005 and scale is None:
        raise InputError(
            f"{roster.table.name} is out of {maximum:g} points, but {released.name} out of "
            f"{released.max_score:g}. Add --scale to convert the grades, or else --no-scale."
        )
    factor = maximum / released.max_score if scale and maximum and released.max_score else 1
    written = roster.table.formatter(
        [roster.maximum, *(r[roster.grade] for r in roster.people.values())]
    )
    matches = [(each, _rows(roster, each)) for each in standings(released)]
    claims = Counter(person for _, people in matches for person in people)
    pages: dict[str, bytes] = {}
    for each, people in matches:
        export.note(each.student, *each.notes, is_graded=bool(each.marks))
        if not people or any(claims[person] > 1 for person in people):
            cause = "shares a row with another hand-in" if people else "has no row"
            export.note(each.student, f"unmatched: {cause} in {roster.table.name}", is_graded=False)
        elif each.marks:
            grade = round(factor * each.marks.score, 2)
            if roster.platform == "moodle" and maximum and grade > maximum:
                export.note(
                    each.student, f"{grade:g} is cut to {maximum:g}, or Moodle would skip it"
                )
                grade = maximum
            for person in people:
                row = roster.people[person]
                if row[roster.grade].strip().upper() == "EX":
                    export.note(each.student, "excused on the platform, and left so")
                else:
                    row[roster.grade] = written(grade)
                if roster.platform == "moodle" and each.result:
                    page = feedback_page(released, each.student, each.result, each.marks)
                    pages[f"{_moodle_folder(each, person)}/{released.name}-feedback.html"] = page
    export.no_hand_in = [roster.name_of(person) for person in roster.people if not claims[person]]
    export.files[f"{released.name}-{roster.platform}.csv"] = roster.table.dumps()
    if roster.platform == "moodle":
        export.files[f"{released.name}-moodle-feedback.zip"] = _zipped(pages)
    return export


def _rows(roster: Roster, standing: Standing) -> list[str]:
    origin = standing.origin
    if origin and origin.platform == roster.platform:
        return roster.rows_of(standing.student, origin.key, origin.name)
    return roster.rows_of(standing.student, None, standing.student)


def _moodle_folder(standing: Standing, participant: str) -> str:
    """Moodle splits this name at its underscores, and takes the second part for the participant."""
    name = standing.origin.name if standing.origin else standing.student
    return f"{name.replace('_', ' ')}_{participant}_assignsubmission_file_"


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
