"""Prove mark schemes and questions sound, on all cores."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from grader.errors import InputError, unknown
from tenfold import catalogue
from tenfold.catalogue import Assignment
from tenfold.content import own
from tenfold.course.folder import Course
from tenfold.machine import cores


@dataclass(frozen=True)
class Finding:
    name: str
    summary: str
    problems: tuple[str, ...]
    notes: tuple[str, ...] = ()


def chosen(names: Sequence[str], course: Course | None) -> list[str]:
    """The names to verify: those given, or a course's own, or outside a course everything."""
    assignments, questions = catalogue.assignments(course), catalogue.questions(course)
    for name in (name for name in assignments if name in questions):
        raise InputError(f"Both an assignment and a question are called {name}. Rename one.")
    known = [*assignments, *questions]
    for name in (name for name in names if name not in known):
        raise unknown("assignment or question", name, known, "`tenfold list` names them.")
    if names or not course:
        return list(names or known)
    catalogue.require_questions(course.settings.exam_questions, course)
    set_up = course.settings.assignments
    ours = [name for name, each in assignments.items() if each.is_own or name in set_up]
    return [*ours, *catalogue.own_questions(course)]


def verify(
    names: Sequence[str], secrets: int, seeds: int, course: Course | None = None
) -> Iterator[Finding]:
    one = partial(_verify, secrets=secrets, seeds=seeds, course=course)
    if len(names) <= 1:
        yield from map(one, names)
        return
    with ProcessPoolExecutor(min(cores(), len(names)), get_context("spawn")) as pool:
        yield from pool.map(one, names)


def _verify(name: str, secrets: int, seeds: int, course: Course | None) -> Finding:
    try:
        with own.faults_named():
            if assignment := catalogue.assignments(course).get(name):
                return _verify_assignment(assignment, secrets)

            from question_bank.verify import verify as verify_question

            report = verify_question(catalogue.questions(course)[name], seeds)
            return Finding(name, report.summary, report.problems)
    except InputError as error:
        return Finding(name, "cannot be tried", (str(error),))


def _verify_assignment(assignment: Assignment, secrets: int) -> Finding:
    from grader.scheme.verify import verify_secrets, verify_sheet

    assignment.import_sheets()
    scheme, limits = assignment.scheme, assignment.limits
    problems = list(verify_sheet(scheme, assignment.sheet, limits))
    problems += verify_secrets(scheme, (f"verify-{n}" for n in range(secrets)), limits)
    exercises = scheme.exercises.values()
    counts = {
        "exercise": len(exercises),
        "mistake": sum(len(exercise.mistakes) for exercise in exercises),
        "alternative": sum(len(exercise.alternatives) for exercise in exercises),
        "secret": secrets,
    }
    summary = ", ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in counts.items())
    return Finding(assignment.name, summary, tuple(dict.fromkeys(problems)), (*assignment.notes,))
