"""Prove a mark scheme sound: right answers earn everything, and wrong ones are caught and named."""

import ast
import builtins
import inspect
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from numpy.random import Generator

from grader.cases.frozen import CaseSet, FrozenExercise
from grader.cases.limits import DEFAULT_PACKAGES, Limits
from grader.errors import SchemeError
from grader.judging.comparisons import close
from grader.judging.judge import judge
from grader.judging.scoring import score
from grader.judging.verdict import Verdict
from grader.running.calls import run_here
from grader.running.worker import Worker
from grader.scheme.exercise import Exercise, Function, Scheme
from grader.scheme.freeze import PUBLIC_SECRET, freeze
from grader.scheme.leaks import imports, quoted_answers
from grader.scheme.places import place, shown
from grader.scheme.sheet import Sheet
from grader.scheme.standalone import standalone
from grader.work.cells import NO_ANSWER, Cell
from grader.work.names import Names
from grader.work.submission import Work

_NOT_IN_A_HANDOUT = ("", "assignments", "grader", "own", "question_bank", "reference", "tenfold")


def verify_sheet(scheme: Scheme, sheet: Sheet, limits: Limits | None = None) -> Iterator[str]:
    """The problems that no secret changes: of structure, and of real runs on the public cases."""
    if problems := list(mismatches(scheme, sheet)):
        yield from problems
        return
    yield from _structure(scheme, sheet)
    try:
        cases = CaseSet.loads(freeze(scheme, PUBLIC_SECRET, limits))
    except SchemeError as error:
        yield str(error)
        return
    with Worker(_widened(cases).packages) as worker:
        yield from _solved_in(sheet, worker, cases)
        for name, exercise in scheme.exercises.items():
            yield from _handed_in(name, _answers(exercise), worker, cases)


def verify_release(scheme: Scheme, sheet: Sheet, public: CaseSet, hidden: CaseSet) -> Iterator[str]:
    """What would give a wrong grade on these very cases, or give an answer away."""
    yield from _structure(scheme, sheet)
    with Worker(_widened(public).packages) as worker:
        yield from _solved_in(sheet, worker, public)
        for name, exercise in scheme.exercises.items():
            right = [answer for answer in _answers(exercise) if not answer[1]]
            yield from _handed_in(name, right[:1], worker, public)
            yield from _handed_in(name, right, worker, hidden)


def verify_secrets(
    scheme: Scheme, secrets: Iterable[str], limits: Limits | None = None
) -> Iterator[str]:
    """The problems with the cases of these secrets. Freezing itself rules out constant outputs."""
    for secret in secrets:
        for name, exercise in scheme.exercises.items():
            alone = replace(scheme, exercises={name: exercise})
            try:
                cases = CaseSet.loads(freeze(alone, secret, limits))
            except SchemeError as error:
                yield str(error)
                continue
            seconds = cases.limits.seconds * exercise.patience
            yield from _answers_judged(exercise, cases.exercises[name], seconds)
            yield from _hints_tied_to_the_draws(exercise, cases.exercises[name])


def mismatches(scheme: Scheme, sheet: Sheet) -> Iterator[str]:
    """What only one of a sheet and its mark scheme has."""
    file, names = shown(sheet.path), sheet.exercises + sheet.written
    if not sheet.exercises:
        yield f'{file} has no exercise. Start the cell of a stub with # %% exercise="NAME".'
    for name in dict.fromkeys(name for name in names if names.count(name) > 1):
        yield f"{file} has two cells called {name}. Rename one."
    for kind, marker, ours, theirs in (
        ("Exercise", "exercise", scheme.exercises, sheet.exercises),
        ("Written", "[markdown] written", scheme.written, sheet.written),
    ):
        for name in (name for name in theirs if name not in ours):
            yield (
                f"{file} asks for {name}, but the mark scheme has no {kind} for it. "
                "Add one, in a variable of its own."
            )
        for name in (name for name in ours if name not in theirs):
            yield f'{file} lacks the mark scheme\'s {name}. Add a cell: # %% {marker}="{name}"'


def _handed_in(
    name: str, answers: Iterable[tuple[Function, str]], worker: Worker, cases: CaseSet
) -> Iterator[str]:
    for function, hint in answers:
        verdict = _judged([Cell("code", standalone(function, name))], worker, cases, [name])[name]
        if problem := _misjudged(function, hint, verdict):
            yield problem
            if not hint:  # The same cause would show again in each mistake.
                return


def _solved_in(sheet: Sheet, worker: Worker, cases: CaseSet) -> Iterator[str]:
    """Whether the sheet earns points as it is, or by one of its helpers under another name."""
    for name, verdict in _judged(sheet.cells, worker, cases, cases.exercises).items():
        if verdict.status != "missing":
            yield (
                f"{shown(sheet.path)}: its {name} is judged {verdict.status!r}, not 'missing'. "
                "Leave only the stub in the sheet."
            )
    for node in (node for cell in sheet.cells for node in sheet.code(cell).body):
        if isinstance(node, ast.FunctionDef) and node.name not in cases.exercises:
            arity = len(node.args.args)
            alike = [name for name, e in cases.exercises.items() if len(e.parameters) == arity]
            aliases = Cell("code", "\n".join(f"{name} = {node.name}" for name in alike))
            for name, verdict in _judged([*sheet.cells, aliases], worker, cases, alike).items():
                if verdict.status == "passed":
                    yield f"{shown(sheet.path)}: its `{node.name}` solves {name}. Take it out."


def _judged(
    cells: list[Cell], worker: Worker, cases: CaseSet, names: Collection[str]
) -> dict[str, Verdict]:
    work = Work(Path("answer.py"), cells, {}, "")
    return judge(work, worker, _widened(cases), names=names).exercises if names else {}


def _widened(cases: CaseSet) -> CaseSet:
    """A solution may use scipy also where students have to do without it."""
    return replace(cases, packages=tuple(dict.fromkeys([*cases.packages, *DEFAULT_PACKAGES])))


def _answers_judged(exercise: Exercise, frozen: FrozenExercise, limit: float) -> Iterator[str]:
    for function, hint in _answers(exercise):
        # The first run may include imports, so only a second slow one counts.
        for _ in range(2):
            start = time.thread_time()
            run = run_here(frozen, function)
            if hint or (spent := time.thread_time() - start) < limit / 10:
                break
        else:
            yield (
                f"{place(function)}: `{function.__name__}` needs {spent:.2f} s, over a tenth of "
                f"the {limit:g} s that students get. Shrink the cases, or raise its `patience`."
            )
        if problem := _misjudged(function, hint, score(frozen, run, public=True)):
            yield problem


def _hints_tied_to_the_draws(exercise: Exercise, frozen: FrozenExercise) -> Iterator[str]:
    """A student who makes a sampler's mistake draws other random numbers than its author did."""

    def redrawn(function: Function, *args: object) -> object:
        return function(*(arg.spawn(1)[0] if isinstance(arg, Generator) else arg for arg in args))

    is_sampler = any(isinstance(arg, Generator) for arg in frozen.families[0].cases[0].args)
    for function, _ in exercise.mistakes if is_sampler and exercise.compare is close else ():
        verdict = score(frozen, run_here(frozen, partial(redrawn, function)), public=True)
        if exercise.certify and not verdict.mistake:
            yield (
                f"{place(function)}: with other random numbers, `{function.__name__}` is not "
                "recognised. Add a `compare=` that says whether two samples look alike."
            )


def _answers(exercise: Exercise) -> list[tuple[Function, str]]:
    """The right answers with no hint, and the mistakes with theirs."""
    right = [exercise.solution, *exercise.alternatives]
    return [(function, "") for function in right] + exercise.mistakes


def _misjudged(function: Function, hint: str, verdict: Verdict) -> str:
    name = function.__name__
    if not hint and verdict.status != "passed":
        failed = next((family for family, ok in verdict.families.items() if not ok), "its cases")
        message = verdict.message.partition("\n")[0]
        problem = f"the right answer `{name}` fails on {failed}. {message}"
    elif hint and verdict.status == "passed":
        problem = f"the mistake `{name}` loses no points. Vary the cases more."
    elif hint and verdict.message != hint:
        given = f"the hint of `{verdict.mistake}`" if verdict.mistake else repr(verdict.message)
        problem = f"the mistake `{name}` gets {given}. Tell them apart, or let them share a hint."
    else:
        return ""
    return f"{place(function)}: {problem}"


def _structure(scheme: Scheme, sheet: Sheet) -> Iterator[str]:
    file = shown(sheet.path)
    for name, exercise in scheme.exercises.items():
        if problem := _unlike(sheet.stub(name), exercise):
            yield f"{file}: {problem}"
        for function, _ in _answers(exercise):
            named = getattr(sys.modules[function.__module__], function.__name__, None)
            if isinstance(named, Exercise):
                yield f"{place(function)}: an Exercise has taken this name. Rename its variable."
            elif named is not function:
                yield (
                    f"{place(function)}: `{function.__name__}` needs a name of its own, "
                    "at the top level of its file."
                )
    for name in quoted_answers(scheme, "\n".join(cell.source for cell in sheet.cells)):
        yield f"{file} holds the answer to {name}. Take it out."
    statements = [node for cell in sheet.cells for node in sheet.code(cell).body]
    defined = Names(*statements).now.binds | {*dir(builtins), "display", "get_ipython"}
    for node in statements if "*" not in defined else ():
        if isinstance(node, ast.FunctionDef):
            for name in sorted(Names(node).later.reads - defined):
                yield f"{file}: `{node.name}` needs `{name}`, which no cell defines."
    for cell in sheet.cells:
        if "written" in cell.metadata and cell.source.strip() != NO_ANSWER:
            name = cell.metadata["written"]
            yield f"{file}: the cell of {name} should be the text {NO_ANSWER}, and no more."
        for _, name in imports(sheet.code(cell)):
            package = name.partition(".")[0]
            if package in _NOT_IN_A_HANDOUT and name != "grader.demo":
                yield f"{file} imports `{name}`, which students lack. Define it in a cell instead."
            elif package in {*DEFAULT_PACKAGES} - {*scheme.packages} and "@demo" not in cell.source:
                yield f"{file} imports `{name}` outside a demo. Add {package} to the packages."


def _unlike(stub: ast.FunctionDef | None, exercise: Exercise) -> str:
    name = exercise.name
    if stub is None:
        return f"the cell of {name} defines no such function. Give both the same name."
    ours = list(inspect.signature(exercise.solution).parameters)
    theirs = [argument.arg for argument in stub.args.args]
    if ours != theirs:
        return f"the stub of {name} takes {theirs}, but the solution takes {ours}."
    rest = [ast.unparse(line).removesuffix("()") for line in stub.body[1:]]
    if not ast.get_docstring(stub) or rest != ["raise NotImplementedError"]:
        return f"{name} should be a docstring and `raise NotImplementedError`, and nothing else."
    return ""
