"""The detailed verdicts, one file per student, with digests of what they were made from."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec

from grader.judging.verdict import Result
from tenfold.course.released import Released
from tenfold.files import write


@dataclass(frozen=True)
class Record:
    result: Result
    unanswered: list[str]  # the grade ids of untouched answer cells
    work: str = ""
    receipts: str = ""
    release: str = ""
    page: str = ""  # of the marks that the feedback page shows

    def save(self, released: Released, student: str) -> None:
        write(_path(released, student), msgspec.json.encode(self))

    @classmethod
    def load(cls, released: Released, student: str) -> "Record | None":
        try:
            return msgspec.json.decode(_path(released, student).read_bytes(), type=cls)
        except (OSError, msgspec.DecodeError):  # The work is then simply graded again.
            return None


@dataclass(frozen=True)
class Graded:
    """What one run found for one student."""

    student: str
    record: Record
    last: Record | None  # from before this run
    timestamp: datetime | None = None
    receipts: dict[str, bytes] = field(default_factory=dict)

    @property
    def is_fresh(self) -> bool:
        return self.record is not self.last

    @property
    def moved(self) -> tuple[float, float] | None:
        """The automatic score before and after, if it or an exercise's status has changed."""
        old, new = self.last.result if self.last else None, self.record.result
        if old is None or old.score is None or new.score is None:
            return None
        before, after = ([v.status for v in each.exercises.values()] for each in (old, new))
        return None if (old.score, before) == (new.score, after) else (old.score, new.score)


def _path(released: Released, student: str) -> Path:
    return released.private / "verdicts" / f"{student}.json"
