"""Choosing questions that fill the time: a block of single choice, and a block for each topic."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from question_bank import QuestionError
from question_bank.arithmetic.randomness import Random
from question_bank.catalogue import Entry
from question_bank.drawing import load
from question_bank.exams.export import BARELY_FILLED

MINUTES_PER_CHOICE = 24  # of the whole exam, which makes five items in two hours
MINUTES_PER_BLOCK = 30
SHORT_QUESTION = 6  # minutes
WELL_FILLED = 0.95
ATTEMPTS = 200


def duration(questions: Iterable[Entry]) -> int:
    return sum(load(entry).minutes for entry in questions)


def usable_minutes(pool: Sequence[Entry], most: int) -> int:
    """The longest exam, up to `most` minutes, that the pool fills. Loads no more than it must."""
    total = 0
    for entry in pool:
        total += duration([entry])
        if total >= most:
            break
    return min(total, most)


def select(
    pool: Sequence[Entry],
    minutes: int,
    topics: Collection[str],
    kinds: Collection[str],
    seed: int,
    favoured: Collection[str] = (),
) -> list[Entry]:
    """Questions for at most `minutes`, among which each of `topics` and `kinds` occurs.

    The `favoured` ones are taken first.
    """
    if (usable := usable_minutes(pool, minutes)) < BARELY_FILLED * minutes:
        raise QuestionError(
            f"The questions of these topics and kinds take {usable} minutes in all, which does "
            f"not fill {minutes}. Add topics or kinds, or ask for {usable} minutes."
        )
    rng = Random("exam", seed)
    best: list[Entry] = []
    for _ in range(ATTEMPTS):
        chosen = _attempt(pool, minutes, topics, favoured, rng)
        covers = {e.topic for e in chosen} >= set(topics) and {e.kind for e in chosen} >= set(kinds)
        if covers and (not best or _merit(chosen) > _merit(best)):
            best = chosen
        if _merit(best) >= WELL_FILLED * minutes:
            break
    if not best:
        raise QuestionError(
            f"The questions that you ask for do not fit into {minutes} min. Allow more minutes, "
            "or name fewer topics and kinds."
        )
    return best


def _merit(chosen: Sequence[Entry]) -> int:
    """The minutes filled, less what the blocks of problems differ by beyond a short question."""
    problems = [entry for entry in chosen if entry.kind != "choice"]
    blocks = [duration(e for e in problems if e.topic == entry.topic) for entry in problems] or [0]
    return duration(chosen) - max(0, max(blocks) - min(blocks) - SHORT_QUESTION)


def _attempt(
    pool: Sequence[Entry],
    minutes: int,
    topics: Collection[str],
    favoured: Collection[str],
    rng: Random,
) -> list[Entry]:
    shuffled = sorted(rng.shuffled(pool), key=lambda entry: entry.name not in favoured)
    choices = [entry for entry in shuffled if entry.kind == "choice"]
    problems = [entry for entry in shuffled if entry.kind != "choice"]
    chosen = _fitting(choices[: max(1, round(minutes / MINUTES_PER_CHOICE))], minutes)
    left = minutes - duration(chosen)
    blocks = len(topics) or max(1, round(minutes / MINUTES_PER_BLOCK))
    chosen += _problems(problems, left, blocks, favoured, rng)
    if usable_minutes(problems, left) < left:  # the problems ran out, so more choice makes up
        chosen += _fitting([e for e in choices if e not in chosen], minutes - duration(chosen))
    return chosen


def _fitting(questions: Sequence[Entry], minutes: int) -> list[Entry]:
    return [e for n, e in enumerate(questions, 1) if duration(questions[:n]) <= minutes]


def _problems(
    pool: Sequence[Entry], minutes: int, blocks: int, favoured: Collection[str], rng: Random
) -> list[Entry]:
    """The topics take turns, each adding a question that fits, of a kind that is still rare."""
    topics = rng.shuffled(sorted({entry.topic for entry in pool}))
    topics.sort(key=lambda topic: not any(e.topic == topic and e.name in favoured for e in pool))
    while blocks < len(topics):
        if duration(e for e in pool if e.topic in topics[:blocks]) >= minutes:
            break
        blocks += 1
    chosen: list[Entry] = []
    for topic in topics[:blocks] * max(Counter(e.topic for e in pool).values(), default=0):
        left = minutes - duration(chosen)
        fitting = [
            e for e in pool if e.topic == topic and e not in chosen and duration([e]) <= left
        ]
        kinds = Counter(entry.kind for entry in chosen)
        if fitting:
            chosen.append(min(fitting, key=lambda e: (e.name not in favoured, kinds[e.kind])))
    return sorted(chosen, key=lambda entry: (topics.index(entry.topic), load(entry).difficulty))
