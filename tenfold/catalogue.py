"""The assignments and questions that there are: the built-in ones, and a course's own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from grader.cases.limits import DEFAULT_PACKAGES, Limits
from grader.errors import InputError, SchemeError, unknown
from grader.scheme.sheet import Sheet
from question_bank.catalogue import Entry, entries
from tenfold.content import own
from tenfold.content.choosing import chosen
from tenfold.content.original import BUILT_IN, Original, originals
from tenfold.course.folder import SETTINGS, Course
from tenfold.course.settings import FrozenSettings, Settings
from tenfold.files import source_digest, write

if TYPE_CHECKING:
    from grader.cases.frozen import CaseSet
    from grader.scheme.exercise import Exercise, Scheme
    from tenfold.content.composing import Composition

# The student package has no mark schemes. This folder among the sheets holds what they would give.
FROZEN = BUILT_IN / "frozen"
IS_STUDENT_PACKAGE = FROZEN.is_dir()

_MAY_USE = re.compile(r"(?<=may\suse\s)numpy,\s+scipy(?=\s+and\s+the\s+standard\s+library)")


@dataclass(frozen=True, eq=False)
class Assignment:
    """What students are set: one sheet or a choice from several, with a course's settings."""

    name: str
    originals: Mapping[str, Original]  # all that it could draw on
    course_settings: Settings = field(default_factory=Settings)

    @property
    def settings(self) -> FrozenSettings:
        return self.course_settings.of(self.name).frozen

    @property
    def limits(self) -> Limits:
        return self.course_settings.engine_limits(self.name)

    @property
    def is_own(self) -> bool:
        """Whether a course wrote it, or chose its exercises."""
        return bool(self.settings.exercises or self.originals[self.name].root)

    @cached_property
    def items(self) -> dict[str, Original]:
        """Its exercises and written questions in their order, each with its sheet."""
        if self.settings.exercises:
            with self._setting("exercises"):
                items = chosen(self.settings.exercises, self.originals)
        else:
            items = dict.fromkeys(self.originals[self.name].items, self.originals[self.name])
        with self._setting("points"):
            for name in (name for name in self.settings.points if name not in items):
                raise unknown("exercise", name, items)
        return items

    @property
    def exercises(self) -> list[str]:
        return [name for name, home in self.items.items() if name in home.sheet.exercises]

    @property
    def title(self) -> str:
        first, *others = self._homes
        plain = self.name.replace("_", " ").capitalize() if others else first.sheet.title
        return " ".join((self.settings.title or plain).split())

    @property
    def topics(self) -> list[str]:
        return [home.name for home in self._homes]

    @cached_property
    def scheme(self) -> "Scheme":
        from grader.scheme.exercise import Scheme

        schemes = {name: home.scheme for name, home in self.items.items()}
        packages = [package for home in self._homes for package in home.scheme.packages]
        packages = [
            "numpy",
            *(packages if self.settings.packages is None else self.settings.packages),
        ]
        for package in packages:
            if package in own.OUR_PACKAGES or not (package.isidentifier() and find_spec(package)):
                raise InputError(
                    f"Answers to {self.name} cannot use `{package}`. Among its packages, name only "
                    "installed ones as they are imported, and not tenfold's own."
                )
        return Scheme(
            self.name,
            {name: self._weighted(schemes[name].exercises[name]) for name in self.exercises},
            {
                name: replace(question, points=self.settings.points.get(name, question.points))
                for name, scheme in schemes.items()
                if (question := scheme.written.get(name))
            },
            tuple(dict.fromkeys(packages)),
        )

    @cached_property
    def sheet(self) -> Sheet:
        sheet = self._homes[0].sheet
        if self._composition:
            path = sheet.path if len(self._homes) == 1 else Path(f"the sheet of {self.name}")
            sheet = Sheet(path, self._composition.cells)
        if self.settings != FrozenSettings() and self.scheme.packages != DEFAULT_PACKAGES:
            allowed = ", ".join(self.scheme.packages)
            cells = [
                replace(cell, source=_MAY_USE.sub(allowed, cell.source)) for cell in sheet.cells
            ]
            sheet = replace(sheet, cells=cells)
        return sheet

    @property
    def sheet_path(self) -> Path:
        return self.sheet.path

    @property
    def notes(self) -> list[str]:
        """What the instructor should know of a choice of exercises."""
        return self._composition.notes if self._composition else []

    @cached_property
    def public_cases(self) -> "CaseSet":
        from grader.cases.frozen import CaseSet

        return CaseSet.loads(self.public_json())

    def public_json(self) -> str:
        """Built-in cases are cached, since freezing takes longer than checking."""
        if IS_STUDENT_PACKAGE:
            return (FROZEN / f"{self.name}.json").read_text("utf-8")
        if self.is_own or (self.settings, self.limits) != (FrozenSettings(), Limits()):
            return self._frozen()
        cached = user_cache_path("tenfold") / f"{self.name}.json"
        version = source_digest("assignments.support", "grader", "reference")
        with suppress(OSError, ValueError):
            frozen_by, text = cached.read_text().split("\n", 1)
            if frozen_by == version:
                return text
        text = self._frozen()
        with suppress(OSError):
            write(cached, f"{version}\n{text}".encode())
        return text

    def notebook(self) -> bytes:
        """The sheet as a notebook whose check cells use the installed tenfold."""
        if IS_STUDENT_PACKAGE:
            return (FROZEN / f"{self.name}.ipynb").read_bytes()
        from tenfold.notebooks import build

        return build.dumps(build.notebook(self.sheet.cells, self.scheme, build.INSTALLED))

    def script(self) -> bytes:
        is_as_written = self.sheet is self._homes[0].sheet
        return self.sheet.path.read_bytes() if is_as_written else self.sheet.script().encode()

    def import_sheets(self) -> None:
        for home in self._homes:
            home.import_sheet()

    @property
    def _homes(self) -> list[Original]:
        return list(dict.fromkeys(self.items.values())) or [self.originals[self.name]]

    def _frozen(self) -> str:
        from grader.scheme.freeze import PUBLIC_SECRET, freeze

        with own.faults_named():
            return freeze(self.scheme, PUBLIC_SECRET, self.limits)

    def _weighted(self, exercise: "Exercise") -> "Exercise":
        """An optional exercise counts once it is chosen by name, or given points."""
        named = [entry.rpartition(".")[2] for entry in self.settings.exercises or ()]
        counts = self.settings.extensions or exercise.name in (*self.settings.points, *named)
        points = self.settings.points.get(exercise.name, exercise.points)
        return replace(exercise, points=points, extension=exercise.extension and not counts)

    @cached_property
    def _composition(self) -> "Composition | None":
        """None if the sheet is right as it was written."""
        if self.settings == FrozenSettings():
            return None
        from tenfold.content.composing import Composition

        optional = [name for name, each in self.scheme.exercises.items() if each.extension]
        was_optional = [n for n in self.exercises if self.items[n].scheme.exercises[n].extension]
        if not (self.settings.exercises or self.settings.title or optional != was_optional):
            return None
        with self._setting("exercises"):
            return Composition(self.title, self.items, optional)

    @contextmanager
    def _setting(self, key: str) -> Iterator[None]:
        try:
            yield
        except SchemeError:
            raise
        except InputError as error:
            raise InputError(f"{SETTINGS}: `assignments.{self.name}.{key}`: {error}") from None


def assignments(course: Course | None = None) -> dict[str, Assignment]:
    """Without a course, the built-in ones as they are. No author's code is run."""
    if course is None or IS_STUDENT_PACKAGE:
        return _built_in()
    sheets, settings = originals(course.root), course.settings
    composed = [name for name, each in settings.assignments.items() if each.exercises]
    for name in (name for name in composed if name not in sheets):
        try:
            own.require_assignment_name(name)
        except InputError as error:
            raise InputError(f"{SETTINGS}: {error}") from None
    return {name: Assignment(name, sheets, settings) for name in [*sheets, *composed]}


@cache
def _built_in() -> dict[str, Assignment]:
    sheets = originals(None)
    return {name: Assignment(name, sheets) for name in sheets}


def assignment(name: str, course: Course | None = None) -> Assignment:
    known = assignments(course)
    if name not in known:
        raise unknown("assignment", name, known)
    return known[name]


def questions(course: Course | None = None) -> dict[str, Entry]:
    """The student package carries its course's questions along."""
    root = FROZEN if IS_STUDENT_PACKAGE else course.root if course else None
    if not (root and (root / own.QUESTIONS).is_dir()):
        return entries()
    own.mount(root)
    return entries(root / own.QUESTIONS)


def own_questions(course: Course | None) -> dict[str, Entry]:
    found = questions(course).items()
    return {n: e for n, e in found if course and e.path.is_relative_to(course.root / own.QUESTIONS)}


def require_questions(names: Iterable[str], course: Course | None) -> None:
    known = questions(course)
    for name in (name for name in names if name not in known):
        raise unknown("question", name, known, "`tenfold list` names them.")


def practice_for(name: str, course: Course | None) -> list[str]:
    """The questions to work through after trouble with an assignment."""
    known = assignments(course).get(name)
    topics, kinds = known.topics if known else [name], ("calculation", "derivation", "code")
    return [n for n, e in questions(course).items() if e.topic in topics and e.kind in kinds]
