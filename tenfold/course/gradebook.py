"""Read and write nbgrader's gradebook in a few statements, without importing nbgrader.

Only automatic scores, automatic comments and timestamps are written. What a person entered is read.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import uuid4

import sqlalchemy as sql
from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config
from traitlets.config.loader import ConfigFileNotFound, PyFileConfigLoader

from grader.errors import InputError
from tenfold.course.folder import NBGRADER_CONFIG, Course


def _table(name: str, columns: str) -> sql.TableClause:
    types: dict[str, Any] = {"timestamp": sql.DateTime, "needs_manual_grade": sql.Boolean}
    return sql.table(name, *(sql.column(c, types.get(c)) for c in ["id", *columns.split()]))


_ASSIGNMENT = _table("assignment", "name")
_NOTEBOOK = _table("notebook", "name assignment_id")
_CELL = _table("base_cell", "name notebook_id type")
_STUDENT = _table("student", "")
_SUBMISSION = _table("submitted_assignment", "assignment_id student_id timestamp")
_HANDED_IN = _table("submitted_notebook", "assignment_id notebook_id flagged")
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


@dataclass
class Manual:
    """What a person entered for one cell."""

    score: float | None = None
    extra_credit: float | None = None
    comment: str | None = None


def nbgrader_config(course: Course) -> Config:
    """The settings that nbgrader itself would find in this course."""
    config = Config()
    for folder in [*reversed(jupyter_config_path()), str(course.root)]:
        try:
            with suppress(ConfigFileNotFound):
                config.merge(PyFileConfigLoader(NBGRADER_CONFIG, path=folder).load_config())
        except Exception as error:  # It is the user's own Python.
            raise InputError(f"{NBGRADER_CONFIG} in {folder} fails: {error}. Mend it.") from None
    config.CourseDirectory.root = str(course.root)
    url = sql.make_url(config.CourseDirectory.get("db_url", "sqlite:///gradebook.db"))
    if url.get_backend_name() == "sqlite":
        config.CourseDirectory.db_url = f"sqlite:///{course.root / (url.database or '')}"
    return config


class Gradebook:
    """One assignment's rows."""

    def __init__(self, course: Course, assignment: str) -> None:
        url = nbgrader_config(course).CourseDirectory.db_url
        self._engine = sql.create_engine(url, poolclass=sql.NullPool)
        with self._transaction() as db:
            found = (
                sql.inspect(db).has_table("notebook")
                and db.execute(
                    sql.select(_NOTEBOOK.c.id, _NOTEBOOK.c.assignment_id)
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
            self._notebook, self._assignment = found
            self._cells = db.execute(
                _CELL.select().where(_CELL.c.notebook_id == self._notebook)
            ).all()

    def manual_marks(self) -> dict[str, dict[str, Manual]]:
        """By student and grade id, where a person has entered anything."""
        marks: dict[str, dict[str, Manual]] = defaultdict(lambda: defaultdict(Manual))
        names = {cell.id: cell.name for cell in self._cells}
        by_hand = _GRADE.c.manual_score.is_not(None) | _GRADE.c.extra_credit.is_not(None)
        with self._transaction() as db:
            for row in db.execute(self._rows(_GRADE).where(by_hand)):
                mark = marks[row.student_id][names[row.cell_id]]
                mark.score, mark.extra_credit = row.manual_score, row.extra_credit
            for row in db.execute(self._rows(_COMMENT).where(_COMMENT.c.manual_comment != "")):
                marks[row.student_id][names[row.cell_id]].comment = row.manual_comment
        return {student: dict(cells) for student, cells in marks.items()}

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
            elif entry.timestamp and entry.timestamp != stored[student].timestamp:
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
