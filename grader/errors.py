"""The errors that are not a student's wrong answer."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Something that the user can mend. The message is one line: the cause, then the remedy."""


class UnreadableWork(InputError):
    """A hand-in that cannot be graded. It gets no score, rather than a zero."""


class SchemeError(InputError):
    """A mark scheme that cannot be frozen."""


class Unfit(InputError):
    """A machine that cannot grade anyone's work."""


class Unconfinable(Unfit):
    """A machine that could run students' code only with all the user's rights."""


class GraderFault(Exception):
    """The grader itself failed, so nothing is known about the work."""


class Overdue(Exception):
    """A hurried job was given up. It says nothing about the work, which has to be run again."""


def unknown(what: str, name: str, known: Iterable[str], otherwise: str = "") -> InputError:
    """The error for a name that is not among the known ones. `otherwise` replaces a long list."""
    names = list(known)
    if near := get_close_matches(name.lower(), names, n=1):
        return InputError(f"There is no {what} {name!r}. Did you mean {near[0]!r}?")
    advice = otherwise or f"Choose from: {', '.join(names) or 'none'}."
    return InputError(f"There is no {what} {name!r}. {advice}")
