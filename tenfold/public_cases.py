"""The cases that a self-check uses: a release's, a handout's, or else the catalogue's."""

from collections.abc import Collection, Mapping
from pathlib import Path

from grader.cases.frozen import CaseSet
from grader.errors import InputError
from grader.selfcheck.handout import handouts_in, read_handout
from grader.work.submission import read_work
from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.course.released import Released


def by_name(name: str, course: Course | None) -> CaseSet:
    if course and name.isidentifier() and (released := Released(course, name)).record.exists():
        return released.public
    return catalogue.assignment(name, course).public_cases


def for_file(file: Path, assignment: str | None = None) -> CaseSet:
    """Within a course, no handout or course beside the file is used: it may be a student's."""
    code, current = read_work(file).code, Course.current()
    course = current or Course.around(file)
    handouts = [] if course else handouts_in(file.parent)
    if not assignment:
        known: dict[str, Collection[str]] = {
            name: read_handout(file.parent, name).exercises for name in handouts
        }
        for name, each in catalogue.assignments(course).items():
            known.setdefault(name, each.exercises)
        assignment = _answered(file, code, known)
    if assignment in handouts:
        return read_handout(file.parent, assignment)
    is_unreleased = course and not Released(course, assignment).record.exists()
    if is_unreleased and not current and catalogue.assignment(assignment, course).is_own:
        raise InputError(
            f"{assignment} is not released, so checking it would run code from the course around "
            f"{file.name}. If that course is yours, check from within it."
        )
    return by_name(assignment, course)


def _answered(file: Path, code: str, known: Mapping[str, Collection[str]]) -> str:
    """The assignment whose exercises the file defines, whatever the file's name."""

    def evidence(name: str) -> tuple[int, bool, int]:
        defined = sum(f"def {exercise}(" in code for exercise in known[name])
        return defined, name == file.stem.lower(), -len(known[name])

    best = max(known, key=evidence)
    if not any(evidence(best)[:2]):
        raise InputError(f"{file.name} answers no known assignment. Name one with --assignment.")
    return best
