"""Put an exception from a student's code into words."""

import linecache
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass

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
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_own(frame.f_code.co_filename)
    ]
    if isinstance(error, SyntaxError) and is_own(error.filename or ""):
        steps.append((error.filename or "", error.lineno or 1, ""))
    if not steps:
        return Failure(_summary(error))
    file, line, function = steps[-1]
    where = f"{file[1:-1]}, line" if file.startswith("[") else "line"
    code = linecache.getline(file, line).strip()[:MAX_MESSAGE]
    return Failure(_summary(error), f"See {where} {line}: `{code}`", function)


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
