"""The classes that a course's `nbgrader_config.py` names, so that stock nbgrader uses our judge."""

import atexit
import csv
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.preprocessors import Preprocessor
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import AssignLatePenalties, SaveAutoGrades
from traitlets import Bool

from grader.errors import GraderFault, InputError, Unconfinable
from grader.running.worker import Worker
from grader.selfcheck.handout import archive_name
from tenfold.course.folder import Course
from tenfold.course.gradebook import Gradebook as Rows
from tenfold.course.handin import HandIn
from tenfold.course.lateness import Lateness
from tenfold.course.released import Released
from tenfold.course.standings import standings
from tenfold.platforms.tables import as_text

_COLUMNS = """assignment duedate timestamp student_id last_name first_name email
    raw_score late_submission_penalty score max_score"""


class _Step(Preprocessor):
    enabled = Bool(True)

    def _is_ours(self, resources: Any) -> bool:
        """nbgrader works in the course's root. Either sign will do, in case the other is lost."""
        name = resources["nbgrader"]["assignment"]
        signs = (Path("source", name, archive_name(name)), Course(Path()).private / name)
        return any(sign.exists() for sign in signs)

    def _as_stock(self, steps: list[Any], nb: Any, resources: Any) -> tuple[Any, Any]:
        for step in steps:
            nb, resources = step(parent=self.parent)(nb, resources)
        return nb, resources


class Sanitize(_Step):
    """Our judge rebuilds each notebook, also those that nbgrader's own checks would reject."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        if self._is_ours(resources):
            return nbformat.v4.new_notebook(), resources
        return self._as_stock(Autograde.sanitize_preprocessors.default(), nb, resources)


class Judge(_Step):
    """Takes the kernel's place. It raises where there is no score, so that nbgrader stores none."""

    unconfined = Bool(False, help="Run students' code with all your own rights.").tag(config=True)

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        if not self._is_ours(resources):
            steps = Autograde.autograde_preprocessors.default()
            return self._as_stock(steps[: steps.index(SaveAutoGrades)], nb, resources)
        released = Released.open(Course.here(), resources["nbgrader"]["assignment"])
        released.refuse_if_outdated()
        worker = _worker(released.course, released.name, released.hidden.packages, self.unconfined)
        hand_in = HandIn.read(released, resources["nbgrader"]["student"])
        try:
            record, notebook = hand_in.graded(released, worker)
        except Unconfinable as error:
            raise InputError(
                f"{error} To run it with all your own rights, set c.Judge.unconfined = True in "
                "nbgrader_config.py."
            ) from None
        record.save(released, hand_in.student)
        if notebook is None:
            raise GraderFault(record.result.problem)
        return nbformat.from_dict(notebook), resources


class LatePenalty(_Step):
    """Applies the course's own late policy and extensions."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        if not self._is_ours(resources):
            return self._as_stock([AssignLatePenalties], nb, resources)
        released = Released.open(Course.here(), resources["nbgrader"]["assignment"])
        student, rows = resources["nbgrader"]["student"], Rows(released.course, released.name)
        # nbgrader takes a time with no zone for UTC, and we for the course's.
        rows.set_timestamp(student, HandIn.read(released, student).timestamp)
        Lateness(released, rows).settle([student])
        return nb, resources


class Export(ExportPlugin):  # type: ignore[misc]
    """nbgrader's own table, with no score where work was handed in but is not graded."""

    def export(self, gradebook: Gradebook) -> None:
        def is_chosen(name: str, chosen: list[Any]) -> bool:
            return not chosen or name in map(str, chosen)

        course = Course(Path(self.parent.coursedir.root))
        ungraded = {
            (released.name, each.student)
            for released in Released.all_in(course)
            if is_chosen(released.name, self.assignment)
            for each in standings(released)  # which also brings the late penalties up to date
            if not each.marks
        }
        for assignment, student in sorted(ungraded):
            self.log.warning("%s's work on %s is not graded, and has no score", student, assignment)
        rows = [
            self._row(gradebook, assignment, student, (assignment.name, student.id) in ungraded)
            for assignment in gradebook.assignments
            for student in gradebook.students
            if is_chosen(assignment.name, self.assignment) and is_chosen(student.id, self.student)
        ]
        with Path(self.to or "grades.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([_COLUMNS.split(), *rows])

    def _row(
        self, gradebook: Gradebook, assignment: Any, student: Any, is_blank: bool
    ) -> list[Any]:
        timestamp, raw, penalty = None, 0.0, 0.0
        with suppress(MissingEntry):
            found = gradebook.find_submission(assignment.name, student.id)
            timestamp, raw, penalty = found.timestamp, found.score, found.late_submission_penalty
        scores: list[float | None] = [
            round(points, 6) for points in (raw, penalty, max(0.0, raw - penalty))
        ]
        names = map(as_text, (student.id, student.last_name, student.first_name, student.email))
        when = [assignment.name, assignment.duedate, timestamp]
        return [*when, *names, *([None] * 3 if is_blank else scores), assignment.max_score]


@cache
def _worker(course: Course, name: str, packages: tuple[str, ...], unconfined: bool) -> Worker:
    """nbgrader makes its steps anew for each notebook, and the fork server should outlive them."""
    worker = Released(course, name).worker(not unconfined)
    atexit.register(worker.close)
    return worker
