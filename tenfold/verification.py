"""Prove mark schemes and questions sound, on all cores."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from grader.errors import unknown
from question_bank.catalogue import entries
from tenfold.catalogue import assignments
from tenfold.machine import cores


@dataclass(frozen=True)
class Finding:
    name: str
    summary: str
    problems: tuple[str, ...]


def chosen(names: Sequence[str]) -> list[str]:
    """The names to verify: those given, or everything."""
    known = [*assignments(), *entries()]
    for name in names:
        if name not in known:
            raise unknown("assignment or question", name, known)
    return list(names or known)


def verify(names: Sequence[str], secrets: int, seeds: int) -> Iterator[Finding]:
    one = partial(_verify, secrets=secrets, seeds=seeds)
    if len(names) == 1:
        yield one(names[0])
        return
    with ProcessPoolExecutor(min(cores(), len(names)), get_context("spawn")) as pool:
        yield from pool.map(one, names)


def _verify(name: str, secrets: int, seeds: int) -> Finding:
    if name not in assignments():
        from question_bank.verify import verify as verify_question

        report = verify_question(name, seeds)
        return Finding(name, report.summary, report.problems)

    from grader.scheme.verify import verify_secrets, verify_sheet

    assignment = assignments()[name]
    problems = [
        *verify_sheet(assignment.scheme, assignment.sheet),
        *verify_secrets(assignment.scheme, (f"verify-{n}" for n in range(secrets))),
    ]
    exercises = assignment.scheme.exercises.values()
    summary = (
        f"{len(exercises)} exercises, {sum(len(e.mistakes) for e in exercises)} mistakes, "
        f"{sum(len(e.alternatives) for e in exercises)} alternatives, {secrets} secrets"
    )
    return Finding(name, summary, tuple(dict.fromkeys(problems)))
