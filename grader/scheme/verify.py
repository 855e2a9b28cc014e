"""Prove a mark scheme sound: right answers earn everything, and wrong ones are caught and named."""

import ast
import inspect
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from grader.cases.frozen import CaseSet, FrozenExercise
from grader.errors import SchemeError
from grader.judging.judge import judge
from grader.judging.scoring import score
from grader.judging.verdict import Verdict
from grader.running.calls import run_here
from grader.running.worker import Worker
from grader.scheme.exercise import Exercise, Function, Scheme
from grader.scheme.freeze import PUBLIC_SECRET, freeze
from grader.scheme.sheet import Sheet
from grader.scheme.standalone import standalone
from grader.work.cells import Cell
from grader.work.submission import Work, read_work

MIN_FAMILIES, MIN_MISTAKES, MIN_ALTERNATIVES = 3, 2, 1


def verify_sheet(scheme: Scheme, sheet: Sheet) -> Iterator[str]:
    """The problems that no secret changes: of structure, and of real runs on the public cases."""
    for kind, ours, theirs in (
        ("exercises", scheme.exercises, sheet.exercises),
        ("written questions", scheme.written, sheet.written),
    ):
        if list(ours) != theirs:
            yield f"The sheet has the {kind} {theirs}, but the mark scheme has {list(ours)}."
            return
    for exercise in scheme.exercises.values():
        yield from (f"{exercise.name}: {problem}" for problem in _structure(exercise, sheet))
    try:
        cases = CaseSet.loads(freeze(scheme, PUBLIC_SECRET))
    except SchemeError as error:
        yield str(error)
        return
    with Worker(scheme.packages) as worker:
        for name, verdict in judge(read_work(sheet.path), worker, cases).exercises.items():
            if verdict.status != "missing":
                yield f"{name}: the sheet's stub is judged {verdict.status!r}, not 'missing'."
        for name, exercise in scheme.exercises.items():
            for function, hint in _answers(exercise):
                work = Work(Path(f"{name}.py"), [Cell("code", standalone(function, name))], {}, "")
                verdict = judge(work, worker, cases, names=[name]).exercises[name]
                if problem := _misjudged(function, hint, verdict):
                    yield f"{name}, handed in as a file: {problem}"


def verify_secrets(scheme: Scheme, secrets: Iterable[str]) -> Iterator[str]:
    """The problems with the cases of these secrets. Freezing itself rules out constant outputs."""
    for secret in secrets:
        for name, exercise in scheme.exercises.items():
            try:
                cases = CaseSet.loads(freeze(replace(scheme, exercises={name: exercise}), secret))
            except SchemeError as error:
                yield str(error)
                continue
            for problem in _answers_judged(exercise, cases.exercises[name], cases.limits.seconds):
                yield f"{name}: {problem}"


def _answers_judged(exercise: Exercise, frozen: FrozenExercise, limit: float) -> Iterator[str]:
    for function, hint in _answers(exercise):
        # The first run may include imports, so only a second slow one counts.
        for _ in range(2):
            start = time.thread_time()
            run = run_here(frozen, function)
            if hint or time.thread_time() - start < limit / 10:
                break
        else:
            yield f"`{function.__name__}` needs over a tenth of the time limit. Shrink the cases."
        if problem := _misjudged(function, hint, score(frozen, run, public=True)):
            yield problem


def _answers(exercise: Exercise) -> list[tuple[Function, str]]:
    """The right answers with no hint, and the mistakes with theirs."""
    right = [exercise.solution, *exercise.alternatives]
    return [(function, "") for function in right] + exercise.mistakes


def _misjudged(function: Function, hint: str, verdict: Verdict) -> str:
    name = function.__name__
    if not hint and verdict.status != "passed":
        failed = next((family for family, ok in verdict.families.items() if not ok), "its cases")
        return f"the right answer `{name}` fails on {failed}. {verdict.message}"
    if hint and verdict.status == "passed":
        return f"the mistake `{name}` loses no points."
    if hint and verdict.message != hint:
        given = f"the hint of `{verdict.mistake}`" if verdict.mistake else repr(verdict.message)
        return f"the mistake `{name}` gets {given}. Tell them apart, or let them share a hint."
    return ""


def _structure(exercise: Exercise, sheet: Sheet) -> Iterator[str]:
    for what, count, least in (
        ("case families", len({family.__name__ for family in exercise.cases}), MIN_FAMILIES),
        (
            "mistakes with hints of their own",
            len(set(dict(exercise.mistakes).values())),
            MIN_MISTAKES,
        ),
        ("alternatives", len(exercise.alternatives), MIN_ALTERNATIVES),
    ):
        if count < least:
            yield f"it has {count} {what}, and needs at least {least}."
    stub = sheet.stub(exercise.name)
    if stub is None:
        yield "its cell in the sheet defines no such function."
        return
    ours = list(inspect.signature(exercise.solution).parameters)
    theirs = [argument.arg for argument in stub.args.args]
    if ours != theirs:
        yield f"the stub takes {theirs}, but the solution takes {ours}."
    if not ast.get_docstring(stub) or [ast.unparse(line) for line in stub.body[1:]] != [
        "raise NotImplementedError"
    ]:
        yield "the stub should be a docstring and `raise NotImplementedError`, and nothing else."
