"""Moodle's grading worksheet and Canvas's gradebook: whose each row is, and where grades go."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import InputError
from tenfold.platforms.tables import Row, Table, folded, number

_PARTICIPANT = re.compile(r"\s*\D+?(\d+)\s*")


@dataclass(frozen=True)
class Roster:
    platform: str
    table: Table
    people: dict[str, Row]  # by the platform's id
    details: range  # the columns that say who someone is; the first holds the name
    grade: int
    maximum: str

    def rows_of(self, student: str, key: str | None, name: str) -> list[str]:
        """A hand-in's rows: by the platform's id, as a team, or by a name that is unique."""
        named = self._index.get(folded(name), {})
        team = [p for p, n in named.items() if n > 1 and folded(self.people[p][n]) == folded(name)]
        # A Moodle team's folder carries the group's id, which may well be some participant's too.
        if key and self.platform == "moodle" and team and key not in named.keys() - team:
            return team
        if key:
            return [key] if key in self.people else []
        found = list(self._index.get(folded(student), {}))
        return found if len(found) == 1 else []

    def name_of(self, person: str) -> str:
        return self.people[person][self.details[0]].encode(errors="replace").decode()

    @cached_property
    def _index(self) -> dict[str, dict[str, int]]:
        """For each name, address or login: whose it is, and the first column that has it."""
        index: dict[str, dict[str, int]] = defaultdict(dict)
        for person, row in self.people.items():
            for column in self.details:
                last, _, first = row[column].partition(",")
                spellings = row[column], row[column].partition("@")[0], first + last
                for text in set(map(folded, spellings)) - {""}:
                    index[text].setdefault(person, column)
        return index


def moodle(path: Path, column: str | None) -> Roster:
    """Its headers are translated, so the grade is found as the column before the maximum."""

    def is_person(row: Row) -> bool:
        return len(row) > 3 and bool(_PARTICIPANT.fullmatch(row[0])) and any(map(number, row[1:]))

    table = Table.read(path, is_person, "Moodle's grading worksheet, with grades in points")
    first = next(n for n, row in enumerate(table.rows) if is_person(row))
    header = next((row for row in reversed(table.rows[:first]) if any(row)), [])
    rows = [row for row in table.rows if is_person(row)]
    width = min(map(len, rows))
    maxima = [
        n
        for n in range(2, width)
        if number(rows[0][n]) and len({row[n] for row in rows}) == 1
        if all(not row[n - 1].strip() or number(row[n - 1]) is not None for row in rows)
    ]
    grades = [n - 1 for n in maxima if n + 1 not in maxima]  # Everyone may have the same grade.
    if column:
        grades = [table.column(header, column)]
    if len(grades) != 1 or grades[0] + 1 >= width:
        raise InputError(
            f"The grade's column in {path.name} is not evident. Name it with --column."
        )
    ids = [re.sub(r"\D", "", row[0]) for row in rows]
    people = _by_id(path, ids, rows)
    return Roster("moodle", table, people, range(1, grades[0]), grades[0], rows[0][grades[0] + 1])


def canvas(path: Path, column: str | None, assignment: str) -> Roster:
    """An assignment's column is `Title (id)`. An unknown title would create a new assignment."""

    def is_header(row: Row) -> bool:
        return len(row) > 3 and "id" in map(folded, row[1:3])

    table = Table.read(path, is_header, "Canvas's gradebook")
    start = next(n for n, row in enumerate(table.rows) if is_header(row))
    header = table.rows[start]
    body = [row for row in table.rows[start + 1 :] if any(row)]
    for row in body:
        row += [""] * (len(header) - len(row))
    key = [*map(folded, header)].index("id")
    titled = [n for n, title in enumerate(header) if re.search(r"\(\d+\)\s*$", title)]
    ours = [n for n in titled if folded(assignment) in folded(header[n])]
    if column:
        ours = [table.column(header, column)]
    if len(ours) != 1 or ours[0] not in titled:
        titles = ", ".join(header[n] for n in titled) or "none yet, so create it in Canvas first"
        raise InputError(f"Name the assignment's column with --column. {path.name} has: {titles}.")
    rows = [row for row in body if number(row[key])]
    possible = [row[ours[0]] for row in body if not row[key].strip() and number(row[ours[0]])]
    people = _by_id(path, [re.split("[.,]", row[key].strip())[0] for row in rows], rows)
    return Roster("canvas", table, people, range(titled[0]), ours[0], "".join(possible[:1]))


def _by_id(path: Path, ids: list[str], rows: list[Row]) -> dict[str, Row]:
    if len(set(ids)) < len(ids):
        raise InputError(f"{path.name} has two rows for one student. Download it again.")
    return dict(zip(ids, rows, strict=True))
