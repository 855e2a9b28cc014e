"""The student package: a wheel with the self-check and the question bank, and no solution."""

import ast
import re
from collections.abc import Collection, Iterator
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from wheel.wheelfile import WheelFile

from grader.errors import InputError
from grader.scheme.leaks import imports
from grader.scheme.places import shown
from tenfold import catalogue
from tenfold.content import own
from tenfold.course.folder import Course
from tenfold.course.released import Released

_PACKAGES = ("assignments", "grader", "question_bank", "tenfold")
_FOR_INSTRUCTORS = "dateparser jupyter-core nbgrader pyyaml sqlalchemy traitlets wheel"
_FROZEN = f"assignments/{catalogue.FROZEN.name}"


def student_package(folder: Path, course: Course | None, withheld: Collection[str]) -> Path:
    """Build it in `folder`, with a course's points, cases and own content if there is one."""
    catalogue.require_questions(withheld, course)
    left_out = {catalogue.questions(course)[name].path.resolve() for name in withheld}
    version = f"{metadata.version('tenfold')}+student"
    path = folder / f"tenfold-{version}-py3-none-any.whl"
    contents = _own_questions(course, left_out) if course else {}
    contents |= [*_sources(left_out), *_frozen(course), *_metadata(version)]
    folder.mkdir(parents=True, exist_ok=True)
    with WheelFile(path, "w") as wheel:
        for name, content in contents.items():
            wheel.writestr(name, content)
    return path


def _sources(left_out: set[Path]) -> Iterator[tuple[str, bytes]]:
    for package in _PACKAGES:
        root = Path(str(files(package)))
        for path in sorted(root.rglob("*")):
            if (
                path.is_file()
                and "__pycache__" not in path.parts
                and path.resolve() not in left_out
            ):
                yield path.relative_to(root.parent).as_posix(), path.read_bytes()


def _frozen(course: Course | None) -> Iterator[tuple[str, bytes]]:
    """The sheets, and what stands in for their mark schemes. A course's own wait for release."""
    built_in = catalogue.assignments()
    for name, assignment in catalogue.assignments(course).items():
        if course and (released := Released(course, name)).record.exists():
            kept = (released.private / file for file in ("sheet.py", "sheet.ipynb", "public.json"))
            script, notebook, cases = (path.read_bytes() for path in kept)
        elif name in built_in:
            assignment = built_in[name] if assignment.is_own else assignment
            script, notebook = assignment.script(), assignment.notebook()
            cases = assignment.public_json().encode()
        else:
            continue
        yield f"assignments/{name}.py", script
        yield f"{_FROZEN}/{name}.ipynb", notebook
        yield f"{_FROZEN}/{name}.json", cases


def _own_questions(course: Course, left_out: set[Path]) -> dict[str, bytes]:
    """The questions that are not withheld, and only those files beside them that they import."""
    found: dict[Path, bytes] = {}
    todo = [e.path for e in catalogue.own_questions(course).values()]
    todo = [path for path in todo if path.resolve() not in left_out]
    while todo:
        path = todo.pop()
        found[path] = path.read_bytes()
        for line, name in imports(ast.parse(found[path], path)):
            if name.partition(".")[0] not in (own.PACKAGE, "reference"):
                continue
            needed = _module_file(course.root, name)
            if (
                not needed.is_relative_to(course.root / own.QUESTIONS)
                or needed.resolve() in left_out
            ):
                raise InputError(
                    f"{shown(path)}, line {line}: students must not get `{name}`. Do without it, "
                    "or name the question under exam_questions."
                )
            todo += [needed] if needed not in found else []
    return {f"{_FROZEN}/{p.relative_to(course.root).as_posix()}": text for p, text in found.items()}


def _module_file(root: Path, imported: str) -> Path:
    """The file that holds a dotted name, or the root if there is none."""
    path = root.joinpath(*imported.split("."))
    files = (each.with_suffix(".py") for each in (path, path.parent) if each != root)
    return next((file for file in files if file.is_file()), root)


def _metadata(version: str) -> Iterator[tuple[str, bytes]]:
    ours = metadata.metadata("tenfold")
    needs = [need for need in metadata.requires("tenfold") or [] if "extra ==" not in need]
    needs = [n for n in needs if re.split(r"[^\w-]", n)[0] not in _FOR_INSTRUCTORS.split()]
    fields = [
        "Metadata-Version: 2.1",
        "Name: tenfold",
        f"Version: {version}",
        f"Requires-Python: {ours['Requires-Python']}",
        *(f"Requires-Dist: {need}" for need in [*needs, "scikit-learn"]),
    ]
    for name, text in {
        "METADATA": "\n".join(fields),
        "WHEEL": "Wheel-Version: 1.0\nGenerator: tenfold\nRoot-Is-Purelib: true\nTag: py3-none-any",
        "entry_points.txt": "[console_scripts]\ntenfold = tenfold.cli:main",
        "LICENSE": metadata.distribution("tenfold").read_text("licenses/LICENSE") or "MIT",
    }.items():
        yield f"tenfold-{version}.dist-info/{name}", f"{text}\n".encode()


def near_to_solutions() -> list[str]:
    """The built-in questions whose model answers are lines of numpy, as the exercises' are."""
    return [name for name, entry in catalogue.questions().items() if entry.kind == "code"]
