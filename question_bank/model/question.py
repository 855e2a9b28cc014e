"""A template writes a question; with its name and seed, that question is a variant."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any, Literal, Self

import sympy

from question_bank.arithmetic.randomness import Random
from question_bank.catalogue import Entry, Kind
from question_bank.model.expectations import Choice, Rubric
from question_bank.model.figures import Figure
from question_bank.model.parts import Part

Difficulty = Literal[1, 2, 3]


@dataclass(frozen=True)
class FollowUp:
    """What an oral examiner might ask next."""

    question: str
    answer: str


@dataclass(frozen=True)
class Question:
    """All text is Markdown with LaTeX. `given` holds the numbers that the text shows, by name."""

    text: str
    parts: Sequence[Part]
    given: Mapping[str, Any] = field(default_factory=dict)
    figure: Figure | None = None
    follow_ups: Sequence[FollowUp] = ()

    @property
    def given_values(self) -> list[object]:
        return list(_values(self.given))

    @property
    def size(self) -> tuple[object, ...]:
        """Equal for questions that give as many values, and ask for answers of the same shapes."""
        shapes = (
            part.kind if isinstance(part.expects, Choice | Rubric) else part.expects.shape
            for part in self.parts
        )
        return len(self.given_values), *shapes


@dataclass(frozen=True)
class Template:
    write: Callable[[Random], Question]
    kind: Kind
    minutes: int
    difficulty: Difficulty


def template(
    kind: Kind, /, *, minutes: int, difficulty: Difficulty
) -> Callable[[Callable[[Random], Question]], Template]:
    """Mark the function that writes a question. Difficulty 1 is routine, and 3 is demanding."""
    return lambda write: Template(write, kind, minutes, difficulty)


@dataclass(frozen=True, kw_only=True)
class Variant(Question):
    name: str
    seed: int
    topic: str
    kind: Kind
    minutes: int
    difficulty: Difficulty

    @classmethod
    def of(cls, question: Question, entry: Entry, template: Template, seed: int) -> Self:
        return cls(
            question.text.strip(),
            tuple(replace(part, id=ascii_lowercase[i]) for i, part in enumerate(question.parts)),
            question.given,
            question.figure,
            tuple(question.follow_ups),
            name=entry.name,
            seed=seed,
            topic=entry.topic,
            kind=entry.kind,
            minutes=template.minutes,
            difficulty=template.difficulty,
        )

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    @property
    def described_text(self) -> str:
        """The text for places without pictures, with the figure in words."""
        return f"{self.text}\n\nFigure: {self.figure.description}" if self.figure else self.text

    @property
    def steps(self) -> tuple[str, ...]:
        """The worked solution, in the order in which a page would open it."""
        steps = [
            f"**({part.id})** {step}" if index == 0 else step
            for part in self.parts
            for index, step in enumerate(part.solution)
        ]
        steps += [f"**Follow-up: {f.question}** {f.answer}" for f in self.follow_ups]
        return tuple(steps)

    @property
    def solution(self) -> str:
        return "\n\n".join(self.steps)

    @property
    def fingerprint(self) -> str:
        """Equal for variants that ask the same, even if their options come in another order."""
        asked = [self.described_text]
        for part in self.parts:
            asked.append(part.task)
            if isinstance(part.expects, Choice):
                asked += sorted(option.text for option in part.expects.options)
        return "\n".join(asked)


def _values(given: object) -> Iterator[object]:
    if isinstance(given, Mapping):
        given = list(given.values())
    if isinstance(given, list | tuple | sympy.MatrixBase):
        for item in given:
            yield from _values(item)
    else:
        yield given
