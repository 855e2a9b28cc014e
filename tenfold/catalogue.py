"""The assignments that there are: each is a sheet and a mark scheme of the same name."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import InputError, unknown
from grader.scheme.sheet import Sheet

if TYPE_CHECKING:
    from grader.cases.frozen import CaseSet
    from grader.scheme.exercise import Scheme


@dataclass(frozen=True)
class Assignment:
    name: str
    sheet_path: Path
    scheme_module: str

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.read(self.sheet_path)

    @cached_property
    def scheme(self) -> "Scheme":
        from grader.scheme.exercise import Scheme

        order = self.sheet.exercises + self.sheet.written
        return Scheme.of(self.name, import_module(self.scheme_module), order)

    @cached_property
    def public_cases(self) -> "CaseSet":
        from grader.cases.frozen import CaseSet
        from grader.scheme.freeze import PUBLIC_SECRET, freeze

        return CaseSet.loads(freeze(self.scheme, PUBLIC_SECRET))


@cache
def assignments() -> dict[str, Assignment]:
    sheets = sorted(Path(str(files("assignments"))).glob("[a-z]*.py"))
    return {
        path.stem: Assignment(path.stem, path, f"reference.marking.{path.stem}") for path in sheets
    }


def assignment(name: str) -> Assignment:
    if name not in assignments():
        raise unknown("assignment", name, assignments())
    return assignments()[name]


def assignment_of(file: Path, code: str) -> Assignment:
    """The assignment that a file answers: the one whose exercises it defines, whatever its name."""

    def evidence(candidate: Assignment) -> tuple[int, bool]:
        defined = sum(f"def {name}(" in code for name in candidate.sheet.exercises)
        return defined, candidate.name == file.stem.lower()

    best = max(assignments().values(), key=evidence)
    if not any(evidence(best)):
        raise InputError(f"{file.name} answers no known assignment. Name one with --assignment.")
    return best
