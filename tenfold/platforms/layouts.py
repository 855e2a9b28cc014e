"""Whose is which file in a download? Each platform says it in its own way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from pathlib import PurePosixPath

import yaml
from dateutil.parser import isoparse

from grader.errors import InputError
from tenfold.platforms.archive import File, Parts

GRADESCOPE_INDEX = "submission_metadata.yml"

_ILIAS_USER = re.compile(r".+_.+_.+_(\d+)")


@dataclass(frozen=True)
class Owner:
    key: str  # the platform's own id
    name: str


@dataclass(frozen=True)
class Placed:
    """A file of the download, with its owner and its path within their hand-in."""

    file: File
    owner: Owner
    parts: Parts
    time: datetime | None = None  # of its attempt; without a zone, the platform's local time
    version: int = 0  # of two files of one name in an attempt, the higher counts
    is_late: bool = False


def recognise(
    files: Sequence[File], assignment: str, is_plain: bool = False
) -> tuple[str, list[Placed]]:
    """The platform whose layout most of the files follow, and the files that do."""
    for layout in () if is_plain else (gradescope, moodle, blackboard, canvas, ilias):
        placed = list(layout(files, assignment))
        # Students choose the deeper parts of a path, so one cannot pass for a whole platform.
        if placed and 2 * len({each.file for each in placed}) >= len(files) - 1:
            return layout.__name__, placed
    return "plain", list(plain(files, assignment))


def moodle(files: Sequence[File], assignment: str) -> Iterator[Placed]:
    """`Name_id_assignsubmission_file[_]/files`, or flat, with `_filename` after that."""
    for file in files:
        for depth, part in enumerate(file.parts):
            if found := re.fullmatch(r"(.+?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?", part):
                rest = (*filter(None, [found[3]]), *file.parts[depth + 1 :])
                yield Placed(file, Owner(found[2], found[1]), rest or (part,))
                break


def canvas(files: Sequence[File], assignment: str) -> Iterator[Placed]:
    """`name[_LATE]_user_attachment_filename`, or `[LATE_]anon_id_attachment_filename`."""
    named = r"(?P<name>.*?)(?P<late>_(?i:late))?_(?P<key>\d+)_(?P<version>\d+)_(?P<file>.+)"
    anonymous = r"(?P<late>LATE_)?(?P<name>anon)_(?P<key>[^_]+)_(?P<version>\d+)_(?P<file>.+)"
    for file, (part, *deeper) in _below_common_folders(files):
        if not deeper and (found := re.fullmatch(anonymous, part) or re.fullmatch(named, part)):
            # Canvas numbers a name that it has seen before, which would break `import utils`.
            name = re.sub(rf"^(\w+(?=-\d+\.py$)|{assignment})-\d+(?=\.\w+$)", r"\1", found["file"])
            owner = Owner(found["key"], f"{found['name']}_{found['key']}")
            yield Placed(file, owner, (name,), None, int(found["version"]), bool(found["late"]))


def ilias(files: Sequence[File], assignment: str) -> Iterator[Placed]:
    """`Title/folder/[Team id/]Last_First_login_id/files`. A team shares all its files."""
    found: list[tuple[Placed, Parts]] = []
    # A title such as `ML_27_Sheet_1` looks like a student, but all share it, with students below.
    first = _shared([file.parts[:-1] for file in files])
    if not any(_ILIAS_USER.fullmatch(part) for file in files for part in file.parts[first:-1]):
        lone = [n for n in range(first) if _ILIAS_USER.fullmatch(files[0].parts[n])]
        first = lone[-1] if lone and any(len(file.parts) == first + 1 for file in files) else first
    for file in files:
        for depth, part in [*enumerate(file.parts[:-1])][first:]:
            if user := _ILIAS_USER.fullmatch(part):
                *folders, name = file.parts[depth + 1 :]
                bare = re.sub(
                    r"(?i)^(late|versp(ä|ae)tet|en retard|in ritardo)\w*( \w+)? - ", "", name
                )
                placed = Placed(
                    file, Owner(user[1], part), (*folders, bare), None, bare != name, bare != name
                )
                found.append((placed, file.parts[:depth]))
                break
    teams = {above for _, above in found if above and re.fullmatch(r"\D+ \d+", above[-1])}
    members: dict[Parts, dict[Owner, None]] = {
        team: {} for team in teams if len(teams) > 1 or team[-1].startswith("Team ")
    }
    for placed, above in found:
        members.get(above, {})[placed.owner] = None
    for placed, above in found:
        yield from (replace(placed, owner=owner) for owner in members.get(above, [placed.owner]))


def blackboard(files: Sequence[File], assignment: str) -> Iterator[Placed]:
    """`Title_user_attempt_YYYY-MM-DD-HH-MM-SS_filename`, with a receipt that ends in `.txt`."""
    pattern = r"(.+?)_[^\W\d_]+_(\d{4}-[01]\d-[0-3]\d(?:-[0-5]\d){3})(?:_(.+)|\.txt)"
    found = [
        (f, m)
        for f, parts in _below_common_folders(files)
        if (m := re.fullmatch(pattern, parts[0]))
    ]
    # Title and user may both have underscores. The receipt's first line ends with "(user)".
    users = {
        match[1]: user[1]
        for file, match in found
        if not match[3] and file.size < 2**20
        if (user := re.match(r".*\((.+)\)", file.read().decode(errors="replace")))
        if match[1].endswith(f"_{user[1]}")
    }
    title = _shared([match[1].split("_")[:-1] for _, match in found])
    for file, match in found:
        user_name = users.get(match[1]) or "_".join(match[1].split("_")[title:])
        time = datetime.strptime(match[2], "%Y-%m-%d-%H-%M-%S")
        yield Placed(file, Owner(user_name, user_name), (match[3] or "receipt.txt",), time)


def gradescope(files: Sequence[File], assignment: str) -> Iterator[Placed]:
    """`submission_id/files`, beside an index of submitters and times."""
    below = _below_common_folders(files)
    index = next((file for file, parts in below if parts == (GRADESCOPE_INDEX,)), None)
    if index is None:
        return
    try:
        # The base loader makes nothing but strings, and so passes over Ruby's tags.
        submissions = yaml.load(index.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for file, (folder, *parts) in below:
            entry = submissions.get(folder) or {}
            written = re.sub(r" (?=[-+Z])", "", entry.get(":created_at", ""))
            for person in entry.get(":submitters", []) if parts else []:
                name = person.get(":email") or person.get(":sid") or person[":name"]
                yield Placed(
                    file, Owner(name, name), (*parts,), isoparse(written) if written else None
                )
    except (AttributeError, KeyError, TypeError, ValueError, yaml.YAMLError):
        raise InputError(f"{GRADESCOPE_INDEX} is damaged. Download it again.") from None


def plain(files: Sequence[File], assignment: str) -> Iterator[Placed]:
    """A folder per student, or a notebook, script or zip that is named after them."""
    below = _below_common_folders(files)
    tops = {PurePosixPath(parts[0].lower()) for _, parts in below}
    works = [top for top in tops if top.suffix in (".ipynb", ".zip")] or list(tops)
    has_folders = any(len(parts) > 1 for _, parts in below)
    named = [top for top in works if top.stem.startswith(assignment)]
    is_lone = len(named) == 1 and (len(works) == 1 or named[0].name == f"{assignment}.py")
    if is_lone and (len(below[0][0].parts) > len(below[0][1]) or not has_folders):
        # The work itself lies here, so the last common folder was a lone student's.
        cut = len(below[0][0].parts) - len(below[0][1])
        cut = max(cut - 1 - (cut > 1 and below[0][0].parts[cut - 1] == assignment), 0)
        below = [(file, file.parts[cut:]) for file in files]
    for file, (first, *rest) in below:
        path = PurePosixPath(first)
        if rest:
            yield Placed(file, Owner(first, first), (*rest,))
        elif path.suffix.lower() in (".ipynb", ".py", ".zip") and path.stem.lower() != assignment:
            name = re.sub(rf"(?i)^{assignment}[-_ ]+|[-_ ]+{assignment}$", "", path.stem)
            yield Placed(file, Owner(name, name), (first,))


def _below_common_folders(files: Sequence[File]) -> list[tuple[File, Parts]]:
    shared = _shared([file.parts[:-1] for file in files])
    return [(file, file.parts[shared:]) for file in files]


def _shared(sequences: Sequence[Sequence[str]]) -> int:
    """How many leading items all have in common."""
    levels = zip(*sequences, strict=False)
    return sum(1 for _ in takewhile(lambda items: len(set(items)) == 1, levels))
