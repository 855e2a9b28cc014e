"""Put an exception from a student's code into words."""

import linecache
import os
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

MAX_MESSAGE = 300


@dataclass(frozen=True)
class Failure:
    message: str
    place: str = ""
    function: str = ""  # the innermost of the student's functions in the traceback


Describe = Callable[[BaseException], Failure]


class NotAllowed(ModuleNotFoundError):
    """An answer needs a package that the assignment does not allow."""

    def __init__(self, package: str, allowed: Collection[str]) -> None:
        super().__init__(
            f"It needs `{package}`, which this assignment does not allow. Answers may use "
            f"{', '.join(allowed)}, the standard library and your own modules, if handed in.",
            name=package,
        )


def describe(error: BaseException, is_own: Callable[[str], bool] = bool) -> Failure:
    """What happened, and at which line of the files that are the student's own."""
    steps = [
        _Step(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_own(frame.f_code.co_filename)
    ]
    if isinstance(error, SyntaxError) and is_own(error.filename or ""):
        steps = [_Step(error.filename or "", error.lineno or 1, "")]
    if not steps:
        return Failure(_summary(error))
    first, last = steps[0], steps[-1]
    place = f"See {last}"
    if (first.file, first.line) != (last.file, last.line):  # A right helper may get wrong input.
        place += f"\nIt got there from {first}"
    return Failure(_summary(error), place, last.function)


def is_beside(own: str, file: str) -> bool:
    """A kernel keeps each cell as a file, all in one folder."""
    return bool(own) and file.rpartition(os.sep)[0] == own.rpartition(os.sep)[0]


class _Step(NamedTuple):
    file: str
    line: int
    function: str

    def __str__(self) -> str:
        where = f"{self.file[1:-1]}, line" if self.file.startswith("[") else "line"
        code = linecache.getline(self.file, self.line).strip()[:MAX_MESSAGE]
        within = f", in `{self.function}`" * self.function.isidentifier()
        return f"{where} {self.line}{within}: `{code}`"


def _summary(error: BaseException) -> str:
    match error:
        case NotAllowed():
            return str(error)
        case MemoryError():
            return "It ran out of memory."
        case SystemExit():
            return "It called exit(), but should return its result."
    text = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    return f"It raised {type(error).__name__}: {text[:MAX_MESSAGE]}".rstrip(":. ") + "."
