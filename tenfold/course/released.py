"""A released assignment: all that grading reads. Nothing here depends on the installed schemes."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from grader.cases.frozen import CaseSet
from grader.errors import InputError
from grader.judging.verdict import Result
from grader.running.worker import Worker
from grader.work.finding import find_work
from grader.work.submission import Work
from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.course.settings import FrozenSettings
from tenfold.files import digest_of
from tenfold.notebooks.build import Notebook
from tenfold.notebooks.rebuild import Form


@dataclass(frozen=True)
class Released:
    course: Course
    name: str
    _contents: dict[Path, bytes] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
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
            catalogue.assignment(name, course)  # says so if there is none
            raise InputError(f"{name} is not released in this course. Run: tenfold release {name}")
        return released

    @classmethod
    def all_in(cls, course: Course) -> list["Released"]:
        return [
            cls(course, path.parent.name) for path in sorted(course.private.glob("*/release.json"))
        ]

    @cached_property
    def notebook(self) -> Notebook:
        notebook: Notebook = self._load(self.notebook_path, json.loads)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return notebook

    @cached_property
    def form(self) -> Form:
        return Form(self.notebook)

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

    @cached_property
    def written(self) -> dict[str, float]:
        """The points of each question that a person marks."""
        roles = (cell["metadata"].get("nbgrader", {}) for cell in self.notebook["cells"])
        return {r["grade_id"]: r["points"] for r in roles if r.get("grade") and r["solution"]}

    @property
    def autograded_points(self) -> float:
        return round(sum(exercise.points for exercise in self.public.exercises.values()), 2)

    @property
    def max_score(self) -> float:
        return round(self.autograded_points + sum(self.written.values()), 2)

    def load(self) -> None:
        """Read everything now, so that damage is one error and not one for each student."""
        _ = self.public, self.hidden, self.form, self.digest

    def refuse_if_outdated(self) -> None:
        frozen = msgspec.convert(self._load(self.record, json.loads)["settings"], FrozenSettings)
        if frozen != self.course.settings.of(self.name).frozen:
            raise InputError(
                f"tenfold.toml has changed for {self.name} since its release. "
                f"Undo that, or apply it: tenfold release {self.name} --update"
            )

    def changed_files(self) -> list[str]:
        """Those of the course's own that it was made from, and that have since been edited."""
        digests = self._load(self.record, json.loads)["own"]
        return [name for name, old in digests.items() if digest_of(self.course.root / name) != old]

    def work_in(self, folder: Path) -> Work:
        return find_work(folder, self.name, self.public.exercises, deep=True)

    def ungraded(self, problem: str) -> Result:
        return Result(self.autograded_points, problem=problem.encode(errors="replace").decode())

    def worker(self, confined: bool) -> Worker:
        private = [self.course.root, Path(str(files("reference")))]
        return Worker(self.hidden.packages, private, "required" if confined else "off")

    def _cases(self, kind: str) -> CaseSet:
        cases: CaseSet = self._load(self.private / f"{kind}.json", CaseSet.loads)
        return replace(cases, limits=self.course.settings.engine_limits(self.name))

    def _load(self, path: Path, parse: Any) -> Any:
        try:
            # Each file is read once, so that the digest is of the very cases that are used.
            if path not in self._contents:
                self._contents[path] = path.read_bytes()
            return parse(self._contents[path])
        except (FileNotFoundError, LookupError, TypeError, ValueError):
            raise InputError(
                f"{path.relative_to(self.course.root)} is missing or damaged. "
                f"Run: tenfold release {self.name} --update"
            ) from None
