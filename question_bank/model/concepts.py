"""Questions on concepts: single choice from a pool of statements, and oral questions."""

from collections.abc import Mapping
from statistics import fmean

from question_bank.arithmetic.randomness import Random
from question_bank.model.parts import Part, choice
from question_bank.model.question import FollowUp, Question

MIN_STATEMENTS = 6
MAX_LENGTH_RATIO = 1.2


def single_choice(
    rng: Random, subject: str, *, true: Mapping[str, str], false: Mapping[str, str]
) -> Question:
    """One true statement among three false ones, or the reverse.

    `true` and `false` map each statement to its explanation.
    """
    if min(len(true), len(false)) < MIN_STATEMENTS:
        raise ValueError(
            f"a pool needs {MIN_STATEMENTS} true and {MIN_STATEMENTS} false statements"
        )
    shorter, longer = sorted(fmean(map(len, pool)) for pool in (true, false))
    if longer > MAX_LENGTH_RATIO * shorter:
        raise ValueError("length gives the truth away: make true and false statements equally long")
    explained = {text: f"True. {why}" for text, why in true.items()}
    explained |= {text: f"False. {why}" for text, why in false.items()}
    wanted, keys, others = rng.pick([("true", true, false), ("false", false, true)])
    key = rng.pick(list(keys))
    options = {text: explained[text] for text in [key, *rng.sample(list(others), 3)]}
    part = choice(rng, f"Which statement is **{wanted}**?", key, options, points=4)
    return Question(f"Four statements on {subject}.", [part])


def oral(
    text: str, *, conceptual: Part, algorithmic: Part, follow_ups: Mapping[str, str]
) -> Question:
    """Two rubric parts, and the examiner's further questions, each with its answer."""
    further = [FollowUp(question, answer) for question, answer in follow_ups.items()]
    return Question(text, [conceptual, algorithmic], follow_ups=further)
