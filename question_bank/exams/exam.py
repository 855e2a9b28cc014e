"""One variant of an exam: blocks of questions, whose parts carry the exam's points."""

from dataclasses import dataclass

from question_bank.model.question import Variant


@dataclass(frozen=True)
class Block:
    title: str
    questions: tuple[Variant, ...]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


@dataclass(frozen=True)
class Exam:
    """`mark` scores these questions in the exam's points, which may differ from a template's."""

    title: str
    seed: int
    minutes: int
    blocks: tuple[Block, ...]

    @property
    def questions(self) -> tuple[Variant, ...]:
        return tuple(question for block in self.blocks for question in block.questions)

    @property
    def points(self) -> float:
        return sum(block.points for block in self.blocks)
