"""What is kept of a student's work. A change here needs a new `progress.FORMAT`."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct

# practice: answers are checked one by one. sealed: they are only kept. handed_in: they are final.
Mode = Literal["practice", "sealed", "handed_in"]


class Record(Struct, frozen=True, kw_only=True):
    id: int = 0


class Work(Struct, frozen=True, kw_only=True):
    """What the student did on one part."""

    typed: str = ""
    checked: str | None = None  # the text that was last marked
    missed: bool = False
    followed: bool = False  # it earned its marks from an earlier answer, and keeps them
    hinted: bool = False  # before the right answer was found
    steps: int = 0  # how many steps of the solution are open
    ticks: frozenset[int] | None = None  # the rubric's points that were made, required ones first


class Attempt(Record, frozen=True, kw_only=True):
    """One variant, and the work on it. Its results outlive a change to the template."""

    name: str
    seed: int
    asked: str  # a digest of what the variant asks
    marked_by: str  # a digest of its keys and the order of its options
    weights: tuple[float, ...]  # each part's points, which an exam sets for itself
    mode: Mode = "practice"
    work: dict[str, Work] = {}
    follow_ups: int = 0  # how many of their answers are open
    score: float = 0
    pending: float = 0  # points that await retyping or self-marking
    credit: float | None = None  # from 0 to 1: what the schedule learns from it
    reviewed: datetime | None = None  # when it first had a credit
    settled: bool = False  # no part is left to answer
    left: datetime | None = None  # when the student went on to another question

    @property
    def points(self) -> float:
        return sum(self.weights)


class Memory(Record, frozen=True, kw_only=True):
    """What FSRS makes of all reviews of one question. It has the id of the first attempt."""

    name: str
    reviews: int
    reviewed: datetime  # the latest review
    credit: float  # of that review
    stability: float  # in days
    due: datetime  # without regard to an exam date


class Block(Struct, frozen=True):
    title: str
    attempts: tuple[int, ...]


class Sitting(Record, frozen=True, kw_only=True):
    """A mock exam."""

    blocks: tuple[Block, ...]
    started: datetime
    deadline: datetime
    handed_in: datetime | None = None

    @property
    def attempts(self) -> list[int]:
        return [attempt for block in self.blocks for attempt in block.attempts]


class Round(Record, frozen=True, kw_only=True):
    """An oral rehearsal. `times` holds the start of each phase so far."""

    attempts: tuple[int, ...]
    prepare_minutes: int
    present_minutes: int
    times: tuple[datetime, ...]
    dropped: int | None = None

    @property
    def started(self) -> datetime:
        return self.times[0]

    @property
    def kept(self) -> list[int]:
        return [attempt for attempt in self.attempts if attempt != self.dropped]


class Plan(Record, frozen=True, kw_only=True):
    """The latest plan holds."""

    exam: date | None = None
