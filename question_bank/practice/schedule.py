"""When each question is due, and how well it is known.

Nothing of this is stored. FSRS replays the credits of a question's attempts, so a corrected
self-mark or a new exam date takes effect at once.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from fsrs import Card, Rating, Scheduler

from question_bank.catalogue import Entry
from question_bank.practice.records import Attempt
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
    history = defaultdict(list)
    for attempt in study.progress.all(Attempt):
        if attempt.reviewed and attempt.credit is not None:
            history[attempt.name].append((attempt.reviewed, attempt.credit))
    now, exam = study.now(), study.exam_date
    found = {name: Standing(entry) for name, entry in study.bank.items()}
    for name in history.keys() & found.keys():
        reviews = tuple(sorted(history[name]))
        card = _replayed(reviews)
        last, credit = reviews[-1]
        mastery = credit * _FSRS.get_card_retrievability(card, now)
        due = _due(last, card.due - last, exam)
        found[name] = Standing(study.bank[name], len(reviews), mastery, due, due <= now)
    return found


@lru_cache(maxsize=1024)
def _replayed(reviews: tuple[tuple[datetime, float], ...]) -> Card:
    card = Card(card_id=0)
    for when, credit in reviews:
        rating = Rating.Good if credit >= GOOD else Rating.Hard if credit >= PASS else Rating.Again
        card, _ = _FSRS.review_card(card, rating, when)
    return card


def _due(last: datetime, interval: timedelta, exam: date | None) -> datetime:
    """Before an exam, wait at most half the days left. A day's reviews are due from its start."""
    if interval < DAY:
        return last + interval
    day = last.astimezone().date()
    if exam:
        interval = min(interval, max(1, (exam - day).days // 2) * DAY)
    return datetime.combine(day + interval, time()).astimezone()
