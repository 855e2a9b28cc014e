"""A released assignment: all that grading reads. Nothing here depends on the installed schemes."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from grader.cases.frozen import CaseSet
from grader.errors import InputError, unknown
from grader.judging.verdict import Result
from grader.running.worker import Worker
from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.course.settings import AssignmentSettings
from tenfold.notebooks.build import Notebook


@dataclass(frozen=True)
class Released:
    course: Course
    name: str

    @property
    def private(self) -> Path:
        return self.course.private / self.name

    @property
    def record(self) -> Path:
        """Written last, so that a release which failed halfway does not count."""
        return self.private / "release.json"

    @property
    def notebook_path(self) -> Path:
        return self.course.root / "release" / self.name / f"{self.name}.ipynb"

    @classmethod
    def open(cls, course: Course, name: str) -> "Released":
        released = cls(course, name)
        if not (name.isidentifier() and released.record.is_file()):
            if name not in catalogue.assignments():
                raise unknown("assignment", name, catalogue.assignments())
            raise InputError(f"{name} is not released in this course. Run: tenfold release {name}")
        return released

    @cached_property
    def notebook(self) -> Notebook:
        notebook: Notebook = self._load(self.notebook_path, json.loads)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return notebook

    @cached_property
    def public(self) -> CaseSet:
        return self._cases("public")

    @cached_property
    def hidden(self) -> CaseSet:
        return self._cases("hidden")

    @cached_property
    def digest(self) -> str:
        """Changes whenever a verdict or a graded notebook could."""
        paths = (self.private / "hidden.json", self.private / "public.json", self.notebook_path)
        contents = [self._load(path, bytes) for path in paths]
        return hashlib.sha256(b"".join([*contents, repr(self.hidden.limits).encode()])).hexdigest()

    @property
    def is_outdated(self) -> bool:
        """Whether `tenfold.toml` has changed in a way that only `release --update` applies."""
        frozen = msgspec.convert(
            self._load(self.record, json.loads)["settings"], AssignmentSettings
        )
        return frozen != self.course.settings.of(self.name)

    def ungraded(self, problem: str) -> Result:
        total = sum(exercise.points for exercise in self.public.exercises.values())
        return Result(round(total, 2), problem=problem)

    def worker(self, confined: bool) -> Worker:
        private = [self.course.root, Path(str(files("reference")))]
        return Worker(self.hidden.packages, private, "required" if confined else "off")

    def _cases(self, kind: str) -> CaseSet:
        cases: CaseSet = self._load(self.private / f"{kind}.json", CaseSet.loads)
        return replace(cases, limits=self.course.settings.engine_limits())

    def _load(self, path: Path, parse: Any) -> Any:
        try:
            return parse(path.read_bytes())
        except (FileNotFoundError, LookupError, TypeError, ValueError):
            raise InputError(
                f"{path.relative_to(self.course.root)} is missing or damaged. "
                f"Run: tenfold release {self.name} --update"
            ) from None
