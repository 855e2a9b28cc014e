"""What a student can do to an attempt. Doing it twice is the same as doing it once.

A move that the part no longer allows, as from an old tab, changes nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from question_bank.marking.marker import mark
from question_bank.model.question import Variant
from question_bank.practice.outcomes import Outcome, credit, outcomes
from question_bank.practice.records import Attempt
from question_bank.practice.schedule import reschedule
from question_bank.practice.study import Study


@dataclass(frozen=True)
class Reading:
    text: str  # plain text: what was read, or why nothing was
    understood: bool


@dataclass(frozen=True)
class Script:
    """An attempt with its variant. Each move saves the attempt, and returns the new script."""

    study: Study
    attempt: Attempt
    variant: Variant

    @classmethod
    def of(cls, study: Study, id: int) -> Self | None:
        """`None` if the template has since changed or gone."""
        attempt = study.progress.get(Attempt, id)
        variant = study.variant(attempt)
        return cls(study, attempt, variant) if variant else None

    @cached_property
    def parts(self) -> dict[str, Outcome]:
        return outcomes(self.attempt, self.variant)

    @property
    def retypable(self) -> list[str]:
        """The parts still open after the hand-in. Any solution or feedback may show their keys."""
        handed_in = self.attempt.mode == "handed_in"
        return [id for id, outcome in self.parts.items() if handed_in and outcome.editable]

    def reading(self, part: str) -> Reading | None:
        """How the typed text reads, with no word on whether it is right."""
        outcome = self.parts[part]
        if not outcome.answer.strip() or outcome.part.kind in ("choice", "rubric"):
            return None
        marked = mark(self.variant, {part: outcome.answer})[part]
        return Reading(marked.read_as or marked.feedback, marked.status != "unreadable")

    def type(self, part: str, text: str) -> Self:
        if not self.parts[part].editable:
            return self
        return self._with_work(part, typed=text)._saved()

    def check(self, part: str, text: str) -> Self:
        outcome = self.parts[part]
        markable = outcome.editable and not outcome.rubric and text.strip()
        if self.attempt.mode == "sealed" or not markable:
            return self.type(part, text)
        return self._with_work(part, typed=text, checked=text)._judged(part)

    def hint(self, part: str) -> Self:
        outcome = self.parts[part]
        if self.attempt.mode != "practice" or not (outcome.part.hint and outcome.editable):
            return self
        return self._with_work(part, hinted=True)._scored()

    def reveal(self, part: str, steps: int) -> Self:
        """Open the solution up to that step. From then on, the answer is final."""
        outcome = self.parts[part]
        steps = min(steps, len(outcome.solution))
        if self.attempt.mode == "sealed" or steps <= outcome.work.steps:
            return self
        return self._with_work(part, steps=steps)._scored()

    def tick(self, part: str, made: Iterable[int]) -> Self:
        """Mark a rubric part, whose model answer must be open."""
        outcome = self.parts[part]
        if not (outcome.rubric and outcome.work.steps):
            return self
        points = range(len(outcome.rubric.required) + len(outcome.rubric.bonus))
        return self._with_work(part, ticks=frozenset(made).intersection(points))._scored()

    def follow_up(self, count: int) -> Self:
        """Open the answers to that many follow-up questions."""
        if self.attempt.mode == "sealed" or count <= self.attempt.follow_ups:
            return self
        return self._with(follow_ups=min(count, len(self.variant.follow_ups)))._saved()

    def hand_in(self) -> Self:
        if self.attempt.mode != "sealed":
            return self
        work = {
            id: replace(w, checked=w.typed.strip() or None) for id, w in self.attempt.work.items()
        }
        return self._with(mode="handed_in", work=work)._judged(*work)

    def _judged(self, *checked: str) -> Self:
        """Note the verdicts on these parts, which later answers cannot take back."""
        work = dict(self.attempt.work)
        for id in checked:
            verdict = self.parts[id].mark
            followed = verdict is not None and verdict.status == "follow_through"
            missed = work[id].missed or self.parts[id].wrong
            work[id] = replace(work[id], missed=missed, followed=followed)
        return self._with(work=work)._scored()

    def _scored(self) -> Self:
        parts = list(self.parts.values())
        known = credit(parts)
        scored = self._with(
            score=sum(part.score for part in parts),
            pending=sum(part.points for part in parts if part.pending),
            credit=known,
            reviewed=self.attempt.reviewed or (None if known is None else self.study.now()),
            settled=all(part.settled for part in parts),
        )
        with self.study.progress.transaction():
            scored._saved()
            if known not in (None, self.attempt.credit):
                reschedule(self.study, self.attempt.name)
        return scored

    def _with_work(self, part: str, **changes: Any) -> Self:
        return self._with(
            work=self.attempt.work | {part: replace(self.parts[part].work, **changes)}
        )

    def _with(self, **changes: Any) -> Self:
        return self.__class__(self.study, replace(self.attempt, **changes), self.variant)

    def _saved(self) -> Self:
        self.study.progress.save(self.attempt)
        return self
