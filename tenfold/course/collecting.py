"""File a platform's download under `submitted/`. What it replaces is kept under `attempts/`."""

import hashlib
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

import msgspec

from grader.errors import InputError, UnreadableWork
from grader.work.submission import SUFFIXES
from tenfold.course.handin import RECEIPTS, TIMESTAMP, read_timestamp
from tenfold.course.origins import Origin, read_origins
from tenfold.course.released import Released
from tenfold.files import write
from tenfold.platforms import archive
from tenfold.platforms.layouts import GRADESCOPE_INDEX, Owner, Placed, recognise

if TYPE_CHECKING:
    from tenfold.platforms.times import Times

Contents = dict[archive.Parts, bytes]


@dataclass
class Collected:
    platform: str = ""
    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    timed: list[str] = field(default_factory=list)  # who got a time from a worksheet
    doubts: dict[str, str] = field(default_factory=dict)  # why they did not, by student
    not_placed: dict[str, str] = field(default_factory=dict)  # the reason, by path
    problems: dict[str, str] = field(default_factory=dict)  # why it cannot be graded, by student


def collect(
    released: Released, download: Path, is_plain: bool = False, times: "Times | None" = None
) -> Collected:
    report = Collected()
    files = archive.download(download, report.not_placed.__setitem__)
    inner = archive.wrapped(files, report.not_placed.__setitem__)
    if inner and recognise(inner, released.name)[0] != "plain":
        files = inner
    report.platform, placed = recognise(files, released.name, is_plain)
    if not placed:
        raise InputError(
            f"{download.name} holds no student's work. Name the platform's download of all "
            "submissions, or a folder with a folder for each student."
        )
    if times and report.platform != "moodle":
        raise InputError(f"--times is for Moodle, and {download.name} is not. Leave it out.")
    for file in set(files) - {each.file for each in placed}:
        if file.parts[-1] != GRADESCOPE_INDEX:
            report.not_placed[file.path] = "its name does not say whose it is"
    by_owner: dict[str, list[Placed]] = defaultdict(list)
    for each in placed:
        by_owner[each.owner.key].append(each)

    origins, source = read_origins(released.private), _digest_of(download, files)
    students = _students(
        released, report.platform, [own[0].owner for own in by_owner.values()], origins
    )
    try:
        for key, own in by_owner.items():
            student = students[key]
            origin = origins.setdefault(student, Origin(report.platform, key, ""))
            origin.platform, origin.key, origin.name = report.platform, key, own[0].owner.name
            filer = _Filer(released, student, origin, report, source in origin.downloads)
            filer.file(own)
            if times and (time := times.of(key, origin.name)):
                filer.stamp(time)
            origin.downloads = [*dict.fromkeys([*origin.downloads, source])]
    finally:
        write(released.private / "origins.json", msgspec.json.encode(origins))
    return report


def _digest_of(download: Path, files: Sequence[archive.File]) -> str:
    if download.is_dir():
        paths = [download.joinpath(*file.parts) for file in files]
        times = [path.stat().st_mtime_ns for path in paths if path.exists()]
        return hashlib.sha256(repr(times).encode()).hexdigest()
    with download.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _students(
    released: Released, platform: str, owners: Sequence[Owner], origins: dict[str, Origin]
) -> dict[str, str]:
    """Each owner's folder name: their name or, if they share it, their name and id.

    Moodle's ids change with every assignment, so only the name can join a student's weeks.
    """
    known = {o.key: student for student, o in origins.items() if o.platform == platform}
    shared = set()
    for each in Released.all_in(released.course):
        people = {
            o.key: o.name for o in read_origins(each.private).values() if o.platform == platform
        }
        people |= {owner.key: owner.name for owner in owners if each == released}
        names = Counter(_safe(name).casefold() for name in people.values())
        shared |= {name for name, bearers in names.items() if bearers > 1}
    shared.add("participant")  # Moodle's name for everyone under blind marking

    def folder(owner: Owner) -> str:
        name = _safe(owner.name)
        tag = (
            owner.key if owner.key.isdigit() else hashlib.sha256(owner.key.encode()).hexdigest()[:6]
        )
        return f"{name}_{tag}" if name.casefold() in shared else name

    return {owner.key: known.get(owner.key) or folder(owner) for owner in owners}


def _safe(name: str) -> str:
    """A name that every file system, and nbgrader's patterns, take as it is."""
    printable = "".join(c if c.isprintable() else "_" for c in name)
    short = printable.encode()[:100].decode(errors="ignore")
    return re.sub(r'[][\\/:*?"<>|]', "_", short).strip(". ") or "unnamed"


@dataclass
class _Filer:
    """Files one student's attempts."""

    released: Released
    student: str
    origin: Origin
    report: Collected
    is_repeat: bool  # whether this very download was collected before

    @property
    def folder(self) -> Path:
        return self.released.course.folder("submitted", self.student, self.released.name)

    @property
    def shelf(self) -> Path:
        return self.released.course.folder("attempts", self.student, self.released.name)

    def file(self, placed: list[Placed]) -> None:
        existed, changed = self.folder.exists(), False
        attempts = _attempts(placed)
        for attempt in attempts:
            changed |= self._file_attempt(attempt, is_last=attempt is attempts[-1])
        outcome = self.report.updated if existed else self.report.new
        (outcome if changed else self.report.unchanged).append(self.student)
        self.origin.is_late = any(each.is_late for each in attempts[-1])
        if self.origin.is_late:
            self.report.late.append(self.student)
        try:
            self.released.work_in(self.folder)
        except UnreadableWork as error:
            self.report.problems[self.student] = str(error)

    def stamp(self, time: datetime) -> None:
        """Give this download's work its time. Where other times disagree, a person has to say."""
        if self.student in self.report.not_placed:
            return
        zone, text = self.released.course.settings.zone, f"{time:%Y-%m-%d %H:%M:%S}"
        told = read_timestamp(text.encode(), zone)
        assert told
        earlier = (_time_of(folder, zone) for folder in self.shelf.glob("*"))
        if (self.folder / TIMESTAMP).exists():
            if _time_of(self.folder, zone) != told:
                self.report.doubts[self.student] = (
                    f"The worksheet says {text}, but {TIMESTAMP} has another time, which stays. "
                    "To take the worksheet's, delete that file and collect again."
                )
        elif any(other and other >= told for other in earlier):
            self.report.doubts[self.student] = (
                f"The worksheet's {text} is of an earlier attempt. Download the worksheet again."
            )
        else:
            write(self.folder / TIMESTAMP, text.encode())
            self.report.timed.append(self.student)

    def _file_attempt(self, attempt: list[Placed], is_last: bool) -> bool:
        """Returns whether the attempt is now the one that counts."""
        contents, time = self._contents(attempt), attempt[0].time
        digest = hashlib.sha256(str(time).encode())
        for parts, content in sorted(contents.items()):
            digest.update(repr((parts, len(content))).encode() + content)
        if digest.hexdigest() in self.origin.seen and (self.folder.exists() or not is_last):
            # A student who goes back to an earlier version does so in a new download.
            is_current = digest.hexdigest() == self.origin.current
            if is_last and not is_current and self.is_repeat:
                self.report.not_placed[self.student] = (
                    "a later download has other work, which stays"
                )
            if is_current or self.is_repeat or time or not is_last:
                return False
        zone = self.released.course.settings.zone
        if time:
            utc = time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC)
            contents[(TIMESTAMP,)] = f"{utc:%Y-%m-%d %H:%M:%S.%f} UTC".encode()
        with tempfile.TemporaryDirectory(dir=self.released.private) as staging:
            fresh = Path(staging, "attempt")
            fresh.mkdir()
            for parts, content in contents.items():
                write(fresh.joinpath(*parts), content)
            with suppress(UnreadableWork):  # Stock nbgrader finds work only by its proper name.
                work = self.released.work_in(fresh).path
                proper = work.with_name(self.released.name + work.suffix.lower())
                if not proper.exists():
                    work.rename(proper)
            new, old = _time_of(fresh, zone), _time_of(self.folder, zone)
            counts = is_last and not (new and old and new < old)
            if counts and self.folder.exists():
                self._keep(self.folder)
            if counts:
                self.folder.parent.mkdir(parents=True, exist_ok=True)
                fresh.rename(self.folder)
                is_unzoned = time and not (time.tzinfo or self.released.course.settings.timezone)
                self.origin.current = digest.hexdigest()
                self.origin.local_time = time if is_unzoned else None
            else:
                self._keep(fresh)
        self.origin.seen.append(digest.hexdigest())
        return counts

    def _keep(self, folder: Path) -> None:
        self.shelf.mkdir(parents=True, exist_ok=True)
        places = (self.shelf / str(number) for number in count(1))
        folder.rename(next(place for place in places if not place.exists()))

    def _contents(self, attempt: list[Placed]) -> Contents:
        def skip(path: str, reason: str) -> None:
            self.report.not_placed[f"{self.student}: {path}"] = reason

        files = [archive.File(each.parts, each.file.size, each.file.read) for each in attempt]
        try:
            contents = _rooted(archive.unpacked(files, skip), self.released.name)
        except archive.TooLarge as error:
            skip("the whole hand-in", str(error))
            return {}
        if self.report.platform != "plain":  # A student does not get to say when they handed in.
            for name in RECEIPTS:
                if (name,) in contents:
                    contents[(f"own-{name}",)] = contents.pop((name,))
        return contents


def _attempts(placed: list[Placed]) -> list[list[Placed]]:
    """One student's files by attempt, the latest last. Files that were replaced come first."""
    by_time: dict[datetime | None, list[Placed]] = defaultdict(list)
    for each in placed:
        by_time[each.time].append(each)
    *earlier, last = (by_time[t] for t in sorted(by_time, key=lambda t: t.timestamp() if t else 0))
    newest = {each.parts: each.version for each in sorted(last, key=lambda each: each.version)}
    replaced = [[each] for each in last if each.version < newest[each.parts]]
    return [*earlier, *replaced, [each for each in last if each.version == newest[each.parts]]]


def _rooted(files: list[tuple[archive.Parts, bytes]], assignment: str) -> Contents:
    """Bring the work's folder to the top, and number what would then clash."""

    def rank(parts: archive.Parts) -> tuple[bool, bool, int]:
        name = PurePosixPath(parts[-1].lower())
        return assignment not in name.stem, name.suffix != ".ipynb", len(parts)

    works = [parts for parts, _ in files if parts[-1].lower().endswith(SUFFIXES)]
    best = min(map(rank, works), default=None)
    roots = {parts[:-1] for parts in works if rank(parts) == best}  # several, if it is ambiguous
    contents: Contents = {}
    folders: set[archive.Parts] = set()
    for parts, content in files:
        root = next((root for root in roots if parts[: len(root)] == root), ())
        path: archive.Parts = ()
        for depth, part in enumerate(parts[len(root) :], start=len(root) + 1):
            name = PurePosixPath(part.replace(":", "_"))
            options = (
                (*path, f"{name.stem} ({n}){name.suffix}" if n > 1 else name.name) for n in count(1)
            )
            if depth < len(parts):
                folders.add(path := next(p for p in options if p not in contents))
            else:
                path = next(
                    p for p in options if p not in folders and contents.get(p, content) == content
                )
        contents[path] = content
    return contents


def _time_of(folder: Path, zone: tzinfo) -> datetime | None:
    with suppress(OSError, UnreadableWork):
        return read_timestamp((folder / TIMESTAMP).read_bytes(), zone)
    return None
