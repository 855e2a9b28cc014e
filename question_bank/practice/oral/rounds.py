"""An oral round: draw three, drop one, prepare, present, and mark against the rubrics."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, get_args

from msgspec.structs import replace

from question_bank import QuestionError
from question_bank.practice.answering import Script
from question_bank.practice.records import Attempt, Round
from question_bank.practice.schedule import standings
from question_bank.practice.study import Study

Phase = Literal["choose", "prepare", "present", "mark", "result"]
PHASES: tuple[Phase, ...] = get_args(Phase)

DRAWN = 3
MINUTES = 20
MAX_MINUTES = 180


def draw_round(
    study: Study, topics: Sequence[str] = (), prepare: int = MINUTES, present: int = MINUTES
) -> Round:
    """Draw by lot, from different topics if possible. What is well known is drawn less often."""
    oral = [each for each in standings(study).values() if each.entry.kind == "oral"]
    pool = [each for each in oral if not topics or each.entry.topic in topics]
    if len(pool) < DRAWN:
        raise QuestionError(
            f"A round needs {DRAWN} oral questions, and these topics have {len(pool)}. Add a topic."
        )
    drawn: list[Attempt] = []
    with study.progress.transaction():
        for _ in range(DRAWN):
            used = {study.bank[attempt.name].topic for attempt in drawn}
            urn = [each for each in pool if each.entry.topic not in used] or pool
            weights = [1 if each.is_due else 1.2 - each.mastery for each in urn]
            (lot,) = study.rng.choices(urn, weights)
            pool.remove(lot)
            drawn.append(study.begin(study.new_variant(lot.entry.name), "sealed"))
        return study.progress.add(
            Round(
                attempts=tuple(attempt.id for attempt in drawn),
                prepare_minutes=prepare,
                present_minutes=present,
                times=(study.now(),),
            )
        )


def phase(round_: Round) -> Phase:
    return PHASES[len(round_.times) - 1]


def running(study: Study) -> Round | None:
    latest = study.progress.latest(Round)
    return latest if latest and phase(latest) != "result" else None


def drop(study: Study, round_: Round, attempt: int) -> Round:
    """Put one question aside, which starts the preparation."""
    if phase(round_) != "choose" or attempt not in round_.attempts:
        return round_
    return study.progress.save(replace(round_, dropped=attempt, times=(*round_.times, study.now())))


def end_phase(study: Study, round_: Round, ended: str) -> Round:
    """Go on to the next phase, unless that has happened already."""
    if ended != phase(round_) or ended in ("choose", "result"):
        return round_
    with study.progress.transaction():
        if ended == "present":
            for script in scripts(study, round_):
                script.hand_in()
        return study.progress.save(replace(round_, times=(*round_.times, study.now())))


def deadline(round_: Round) -> datetime | None:
    """When this phase should end. The clock then counts on: an examiner would not cut you off."""
    minutes = {"prepare": round_.prepare_minutes, "present": round_.present_minutes}
    now_in = phase(round_)
    return round_.times[-1] + timedelta(minutes=minutes[now_in]) if now_in in minutes else None


def time_taken(round_: Round, finished: Phase) -> timedelta:
    index = PHASES.index(finished)
    return round_.times[index + 1] - round_.times[index]


def scripts(study: Study, round_: Round) -> list[Script]:
    """The questions in play, without any whose template has since changed."""
    return [script for id in round_.kept if (script := Script.of(study, id))]
