"""The points of several attempts together, as on a result sheet."""

from collections.abc import Iterable
from dataclasses import dataclass

from question_bank.practice.records import Attempt
from question_bank.practice.study import Study


@dataclass(frozen=True)
class Tally:
    score: float
    points: float
    pending: float


def tally(study: Study, ids: Iterable[int]) -> Tally:
    """A question that changed before it could be handed in is left out."""
    attempts = [a for id in ids if (a := study.progress.get(Attempt, id)).mode != "sealed"]
    return Tally(
        sum(attempt.score for attempt in attempts),
        sum(attempt.points for attempt in attempts),
        sum(attempt.pending for attempt in attempts),
    )
