"""The topics in the course's order, each with the student's standing in it."""

from dataclasses import dataclass
from statistics import fmean
from typing import get_args

from question_bank.catalogue import Kind
from question_bank.display.titles import TITLES
from question_bank.practice.schedule import Standing, standings
from question_bank.practice.study import Study


@dataclass(frozen=True)
class Topic:
    name: str
    questions: list[Standing]

    @property
    def mastery(self) -> float:
        """A question that was never tried counts as zero."""
        return fmean(question.mastery for question in self.questions)

    @property
    def seen(self) -> int:
        return sum(question.reviews > 0 for question in self.questions)

    @property
    def due(self) -> int:
        return sum(question.is_due for question in self.questions)


def topics(study: Study) -> dict[str, Topic]:
    """Those that have questions. Within a topic, questions go by kind, oral ones last."""
    grouped: dict[str, list[Standing]] = {name: [] for name in TITLES}
    for each in sorted(standings(study).values(), key=lambda s: get_args(Kind).index(s.entry.kind)):
        grouped.setdefault(each.entry.topic, []).append(each)
    return {name: Topic(name, questions) for name, questions in grouped.items() if questions}
