"""Read and write nbgrader's gradebook in a few statements, without importing nbgrader.

Scores, comments, extra credit and extensions that a person entered are read, and never written.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

import sqlalchemy as sql

from grader.errors import InputError
from tenfold.course.folder import Course
from tenfold.course.nbgrader_config import nbgrader_config


def _table(name: str, columns: str) -> sql.TableClause:
    types: dict[str, Any] = {"timestamp": sql.DateTime, "duedate": sql.DateTime}
    types |= {"extension": sql.Interval, "needs_manual_grade": sql.Boolean}
    return sql.table(name, *(sql.column(c, types.get(c)) for c in ["id", *columns.split()]))


_ASSIGNMENT = _table("assignment", "name duedate")
_NOTEBOOK = _table("notebook", "name assignment_id")
_CELL = _table("base_cell", "name notebook_id type")
_STUDENT = _table("student", "")
_SUBMISSION = _table("submitted_assignment", "assignment_id student_id timestamp extension")
_HANDED_IN = _table(
    "submitted_notebook", "assignment_id notebook_id flagged late_submission_penalty"
)
_GRADE = _table(
    "grade", "notebook_id cell_id auto_score manual_score extra_credit needs_manual_grade"
)
_COMMENT = _table("comment", "notebook_id cell_id auto_comment manual_comment")


@dataclass(frozen=True)
class Entry:
    """What grading found for one student, by grade id."""

    timestamp: datetime | None
    scores: dict[str, float | None]  # None where a person has to mark
    unanswered: list[str]
    is_new_work: bool


@dataclass(frozen=True)
class Mark:
    automatic: float | None
    manual: float | None
    extra_credit: float | None
    needs_review: bool

    @property
    def score(self) -> float | None:
        """As nbgrader counts it, but None until there is a score."""
        base = self.automatic if self.manual is None else self.manual
        return None if base is None else round(base + (self.extra_credit or 0), 2)


@dataclass(frozen=True)
class Marks:
    """What the gradebook holds on one student's work."""

    row: str
    timestamp: datetime | None
    extension: timedelta | None
    penalty: float | None
    seconds_late: float = 0
    cells: dict[str, Mark] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)

    @property
    def raw_score(self) -> float:
        return round(sum(mark.score or 0 for mark in self.cells.values()), 2)

    @property
    def score(self) -> float:
        return round(max(0, self.raw_score - (self.penalty or 0)), 2)

    def is_graded(self, exercises: Iterable[str]) -> bool:
        return all(name in self.cells and self.cells[name].score is not None for name in exercises)


class Gradebook:
    """One assignment's rows."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.config = nbgrader_config(course)
        try:
            self._engine = sql.create_engine(
                self.config.CourseDirectory.db_url, poolclass=sql.NullPool
            )
        except ImportError as error:
            raise InputError(
                f"The gradebook needs a driver. Run: pip install {error.name}"
            ) from None
        with self._transaction() as db:
            found = (
                sql.inspect(db).has_table("notebook")
                and db.execute(
                    sql.select(_NOTEBOOK.c.id, _NOTEBOOK.c.assignment_id, _ASSIGNMENT.c.duedate)
                    .join_from(
                        _NOTEBOOK, _ASSIGNMENT, _ASSIGNMENT.c.id == _NOTEBOOK.c.assignment_id
                    )
                    .where(_ASSIGNMENT.c.name == assignment, _NOTEBOOK.c.name == assignment)
                ).first()
            )
            if not found:
                raise InputError(
                    f"The gradebook lacks {assignment}. Run: tenfold release {assignment} --update"
                )
            self._notebook, self._assignment, self.due = found
            self._cells = db.execute(
                _CELL.select().where(_CELL.c.notebook_id == self._notebook)
            ).all()

    def marks(self, student: str | None = None) -> dict[str, Marks]:
        """Everyone's marks, or just one student's."""
        chosen = sql.true() if student is None else _SUBMISSION.c.student_id == student
        names = {cell.id: cell.name for cell in self._cells}
        submissions = (
            sql.select(_HANDED_IN, *_SUBMISSION.c["student_id", "timestamp", "extension"])
            .join_from(_HANDED_IN, _SUBMISSION, _SUBMISSION.c.id == _HANDED_IN.c.assignment_id)
            .where(_HANDED_IN.c.notebook_id == self._notebook, chosen)
        )
        with self._transaction() as db:
            marks = {
                row.student_id: Marks(
                    row.id, row.timestamp, row.extension, row.late_submission_penalty
                )
                for row in db.execute(submissions)
            }
            for row in db.execute(self._rows(_GRADE).where(chosen)):
                mark = Mark(
                    row.auto_score, row.manual_score, row.extra_credit, row.needs_manual_grade
                )
                marks[row.student_id].cells[names[row.cell_id]] = mark
            for row in db.execute(
                self._rows(_COMMENT).where(chosen, _COMMENT.c.manual_comment != "")
            ):
                marks[row.student_id].comments[names[row.cell_id]] = row.manual_comment
        return marks

    def set_due(self, due: datetime | None) -> None:
        if due != self.due:
            with self._transaction() as db:
                _save(db, _ASSIGNMENT, [], [{"row": self._assignment, "duedate": due}])
            self.due = due

    def set_penalties(self, marks: Iterable[Marks]) -> None:
        if changed := [
            {"row": each.row, "late_submission_penalty": each.penalty} for each in marks
        ]:
            with self._transaction() as db:
                _save(db, _HANDED_IN, [], changed)

    def store(self, entries: Mapping[str, Entry]) -> None:
        """Bring all these students' rows up to date, or on any failure none."""
        with self._transaction() as db:
            known = set(db.scalars(_STUDENT.select()))
            _save(
                db, _STUDENT, [{"id": student} for student in entries if student not in known], []
            )
            notebooks = self._store_submissions(db, entries)
            for table, kind, values in (
                (_GRADE, "GradeCell", _grade_values),
                (_COMMENT, "SolutionCell", _comment_values),
            ):
                rows = {(row.student_id, row.cell_id): row for row in db.execute(self._rows(table))}
                new, changed = [], []
                for student, entry in entries.items():
                    for cell in (cell for cell in self._cells if cell.type == kind):
                        row = rows.get((student, cell.id))
                        wanted = values(entry, cell.name, row)
                        if row is None:
                            keys = {"notebook_id": notebooks[student], "cell_id": cell.id}
                            new.append({"id": uuid4().hex, **keys, **wanted})
                        elif any(getattr(row, key) != value for key, value in wanted.items()):
                            changed.append({"row": row.id, **wanted})
                _save(db, table, new, changed)

    def _store_submissions(
        self, db: sql.Connection, entries: Mapping[str, Entry]
    ) -> dict[str, str]:
        """Returns the id of each student's submitted notebook."""
        ours = _SUBMISSION.select().where(_SUBMISSION.c.assignment_id == self._assignment)
        stored = {row.student_id: row for row in db.execute(ours)}
        ids = {s: stored[s].id if s in stored else uuid4().hex for s in entries}
        new, changed = [], []
        for student, entry in entries.items():
            if student not in stored:
                keys = {
                    "id": ids[student],
                    "assignment_id": self._assignment,
                    "student_id": student,
                }
                new.append({**keys, "timestamp": entry.timestamp})
            elif entry.timestamp != stored[student].timestamp:
                changed.append({"row": ids[student], "timestamp": entry.timestamp})
        _save(db, _SUBMISSION, new, changed)

        ours = _HANDED_IN.select().where(_HANDED_IN.c.notebook_id == self._notebook)
        notebooks = {row.assignment_id: row.id for row in db.execute(ours)}
        missing = {key: uuid4().hex for key in ids.values() if key not in notebooks}
        new = [
            {"id": row, "assignment_id": key, "notebook_id": self._notebook, "flagged": False}
            for key, row in missing.items()
        ]
        _save(db, _HANDED_IN, new, [])
        notebooks |= missing
        return {student: notebooks[key] for student, key in ids.items()}

    def _rows(self, table: sql.TableClause) -> Any:
        return (
            sql.select(table, _SUBMISSION.c.student_id)
            .join_from(table, _HANDED_IN, _HANDED_IN.c.id == table.c.notebook_id)
            .join(_SUBMISSION, _SUBMISSION.c.id == _HANDED_IN.c.assignment_id)
            .where(_HANDED_IN.c.notebook_id == self._notebook)
        )

    @contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        try:
            with self._engine.begin() as db:
                yield db
        except sql.exc.DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise InputError(
                f"The gradebook cannot be used: {cause}. Mend that, and retry."
            ) from None


def _grade_values(entry: Entry, name: str, row: Any) -> dict[str, Any]:
    """A person's mark is kept, and is flagged for review if the work or its score changed."""
    score = entry.scores.get(name)
    if row is None or row.manual_score is None:
        needs_review = score is None
    else:
        needs_review = row.needs_manual_grade or entry.is_new_work or row.auto_score != score
    return {"auto_score": score, "needs_manual_grade": needs_review}


def _comment_values(entry: Entry, name: str, row: Any) -> dict[str, Any]:
    return {"auto_comment": "No response." if name in entry.unanswered else None}


def _save(db: sql.Connection, table: sql.TableClause, new: list[Any], changed: list[Any]) -> None:
    if new:
        db.execute(table.insert(), new)
    if changed:
        db.execute(table.update().where(table.c.id == sql.bindparam("row")), changed)
