"""The assignments that there are: each is a sheet and a mark scheme of the same name."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from grader.errors import InputError, unknown
from grader.scheme.sheet import Sheet
from tenfold.files import write

if TYPE_CHECKING:
    from grader.cases.frozen import CaseSet
    from grader.scheme.exercise import Scheme

# The student package has no mark schemes. This folder among the sheets holds what they would give.
FROZEN = "frozen"
IS_STUDENT_PACKAGE = Path(str(files("assignments")), FROZEN).is_dir()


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
        """Frozen on first use and then cached, since freezing takes longer than checking."""
        from grader.cases.frozen import CaseSet

        if IS_STUDENT_PACKAGE:
            return CaseSet.loads(self._frozen("json"))
        cached = user_cache_path("tenfold") / f"{self.name}.json"
        version = _code_version()
        with suppress(OSError, ValueError):
            frozen_by, text = cached.read_text().split("\n", 1)
            if frozen_by == version:
                return CaseSet.loads(text)

        from grader.scheme.freeze import PUBLIC_SECRET, freeze

        text = freeze(self.scheme, PUBLIC_SECRET)
        with suppress(OSError):
            write(cached, f"{version}\n{text}".encode())
        return CaseSet.loads(text)

    def notebook(self) -> bytes:
        """The sheet as a notebook whose check cells use the installed tenfold."""
        if IS_STUDENT_PACKAGE:
            return self._frozen("ipynb")
        from tenfold.notebooks import build

        return build.dumps(build.notebook(self.sheet.cells, self.scheme, build.INSTALLED))

    def _frozen(self, suffix: str) -> bytes:
        return (self.sheet_path.parent / FROZEN / f"{self.name}.{suffix}").read_bytes()


def _code_version() -> str:
    """Changes with any file that could change the cases."""
    roots = [Path(str(files(name))) for name in ("assignments.support", "grader", "reference")]
    paths = sorted(path for root in roots for path in root.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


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
