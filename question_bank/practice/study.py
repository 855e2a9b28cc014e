"""A student's progress together with the questions: from a name to an attempt, and back."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import lru_cache
from hashlib import sha256

from question_bank import QuestionError
from question_bank.catalogue import Entry, entries
from question_bank.drawing import draw
from question_bank.model.expectations import Rubric
from question_bank.model.question import Variant
from question_bank.practice.progress import Progress
from question_bank.practice.records import Attempt, Mode, Plan

SEEDS = 100_000
TRIES_FOR_A_NEW_VARIANT = 20

_drawn = lru_cache(maxsize=256)(draw)


@dataclass(frozen=True)
class Study:
    progress: Progress
    bank: Mapping[str, Entry] = field(default_factory=entries)
    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    rng: random.Random = field(default_factory=random.Random)

    @property
    def today(self) -> date:
        return self.now().astimezone().date()

    @property
    def exam_date(self) -> date | None:
        """The day of the real exam, until it is over."""
        plan = self.progress.latest(Plan)
        return plan.exam if plan and plan.exam and plan.exam >= self.today else None

    def new_variant(self, name: str) -> Variant:
        """One that the student has not met, or else the one met longest ago."""
        met = {a.asked: a.id for a in self.progress.all(Attempt, name=name)}
        candidates = []
        for _ in range(TRIES_FOR_A_NEW_VARIANT):
            variant = _drawn(self.bank[name], self.rng.randrange(SEEDS))
            if _asked(variant) not in met:
                return variant
            candidates.append(variant)
        return min(candidates, key=lambda variant: met[_asked(variant)])

    def begin(self, variant: Variant, mode: Mode) -> Attempt:
        attempt = Attempt(
            name=variant.name,
            seed=variant.seed,
            asked=_asked(variant),
            marked_by=_marked_by(variant),
            weights=tuple(float(part.points) for part in variant.parts),
            mode=mode,
        )
        return self.progress.add(attempt)

    def variant(self, attempt: Attempt) -> Variant | None:
        """What the student was shown, or `None` if its template has since changed or gone."""
        try:
            variant = _drawn(self.bank[attempt.name], attempt.seed)
        except (KeyError, QuestionError):
            return None
        same = (_asked(variant), _marked_by(variant)) == (attempt.asked, attempt.marked_by)
        return variant if same else None


def _asked(variant: Variant) -> str:
    return _digest(variant.fingerprint)


def _marked_by(variant: Variant) -> str:
    return _digest(
        [
            (p.prompt, p.expects.required if isinstance(p.expects, Rubric) else p.key)
            for p in variant.parts
        ]
    )


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]
