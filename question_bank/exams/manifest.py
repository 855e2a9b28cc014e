"""All that was drawn for an exam, as plain data from which every format is written.

Titles and instructions are plain text. All other prose is Markdown with LaTeX.
"""

from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Struct

from question_bank import QuestionError

FORMAT = 1

Name = Annotated[str, msgspec.Meta(pattern=r"\A[\w-]+\Z")]  # safe as the name of a file
Digits = Annotated[str, msgspec.Meta(pattern=r"\A-?[0-9]+(\.[0-9]+)?\Z")]


class Figure(Struct, frozen=True):
    name: Name
    svg: str
    caption: str


class Numbers(Struct, frozen=True):
    """A quantity's entries, row by row. `rounded` says that they were cut to 12 decimals."""

    entries: tuple[Digits, ...]
    shape: tuple[int, ...]
    decimals: int | None
    up_to: str | None
    rounded: bool


class Option(Struct, frozen=True):
    letter: str
    text: str
    explanation: str
    right: bool


class Mistake(Struct, frozen=True):
    """`number` is there if the answer is one number."""

    answer: str
    feedback: str
    number: Digits | None


class Part(Struct, frozen=True):
    """`key` is as a student would type it, and `answer` is the same, typeset."""

    id: Name
    kind: str
    points: int
    task: str
    instruction: str
    hint: str | None
    options: tuple[Option, ...]
    key: str | None
    answer: str
    numbers: Numbers | None
    steps: tuple[str, ...]
    scheme: str
    mistakes: tuple[Mistake, ...]
    follows: tuple[str, ...]


class Question(Struct, frozen=True):
    """`number` is its place on the paper, such as `2.1`."""

    number: str
    name: Name
    seed: int
    topic: str
    kind: str
    points: int
    minutes: int
    text: str
    figure: Figure | None
    parts: tuple[Part, ...]
    follow_ups: tuple[str, ...]


class Block(Struct, frozen=True):
    title: str
    points: int
    questions: tuple[Question, ...]


class Paper(Struct, frozen=True):
    """One variant. Its `id` is printed on it, and tells nothing of the seed."""

    id: Name
    points: int
    blocks: tuple[Block, ...]

    @property
    def questions(self) -> list[Question]:
        return [question for block in self.blocks for question in block.questions]


class Manifest(Struct, frozen=True):
    format: int
    title: str
    instructions: str
    seed: int
    minutes: int
    page_size: Literal["a4", "us-letter"]
    papers: Annotated[tuple[Paper, ...], msgspec.Meta(min_length=1)]

    @property
    def batches(self) -> dict[str, list[Question]]:
        """Each template's different variants."""
        batches: dict[str, dict[int, Question]] = {}
        for paper in self.papers:
            for question in paper.questions:
                batches.setdefault(question.name, {})[question.seed] = question
        return {name: list(batch.values()) for name, batch in batches.items()}

    def dumps(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"

    @classmethod
    def read(cls, path: Path) -> Self:
        content = path.read_bytes()
        try:
            if (version := msgspec.json.decode(content, type=_Version).format) > FORMAT:
                raise QuestionError(
                    f"{path} has format {version}, and this tenfold reads up to {FORMAT}. "
                    "Upgrade tenfold."
                )
            return msgspec.json.decode(content, type=cls)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise QuestionError(
                f"{path} is no exam manifest ({error}). Name a manifest.json from `tenfold exam`."
            ) from error


class _Version(Struct, frozen=True):
    format: int
