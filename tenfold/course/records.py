"""The detailed verdicts, one file per student, with digests of what they were made from."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.judging.verdict import Result
from tenfold.course.released import Released
from tenfold.files import write


@dataclass(frozen=True)
class Record:
    result: Result
    unanswered: list[str]  # the grade ids of untouched answer cells
    hand_in: str = ""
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


def _path(released: Released, student: str) -> Path:
    return released.private / "verdicts" / f"{student}.json"
