"""A timed mock exam. Its deadline is stored, so the clock runs on while the server does not."""

from datetime import timedelta

from msgspec.structs import replace

from question_bank.exams.blueprint import MINUTES, mock_exam
from question_bank.practice.answering import Script
from question_bank.practice.records import Block, Sitting
from question_bank.practice.study import SEEDS, Study

LENGTHS = (30, 60, MINUTES)


def running(study: Study) -> Sitting | None:
    latest = study.progress.latest(Sitting)
    return latest if latest and not latest.handed_in else None


def sit(study: Study, minutes: int = MINUTES) -> Sitting:
    """A new exam, unless one is running."""
    with study.progress.transaction():
        if sitting := running(study):
            return sitting
        exam = mock_exam(study.rng.randrange(SEEDS), minutes)
        blocks = tuple(
            Block(block.title, tuple(study.begin(each, "sealed").id for each in block.questions))
            for block in exam.blocks
        )
        now = study.now()
        deadline = now + timedelta(minutes=exam.minutes)
        return study.progress.add(Sitting(blocks=blocks, started=now, deadline=deadline))


def hand_in(study: Study, sitting: Sitting) -> Sitting:
    if sitting.handed_in:
        return sitting
    with study.progress.transaction():
        for id in sitting.attempts:
            if script := Script.of(study, id):
                script.hand_in()
        return study.progress.save(replace(sitting, handed_in=min(study.now(), sitting.deadline)))


def collect_if_over(study: Study) -> None:
    if (sitting := running(study)) and sitting.deadline <= study.now():
        hand_in(study, sitting)
