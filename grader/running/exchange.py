"""The judge's side of what `child.py` says. It trusts nothing once a student's code has run."""

import json
import shutil
import signal
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.cases.outputs import Outcome
from grader.errors import GraderFault, Overdue
from grader.running.calls import Run, Stop, overrun
from grader.running.job import Job, Task
from grader.running.launchers import Child, Launcher
from grader.running.watchdog import Watchdog

MAX_REPLY_BYTES = 16 * 2**20
# `verify` holds even plain-loop answers to this share of the time limit.
HURRIED_SHARE = 0.1
FULL_DISK_BYTES = 2**20

_CRASHED = Stop("crashed", "It ended the Python process before it returned.")
_GARBLED = Stop(
    "crashed", "Its results could not be read: they are too large, or it wrote over them."
)


def in_one_child(launcher: Launcher, job: Job, tasks: Sequence[Task]) -> dict[str, Run]:
    """Run tasks until one of them ends the child."""
    runs = {}
    with launcher.child(job.modules, job.limits.memory_mb) as child, Watchdog(child) as dog:
        outlines = _start(child, dog, job, tasks)
        for task in tasks:
            families, stop = _collect(child, dog, job, task)
            uses, unread = outlines[task.name]
            runs[task.name] = Run(families, stop, frozenset(uses), unread)
            errors = {outcome.error for family in families for outcome in family} - {""}
            if errors and shutil.disk_usage(child.scratch).free < FULL_DISK_BYTES:
                raise GraderFault(f"The disk of {child.scratch.parent} is full")
            if stop or "MemoryError" in errors or not dog.rest():
                break
        if stop and not dog.stop and child.was_killed():
            raise GraderFault("The system killed the process for this work. Is memory short?")
    if stop and stop.status == "timeout" and job.is_hurried:
        raise Overdue
    if stop is _CRASHED and child.exit_code == -signal.SIGSEGV:
        stop = Stop("crashed", "It crashed Python with a segmentation fault.")
        runs[task.name] = replace(runs[task.name], stop=stop)
    return runs


def _start(child: Child, dog: Watchdog, job: Job, tasks: Sequence[Task]) -> Any:
    """Send the job. No student's code runs before the answer, so a failure here is the grader's."""
    dog.allow(6 * job.limits.loading_seconds, "")
    try:
        names = json.dumps([task.name for task in tasks]).encode()
        child.send(b"\n".join([job.source, names, *(task.inputs for task in tasks), b""]))
        return _read(child)
    except (EOFError, OSError, ValueError):
        raise GraderFault("The process for this work failed before it ran any of it") from None


def _collect(
    child: Child, dog: Watchdog, job: Job, task: Task
) -> tuple[list[list[Outcome]], Stop | None]:
    share, loading = HURRIED_SHARE if job.is_hurried else 1, job.limits.loading_seconds
    families: list[list[Outcome]] = []
    try:
        dog.allow(share * loading, f"The code that it needs did not load in {loading:g} s.")
        _read(child)
        dog.allow(share * task.seconds, overrun(task.seconds))
        for size in task.sizes:
            outcomes = _read(child)
            if len(outcomes) != size:
                return families, _GARBLED
            families.append([*map(Outcome.load, outcomes)])
    except (EOFError, OSError):
        return families, dog.stop or _CRASHED
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return families, dog.stop or _GARBLED
    return families, None


def _read(child: Child) -> Any:
    line = child.replies.readline(MAX_REPLY_BYTES)
    if not line:
        raise EOFError
    return json.loads(line.decode())
