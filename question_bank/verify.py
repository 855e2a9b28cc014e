"""Prove a template sound, by drawing many variants and sitting each one."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from question_bank import QuestionError
from question_bank.catalogue import Entry, find
from question_bank.drawing import draw
from question_bank.inspection import faults
from question_bank.model.expectations import Choice
from question_bank.model.question import Variant

FULL_RUN = 500
# Different variants in a full run. A pool of statements has fewer, and an oral question is fixed.
DISTINCT = {"choice": 150, "oral": 1}
DISTINCT_OTHERWISE = 300
MAX_PROBLEMS = 8


@dataclass(frozen=True)
class Report:
    """`key_positions` counts how often the key of a choice was option A, B and so on."""

    name: str
    seeds: int
    problems: tuple[str, ...]
    distinct: int
    slowest_ms: float
    key_positions: tuple[int, ...]

    @property
    def summary(self) -> str:
        text = f"{self.distinct} distinct in {self.seeds} seeds, slowest {self.slowest_ms:.0f} ms"
        if self.key_positions:
            text += f", key positions {'/'.join(map(str, self.key_positions))}"
        return text


def verify(name: str | Entry, seeds: int) -> Report:
    """Try the seeds from 0 to `seeds` − 1. Each problem is named once, with its first seed."""
    entry = find(name)
    first_seen: dict[str, int] = {}
    variants: list[Variant] = []
    slowest = 0.0
    for seed in range(seeds):
        try:
            # The first draw also imports the template, so it is the repeat that is timed.
            first = draw(entry, seed) if seed == 0 else None
            start = time.process_time()
            variant = draw(entry, seed)
            slowest = max(slowest, time.process_time() - start)
            variants.append(variant)
            found = list(faults(variant))
            if first and (first.fingerprint, first.solution) != (
                variant.fingerprint,
                variant.solution,
            ):
                found.append("the same seed gives two variants: draw from `rng` alone")
        except QuestionError as error:
            found = [str(error)]
        except Exception as error:
            found = [f"checking the variant raises {error!r} at {entry.place_of(error)}"]
        for fault in found:
            first_seen.setdefault(fault, seed)
        if len(first_seen) >= MAX_PROBLEMS:
            break
    problems = [f"seed {seed}: {fault}" for fault, seed in first_seen.items()]
    distinct = len({variant.fingerprint for variant in variants})
    needed = DISTINCT.get(entry.kind, DISTINCT_OTHERWISE) * min(len(variants), FULL_RUN) // FULL_RUN
    if distinct < needed:
        problems.append(f"only {distinct} distinct variants, where {needed} are needed: vary more")
    choices = [p.expects for v in variants for p in v.parts if isinstance(p.expects, Choice)]
    problems += _giveaways(choices)
    counts = Counter(map(_key_position, choices))
    positions = tuple(counts[i] for i in range(max((len(c.options) for c in choices), default=0)))
    return Report(entry.name, seeds, tuple(problems), distinct, 1000 * slowest, positions)


def _key_position(choice: Choice) -> int:
    return [option.text for option in choice.options].index(choice.value)


def _giveaways(choices: Sequence[Choice]) -> Iterator[str]:
    """Ways of guessing that beat chance by more than luck explains."""
    guesses: dict[str, Callable[[list[str]], str]] = {
        "the first option": lambda texts: texts[0],
        "the last option": lambda texts: texts[-1],
        "the longest option": lambda texts: max(texts, key=len),
        "the shortest option": lambda texts: min(texts, key=len),
    }
    chance = sum(1 / len(choice.options) for choice in choices)
    for description, guess in guesses.items():
        hits = sum(guess([o.text for o in choice.options]) == choice.value for choice in choices)
        if hits > 1.25 * chance + 3 * math.sqrt(chance):
            yield f"{description} is the key in {hits} of {len(choices)} choices"
