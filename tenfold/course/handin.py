"""One student's hand-in, from its folder to its graded notebook. Both ways of grading use this."""

import hashlib
import os
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from dateutil import parser, tz

from grader.errors import UnreadableWork
from grader.running.worker import Runner
from grader.work.submission import Work, read_file
from tenfold.course.records import Record
from tenfold.course.released import Released
from tenfold.notebooks.build import Notebook

TIMESTAMP = "timestamp.txt"
RECEIPTS = (TIMESTAMP, "submission_secret.txt")


@dataclass(frozen=True)
class HandIn:
    student: str
    work: Work
    receipts: dict[str, bytes]  # nbgrader's own files, which follow the work into later folders
    timestamp: datetime | None

    @classmethod
    def read(cls, released: Released, student: str) -> "HandIn":
        folder = released.course.folder("submitted", student, released.name)
        if not student.isprintable() or len(student) > 128:
            raise UnreadableWork(
                "The gradebook cannot hold this name. Rename the student's folder."
            )
        present = [name for name in RECEIPTS if os.path.lexists(folder / name)]
        for path in (folder, *(folder / name for name in present)):
            if path.is_symlink():
                raise UnreadableWork(f"{path.name} is a link. Put what it points to in its place.")
        work = released.work_in(folder)
        receipts = {name: read_file(folder / name) for name in present}
        handed_in = read_timestamp(receipts.get(TIMESTAMP, b""), released.course.settings.zone)
        return cls(student, work, receipts, handed_in)

    def is_graded_in(self, record: Record | None, released: Released) -> bool:
        """Whether the record, and the graded notebook, are for this very work and these cases."""
        notebook = released.course.folder("autograded", self.student, released.name)
        is_same = record and (record.work, record.receipts, record.release) == self._digests(
            released
        )
        return bool(is_same) and (notebook / f"{released.name}.ipynb").exists()

    def graded(
        self, released: Released, runner: Runner, is_hurried: bool = False
    ) -> tuple[Record, Notebook | None]:
        """The record and, unless the grader failed, the notebook that carries it to nbgrader."""
        from grader.judging.judge import judge  # A class with no new work needs no numpy.

        result = judge(self.work, runner, released.public, released.hidden, None, is_hurried)
        if result.problem:
            return Record(result, []), None
        notebook, blank = released.form.filled(self.work.cells, result)
        return Record(result, blank, *self._digests(released)), notebook

    def _digests(self, released: Released) -> tuple[str, str, str]:
        receipts = hashlib.sha256(repr(self.receipts).encode()).hexdigest()
        return self.work.digest, receipts, released.digest


def as_stored(moment: datetime) -> datetime:
    """In UTC without a zone, as nbgrader stores times."""
    return moment.astimezone(UTC).replace(tzinfo=None)


def read_timestamp(content: bytes, home: tzinfo) -> datetime | None:
    """nbgrader writes `2027-01-31 14:00:00.000000 UTC`. A time with no zone is in `home`."""
    try:
        words = content.decode("utf-8-sig").split()
        if not words:
            return None
        zone = tz.gettz(words[2]) if len(words) == 3 and words[2][0].isalpha() else None
        moment = parser.isoparse(" ".join(words[:2]) + "".join(words[2:] if not zone else ""))
        return as_stored(moment.replace(tzinfo=zone or moment.tzinfo or home))
    except (OverflowError, ValueError):
        raise UnreadableWork(
            f"{TIMESTAMP} holds no clear time. Write it as 2027-01-31 14:00:00 Europe/Berlin."
        ) from None
