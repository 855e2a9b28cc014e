"""What a worker is given: a student's source and the inputs, but never an expected output."""

import json
import re
from binascii import b2a_base64
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.cases.limits import Limits
from grader.work.submission import Work, lines_with

if TYPE_CHECKING:
    from grader.cases.frozen import CaseSet

_SCIPY = re.compile(
    r"cluster|constants|fft|integrate|interpolate|linalg|ndimage|optimize|signal|sparse|spatial"
    r"|special|stats"
)
_MAGIC = re.compile(r"[\n=][ \t]*+[%!?]|\?[ \t]*+\n")
# A cell with one demo or one check. No answer needs it, and parsing it is half of the loading time.
_ONLY_FOR_SHOW = re.compile(
    r"\s*+(?:@demo\ndef \w+\(\).*+(?:\n(?: .*+)?+)*+|from [\w.]+ import check\s+check\(.*\))\s*+"
)


@dataclass(frozen=True)
class Task:
    """One exercise to run."""

    name: str
    inputs: bytes  # the line that a child reads
    sizes: tuple[int, ...]  # the number of cases in each family
    seconds: float


@dataclass(frozen=True)
class Job:
    source: bytes  # the line that a child reads first
    modules: tuple[str, ...]
    tasks: tuple[Task, ...]
    limits: Limits
    is_hurried: bool = False  # give up with `Overdue` at a tenth of any time limit

    @classmethod
    def of(cls, work: Work, cases: "CaseSet", names: Iterable[str], is_hurried: bool) -> "Job":
        cells = _cells(work)
        source = {
            "cells": cells,
            "module": "__main__" if work.is_notebook else "submission",
            "companions": {n: b2a_base64(data).decode() for n, data in work.companions.items()},
            "exercises": list(cases.exercises),
            "packages": cases.packages,
            "sources": cases.sources,
        }
        tasks = tuple(
            Task(
                exercise.name,
                exercise.inputs,
                tuple(len(family.cases) for family in exercise.families),
                cases.limits.seconds * exercise.patience,
            )
            for exercise in (cases.exercises[name] for name in names)
        )
        return cls(
            json.dumps(source).encode(), _imports(work, cells), tasks, cases.limits, is_hurried
        )


def likely_imports(work: Work) -> tuple[str, ...]:
    """What the server should import once, rather than each child: never a name of the student's."""
    return _imports(work, _cells(work))


def _imports(work: Work, cells: list[tuple[str, int, str]]) -> tuple[str, ...]:
    own = [module.decode(errors="replace") for module in work.modules.values()]
    code = "\n".join(["", *(source for *_, source in cells), *own, ""])
    named = _SCIPY.findall(lines_with(code, "scipy", "sp."))
    modules = [f"scipy.{name}" for name in sorted(set(named))]
    if _MAGIC.search(code):
        modules.append("IPython.core.inputtransformer2")
    return tuple(modules)


def _cells(work: Work) -> list[tuple[str, int, str]]:
    return [
        (f"[cell {number}]" if work.is_notebook else "<script>", cell.line, cell.source)
        for number, cell in enumerate(work.cells, start=1)
        if cell.kind == "code" and not _ONLY_FOR_SHOW.fullmatch(cell.source)
    ]
