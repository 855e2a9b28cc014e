"""Runs one submission at a time, each in children of its own.

This imports no numpy, so that a fork server can start while its judge is still loading.
"""

import sys
from collections.abc import Collection
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol, Self

from grader.errors import GraderFault, Unconfinable, Unfit
from grader.running.job import Job
from grader.running.launchers import ForkServer, Launcher, Spawner

if TYPE_CHECKING:
    from grader.running.calls import Run

ATTEMPTS = 3


class Runner(Protocol):
    """A worker, or something that hands jobs on to workers."""

    def run(self, job: Job) -> "dict[str, Run]": ...

    def close(self) -> None: ...


class Worker:
    """Confinement is `required` for other people's code, and `preferred` for the user's own."""

    def __init__(
        self,
        packages: Collection[str],
        private: Collection[Path] = (),
        confinement: Literal["required", "preferred", "off"] = "preferred",
        fork: bool = sys.platform == "linux",
        modules: Collection[str] = (),
    ) -> None:
        """`modules` are imported at once, for a job that is known to be coming."""
        for package in packages:
            if not find_spec(package):
                raise Unfit(f"Answers may use `{package}`, which is not installed. Install it.")
        self._launcher: Launcher = (
            ForkServer(packages, private, confinement != "off", modules)
            if fork
            else Spawner(packages)
        )
        self._is_strict = confinement == "required"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """This also ends a run that another thread is waiting for."""
        self._launcher.close()

    def obstacle(self) -> str | None:
        """Why children cannot be confined here, if they should be."""
        return self._launcher.obstacle()

    def refuse_if_unconfined(self) -> None:
        if obstacle := self.obstacle():
            raise Unconfinable(f"Students' code cannot be confined: {obstacle}.")

    def run(self, job: Job) -> "dict[str, Run]":
        """After a fault of ours, the whole job is tried again."""
        for _ in range(ATTEMPTS - 1):
            with suppress(GraderFault):
                return self._run(job)
            self._launcher.restart()
        return self._run(job)

    def _run(self, job: Job) -> "dict[str, Run]":
        from grader.running.exchange import in_one_child

        if self._is_strict:
            self.refuse_if_unconfined()
        runs: dict[str, Run] = {}
        while todo := [task for task in job.tasks if task.name not in runs]:
            runs |= in_one_child(self._launcher, job, todo)
        return runs
