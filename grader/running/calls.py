"""Call a function on its cases. The same code serves a confined child and a notebook's check."""

import io
import random
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy import errstate
from numpy.random import seed

from grader.cases.arguments import Sources, load_value
from grader.cases.frozen import FrozenExercise
from grader.cases.outputs import Outcome, to_output
from grader.work.failures import Describe, describe

if TYPE_CHECKING:
    from grader.judging.verdict import Status

UNFINISHED = "Unfinished"
MAX_PRINTED = 400


@dataclass(frozen=True)
class Stop:
    """Why an exercise's cases were cut short, in the judge's own words."""

    status: "Status"
    message: str


def overrun(seconds: float) -> str:
    return f"It did not finish in {seconds:g} s. Is there an endless loop?"


@dataclass(frozen=True)
class Run:
    """What one function gave, by family. After a stop, the remaining families are absent."""

    families: Sequence[Sequence[Outcome]]
    stop: Stop | None = None
    uses: frozenset[str] = frozenset()  # the other names that the function relies on
    unread: Sequence[int] = ()  # the positions of the arguments that it never reads


class Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


def call_family(
    name: str,
    function: Callable[..., Any],
    cases: Sequence[Any],
    sources: Sources,
    described: Describe = describe,
) -> list[Outcome]:
    """Call positionally, on fresh copies, with the global generators seeded so that runs repeat."""
    seed(0)
    random.seed(0)
    streams = sys.stdout, sys.stderr
    try:
        with warnings.catch_warnings(action="ignore"), errstate(all="ignore"):
            return [_call(name, function, load_value(args, sources), described) for args in cases]
    finally:
        sys.stdout, sys.stderr = streams


def run_here(
    exercise: FrozenExercise, function: Callable[..., Any], described: Describe = describe
) -> Run:
    """Run trusted code in this process, with no limits."""
    families = []
    for family in exercise.families:
        inputs = [case.data["args"] for case in family.cases]
        sources = family.cases[0].sources
        families.append(call_family(exercise.name, function, inputs, sources, described))
    return Run(families)


def _call(name: str, function: Callable[..., Any], args: list[Any], described: Describe) -> Outcome:
    sys.stdout = sys.stderr = printed = Printed()
    try:
        output = to_output(function(*args))
    except (Exception, SystemExit) as error:
        failure = described(error)
        unfinished = isinstance(error, NotImplementedError) and failure.function in (name, "")
        kind = UNFINISHED if unfinished else type(error).__name__
        return Outcome("None", kind, failure.message, failure.place, printed.getvalue())
    return Outcome(output, "", "", "", printed.getvalue())
