"""The judge's side of running one submission at a time. It trusts nothing that a child says."""

import json
import re
import signal
import sys
from binascii import b2a_base64
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from grader.cases.frozen import CaseSet, FrozenExercise
from grader.cases.outputs import Outcome
from grader.errors import GraderFault
from grader.running.calls import Run, Stop
from grader.running.launchers import Child, ForkServer, Spawner
from grader.running.watchdog import Watchdog
from grader.work.submission import Work

MAX_REPLY_BYTES = 16 * 2**20

_SCIPY = re.compile(
    r"cluster|constants|fft|integrate|interpolate|linalg|ndimage|optimize|signal|sparse|spatial"
    r"|special|stats"
)
# A cell with one demo or one check. No answer needs it, and parsing it is half of the loading time.
_ONLY_FOR_SHOW = re.compile(
    r"\s*+(?:@demo\ndef \w+\(\).*+(?:\n(?: .*+)?+)*+|from [\w.]+ import check\s+check\(.*\))\s*+"
)
_CRASHED = Stop("crashed", "It ended the Python process before it returned.")
_GARBLED = Stop(
    "crashed", "Its results could not be read: they are too large, or it wrote over them."
)


class Worker:
    """Runs submissions one at a time, each in children of its own.

    Confinement is `required` for other people's code, and `preferred` for the user's own.
    """

    def __init__(
        self,
        packages: Collection[str],
        private: Collection[Path] = (),
        confinement: Literal["required", "preferred", "off"] = "preferred",
        fork: bool = sys.platform == "linux",
    ) -> None:
        self._launch: Callable[[], ForkServer | Spawner] = (
            partial(ForkServer, packages, private, confinement != "off")
            if fork
            else partial(Spawner, packages)
        )
        self._launcher = self._launch()
        self._is_strict = confinement == "required"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._launcher.close()

    def obstacle(self) -> str | None:
        """Why children cannot be confined here, if they should be."""
        return self._launcher.obstacle()

    def run(self, work: Work, cases: CaseSet, names: Collection[str]) -> dict[str, Run]:
        """Run the named exercises. After one that ends its child, a new child takes the rest."""
        try:
            if self._is_strict and (obstacle := self.obstacle()):
                raise GraderFault(f"Students' code cannot be confined: {obstacle}")
            return self._run(work, cases, names)
        except GraderFault:
            self.close()
            self._launcher = self._launch()  # so that the next submission has a chance
            raise

    def _run(self, work: Work, cases: CaseSet, names: Collection[str]) -> dict[str, Run]:
        runs: dict[str, Run] = {}
        job, modules = _job(work, cases), _likely_imports(work)
        while todo := [cases.exercises[name] for name in names if name not in runs]:
            with (
                self._launcher.child(modules, cases.limits.memory_mb) as child,
                Watchdog(child) as dog,
            ):
                outlines = _start(child, dog, job, todo, cases)
                for exercise in todo:
                    run = _collect(child, dog, exercise, cases)
                    uses, unread = outlines[exercise.name]
                    runs[exercise.name] = run = replace(run, uses=frozenset(uses), unread=unread)
                    errors = (outcome.error for family in run.families for outcome in family)
                    if run.stop or "MemoryError" in errors:
                        break
            if run.stop is _CRASHED and child.exit_code == -signal.SIGSEGV:
                stop = Stop("crashed", "It crashed Python with a segmentation fault.")
                runs[exercise.name] = replace(run, stop=stop)
        return runs


def _job(work: Work, cases: CaseSet) -> bytes:
    cells = [
        (f"[cell {number}]" if work.is_notebook else "<script>", cell.line, cell.source)
        for number, cell in enumerate(work.cells, start=1)
        if cell.kind == "code" and not _ONLY_FOR_SHOW.fullmatch(cell.source)
    ]
    job = {
        "cells": cells,
        "module": "__main__" if work.is_notebook else "submission",
        "companions": {name: b2a_base64(data).decode() for name, data in work.companions.items()},
        "exercises": list(cases.exercises),
        "packages": cases.packages,
        "sources": cases.sources,
    }
    return json.dumps(job).encode() + b"\n"


def _likely_imports(work: Work) -> list[str]:
    """What the server should import once, rather than each child: never a name of the student's."""
    own = [
        m.decode(errors="replace") for name, m in work.companions.items() if name.endswith(".py")
    ]
    imports = " ".join(re.findall(r"(?m)^.*\b(?:scipy|sp)\b.*", "\n".join([work.code, *own])))
    modules = [f"scipy.{name}" for name in sorted(set(_SCIPY.findall(imports)))]
    if re.search(r"(?m)^\s*[%!?]|=\s*[%!]|\?\s*$", work.code):
        modules.append("IPython.core.inputtransformer2")
    return modules


def _start(
    child: Child, dog: Watchdog, job: bytes, exercises: list[FrozenExercise], cases: CaseSet
) -> Any:
    """Send the job. No student's code runs before the answer, so a failure here is the grader's."""
    dog.allow(6 * cases.limits.loading_seconds, "")
    try:
        child.requests.write(b"".join([job, *(exercise.inputs for exercise in exercises), b"\n"]))
        child.requests.flush()
        return _read(child)
    except (EOFError, OSError, ValueError):
        raise GraderFault("The process for this work failed before it ran any of it") from None


def _collect(child: Child, dog: Watchdog, exercise: FrozenExercise, cases: CaseSet) -> Run:
    limits, seconds = cases.limits, cases.limits.seconds * exercise.patience
    families: list[list[Outcome]] = []
    try:
        dog.allow(
            limits.loading_seconds,
            f"The code that it needs did not load in {limits.loading_seconds:g} s.",
        )
        _read(child)
        dog.allow(seconds, f"It did not finish in {seconds:g} s. Is there an endless loop?")
        for family in exercise.families:
            outcomes = [Outcome.load(outcome) for outcome in _read(child)]
            if len(outcomes) != len(family.cases):
                return Run(families, _GARBLED)
            families.append(outcomes)
    except (EOFError, OSError):
        return Run(families, dog.stop or _CRASHED)
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return Run(families, dog.stop or _GARBLED)
    return Run(families)


def _read(child: Child) -> Any:
    line = child.replies.readline(MAX_REPLY_BYTES)
    if not line:
        raise EOFError
    return json.loads(line)
