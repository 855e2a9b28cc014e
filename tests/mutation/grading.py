"""Grade mutants with the real judge, and hold the survivors against the list of equivalent ones."""

import random
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from grader.cases.frozen import CaseSet
from grader.cases.limits import Limits
from grader.judging.judge import judge
from grader.running.worker import Worker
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


def grade_mutants(assignment, secret="mutation", sample=None, only=None):
    scheme = catalogue.assignment(assignment).scheme
    excused = equivalent(assignment)
    todo = [
        (name, label, source)
        for name in only or scheme.exercises
        for label, source in mutants(scheme, name).items()
    ]
    if sample:
        todo = random.Random(secret).sample(todo, min(sample, len(todo)))
    needed = {name: replace(scheme.exercises[name], patience=1) for name, *_ in todo}
    cases = CaseSet.loads(freeze(replace(scheme, exercises=needed), secret, Limits(seconds=1)))
    with Worker(scheme.packages) as worker:
        for name, label, source in todo:
            work = Work(Path("mutant.py"), [Cell("code", source)], {}, "")
            status = judge(work, worker, cases, names=[name]).exercises[name].status
            yield Graded(name, label, status, label in excused.get(name, {}))
