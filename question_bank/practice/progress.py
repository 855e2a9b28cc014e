"""The progress file: records as JSON in SQLite, which keeps them whole through a kill."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, json
from msgspec.structs import replace
from platformdirs import user_data_path

from question_bank import QuestionError
from question_bank.practice.records import Record

FORMAT = 1
APPLICATION = int.from_bytes(b"10fp")
FILE_NAME = "progress.sqlite"

# The ways in which attempts are looked up, so that no request reads the whole history.
_INDEXES = {
    "by_name": ["name"],
    "by_left": ["left"],
    "by_reviewed": ["reviewed"],
    "by_state": ["mode", "settled", "left"],
}

R = TypeVar("R", bound=Record)


class NoSuchRecord(LookupError):
    pass


class Progress:
    """For one thread at a time. Several processes may share the file."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or user_data_path("tenfold", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / FILE_NAME
        with self._explained():
            self._db = sqlite3.connect(
                self.path, timeout=30, isolation_level=None, check_same_thread=False
            )
        try:
            with self.transaction():
                self._prepare()
        except QuestionError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the changes made inside are on disk afterwards, or none."""
        if self._db.in_transaction:
            yield
            return
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def add(self, record: R) -> R:
        """The record, with the next id of its kind."""
        with self.transaction():
            latest = self.latest(type(record))
            return self.save(replace(record, id=latest.id + 1 if latest else 1))

    def save(self, record: R) -> R:
        row = (type(record).__name__, record.id, json.encode(record).decode())
        with self.transaction():
            self._db.execute("REPLACE INTO records VALUES (?, ?, ?)", row)
        return record

    def get(self, kind: type[R], id: int) -> R:
        found = next(self._select(kind, "AND id = ?", id), None) if 0 < id < 2**63 else None
        if found is None:
            raise NoSuchRecord(f"{kind.__name__} {id}")
        return found

    def all(self, kind: type[R], **fields: str | bool | None) -> list[R]:
        """Those whose fields have these values, oldest first."""
        tests = " ".join(f"AND {_field(name)} IS ?" for name in fields)
        return list(self._select(kind, f"{tests} ORDER BY id", *fields.values()))

    def latest(self, kind: type[R]) -> R | None:
        return next(self._select(kind, "ORDER BY id DESC LIMIT 1"), None)

    def latest_by(self, kind: type[R], time: str) -> Iterator[R]:
        """Those in which this field is set, latest first. They are read as they are needed."""
        return self._select(kind, f"AND {_field(time)} > '' ORDER BY {_field(time)} DESC, id DESC")

    def _select(self, kind: type[R], clause: str, *values: object) -> Iterator[R]:
        query = f"SELECT json FROM records WHERE kind = ? {clause}"
        with self._explained():
            for (text,) in self._db.execute(query, (kind.__name__, *values)):
                yield json.decode(text, type=kind)

    def _prepare(self) -> None:
        (tables,) = self._db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if not tables:
            self._db.execute(f"PRAGMA application_id = {APPLICATION}")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
            self._db.execute(
                "CREATE TABLE records (kind TEXT, id INTEGER, json TEXT, PRIMARY KEY (kind, id))"
            )
            for name, fields in _INDEXES.items():
                columns = ", ".join(map(_field, fields))
                self._db.execute(f"CREATE INDEX {name} ON records (kind, {columns}, id)")
        if self._db.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
            raise sqlite3.DatabaseError("another program wrote it")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise QuestionError(
                f"{self.path} has format {version}, and this tenfold reads up to {FORMAT}. "
                "Upgrade tenfold, or name another folder with --data. The file is unchanged."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            remedy = "Check your rights and the free space, or name another folder with --data."
            raise QuestionError(f"Cannot use {self.path} ({error}). {remedy}") from error
        except (sqlite3.DatabaseError, DecodeError) as error:
            remedy = "Move it away to start afresh, or name another folder with --data."
            raise QuestionError(f"Cannot read {self.path} ({error}). {remedy}") from error


def _field(name: str) -> str:
    return f"json_extract(json, '$.{name}')"
