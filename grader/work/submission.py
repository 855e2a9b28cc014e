"""Find a student's work in a folder, and read it with the files that it names."""

import hashlib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import UnreadableWork
from grader.work.cells import Cell, read_cells

SUFFIXES = (".ipynb", ".py")
MAX_FILE_MB = 100
MAX_CODE_KB = 1_000
MAX_COMPANIONS = 200
MAX_COMPANION_MB = 8

# What a handout or nbgrader puts beside the work.
_NOT_COMPANIONS = {"conftest.py", "selfcheck.py", "submission_secret.txt", "timestamp.txt"}


@dataclass(frozen=True)
class Work:
    path: Path
    cells: list[Cell]
    companions: dict[str, bytes]  # the student's own modules and data, by relative path
    digest: str

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    @cached_property
    def code(self) -> str:
        return _code(self.cells)

    def has_any_of(self, exercises: Collection[str]) -> bool:
        """Whether this defines any of them. Another sheet may well mention one, or name data so."""
        name = f"(?:{'|'.join(exercises)})"
        bindings = (
            rf"\bdef\s+{name}\b",
            rf"^{name} *= *[\w.]+ *$",
            rf"\b{name} *= *(?:lambda|.*(?:partial|vectorize))",
            rf"^\s*from .* import .*\b{name}\b",
            r"^from (?!math|numpy|pylab|scipy)\S+ import \*",
        )
        modules = (content.decode(errors="replace") for content in self.companions.values())
        texts = [self.code, *modules]
        return any(re.search(binding, text, re.M) for binding in bindings for text in texts)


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
        if written := re.match(r"\s*%%writefile +(\w+\.py)\s*\n", cell.source):
            companions[written[1]] = cell.source[written.end() :].encode()
    digest = hashlib.sha256(content)
    for name, data in sorted(companions.items()):
        digest.update(f"\0{name!r}\0{len(data)}\0".encode() + data)
    return Work(path, cells, companions, digest.hexdigest())


def find_work(folder: Path, assignment: str, exercises: Collection[str]) -> Work:
    """The answer to an assignment among a folder's files.

    A file with the assignment in its name comes before others, and any attempt comes before an
    untouched sheet. Two attempts that differ are not chosen between.
    """
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in SUFFIXES and path.name not in _NOT_COMPANIONS
        if not path.name.startswith(".")
    ]
    for path in files:
        if path.is_symlink():  # It could point to a neighbour's work, or to the reference.
            raise UnreadableWork(f"{path.name} is a link. Put the file itself in its place.")
    named = [path for path in files if assignment in path.stem.lower()]
    works = [read_work(path) for path in named]
    if not any(_is_attempt(work, exercises) for work in works):
        works += [read_work(path) for path in files if path not in named]
    works = [work for work in works if work.has_any_of(exercises)]
    modules = {name for work in works for name in work.companions}
    works = [work for work in works if work.path.name not in modules] or works
    attempts = [work for work in works if _is_attempt(work, exercises)]
    if len({_essence(work.code) for work in attempts}) > 1:
        names = " and ".join(work.path.name for work in attempts)
        raise UnreadableWork(f"{names} hold different answers. Keep only the one that counts.")
    if works:
        return (attempts or works)[0]
    if files:
        raise UnreadableWork(
            f"{files[0].name} has none of the exercises of {assignment}. Is it the right sheet?"
        )
    raise UnreadableWork(
        f"There is no {assignment}.ipynb or {assignment}.py. Put it in the folder."
    )


def read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise UnreadableWork(f"There is no file {path}. Check the name and the folder.")
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise UnreadableWork(f"{path.name} is over {MAX_FILE_MB} MB. Clear its outputs.")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableWork(f"{path.name} cannot be read: {error.strerror}.") from None


def _code(cells: list[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.kind == "code")


def _essence(code: str) -> str:
    """What a notebook and its export as a script have in common."""
    return "".join(re.sub(r"(?m)^\s*(?:[#%!]|get_ipython\().*", "", code).split())


def _is_attempt(work: Work, exercises: Collection[str]) -> bool:
    """Whether anything was written: in an untouched sheet, each definition is a bare stub."""
    stubs = re.findall(r'"""\s+(?:# YOUR CODE HERE\s+)?raise NotImplementedError', work.code)
    definitions = re.findall(rf"\bdef (?:{'|'.join(exercises)})\(", work.code)
    return work.has_any_of(exercises) and not len(stubs) == len(definitions) > 0


def _companions(path: Path, code: str) -> dict[str, bytes]:
    """The modules and data files beside `path` that its code names, or that those modules name."""
    unused = {
        entry
        for entry in path.parent.iterdir()
        if entry.name not in _NOT_COMPANIONS and entry.name != path.name and not entry.is_symlink()
    }
    found: dict[str, bytes] = {}
    texts = [code]
    while texts and unused:
        text = texts.pop()
        imported = set(
            re.findall(
                r"\w+", " ".join(re.findall(r"(?m)^.*(?:\bimport\b|%run|sys\.path).*", text))
            )
        )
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
