"""The files in a download, which is a zip or a folder. Nothing here writes to disk."""

import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from grader.errors import InputError

MAX_ENTRIES = 200_000
MAX_TOTAL_GB = 20
MAX_HAND_IN_FILES = 5_000
MAX_HAND_IN_MB = 500
MAX_NESTING = 4
MAX_DEPTH = 30

_JUNK = {"__MACOSX", ".DS_Store", "Thumbs.db", ".ipynb_checkpoints", "__pycache__", ".git", ".venv"}
_JUNK |= {".pytest_cache"}
_DAMAGE = (
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)
# zipfile inflates the other methods without a bound, so a few bytes could fill all memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

Parts = tuple[str, ...]
Report = Callable[[str, str], None]  # told a path, and why it is left out


class TooLarge(InputError):
    """A download or a hand-in is past a limit."""


@dataclass(frozen=True)
class File:
    parts: Parts
    size: int
    read: Callable[[], bytes]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")


def download(path: Path, skip: Report) -> list[File]:
    try:
        found = _in_folder(path, skip) if path.is_dir() else _in_zip(zipfile.ZipFile(path), skip)
        return _within_limits(path.name, found)
    except FileNotFoundError:
        raise InputError(f"There is no {path}. Name the platform's zip, or a folder.") from None
    except (NotImplementedError, UnicodeError, zipfile.BadZipFile):
        raise InputError(f"{path.name} is not a zip, or is damaged. Download it again.") from None


def wrapped(files: list[File], skip: Report) -> list[File]:
    """What is in the lone zip of a download that was zipped again, or else nothing."""
    if len(files) == 1 and files[0].is_zip and files[0].size <= MAX_HAND_IN_MB * 2**20:
        with suppress(*_DAMAGE):
            inner = zipfile.ZipFile(io.BytesIO(files[0].read()))
            return _within_limits(files[0].parts[-1], _in_zip(inner, skip))
    return []


def _within_limits(name: str, found: Iterator[File]) -> list[File]:
    files = list(islice(found, MAX_ENTRIES + 1))
    if len(files) > MAX_ENTRIES or sum(file.size for file in files) > MAX_TOTAL_GB * 2**30:
        limit = f"{MAX_ENTRIES:,} files or {MAX_TOTAL_GB} GB"
        raise TooLarge(f"{name} holds more than {limit}. Collect it in parts.")
    return files


def unpacked(files: Iterable[File], skip: Report) -> list[tuple[Parts, bytes]]:
    """One hand-in's contents, with each zip in it replaced by what it holds."""
    contents: list[tuple[Parts, bytes]] = []
    count = size = 0
    todo = [(file, 0) for file in files]
    for file, nesting in todo:
        count, size = count + 1, size + file.size
        if count > MAX_HAND_IN_FILES or size > MAX_HAND_IN_MB * 2**20:
            raise TooLarge(f"it holds more than {MAX_HAND_IN_FILES:,} files or {MAX_HAND_IN_MB} MB")
        try:
            content = file.read()
        except _DAMAGE:
            skip(file.path, "it is damaged or encrypted")
            continue
        if file.is_zip and not file.parts[-1].startswith("selfcheck-"):
            if nesting == MAX_NESTING:
                raise TooLarge(f"its zips are nested more than {MAX_NESTING} deep")
            try:
                inner = _in_zip(zipfile.ZipFile(io.BytesIO(content)), skip, file.parts[:-1])
                todo += [(each, nesting + 1) for each in islice(inner, MAX_HAND_IN_FILES)]
                continue
            except _DAMAGE:
                skip(file.path, "it is a damaged zip, and is filed as it is")
        contents.append((file.parts, content))
    return contents


def _in_zip(archive: zipfile.ZipFile, skip: Report, within: Parts = ()) -> Iterator[File]:
    for entry in archive.infolist():
        name = unicodedata.normalize("NFC", entry.filename)
        parts = (*within, *(part for part in re.split(r"[/\\]", name) if part not in ("", ".")))
        if name.endswith(("/", "\\")) or _is_junk(parts):
            continue
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
            skip(name, "its path leads out of the download")
        elif stat.S_ISLNK(entry.external_attr >> 16):
            skip(name, "it is a link")
        elif entry.compress_type not in _METHODS:
            skip(name, "it is compressed in an unusual way. Unzip it, and collect the folder")
        elif len(parts) > MAX_DEPTH or any(len(part.encode()) > 240 for part in parts):
            skip(name[:200], "its path is too long")
        elif len(parts) > len(within):
            yield File(parts, entry.file_size, partial(_read, archive, entry))


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """No more than the size that the entry declares, which is what the limits count."""
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)


def _in_folder(folder: Path, skip: Report, within: Parts = ()) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        parts = (*within, unicodedata.normalize("NFC", path.name))
        if _is_junk(parts):
            continue
        if path.is_symlink():
            skip("/".join(parts), "it is a link")
        elif len(parts) > MAX_DEPTH:
            skip("/".join(parts), "its path is too long")
        elif path.is_dir():
            yield from _in_folder(path, skip, parts)
        elif path.is_file():
            yield File(parts, path.stat().st_size, path.read_bytes)


def _is_junk(parts: Parts) -> bool:
    return any(part in _JUNK or part.startswith("._") for part in parts)
