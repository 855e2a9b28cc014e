"""Where each part of an attempt stands: its marks, and what the student may still do."""

from collections.abc import Sequence
from dataclasses import dataclass

from question_bank.marking.marker import Mark, mark
from question_bank.model.expectations import Choice, Rubric
from question_bank.model.parts import Part
from question_bank.model.question import Variant
from question_bank.practice.records import Attempt, Mode, Work

CREDIT_WITH_HELP = 0.5


@dataclass(frozen=True)
class Outcome:
    part: Part
    work: Work
    mark: Mark | None
    mode: Mode
    points: float

    @property
    def rubric(self) -> Rubric | None:
        return self.part.expects if isinstance(self.part.expects, Rubric) else None

    @property
    def right(self) -> bool:
        return self.mark is not None and self.mark.status in ("right", "follow_through")

    @property
    def wrong(self) -> bool:
        return self.mark is not None and self.mark.status == "wrong"

    @property
    def unreadable(self) -> bool:
        return self.mark is not None and self.mark.status == "unreadable"

    @property
    def answer(self) -> str:
        """The text to show. An edit does not replace one that has since come to follow through."""
        return self.work.checked if self.right and self.work.checked else self.work.typed

    @property
    def edited(self) -> bool:
        """Whether the mark is for another text than the one shown."""
        return self.work.checked is not None and self.answer.strip() != self.work.checked.strip()

    @property
    def pending(self) -> bool:
        """An answer that is neither right nor wrong yet: it awaits retyping, or self-marking."""
        if self.rubric:
            return self.work.ticks is None and (self.mode == "handed_in" or self.work.steps > 0)
        return self.unreadable and not (self.work.steps or self.work.missed)

    @property
    def editable(self) -> bool:
        if self.work.steps or self.right:
            return False
        return self.mode != "handed_in" or self.unreadable

    @property
    def tried(self) -> bool:
        """Whether the part tells anything about what the student knows."""
        if self.rubric:
            return self.work.ticks is not None
        gave_up = self.work.steps > 0 and self.mode == "practice"
        return self.right or self.work.missed or gave_up

    @property
    def settled(self) -> bool:
        return not (self.editable or self.pending)

    @property
    def score(self) -> float:
        if self.rubric:
            made = sum(tick < len(self.rubric.required) for tick in self.work.ticks or ())
            return self.points * made / len(self.rubric.required)
        return self.points if self.right else 0

    @property
    def credit(self) -> float:
        """The score as evidence of mastery. A choice can be found by elimination."""
        if self.work.missed and isinstance(self.part.expects, Choice):
            return 0
        return self.score * (CREDIT_WITH_HELP if self.work.missed or self.work.hinted else 1)

    @property
    def solution(self) -> Sequence[str]:
        """All steps. A rubric's points are not among them, since they are shown for ticking."""
        if self.rubric:
            return ["\n\n".join([*self.part.steps, self.rubric.model_answer])]
        if isinstance(self.part.expects, Choice):
            return ["\n\n".join(self.part.solution)]
        return self.part.solution or [f"The answer is `{self.part.key}`."]


def outcomes(attempt: Attempt, variant: Variant) -> dict[str, Outcome]:
    marks = mark(variant, {id: work.checked for id, work in attempt.work.items() if work.checked})
    for part in variant.parts:
        if attempt.work.get(part.id, Work()).followed and not marks[part.id].score:
            feedback = "Not the key, but it followed from your earlier answer: full marks."
            marks[part.id] = Mark("follow_through", part.points, None, feedback)
    return {
        p.id: Outcome(p, attempt.work.get(p.id, Work()), marks.get(p.id), attempt.mode, points)
        for p, points in zip(variant.parts, attempt.weights, strict=True)
    }


def credit(parts: Sequence[Outcome]) -> float | None:
    """The share of the question that the student knew. Pending parts count neither way."""
    if not any(part.tried for part in parts):
        return None
    counted = [part for part in parts if not part.pending]
    return sum(part.credit for part in counted) / sum(part.points for part in counted)
