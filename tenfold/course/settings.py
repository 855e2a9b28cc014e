"""`tenfold.toml`: what it may hold, and errors that name the key and the remedy."""

import re
import tomllib
from collections.abc import Iterator
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Annotated, Any

import msgspec
from dateutil import tz
from msgspec import Meta, Struct, field

from grader.cases.limits import Limits
from grader.errors import InputError, unknown
from tenfold import catalogue

FORMAT = 1


class LimitSettings(Struct, frozen=True):
    seconds: Annotated[float, Meta(ge=0.1, le=3600)] = Limits.seconds
    memory_mb: Annotated[int, Meta(ge=128, le=2**20)] = Limits.memory_mb


class LatePolicy(Struct, frozen=True):
    percent_per_day: Annotated[float, Meta(ge=0, le=100)]
    grace_minutes: Annotated[float, Meta(ge=0, le=10**6)] = 0


class FrozenSettings(Struct, frozen=True):
    """What a release freezes."""

    extensions: bool = False
    points: dict[str, Annotated[float, Meta(ge=0, le=10_000)]] = field(default_factory=dict)
    packages: tuple[Annotated[str, Meta(pattern=r"^\w+$")], ...] | None = None


class AssignmentSettings(FrozenSettings, frozen=True):
    due: Any = None  # TOML's own date and time, or the same in quotes
    late: LatePolicy | None = None
    extra_days: dict[str, Annotated[float, Meta(ge=0, le=3650)]] = field(default_factory=dict)

    @property
    def frozen(self) -> FrozenSettings:
        return FrozenSettings(self.extensions, self.points, self.packages)


class Settings(Struct, frozen=True):
    format: int = FORMAT
    timezone: str | None = None
    exam_questions: tuple[str, ...] = ()
    limits: LimitSettings = LimitSettings()
    late: LatePolicy | None = None
    assignments: dict[str, AssignmentSettings] = field(default_factory=dict)

    def of(self, assignment: str) -> AssignmentSettings:
        return self.assignments.get(assignment, AssignmentSettings())

    def engine_limits(self) -> Limits:
        return Limits(**msgspec.structs.asdict(self.limits))

    @property
    def zone(self) -> tzinfo:
        if zone := tz.gettz(self.timezone or "UTC"):
            return zone
        raise InputError(f'There is no time zone {self.timezone!r}. Write it as "Europe/Berlin".')

    def due(self, assignment: str) -> datetime | None:
        """A day without a time lasts to its end."""
        if (due := self.of(assignment).due) is None:
            return None
        if not self.timezone:
            raise InputError(
                'A due date needs a line such as timezone = "Europe/Berlin" at the top.'
            )
        text = str(due).strip()
        try:
            moment = datetime.fromisoformat(f"{text} 23:59:59.999999" if len(text) == 10 else text)
        except ValueError:
            key = f"assignments.{assignment}.due"
            raise InputError(f"`{key}` is not clear. Write it as 2027-01-31T23:59:00.") from None
        return moment.replace(tzinfo=moment.tzinfo or self.zone)


def read_settings(path: Path) -> Settings:
    try:
        data = tomllib.loads(path.read_text("utf-8-sig"))
        if isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise InputError("This course was made by a newer tenfold. Upgrade tenfold.")
        for error in _unknown_names(data):
            raise error
        for name, table in _tables(data.get("assignments")):
            _convert(table, AssignmentSettings, f"assignments.{name}.")
        settings: Settings = _convert(data, Settings, "")
        _ = settings.zone, [settings.due(name) for name in settings.assignments]
        return settings
    except UnicodeError:
        raise InputError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path.name} is not valid TOML: {error}. Mend that line.") from None
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def _convert(table: Any, kind: type[Struct], prefix: str) -> Any:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).partition(" - at `$.")
        key = re.sub(r"\[.*|`", "", key)
        raise InputError(f"`{prefix}{key}` has a wrong value. {problem}.") from None


def _unknown_names(data: dict[str, Any]) -> Iterator[InputError]:
    def check(what: str, table: Any, known: Any) -> Iterator[InputError]:
        names = table if isinstance(table, dict) else ()
        return (unknown(what, name, known) for name in names if name not in known)

    yield from check("setting", data, Settings.__struct_fields__)
    yield from check("limit", data.get("limits"), LimitSettings.__struct_fields__)
    yield from check("setting", data.get("late"), LatePolicy.__struct_fields__)
    yield from check("assignment", data.get("assignments"), catalogue.assignments())
    for name, table in _tables(data.get("assignments")):
        sheet = catalogue.assignment(name).sheet
        yield from check("setting", table, AssignmentSettings.__struct_fields__)
        yield from check("setting", table.get("late"), LatePolicy.__struct_fields__)
        yield from check("exercise", table.get("points"), sheet.exercises + sheet.written)


def _tables(section: Any) -> list[tuple[str, dict[str, Any]]]:
    items = section.items() if isinstance(section, dict) else ()
    return [(name, table) for name, table in items if isinstance(table, dict)]
