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
from tenfold.content import own
from tenfold.content.original import BUILT_IN, sheets_in

FORMAT = 1

_EXAMPLES = {
    "assignments": "[assignments.bayes]",
    "exam_questions": 'exam_questions = ["shapley"]',
    "exercises": 'exercises = ["posterior", "regression.*"]',
    "extensions": "extensions = true",
    "extra_days": 'extra_days = { "Ann Lee" = 2 }',
    "format": f"format = {FORMAT}",
    "grace_minutes": "grace_minutes = 15",
    "late": "late = { percent_per_day = 10 }",
    "limits": "limits = { seconds = 3 }",
    "memory_mb": "memory_mb = 1024",
    "packages": 'packages = ["numpy", "scipy"]',
    "percent_per_day": "percent_per_day = 10",
    "points": "points = { posterior = 5 }",
    "seconds": "seconds = 3",
    "timezone": 'timezone = "Europe/Berlin"',
    "title": 'title = "Week 1"',
}


class LimitSettings(Struct, frozen=True):
    seconds: Annotated[float, Meta(ge=0.1, le=3600)] | None = None
    memory_mb: Annotated[int, Meta(ge=128, le=2**20)] | None = None


class LatePolicy(Struct, frozen=True):
    percent_per_day: Annotated[float, Meta(ge=0, le=100)]
    grace_minutes: Annotated[float, Meta(ge=0, le=10**6)] = 0


class FrozenSettings(Struct, frozen=True):
    """What a release freezes."""

    extensions: bool = False
    points: dict[str, Annotated[float, Meta(ge=0, le=10_000)]] = field(default_factory=dict)
    packages: tuple[Annotated[str, Meta(pattern=r"^\w+$")], ...] | None = None
    exercises: Annotated[tuple[str, ...], Meta(min_length=1)] | None = None
    title: Annotated[str, Meta(min_length=1, max_length=200)] | None = None


class AssignmentSettings(FrozenSettings, frozen=True):
    due: Any = None  # TOML's own date and time, or the same in quotes
    limits: LimitSettings = LimitSettings()
    late: LatePolicy | None = None
    extra_days: dict[str, Annotated[float, Meta(ge=0, le=3650)]] = field(default_factory=dict)

    @property
    def frozen(self) -> FrozenSettings:
        return FrozenSettings(*(getattr(self, key) for key in FrozenSettings.__struct_fields__))


class Settings(Struct, frozen=True):
    format: int = FORMAT
    timezone: str | None = None
    exam_questions: tuple[str, ...] = ()
    limits: LimitSettings = LimitSettings()
    late: LatePolicy | None = None
    assignments: dict[str, AssignmentSettings] = field(default_factory=dict)

    def of(self, assignment: str) -> AssignmentSettings:
        return self.assignments.get(assignment, AssignmentSettings())

    def engine_limits(self, assignment: str) -> Limits:
        """An assignment's own limits, or else the course's, or else the usual ones."""
        ours, course = self.of(assignment).limits, self.limits
        return Limits(
            ours.seconds or course.seconds or Limits.seconds,
            ours.memory_mb or course.memory_mb or Limits.memory_mb,
        )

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
    """No sheet is opened, so that a fault in one cannot stop grading."""
    try:
        data = tomllib.loads(path.read_text("utf-8-sig"))
        if isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise InputError("This course was made by a newer tenfold. Upgrade tenfold.")
        for error in _unknown_names(data, path.parent):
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
        problem, _, key = str(error).replace(" | null", "").partition(" - at `$.")
        key = re.sub(r"\[.*|`", "", key)
        example = _EXAMPLES[key.rpartition(".")[2]]
        raise InputError(
            f"`{prefix}{key}` has a wrong value. {problem}. Write it like this: {example}"
        ) from None


def _unknown_names(data: dict[str, Any], root: Path) -> Iterator[InputError]:
    def check(what: str, table: Any, known: Any) -> Iterator[InputError]:
        names = table if isinstance(table, dict) else ()
        for name in (name for name in names if name not in known):
            if name in Settings.__struct_fields__:
                yield InputError(f"`{name}` belongs at the top, above the first [table]. Move it.")
            if name in AssignmentSettings.__struct_fields__:
                yield InputError(f"`{name}` belongs right below [assignments.NAME]. Move it.")
            yield unknown(what, name, known)

    yield from check("setting", data, Settings.__struct_fields__)
    yield from check("limit", data.get("limits"), LimitSettings.__struct_fields__)
    yield from check("setting", data.get("late"), LatePolicy.__struct_fields__)
    tables = dict(_tables(data.get("assignments")))
    for table in tables.values():
        yield from check("setting", table, AssignmentSettings.__struct_fields__)
        yield from check("limit", table.get("limits"), LimitSettings.__struct_fields__)
        yield from check("setting", table.get("late"), LatePolicy.__struct_fields__)
    known = [*sheets_in(BUILT_IN), *sheets_in(root / own.SHEETS)]
    known += [path.parent.name for path in root.glob("private/*/release.json")]
    known += [name for name, table in tables.items() if "exercises" in table]
    for error in check("assignment", data.get("assignments"), dict.fromkeys(known)):
        yield InputError(f"{error} A new one needs a list of `exercises`.")


def _tables(section: Any) -> list[tuple[str, dict[str, Any]]]:
    items = section.items() if isinstance(section, dict) else ()
    return [(name, table) for name, table in items if isinstance(table, dict)]
