"""Read a student's work, with the files that it names."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import UnreadableWork
from grader.work.cells import NO_ANSWER, Cell, read_cells

SUFFIXES = (".ipynb", ".py")
MAX_FILE_MB = 100
MAX_CODE_KB = 1_000
MAX_COMPANIONS = 200
MAX_COMPANION_MB = 8

# What a handout or nbgrader puts beside the work.
NOT_THE_STUDENTS = {"conftest.py", "selfcheck.py", "submission_secret.txt", "timestamp.txt"}

_WRITTEN = re.compile(r"\s*%%writefile +(\w{1,50}\.py)\s*\n")


@dataclass(frozen=True)
class Work:
    path: Path
    cells: list[Cell]
    companions: dict[str, bytes]  # the student's own modules and data, by relative path
    digest: str

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    @property
    def modules(self) -> dict[str, bytes]:
        return {name: code for name, code in self.companions.items() if name.endswith(".py")}

    @cached_property
    def code(self) -> str:
        return _code(self.cells)

    @property
    def reminder(self) -> str:
        """For the student, if written answers are blank. No self-check can see more of those."""
        blank = sum(cell.source.strip() == NO_ANSWER for cell in self.cells)
        return f"Written answers, which a person marks: {blank} still blank." * bool(blank)


def read_work(path: Path) -> Work:
    if path.suffix.lower() not in SUFFIXES:
        raise UnreadableWork(f"{path.name} is not work to check. Name a .ipynb or .py file.")
    content = read_file(path)
    cells = read_cells(path.name, content)
    code = _code(cells)
    if len(code) > MAX_CODE_KB * 1000:
        raise UnreadableWork(f"{path.name} has more than {MAX_CODE_KB:,} kB of code. Remove some.")
    companions = _companions(path, code)
    for cell in cells:
        if written := _WRITTEN.match(cell.source):
            companions[written[1]] = cell.source[written.end() :].encode()
    digest = hashlib.sha256(content)
    for name, data in sorted(companions.items()):
        digest.update(f"\0{name!r}\0{len(data)}\0".encode() + data)
    return Work(path, cells, companions, digest.hexdigest())


def read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise UnreadableWork(f"There is no file {path}. Check the name and the folder.")
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise UnreadableWork(f"{path.name} is over {MAX_FILE_MB} MB. Clear its outputs.")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableWork(f"{path.name} cannot be read: {error.strerror}.") from None


def lines_with(code: str, *words: str) -> str:
    """The lines that hold any of these words."""
    found = [word for word in words if word in code]
    return "\n".join([line for word in found for line in code.split("\n") if word in line])


def _code(cells: list[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.kind == "code")


def _companions(path: Path, code: str) -> dict[str, bytes]:
    """The modules and data files beside `path` that its code names, or that those modules name."""
    unused = {
        entry
        for entry in path.parent.iterdir()
        if entry.name not in NOT_THE_STUDENTS and entry.name != path.name and not entry.is_symlink()
    }
    found: dict[str, bytes] = {}
    texts = [code]
    while texts and unused:
        text = texts.pop()
        lines = lines_with(text, "import ", "import\t", "import(", "import*", "%run", "sys.path")
        imported = set(re.findall(r"\w+", lines))
        named = {
            entry
            for entry in unused
            if entry.name.removesuffix(".py") in imported
            or any(f"{entry.name}{quote}" in text for quote in "'\"" if entry.is_file())
        }
        unused -= named
        for file in (file for entry in named for file in _files(entry)):
            if len(found) == MAX_COMPANIONS:
                raise UnreadableWork(f"{path.name} needs more than {MAX_COMPANIONS} other files.")
            room = MAX_COMPANION_MB * 2**20 - sum(map(len, found.values()))
            if file.stat().st_size <= room:  # Larger files are data for demos.
                content = found[file.relative_to(path.parent).as_posix()] = read_file(file)
                texts += [content.decode(errors="replace")] if file.suffix == ".py" else []
    return found


def _files(entry: Path) -> Iterator[Path]:
    """A file itself, or the modules of a package. Links are never followed."""
    if entry.is_file():
        yield entry
    elif entry.is_dir():
        for inner in sorted(entry.iterdir()):
            if not inner.is_symlink() and (inner.suffix == ".py" or inner.name.isidentifier()):
                yield from (file for file in _files(inner) if file.suffix == ".py")
