"""A platform's table of grades, changed in one column and otherwise left as it came."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError, unknown

MAX_MB = 50

Row = list[str]


@dataclass(frozen=True)
class Table:
    name: str
    rows: list[Row]
    delimiter: str
    newline: str
    mark: str  # the byte-order mark, if it had one

    @classmethod
    def read(cls, path: Path, is_expected: Callable[[Row], bool], expected: str) -> "Table":
        """The separator is the one under which some row `is_expected`."""
        if not path.is_file():
            raise InputError(f"There is no file {path}. Name {expected}.")
        if path.stat().st_size > MAX_MB * 2**20:
            raise InputError(f"{path.name} is over {MAX_MB} MB. Name {expected}.")
        # Bytes that are not UTF-8 pass through as they are.
        text = path.read_bytes().decode(errors="surrogateescape")
        body = text.removeprefix("\ufeff")
        csv.field_size_limit(MAX_MB * 2**20)
        for delimiter in ",;\t:|":
            rows = list(csv.reader(io.StringIO(body, newline=""), delimiter=delimiter))
            if any(map(is_expected, rows)):
                newline = "\r\n" if "\r\n" in body else "\n"
                return cls(path.name, rows, delimiter, newline, text[: len(text) - len(body)])
        raise InputError(
            f"{path.name} is not {expected}, saved as CSV in UTF-8. Download it again."
        )

    def column(self, header: Row, title: str) -> int:
        found = [n for n, cell in enumerate(header) if folded(cell) == folded(title)]
        found = found or [n for n, cell in enumerate(header) if folded(title) in folded(cell)]
        if len(found) != 1:
            raise unknown(f"single column of {self.name} called", title, header)
        return found[0]

    def formatter(self, samples: Iterable[str]) -> Callable[[float], str]:
        """Writes numbers with these samples' decimal mark, or else the separator's usual one."""
        marks = [found[1] for cell in samples if (found := re.search(r"\d([.,])\d+\s*$", cell))]
        mark = marks[0] if marks else "," if self.delimiter == ";" else "."
        return lambda value: f"{value:.2f}".replace(".", mark)

    def dumps(self) -> bytes:
        text = self.mark + _csv(self.rows, self.delimiter, self.newline)
        return text.encode(errors="surrogateescape")


def number(cell: str) -> float | None:
    """A number with either decimal mark. These columns have no thousands separators."""
    text = cell.strip()
    return float(text.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?", text) else None


def folded(text: str) -> str:
    """For comparing names: without case, accents, spaces or punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV of our own. The byte-order mark makes Excel read it as UTF-8."""
    plain = ([f"{c:.10g}" if isinstance(c, float) else as_text(c) for c in row] for row in rows)
    return _csv(plain, ",", "\r\n").encode("utf-8-sig")


def as_text(cell: object) -> object:
    """Keep a spreadsheet from taking a name for a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _csv(rows: Iterable[Sequence[object]], delimiter: str, newline: str) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return buffer.getvalue()
