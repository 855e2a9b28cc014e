"""A vector whose entries are typed with their names, in any order."""

import re
from collections.abc import Sequence

from question_bank.reading.limits import Unreadable
from question_bank.reading.reader import Reading, read
from question_bank.reading.tokens import EQUALS, require_short, spellings

_LIST = re.compile(rf"[\s$]*\(([^()]*)\)\s*{EQUALS}")
_BRACKETED = re.compile(r"\s*(?:\((.*)\)|\[(.*)\]|\{(.*)\})\s*", re.DOTALL)


def read_named(text: str, names: Sequence[str], variables: tuple[str, ...] = ()) -> Reading | None:
    """Read `b = 2, w = 1` or `(b, w) = (2, 1)` in the order of `names`. `None` if none is used."""
    require_short(text)
    known = {slash + s: name for name in names for s in spellings(name) for slash in ("", "\\")}
    if listed := _LIST.match(text):
        order = [known.get(name.strip()) for name in listed[1].split(",")]
        _require_each_once(order, names)
        entries = read(_only(text, listed.end(), len(text)), (len(names),), variables).entries
    else:
        label = rf"(?<![^\s$,;(\[{{])({'|'.join(map(re.escape, known))})\s*{EQUALS}"
        if not (labels := list(re.finditer(label, text))):
            return None
        inside = _BRACKETED.fullmatch(text)
        start, end = inside.span(inside.lastindex or 0) if inside else (0, len(text))
        unnamed = [None] if text[start : labels[0].start()].strip(" \n$") else []
        order = [*unnamed, *(known[found[1]] for found in labels)]
        _require_each_once(order, names)
        ends = [*(found.start() for found in labels[1:]), end]
        values = (_only(text, found.end(), stop) for found, stop in zip(labels, ends, strict=True))
        entries = tuple(read(v.rstrip(" \t\n$,;"), (), variables).entries[0] for v in values)
    return Reading(tuple(entries[order.index(name)] for name in names), (len(names),))


def _require_each_once(order: Sequence[str | None], names: Sequence[str]) -> None:
    if len(order) != len(names) or set(order) != set(names):
        raise Unreadable(
            f"The entries are called {', '.join(names)}. Name each of them once, or give the "
            "values alone, in this order."
        )


def _only(text: str, start: int, end: int) -> str:
    """This stretch in its place, so that a refusal points at the right character."""
    if second := re.match(rf"[^,;]*?({EQUALS})", text[start:end]):
        raise Unreadable("give each name one value.", start + second.start(1))
    return " " * start + text[start:end]
