"""Which of a folder's files is a student's answer? Where that is unclear, nothing is guessed."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.errors import UnreadableWork
from grader.work.submission import NOT_THE_STUDENTS, SUFFIXES, Work, lines_with, read_work

MAX_CANDIDATES = 200

_STUB = re.compile(r'"""\s+(?:# YOUR CODE HERE\s+)?raise NotImplementedError')


@dataclass(frozen=True)
class _Candidate:
    work: Work
    defined: set[str]  # the exercises that it has code for
    imported: set[str]
    answers: int  # how many of either are more than a stub

    @classmethod
    def of(cls, work: Work, exercises: Collection[str]) -> "_Candidate":
        """Only a binding counts: another sheet may well mention a name, or use it for data."""
        code, name = f"\n{work.code}", f"({'|'.join(exercises)})"
        # Each pattern starts with a literal, which `re` finds many times faster than a boundary.
        definitions = [
            *re.findall(rf"def(?<!\wdef)\s+{name}\b", code),
            *re.findall(rf"(?m)\n{name} *= *[\w.]+ *$", code),
            *re.findall(
                rf"\b{name} *= *(?:lambda|.*(?:partial|vectorize))",
                lines_with(code, "lambda", "partial", "vectorize"),
            ),
        ]
        imports = re.findall(
            r"\n[ \t]*+from (?!math|numpy|pylab|scipy)\S+ import (\([^)]*|.*)", code
        )
        imported = (
            set(exercises) if "*" in imports else {*re.findall(rf"\b{name}\b", " ".join(imports))}
        )
        answers = len(definitions) - len(_STUB.findall(code)) if definitions else len(imported)
        return cls(work, set(definitions), imported, answers)

    def is_behind(self, other: "_Candidate") -> bool:
        """Whether it is a module of the other's, or merely tries the other out."""
        if self.work.path.name in other.work.companions:
            return self.defined <= other.defined | other.imported
        is_user = other.work.path.name in self.work.companions and not self.defined
        return is_user and not other.defined <= self.imported


def find_work(
    folder: Path, assignment: str, exercises: Collection[str], deep: bool = False
) -> Work:
    """The one attempt among a folder's files or, failing that, an untouched sheet.

    With `deep`, subfolders are searched if the folder itself has no attempt. A file with less than
    half as many answers as another is taken for scratch work.
    """
    files = list(islice(_files(folder, deep), MAX_CANDIDATES))
    found: list[_Candidate] = []
    unreadable: dict[Path, UnreadableWork] = {}
    for path in sorted(files, key=lambda p: (p.parent != folder, p.stem.lower() != assignment)):
        if path.parent != folder and any(
            c.answers > 0 and c.work.path.parent == folder for c in found
        ):
            break
        if path.is_symlink():  # It could point to a neighbour's work, or to the reference.
            raise UnreadableWork(f"{path.name} is a link. Put the file itself in its place.")
        try:
            found.append(_Candidate.of(read_work(path), exercises))
        except UnreadableWork as error:
            unreadable[path] = error

    found = [each for each in found if each.defined or each.imported]
    found = [each for each in found if not any(map(each.is_behind, found))] or found
    most = max((each.answers for each in found), default=0)
    attempts = [each.work for each in found if each.answers > 0 and 2 * each.answers >= most]
    for path, problem in unreadable.items():
        if not attempts or assignment in path.stem.lower():
            raise problem
    if len(attempts) > 1 and len({_essence(work.code) for work in attempts}) > 1:
        names = " and ".join(work.path.relative_to(folder).as_posix() for work in attempts)
        raise UnreadableWork(f"{names} hold different answers. Keep only the one that counts.")
    if found:
        return attempts[0] if attempts else found[0].work
    if files:
        raise UnreadableWork(
            f"{files[0].name} has none of the exercises of {assignment}. Is it the right sheet?"
        )
    raise UnreadableWork(
        f"There is no {assignment}.ipynb or {assignment}.py. Put it in the folder."
    )


def _files(folder: Path, deep: bool) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise UnreadableWork(f"The folder cannot be read: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if deep and name[0] not in "._")
        for name in sorted(names):
            is_test = name.startswith("test_") and name.endswith(".py")
            is_own = name[0] != "." and name not in NOT_THE_STUDENTS and not is_test
            if is_own and name.lower().endswith(SUFFIXES):
                yield Path(parent, name)


def _essence(code: str) -> str:
    """What a notebook and its export as a script have in common."""
    return "".join(re.sub(r"(?m)^\s*(?:[#%!]|get_ipython\().*", "", code).split())
