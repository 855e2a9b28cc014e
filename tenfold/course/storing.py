"""Keep what grading found: first in the gradebook, then as feedback, and last as the record.

Work counts as graded only once its record is saved, so a run can be killed at any point.
"""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from tenfold.course.gradebook import Entry, Gradebook, Marks
from tenfold.course.lateness import Lateness
from tenfold.course.records import Graded, Record
from tenfold.course.released import Released
from tenfold.files import write


class Store:
    def __init__(self, released: Released) -> None:
        self._released = released
        self._gradebook = Gradebook(released.course, released.name)
        self._lateness = Lateness(released, self._gradebook)

    def keep(self, batch: Sequence[Graded]) -> None:
        scored = {g.student: self._entry(g) for g in batch if not g.record.result.problem}
        self._gradebook.store(scored)
        marks = self._lateness.settle(scored)
        for graded in batch:
            student, record = graded.student, graded.record
            if student in scored:
                record = with_page(self._released, student, record, marks[student], graded.receipts)
            else:
                self._withdraw(student)
            if record is not graded.last:
                record.save(self._released, student)

    def _entry(self, graded: Graded) -> Entry:
        record, last = graded.record, graded.last
        scores = {name: verdict.score for name, verdict in record.result.exercises.items()}
        scores |= {n: 0.0 if n in record.unanswered else None for n in self._released.written}
        is_new_work = last is not None and last.work != record.work
        return Entry(graded.timestamp, scores, record.unanswered, is_new_work)

    def _withdraw(self, student: str) -> None:
        """As nbgrader does, remove what was made from earlier work, but leave the gradebook."""
        for step in ("autograded", "feedback"):
            folder = self._released.course.folder(step, student, self._released.name)
            shutil.rmtree(folder, ignore_errors=True)


def with_page(
    released: Released, student: str, record: Record, marks: Marks, receipts: Mapping[str, bytes]
) -> Record:
    """Write the feedback page, unless it already shows this result and these marks."""
    folder = released.course.folder("feedback", student, released.name)
    path = folder / f"{released.name}.html"
    late = marks.penalty, marks.seconds_late
    shown = sorted(marks.cells.items()), sorted(marks.comments.items()), late
    digest = hashlib.sha256(msgspec.json.encode(shown)).hexdigest()
    if record.page == digest and path.exists():
        return record

    from tenfold.course.feedback import feedback_page

    for name, content in receipts.items():
        write(folder / name, content)
    write(path, feedback_page(released, student, record.result, marks))
    return replace(record, page=digest)
