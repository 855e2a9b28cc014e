"""Say what is wrong: which known mistake was made, or else the first thing that differs."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations
from textwrap import indent
from typing import Any

import numpy as np

from grader.cases.frozen import Case, Family, FrozenExercise
from grader.cases.outputs import Outcome, Output, dump_output
from grader.judging.comparisons import Mismatch, close
from grader.judging.forms import conform, is_finite, leaves

# A case, what the student's function gave on it, and why that is wrong ("" if it is right).
Trial = tuple[Case, Outcome, str]

DIFFERS = "The values differ from the expected ones."
REPEATS = "Calls with different generators all gave one result. Does it set a seed of its own?"


def trials_of(exercise: FrozenExercise, family: Family, outcomes: Iterable[Outcome]) -> list[Trial]:
    """One repeat may be chance, as when a right answer draws a small seed from its generator."""
    pairs = zip(family.cases, outcomes, strict=True)
    trials = [(case, outcome, fault_in(exercise, case, outcome)) for case, outcome in pairs]
    if exercise.random and len({str(dump_output(each.output)) for _, each, _ in trials}) == 1:
        return [trials[0], *((case, each, fault or REPEATS) for case, each, fault in trials[1:])]
    return trials


def fault_in(exercise: FrozenExercise, case: Case, outcome: Outcome) -> str:
    """Why an outcome is wrong, or "" if it is right."""
    if outcome.error:
        return "\n".join(filter(None, [outcome.message, outcome.place]))
    try:
        got = conform(outcome.output, case.expected)
        if exercise.certify:
            return "" if exercise.certify(got, case) else DIFFERS
        return "" if exercise.compare(got, case.expected) else DIFFERS
    except Mismatch as mismatch:
        return str(mismatch) or DIFFERS


def known_mistake(exercise: FrozenExercise, families: Sequence[Sequence[Trial]]) -> str | None:
    """The mistake that behaves like the student's function on the most families.

    Those must be more than half, and include one that the student fails. A mistake is so recognised
    even beside a second one that shows only on edge cases.
    """
    best, most = None, len(exercise.families) // 2
    failed = [trials for trials in families if any(fault for *_, fault in trials)]
    passed = [trials for trials in families if not any(fault for *_, fault in trials)]
    for name in exercise.hints:
        if alike := _count_alike(exercise, name, failed):
            alike += _count_alike(exercise, name, passed)
        if alike > most:
            best, most = name, alike
    return best


def _count_alike(exercise: FrozenExercise, name: str, families: Sequence[Sequence[Trial]]) -> int:
    return sum(all(_acts_like(exercise, name, trial) for trial in trials) for trials in families)


def _acts_like(exercise: FrozenExercise, mistake: str, trial: Trial) -> bool:
    case, outcome, fault = trial
    known = case.mistakes.get(mistake)
    if known is None or not fault:
        return known is None and not fault
    if known.error or outcome.error:
        return known.error == outcome.error
    if not is_finite(known.output):  # Where exactly NaN appears depends on the order of operations.
        return not is_finite(outcome.output)
    if any(isinstance(leaf, str) for leaf in leaves(known.output)):
        return repr(known.output) == repr(outcome.output)
    with suppress(Mismatch):
        got = conform(outcome.output, known.output)
        if close(got, known.output):
            return True
        conform(got, case.expected)  # A comparison may rely on the shapes of a right answer.
        return exercise.compare(got, known.output)
    return False


def fingerprint(failures: Sequence[Trial]) -> str:
    """A digest that is the same for wrong outputs which differ only in form or by rounding."""
    digest = hashlib.sha256()
    for leaf in (leaf for _, outcome, _ in failures for leaf in leaves(outcome.output)):
        if isinstance(leaf, str):
            digest.update(leaf.encode())
        else:  # Adding 0 turns -0 into 0, and every NaN becomes one and the same number.
            digest.update(np.nan_to_num(leaf.round(5) + 0, nan=np.pi).astype("f4").tobytes())
    return digest.hexdigest()[:12]


def explain(exercise: FrozenExercise, failures: Sequence[Trial]) -> tuple[str, str]:
    """The reason and the example for the smallest failing case. For public cases only."""
    case, outcome, fault = min(failures, key=lambda trial: trial[0].size)
    if all(_is_shuffled(exercise, case, outcome) for case, outcome, _ in failures):
        fault = "The parts of the result are right, but in the wrong order."
    elif fault == DIFFERS and exercise.certify:
        fault = "The result is not one of the right answers."
    elif fault == DIFFERS:
        fault = _pattern([trial for trial in failures if trial[2] == DIFFERS]) or fault
    example = _example(exercise, case, {} if outcome.error else {"returned": outcome.output})
    printed = [_labelled("printed: ", outcome.printed.rstrip())] if outcome.printed else []
    return fault, "\n".join([example, *printed])


def illustration(public: FrozenExercise, mistake: str) -> str:
    """The smallest public case that a known mistake gets wrong, from what was frozen of it."""
    cases = [case for family in public.families for case in family.cases]
    wrong = [c for c in cases if mistake in c.mistakes and not c.mistakes[mistake].error]
    if not wrong:
        return ""
    case = min(wrong, key=lambda case: case.size)
    return _example(public, case, {"with this mistake": case.mistakes[mistake].output})


def _example(exercise: FrozenExercise, case: Case, results: dict[str, Output]) -> str:
    shown = list(zip(exercise.parameters, case.args, strict=False))
    shown.append(("one right answer" if exercise.certify else "expected", case.expected))
    return "\n".join(_labelled(f"{k} = ", _show(value)) for k, value in [*shown, *results.items()])


def _is_shuffled(exercise: FrozenExercise, case: Case, outcome: Outcome) -> bool:
    parts = outcome.output
    if not (isinstance(parts, tuple) and isinstance(case.expected, tuple) and len(parts) <= 4):
        return False
    _, *others = permutations(parts)
    return any(not fault_in(exercise, case, Outcome(order)) for order in others)


def _pattern(failures: Sequence[Trial]) -> str:
    """A simple relation to the expected values that holds on every failing case."""
    got = [leaves(conform(outcome.output, case.expected)) for case, outcome, _ in failures]
    expected = [leaves(case.expected) for case, *_ in failures]
    if len({len(parts) for parts in expected}) > 1:
        return ""
    for index in range(len(expected[0])):
        pairs = [(ours[index], theirs[index]) for ours, theirs in zip(got, expected, strict=True)]
        if not all(close(*pair) for pair in pairs):
            subject = f"Part {index + 1} of the result" if len(expected[0]) > 1 else "The result"
            return f"{subject} {_relation(pairs)}."
    return ""


def _relation(pairs: Sequence[tuple[Output, Output]]) -> str:
    if all(g.T.shape == e.shape and close(g.T, e) for g, e in pairs):
        return "is transposed"
    got, expected = (np.concatenate([a.ravel() for a in side]) for side in zip(*pairs, strict=True))
    factor, offset = _factor(got, expected), np.mean(got - expected)
    if close(-got, expected):
        return "has the wrong sign"
    if not got.any():
        return "is all zeros"
    if len(np.unique(expected)) > 2:
        if close(got / factor, expected):
            return f"is {factor:.4g} times the expected one"
        if close(got - offset, expected):
            return f"is off by {offset:+.4g} everywhere"
    if all(len(np.unique(e)) > 1 and close(g / _factor(g, e), e) for g, e in pairs):
        return "is off by a factor that depends on the input, such as a size or a normalisation"
    return "has other values than expected"


def _factor(got: Output, expected: Output) -> Any:
    return np.vdot(got, expected) / np.vdot(expected, expected)


def _show(value: Any) -> str:
    match value:
        case np.ndarray():
            number: Any = {"float_kind": "{:.5g}".format}
            return np.array2string(value, 70, separator=", ", formatter=number, threshold=48)
        case tuple() | list():
            parts = [_show(part) for part in value]
            gap = ",\n" if sum(map(len, parts)) > 60 or "\n" in "".join(parts) else ", "
            return _labelled("(", gap.join(parts)) + ")"
        case float():
            return f"{value:.5g}"
        case partial():
            bound = _show([*value.args, *value.keywords.values()])
            return _labelled(f"{_show(value.func)} with ", bound)
        case np.random.Generator():
            return "a random generator"
    return str(getattr(value, "__name__", value))


def _labelled(label: str, text: str) -> str:
    return label + indent(text.replace("\n\n", "\n"), " " * len(label)).lstrip(" ")
