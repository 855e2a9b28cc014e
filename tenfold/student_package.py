"""The student package: a wheel with the self-check and the question bank, and no solution."""

import re
from collections.abc import Collection, Iterator
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from wheel.wheelfile import WheelFile

from grader.errors import unknown
from grader.scheme.freeze import PUBLIC_SECRET, freeze
from question_bank.catalogue import entries
from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.course.release import configured
from tenfold.course.released import Released
from tenfold.course.settings import Settings
from tenfold.notebooks import build

_PACKAGES = ("assignments", "grader", "question_bank", "tenfold")
_FOR_INSTRUCTORS = {"jupyter-core", "nbgrader", "pyyaml", "sqlalchemy", "traitlets", "wheel"}


def student_package(folder: Path, course: Course | None, withheld: Collection[str]) -> Path:
    """Build it in `folder`, with a course's points and cases if there is one."""
    for name in withheld:
        if name not in entries():
            raise unknown("question", name, entries())
    left_out = {entries()[name].path.resolve() for name in withheld}
    version = f"{metadata.version('tenfold')}+student"
    path = folder / f"tenfold-{version}-py3-none-any.whl"
    contents = {**dict(_sources(left_out)), **dict(_frozen(course)), **dict(_metadata(version))}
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
    """What the package has in place of the mark schemes."""
    settings = course.settings if course else Settings()
    for name, assignment in catalogue.assignments().items():
        scheme = configured(assignment.scheme, settings.of(name).frozen)
        if course and (released := Released(course, name)).record.exists():
            cases = (released.private / "public.json").read_bytes()
        else:
            cases = freeze(scheme, PUBLIC_SECRET, settings.engine_limits()).encode()
        notebook = build.notebook(assignment.sheet.cells, scheme, build.INSTALLED)
        yield f"assignments/{catalogue.FROZEN}/{name}.json", cases
        yield f"assignments/{catalogue.FROZEN}/{name}.ipynb", build.dumps(notebook)


def _metadata(version: str) -> Iterator[tuple[str, bytes]]:
    ours = metadata.metadata("tenfold")
    needs = [need for need in metadata.requires("tenfold") or [] if "extra ==" not in need]
    needs = [need for need in needs if re.split(r"[^\w-]", need)[0] not in _FOR_INSTRUCTORS]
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
