"""A handout's self-check: the engine and the public cases, in one archive beside the notebook."""

import io
import zipfile
from functools import cache
from importlib.resources import files
from pathlib import Path

from grader.cases.frozen import CaseSet
from grader.errors import InputError
from grader.work.finding import find_work
from grader.work.submission import SUFFIXES

_CASES = "cases.json"
_LEFT_OUT = ("scheme", "loose")


def archive_name(assignment: str) -> str:
    return f"selfcheck-{assignment}.zip"


def handout_files(assignment: str, public: str) -> dict[str, bytes]:
    """What goes beside the notebook, by file name. The same cases give the same bytes."""
    engine = Path(str(files("grader")))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_CASES), public, zipfile.ZIP_DEFLATED)
        for path in sorted(engine.rglob("*.py")):
            if path.parent.name not in _LEFT_OUT:
                entry = zipfile.ZipInfo(path.relative_to(engine.parent).as_posix())
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    loose = (engine / "selfcheck" / "loose").glob("*.txt")
    return {
        archive_name(assignment): buffer.getvalue(),
        **{path.stem: path.read_bytes() for path in sorted(loose)},
    }


def read_handout(folder: Path, assignment: str) -> CaseSet:
    path = folder / archive_name(assignment)
    try:
        return _read(path, path.stat().st_mtime_ns)
    except (KeyError, OSError, zipfile.BadZipFile):
        raise InputError(f"{path.name} is missing or damaged. Get it from the handout.") from None


def handouts_in(folder: Path) -> list[str]:
    """The assignments whose self-checks lie in a folder."""
    return sorted(path.stem.partition("-")[2] for path in folder.glob(archive_name("*")))


def cases_in_handout(folder: Path, file: Path, named: bool) -> CaseSet | None:
    """The cases for a file that pytest has met, if it is work for a handout in `folder`."""
    if file.suffix.lower() not in SUFFIXES or file.name.startswith("test_"):
        return None
    handouts = [read_handout(folder, assignment) for assignment in handouts_in(folder)]
    if named and file.is_relative_to(folder) and handouts:
        text = file.read_bytes()
        return max(handouts, key=lambda c: sum(name.encode() in text for name in c.exercises))
    for cases in handouts:
        if (
            file.parent == folder
            and find_work(folder, cases.assignment, cases.exercises).path == file
        ):
            return cases
    return None


@cache
def _read(path: Path, version: int) -> CaseSet:
    with zipfile.ZipFile(path) as archive:
        return CaseSet.loads(archive.read(_CASES))
