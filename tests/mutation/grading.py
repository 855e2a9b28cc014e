"""Grade mutants with the real judge, and hold the survivors against the list of equivalent ones."""

import random
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from grader.cases.frozen import CaseSet
from grader.cases.limits import Limits
from grader.judging.judge import judge
from grader.scheme.freeze import freeze
from grader.work.cells import Cell
from grader.work.submission import Work
from tenfold import catalogue
from tests.mutation.mutants import mutants


@dataclass(frozen=True)
class Graded:
    exercise: str
    label: str
    status: str
    excused: bool  # listed as a right answer, with the reason


def equivalent(assignment):
    path = Path(__file__).parent / "equivalent" / f"{assignment}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def grade_mutants(assignment, worker, secret="mutation", names=None, sample=None, seconds=1):
    """Grade the mutants of these exercises. Those not excused count as hung after `seconds`."""
    scheme = catalogue.assignment(assignment).scheme
    excused = equivalent(assignment)
    todo = [
        (name, label, source)
        for name in names or scheme.exercises
        for label, source in mutants(assignment, name).items()
    ]
    if sample:
        todo = random.Random(secret).sample(todo, min(sample, len(todo)))
    needed = {name: replace(scheme.exercises[name], patience=1) for name, *_ in todo}
    cases = CaseSet.loads(freeze(replace(scheme, exercises=needed), secret))
    hurried = replace(cases, limits=Limits(seconds=seconds))
    for name, label, source in todo:
        is_excused = label in excused.get(name, {})
        work = Work(Path("mutant.py"), [Cell("code", source)], {}, "")
        result = judge(work, worker, cases if is_excused else hurried, names=[name])
        yield Graded(name, label, result.exercises[name].status, is_excused)
