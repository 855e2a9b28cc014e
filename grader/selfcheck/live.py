"""The check cell: test a notebook's live function on the public cases."""

import builtins
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any

from grader.cases.frozen import CaseSet
from grader.errors import unknown
from grader.judging.scoring import mend_first, score
from grader.judging.verdict import Verdict
from grader.running.calls import Run, Stop, overrun, run_here
from grader.work.failures import Failure, NotAllowed, describe, is_beside
from grader.work.stopwatch import Stopwatch, TooSlow


class NotPassed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through the grader."""
        return str(self).split("\n")


def check_live(cases: CaseSet, name: str, namespace: dict[str, Any]) -> None:
    """Print the verdict. Only under nbgrader does this raise."""
    execution = os.environ.get("NBGRADER_EXECUTION")
    if execution == "autograde":
        raise RuntimeError(
            "This cell knows only the public cases, so it cannot grade. Run `tenfold grade`, or "
            "`nbgrader autograde` with the nbgrader_config.py that `tenfold init` wrote."
        )
    if name not in cases.exercises:
        raise unknown("exercise", name, cases.exercises)
    verdict = _verdict(cases, name, namespace)
    if verdict.status != "passed":
        mentioned = getattr(getattr(namespace.get(name), "__code__", None), "co_names", ())
        called = [other for other in cases.exercises if other in mentioned and other != name]
        failing = [
            other for other in called if _verdict(cases, other, namespace).status != "passed"
        ]
        verdict = mend_first(verdict, failing)
    points = (
        "optional"
        if verdict.optional
        else f"{verdict.score or 0:g} of {verdict.max_score:g} points"
    )
    print(f"{'✓' if verdict.status == 'passed' else '✗'} {name} ({points})\n{verdict.report()}")
    if execution == "validate" and not verdict.is_settled:
        raise NotPassed(f"{name}: {verdict.report()}")


def _verdict(cases: CaseSet, name: str, namespace: dict[str, Any]) -> Verdict:
    def function(*args: Any) -> Any:
        if name in foreign:
            raise NotAllowed(foreign[name], cases.packages)
        if not callable(namespace.get(name)):
            raise NotImplementedError
        return namespace[name](*args)

    def described(error: BaseException) -> Failure:
        own = getattr(getattr(namespace.get(name), "__code__", None), "co_filename", "")
        failure = describe(error, partial(is_beside, own))
        if isinstance(error, NameError) and error.name in foreign:
            return replace(failure, message=str(NotAllowed(foreign[error.name], cases.packages)))
        if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
            advice = "If a cell defines it, run that. Or is an import missing?"
            return replace(failure, message=f"{failure.message} {advice}")
        return failure

    exercise = cases.exercises[name]
    seconds = cases.limits.seconds * exercise.patience
    with _only(cases.packages, namespace) as foreign:
        try:
            step = partial(run_here, exercise, function, described)
            run = Stopwatch().run(step, seconds, asleep_too=False)  # A debugger may be waiting.
        except TooSlow:
            run = Run([], Stop("timeout", overrun(seconds)))
    return score(exercise, run, public=True)


@contextmanager
def _only(packages: Collection[str], namespace: dict[str, Any]) -> Iterator[dict[str, str]]:
    """Take away for a while what grading will not have. Gives those names with their packages."""

    def is_foreign(package: str) -> bool:
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        return package not in packages and ("-packages" in file or package == "reference")

    def guarded(name: str, globals: Any = None, *args: Any, **kwargs: Any) -> Any:
        module = real_import(name, globals, *args, **kwargs)
        if globals is namespace and is_foreign(package := name.partition(".")[0]):
            raise NotAllowed(package, packages)
        return module

    origins = {name: _package_of(value) for name, value in namespace.items()}
    foreign = {name: package for name, package in origins.items() if is_foreign(package)}
    foreign.pop("display", None)
    taken = {name: namespace.pop(name) for name in foreign}
    real_import, builtins.__import__ = builtins.__import__, guarded
    try:
        yield foreign
    finally:
        builtins.__import__ = real_import
        namespace.update(taken)


def _package_of(value: object) -> str:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return module.partition(".")[0] if isinstance(module, str) else ""
