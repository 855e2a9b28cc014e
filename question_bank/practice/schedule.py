"""When each question is due, and how well it is known.

Whenever a credit changes, FSRS replays that question's reviews, so a corrected self-mark takes
effect at once. So does a new exam date, which is applied on reading.
"""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from fsrs import Card, Rating, Scheduler

from question_bank.catalogue import Entry
from question_bank.practice.records import Attempt, Memory
from question_bank.practice.study import Study

DAY = timedelta(days=1)
SOON = (timedelta(minutes=10),)
PASS, GOOD = 0.5, 0.85

_FSRS = Scheduler(learning_steps=SOON, relearning_steps=SOON, enable_fuzzing=False)


@dataclass(frozen=True)
class Standing:
    """`mastery` is the latest credit, times FSRS's chance that it is still remembered."""

    entry: Entry
    reviews: int = 0
    mastery: float = 0
    due: datetime | None = None
    is_due: bool = False


def standings(study: Study) -> dict[str, Standing]:
    """For every question in the bank."""
    now, exam = study.now(), study.exam_date
    found = {name: Standing(entry) for name, entry in study.bank.items()}
    for memory in study.progress.all(Memory):
        if entry := study.bank.get(memory.name):
            card = Card(card_id=0, stability=memory.stability, last_review=memory.reviewed)
            mastery = memory.credit * _FSRS.get_card_retrievability(card, now)
            due = _due(memory.reviewed, memory.due - memory.reviewed, exam)
            found[entry.name] = Standing(entry, memory.reviews, mastery, due, due <= now)
    return found


def reschedule(study: Study, name: str) -> None:
    """Call when an attempt at this question has got a new credit."""
    attempts = study.progress.all(Attempt, name=name)
    reviews = [(a.reviewed, a.credit) for a in attempts if a.reviewed and a.credit is not None]
    card = Card(card_id=0)
    for when, credit in sorted(reviews):
        rating = Rating.Good if credit >= GOOD else Rating.Hard if credit >= PASS else Rating.Again
        card, _ = _FSRS.review_card(card, rating, when)
    assert card.stability is not None
    memory = Memory(
        id=attempts[0].id,
        name=name,
        reviews=len(reviews),
        reviewed=when,
        credit=credit,
        stability=card.stability,
        due=card.due,
    )
    study.progress.save(memory)


def _due(last: datetime, interval: timedelta, exam: date | None) -> datetime:
    """Before an exam, wait at most half the days left. A day's reviews are due from its start."""
    if interval < DAY:
        return last + interval
    day = last.astimezone().date()
    if exam:
        interval = min(interval, max(1, (exam - day).days // 2) * DAY)
    return datetime.combine(day + interval, time()).astimezone()
