"""A new assignment or question in a course: a small one that works, to be changed."""

from importlib.resources import files
from pathlib import Path
from typing import get_args

from grader.errors import InputError, unknown
from grader.scheme.places import shown
from question_bank.catalogue import Kind
from tenfold import catalogue
from tenfold.content import own
from tenfold.course.folder import Course

KINDS: tuple[str, ...] = get_args(Kind)


def new_assignment(course: Course, name: str) -> list[Path]:
    own.require_assignment_name(name)
    if (course.root / "source" / name).exists() and name not in catalogue.assignments(course):
        raise InputError(f"nbgrader already has an assignment {name}. Choose another name.")
    places = {"sheet": own.SHEETS, "solution": own.SOLUTIONS}
    return _scaffold(course, name, places)


def new_question(course: Course, name: str, topic: str, kind: str = "calculation") -> list[Path]:
    own.require_name("a question", name)
    own.require_name("a topic", topic)
    if name == "q":
        raise InputError("A question's file needs the name `q` for its tools. Choose another name.")
    if kind not in KINDS:
        raise unknown("kind of question", kind, KINDS)
    return _scaffold(course, name, {f"questions/{kind}": own.QUESTIONS / topic})


def _scaffold(course: Course, name: str, places: dict[str, Path]) -> list[Path]:
    """Copy each template that `places` names into its folder."""
    paths = {model: course.root / folder / f"{name}.py" for model, folder in places.items()}
    for path in (path for file in paths.values() for path in (file, file.with_suffix(""))):
        if path.exists() or path.is_symlink():
            raise InputError(f"{shown(path)} is already there. Edit it, or choose another name.")
    if name in catalogue.assignments(course) or name in catalogue.questions(course):
        raise InputError(f"An assignment or a question is already called {name}. Choose another.")
    title = name.replace("_", " ").capitalize()
    for model, path in paths.items():
        template = (files("tenfold.content") / "templates" / f"{model}.py.txt").read_text("utf-8")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(template.replace("__NAME__", name).replace("__TITLE__", title))
    if not (ignored := course.root / own.PACKAGE / ".gitignore").exists():
        ignored.write_text("__pycache__/\n")
    return list(paths.values())
