"""Where things lie in a course folder."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from grader.errors import InputError
from tenfold.course.settings import Settings, read_settings
from tenfold.files import write

SETTINGS = "tenfold.toml"
NBGRADER_CONFIG = "nbgrader_config.py"

_STUDENTS_FOLDERS = ("submitted", "attempts", "autograded", "feedback")


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def around(cls, path: Path) -> "Course | None":
        """The innermost course that a path lies in, but never one that a student handed in."""
        path, found = path.resolve(), None
        for folder in [*reversed(path.parents), path]:
            if found and folder.parent == found.root and folder.name in _STUDENTS_FOLDERS:
                break
            if (folder / SETTINGS).is_file():
                found = cls(folder)
        return found

    @classmethod
    def current(cls) -> "Course | None":
        """The course that the user works in. It is the only one whose own code is ever imported."""
        return cls.around(Path.cwd())

    @classmethod
    def here(cls) -> "Course":
        if course := cls.current():
            return course
        raise InputError("This is not a course folder. Go to one, or make one: tenfold init DIR")

    @classmethod
    def create(cls, root: Path) -> "Course":
        """Add what a course needs to a new folder or an nbgrader course, and replace nothing."""
        if root.exists() and not root.is_dir():
            raise InputError(f"{root} is a file. Name a folder for the course.")
        course, templates = cls(root.resolve()), files("tenfold.course") / "templates"
        for folder in ("source", "release", *_STUDENTS_FOLDERS):
            (course.root / folder).mkdir(parents=True, exist_ok=True)
        course.private.mkdir(mode=0o700, exist_ok=True)
        for path, content in {
            course.root / SETTINGS: (templates / SETTINGS).read_bytes(),
            course.private / "secret": secrets.token_hex(32).encode(),
            course.private / ".gitignore": b"*\n",
        }.items():
            if not path.exists():
                write(path, content)
        config = course.root / NBGRADER_CONFIG
        present = config.read_bytes() + b"\n\n" if config.exists() else b""
        if b"tenfold.course.hooks" not in present:
            write(config, present + (templates / "nbgrader_config.txt").read_bytes())
        return course

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.root / SETTINGS)

    @property
    def private(self) -> Path:
        """The secret, the hidden cases, the model answers and the detailed verdicts."""
        return self.root / "private"

    @property
    def secret(self) -> str:
        path = self.private / "secret"
        if not path.is_file() or not (secret := path.read_text().strip()):
            raise InputError(f"{path} is missing. Restore it, or make a new one: tenfold init .")
        return secret

    def folder(self, step: str, student: str, assignment: str) -> Path:
        """A student's folder under `submitted`, `autograded` or `feedback`."""
        return self.root.joinpath(step, student, assignment)

    def students(self, assignment: str) -> list[str]:
        """Those who have a folder for this assignment."""
        found = (path.parent.name for path in self.root.glob(f"submitted/*/{assignment}"))
        return sorted(name for name in found if not name.startswith("."))
