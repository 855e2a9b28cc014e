"""A sheet and its mark scheme as they were written, whether built in or a course's own."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import InputError, SchemeError
from grader.scheme.places import shown
from grader.scheme.sheet import Sheet
from tenfold.content import own

if TYPE_CHECKING:
    from grader.scheme.exercise import Scheme

BUILT_IN = Path(str(files("assignments")))


@dataclass(frozen=True, eq=False)
class Original:
    path: Path
    root: Path | None = None  # of the course, if it is a course's own

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def sheet_module(self) -> str:
        return ".".join([*(own.SHEETS.parts if self.root else [BUILT_IN.name]), self.name])

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.read(self.path)

    @property
    def items(self) -> list[str]:
        """Its exercises and written questions, in their order."""
        roles = (cell.metadata for cell in self.sheet.cells)
        return [role[key] for role in roles for key in ("exercise", "written") if key in role]

    @cached_property
    def scheme(self) -> "Scheme":
        from grader.scheme.exercise import Scheme
        from grader.scheme.verify import mismatches

        if self.root:
            own.mount(self.root)
            path = self.root / own.SOLUTIONS / self.path.name
            if not (path.is_file() or path.with_suffix("").is_dir()):
                raise SchemeError(f"{shown(self.path)} has no mark scheme. Write {shown(path)}.")
        package = ".".join(own.SOLUTIONS.parts) if self.root else "reference.marking"
        with own.faults_named():
            scheme = Scheme.of(self.name, import_module(f"{package}.{self.name}"), self.items)
        for problem in mismatches(scheme, self.sheet):
            raise SchemeError(problem)
        return scheme

    def import_sheet(self) -> None:
        """Run its cells, but for the demos, to see that they run."""
        if self.root:
            own.mount(self.root)
        with own.faults_named():
            import_module(self.sheet_module)


def sheets_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("[!_.]*.py"))}


def originals(root: Path | None) -> dict[str, Original]:
    """The built-in ones, and those of the course in this folder."""
    found = dict(_built_in())
    for name, path in sheets_in(root / own.SHEETS).items() if root else ():
        if name in found:
            raise InputError(f"{shown(path)} has the name of a built-in assignment. Rename it.")
        try:
            own.require_assignment_name(name)
        except InputError as error:
            raise InputError(f"{shown(path)}: {error}") from None
        found[name] = Original(path, root)
    return found


@cache
def _built_in() -> dict[str, Original]:
    return {name: Original(path) for name, path in sheets_in(BUILT_IN).items()}
