"""Read and write nbgrader's gradebook in a few statements, without importing nbgrader.

Scores, comments, extra credit and extensions that a person entered are read, and never written.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import product
from typing import Any
from uuid import uuid4

import sqlalchemy as sql

from grader.errors import InputError
from tenfold.course.folder import Course
from tenfold.course.nbgrader_config import nbgrader_config

LOCKED_SECONDS = 30.0  # how long to wait for another program that is writing to SQLite
_KEYS_AT_ONCE = 500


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
        url = self.config.CourseDirectory.db_url
        patience = {"timeout": LOCKED_SECONDS} if url.startswith("sqlite") else {}
        try:
            self._engine = sql.create_engine(url, poolclass=sql.NullPool, connect_args=patience)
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

    def marks(self, students: Collection[str] | None = None) -> dict[str, Marks]:
        """These students' marks, or everyone's."""
        names = {cell.id: cell.name for cell in self._cells}
        with self._transaction() as db:
            submissions = {row.id: row for row in self._submissions(db, students)}
            marks, by_notebook = {}, {}
            for row in self._notebooks(db, submissions):
                *_, student, timestamp, extension = submissions[row.assignment_id]
                marks[student] = Marks(row.id, timestamp, extension, row.late_submission_penalty)
                by_notebook[row.id] = marks[student]
            for _, notebook, cell, *mark in self._rows(db, _GRADE, by_notebook):
                by_notebook[notebook].cells[names[cell]] = Mark(*mark)
            is_written = _COMMENT.c.manual_comment != ""
            for _, notebook, cell, _, text in self._rows(db, _COMMENT, by_notebook, is_written):
                by_notebook[notebook].comments[names[cell]] = text
        return marks

    def set_due(self, due: datetime | None) -> None:
        if due != self.due:
            with self._transaction() as db:
                _save(db, _ASSIGNMENT, [], [{"row": self._assignment, "duedate": due}])
            self.due = due

    def set_timestamp(self, student: str, timestamp: datetime | None) -> None:
        with self._transaction() as db:
            rows = self._submissions(db, [student])
            _save(db, _SUBMISSION, [], [{"row": row.id, "timestamp": timestamp} for row in rows])

    def set_penalties(self, marks: Iterable[Marks]) -> None:
        if changed := [
            {"row": each.row, "late_submission_penalty": each.penalty} for each in marks
        ]:
            with self._transaction() as db:
                _save(db, _HANDED_IN, [], changed)

    def store(self, entries: Mapping[str, Entry]) -> None:
        """Bring all these students' rows up to date, or on any failure none."""
        with self._transaction() as db:
            known = {row.id for row in _among(db, _STUDENT.c.id, entries)}
            _save(db, _STUDENT, [{"id": name} for name in entries if name not in known], [])
            notebooks = self._store_submissions(db, entries)
            for table, kind, values in (
                (_GRADE, "GradeCell", _grade_values),
                (_COMMENT, "SolutionCell", _comment_values),
            ):
                cells = {cell.id: cell.name for cell in self._cells if cell.type == kind}
                rows = {row[1:3]: row for row in self._rows(db, table, notebooks)}
                new, changed = [], []
                for (notebook, entry), (cell, name) in product(notebooks.items(), cells.items()):
                    row = rows.get((notebook, cell))
                    wanted = values(entry, name, row)
                    if row is None:
                        key = notebook[:16] + cell[:16]  # One student's rows share an index page.
                        new.append({"id": key, "notebook_id": notebook, "cell_id": cell, **wanted})
                    elif any(getattr(row, key) != value for key, value in wanted.items()):
                        changed.append({"row": row.id, **wanted})
                _save(db, table, new, changed)

    def _store_submissions(
        self, db: sql.Connection, entries: Mapping[str, Entry]
    ) -> dict[str, Entry]:
        """Returns the entries by the id of their submitted notebook."""
        stored = {row.student_id: row for row in self._submissions(db, entries)}
        ids = {s: stored[s].id if s in stored else uuid4().hex for s in entries}
        new, changed = [], []
        for student, entry in entries.items():
            if student not in stored:
                keys = {"assignment_id": self._assignment, "student_id": student}
                new.append({"id": ids[student], "timestamp": entry.timestamp, **keys})
            elif entry.timestamp != stored[student].timestamp:
                changed.append({"row": ids[student], "timestamp": entry.timestamp})
        _save(db, _SUBMISSION, new, changed)

        notebooks = {row.assignment_id: row.id for row in self._notebooks(db, ids.values())}
        missing = {key: uuid4().hex for key in ids.values() if key not in notebooks}
        new = [
            {"id": row, "assignment_id": key, "notebook_id": self._notebook, "flagged": False}
            for key, row in missing.items()
        ]
        _save(db, _HANDED_IN, new, [])
        notebooks |= missing
        return {notebooks[key]: entries[student] for student, key in ids.items()}

    def _submissions(self, db: sql.Connection, students: Collection[str] | None) -> Iterable[Any]:
        ours = _SUBMISSION.c.assignment_id == self._assignment
        if students is None:
            return db.execute(_SUBMISSION.select().where(ours))
        return _among(db, _SUBMISSION.c.student_id, students, ours)

    def _notebooks(self, db: sql.Connection, submissions: Collection[str]) -> Iterable[Any]:
        ours = _HANDED_IN.c.notebook_id == self._notebook
        return _among(db, _HANDED_IN.c.assignment_id, submissions, ours)

    def _rows(
        self, db: sql.Connection, table: sql.TableClause, notebooks: Collection[str], *where: Any
    ) -> Iterable[Any]:
        """nbgrader's only index on grades and comments starts with the cell."""
        ours = table.c.cell_id.in_([cell.id for cell in self._cells])
        return _among(db, table.c.notebook_id, notebooks, ours, *where)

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


def _among(db: sql.Connection, column: Any, keys: Collection[str], *where: Any) -> Iterator[Any]:
    """The rows with one of these keys. A statement can hold only so many."""
    listed = list(keys)
    for start in range(0, len(listed), _KEYS_AT_ONCE):
        some = column.in_(listed[start : start + _KEYS_AT_ONCE])
        yield from db.execute(column.table.select().where(some, *where)).all()


def _save(db: sql.Connection, table: sql.TableClause, new: list[Any], changed: list[Any]) -> None:
    if new:
        db.execute(table.insert(), new)
    if changed:
        db.execute(table.update().where(table.c.id == sql.bindparam("row")), changed)
