"""When each student handed in. Moodle says so in its grading worksheet, and not in its download."""

import re
from datetime import datetime
from pathlib import Path

from dateparser.date import DateDataParser

from grader.errors import InputError
from tenfold.platforms.rosters import Roster, moodle

MAX_CELL = 100

_TIME_OR_DASH = re.compile(r"\d{4}|\d:\d\d|^\s*'?-\s*$")  # A quote keeps a dash as text.


class Times:
    """By the instructor's clock, and to the minute."""

    def __init__(self, worksheet: Path) -> None:
        self._roster = moodle(worksheet, None)
        self._parsers = [
            DateDataParser(
                settings={
                    "DATE_ORDER": order,
                    "PARSERS": ["absolute-time"],
                    "RETURN_TIME_AS_PERIOD": True,
                    "STRICT_PARSING": True,
                }
            )
            for order in ("DMY", "MDY")
        ]
        column = _column(self._roster)
        cells = {person: row[column].strip() for person, row in self._roster.people.items()}
        self._times = {
            person: self._read(cell) for person, cell in cells.items() if cell.strip("'-")
        }

    def of(self, key: str, name: str) -> datetime | None:
        """For the owner of a folder in the download, who may be a team."""
        rows = self._roster.rows_of(name, key, name)
        return min((self._times[person] for person in rows if person in self._times), default=None)

    def _read(self, cell: str) -> datetime:
        """Moodle names the month, in any language. A spreadsheet may have made digits of it."""
        one, other = (parser.get_date_data(cell[:MAX_CELL]) for parser in self._parsers)
        if not one.date_obj or one.period != "time" or one.date_obj != other.date_obj:
            raise InputError(
                f"{self._roster.table.name} has {cell[:MAX_CELL]!r}, which is no clear day and "
                "time. Download it again, with Moodle in English."
            )
        return one.date_obj


def _column(roster: Roster) -> int:
    """Headers are translated. After the grade come the times of the hand-in and of its grading."""
    columns = [*enumerate(zip(*roster.people.values(), strict=False))][roster.grade + 2 :]
    timed = [number for number, cells in columns if any(map(_TIME_OR_DASH.search, cells))]
    if len(timed) < 2:
        raise InputError(
            f"{roster.table.name} lacks a column of times. Name the worksheet as Moodle gives it."
        )
    return timed[0]
