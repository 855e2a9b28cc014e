"""Which question comes next."""

from datetime import timedelta
from itertools import takewhile

from msgspec.structs import replace

from question_bank.practice.records import Attempt
from question_bank.practice.schedule import Standing
from question_bank.practice.study import Study
from question_bank.practice.topics import topics

REST = timedelta(minutes=10)


def next_question(study: Study, topic: str | None = None) -> str:
    """What is due, longest first; then a new one, from the least explored topic; then the weakest.

    A question that the student has only just left waits behind all others.
    """
    known = topics(study)
    since = study.now() - REST
    left = takewhile(lambda a: a.left and a.left > since, study.progress.latest_by(Attempt, "left"))
    resting = {a.name: a.id for a in sorted(left, key=lambda a: a.id)}

    def urgency(question: Standing) -> tuple[float, ...]:
        entry = question.entry
        if entry.name in resting:
            return 3, resting[entry.name]
        if question.due is None:
            return 1, entry.kind == "oral", known[entry.topic].seen
        return (0, question.due.timestamp()) if question.is_due else (2, question.mastery)

    chosen = [known[topic]] if topic else known.values()
    return min((each for one in chosen for each in one.questions), key=urgency).entry.name


def take(study: Study, name: str) -> Attempt:
    """A new variant of that question, unless one is still open."""
    return unfinished(study, name) or study.begin(study.new_variant(name), "practice")


def unfinished(study: Study, name: str | None = None) -> Attempt | None:
    """The latest attempt that is neither complete nor left: at that question, or any begun."""
    for attempt in reversed(study.progress.all(Attempt, mode="practice", settled=False, left=None)):
        # A review is dated by its first mark, so an older one would not count for today.
        current = attempt.reviewed is None or attempt.reviewed.astimezone().date() == study.today
        wanted = attempt.name == name if name else attempt.work
        if current and wanted and study.variant(attempt):
            return attempt
    return None


def leave(study: Study, attempt: Attempt) -> None:
    study.progress.save(replace(attempt, left=attempt.left or study.now()))
