"""Where each student stands in one assignment: what exports and the report are made from."""

from dataclasses import dataclass

from grader.errors import UnreadableWork
from grader.judging.verdict import Result
from tenfold.course.gradebook import Gradebook, Marks
from tenfold.course.handin import HandIn
from tenfold.course.lateness import Lateness
from tenfold.course.origins import Origin, read_origins
from tenfold.course.records import Record
from tenfold.course.released import Released
from tenfold.course.storing import with_page
from tenfold.course.turns import turn


@dataclass(frozen=True)
class Standing:
    """A student has `marks` only if those are for their current work; otherwise a `problem`."""

    student: str
    origin: Origin | None
    marks: Marks | None = None
    result: Result | None = None
    problem: str | None = None

    @property
    def notes(self) -> list[str]:
        """What an instructor should know before this grade goes out."""
        if self.marks is None:
            return [f"not graded: {self.problem}"]
        cells = self.marks.cells
        unmarked = [name for name, mark in cells.items() if mark.score is None]
        doubtful = [
            name for name, mark in cells.items() if mark.needs_review and name not in unmarked
        ]
        notes = [f"written answers not marked: {', '.join(unmarked)}"] if unmarked else []
        if doubtful:
            names = ", ".join(doubtful)
            notes.append(f"work or points changed after marking, so resolve in Formgrader: {names}")
        if self.origin and self.origin.is_late and not self.marks.timestamp:
            notes.append("late, says the platform, but with no time to work out a penalty from")
        return notes


def standings(released: Released) -> list[Standing]:
    """Everyone with a hand-in or a grade, with no grading between reading marks and records."""
    with turn(released):
        return _standings(released)


def _standings(released: Released) -> list[Standing]:
    released.refuse_if_outdated()
    marks = Lateness(released, Gradebook(released.course, released.name)).settle()
    origins, handed_in = (
        read_origins(released.private),
        set(released.course.students(released.name)),
    )

    maxima = {name: each.points for name, each in released.public.exercises.items()}
    maxima |= released.written

    def standing(student: str) -> Standing:
        record, origin = Record.load(released, student), origins.get(student)
        problem = _problem(released, student, record) if student in handed_in else None
        if (
            problem
            or student not in marks
            or not marks[student].is_graded(released.public.exercises)
        ):
            return Standing(student, origin, problem=problem or _again(released))
        for name, most in maxima.items():
            if (mark := marks[student].cells.get(name)) and (mark.manual or 0) > most:
                problem = f"{name} is marked {mark.manual:g} of {most:g}. Mend that in Formgrader."
                return Standing(student, origin, problem=problem)
        if record and record.page:  # A page of ours may show an older mark or penalty.
            shown = with_page(released, student, record, marks[student], {})
            if shown is not record:
                shown.save(released, student)
        return Standing(student, origin, marks[student], record.result if record else None)

    return [standing(student) for student in sorted({*handed_in, *marks})]


def _problem(released: Released, student: str, record: Record | None) -> str | None:
    try:
        hand_in = HandIn.read(released, student)
    except UnreadableWork as error:
        return str(error)
    if record and record.result.problem:
        return record.result.problem
    return None if hand_in.is_graded_in(record, released) else _again(released)


def _again(released: Released) -> str:
    return f"The work or its cases are newer than its marks. Run: tenfold grade {released.name}"
