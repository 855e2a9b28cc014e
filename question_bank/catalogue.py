"""Which questions exist, found from the folder layout without importing any of them."""

import re
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, cast, get_args

from question_bank import QuestionError

Kind = Literal["calculation", "derivation", "construction", "code", "choice", "oral"]

BUILT_IN = Path(__file__).parent / "topics"

_DECORATOR = re.compile(r"""^@(?:\w+\.)?template\(\s*["'](\w+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    name: str
    topic: str
    kind: Kind
    path: Path

    def place_of(self, error: BaseException) -> str:
        """The last line of the question, or of a file beside it, that an error passed through."""
        steps = [(step.filename, step.lineno) for step in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            steps.append((error.filename or "", error.lineno))
        ours = [(Path(file), line) for file, line in steps if Path(file).parent == self.path.parent]
        return f"{ours[-1][0].name}:{ours[-1][1]}" if ours else self.path.name


def entries(*folders: Path) -> dict[str, Entry]:
    """The built-in questions and those in `folders`, each laid out as `<topic>/<name>.py`.

    Files whose names start with an underscore are not questions.
    """
    found: dict[str, Entry] = {}
    for folder in (BUILT_IN, *folders):
        if not folder.is_dir():
            raise QuestionError(f"{folder} is not a folder. Name one that holds <topic>/<name>.py.")
        for stray in folder.glob("[!_.]*.py"):
            raise QuestionError(f"{stray} has no topic. Move it into a folder beside it.")
        for path in _files(folder):
            if path.stem in found:
                raise QuestionError(f"{path} has the name of {found[path.stem].path}. Rename it.")
            found[path.stem] = _entry(path)
    return found


def find(question: str | Entry, among: Mapping[str, Entry] | None = None) -> Entry:
    """The entry of a name, by default a built-in one. An entry stands for itself."""
    if isinstance(question, Entry):
        return question
    known = {e.name: e.path for e in among.values()} if among else _built_in()
    if question in known:
        return _entry(known[question])
    similar = get_close_matches(question, known, n=1)
    guess = f" Did you mean {similar[0]!r}?" if similar else ""
    raise QuestionError(f"No question is called {question!r}.{guess} `tenfold list` names them.")


def _built_in() -> dict[str, Path]:
    return {path.stem: path for path in _files(BUILT_IN)}


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!_.]*/[!_.]*.py"))


def _entry(path: Path) -> Entry:
    try:
        match = _DECORATOR.search(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise QuestionError(f"Cannot read {path} ({error}). Make it readable UTF-8.") from error
    if not match or match[1] not in get_args(Kind):
        raise QuestionError(
            f'{path} needs a function marked @q.template("KIND", ...), where KIND is one of '
            f"{', '.join(get_args(Kind))}. If it is no question, start its name with an underscore."
        )
    return Entry(path.stem, path.parent.name, cast(Kind, match[1]), path)
