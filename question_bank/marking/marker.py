"""Mark a variant's parts in order, so that each can follow from the student's earlier answers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from question_bank import QuestionError
from question_bank.arithmetic.agreement import close, equivalent, numbers, sampled, samples_of
from question_bank.arithmetic.bounded import OutOfRange, Undefined
from question_bank.arithmetic.values import Exact, entries, exact
from question_bank.marking.diagnosis import diagnose_formula, diagnose_quantity
from question_bank.marking.symbolic import symbolic
from question_bank.model.expectations import Choice, Construction, Formula, Quantity, Rubric
from question_bank.model.parts import Part
from question_bank.model.question import Variant
from question_bank.reading.limits import Unreadable
from question_bank.reading.names import read_named
from question_bank.reading.reader import Reading, read

Status: TypeAlias = Literal["right", "follow_through", "wrong", "unreadable", "self_marked"]

# How a template's `follow` or `flaw` fails on values that its author did not foresee.
_UNFORESEEN = (ArithmeticError, LookupError, TypeError, ValueError)


@dataclass(frozen=True)
class Mark:
    """`score` is `None` if nothing was marked. `read_as` is plain text.

    `feedback` is Markdown, except for an unreadable answer: there it is plain text, which may
    quote the student, and `position` is the index of the unclear character, if there is one.
    """

    status: Status
    score: float | None
    read_as: str | None
    feedback: str
    position: int | None = None


@dataclass(frozen=True)
class _Attempt:
    """An answer that could be read."""

    read_as: str
    matches: Callable[[Exact], bool]
    diagnose: Callable[[], str]
    value: Callable[[], Exact]


def mark(variant: Variant, answers: Mapping[str, str]) -> dict[str, Mark]:
    """A mark for each typed answer, by the id of its part."""
    parts = {part.id: part for part in variant.parts}
    for name in answers:
        if name not in parts:
            raise QuestionError(f"{variant.name} has no part {name!r}. Use {', '.join(parts)}.")
    attempts: dict[str, _Attempt] = {}
    marks: dict[str, Mark] = {}
    for part in variant.parts:
        if part.id not in answers:
            continue
        if isinstance(part.expects, Rubric):
            advice = "Mark this yourself, against the model answer and its points in the solution."
            marks[part.id] = Mark("self_marked", None, None, advice)
            continue
        try:
            attempt = _attempt(answers[part.id], part.expects)
            marks[part.id] = _judge(attempt, part, parts, attempts)
            attempts[part.id] = attempt
        except Unreadable as unclear:
            marks[part.id] = Mark("unreadable", None, None, str(unclear), unclear.position)
        except OutOfRange:
            reason = "This is too large or too small to check on the stated domain. Simplify it."
            marks[part.id] = Mark("unreadable", None, None, reason)
    return marks


def _judge(
    attempt: _Attempt, part: Part, parts: Mapping[str, Part], earlier: Mapping[str, _Attempt]
) -> Mark:
    assert not isinstance(part.expects, Rubric)
    if attempt.matches(part.expects.value):
        return Mark("right", part.points, attempt.read_as, "Right.")
    if _follows(attempt, part, parts, earlier):
        sources = " and ".join(f"({name})" for name in part.uses if name in earlier)
        feedback = f"Not the key, but it follows from your answer to {sources}: full marks."
        return Mark("follow_through", part.points, attempt.read_as, feedback)
    typical = (w.feedback for w in part.wrong if w.feedback and attempt.matches(w.value))
    return Mark("wrong", 0, attempt.read_as, next(typical, None) or attempt.diagnose())


def _follows(
    attempt: _Attempt, part: Part, parts: Mapping[str, Part], earlier: Mapping[str, _Attempt]
) -> bool:
    """Whether the student's own earlier answers lead here. The key stands in for missing ones."""
    if part.follow is None or not any(name in earlier for name in part.uses):
        return False
    try:
        values = []
        for name in part.uses:
            expects = parts[name].expects
            assert not isinstance(expects, Rubric)
            value = earlier[name].value() if name in earlier else expects.value
            if _all_zero(value) and not _all_zero(expects.value):
                return False
            values.append(value)
        followed = part.follow(*values)
        return followed is not None and attempt.matches(followed)
    except _UNFORESEEN:
        return False


def _all_zero(value: Exact) -> bool:
    return all(entry == 0 for entry in entries(value))


def _attempt(text: str, expects: Quantity | Formula | Construction | Choice) -> _Attempt:
    if isinstance(expects, Choice):
        return _choice(text, expects)
    variables = () if isinstance(expects, Quantity) else tuple(s.name for s in expects.over)
    named = read_named(text, expects.names, variables) if expects.names else None
    reading = named or read(text, expects.shape, variables, expects.any_size)
    match expects:
        case Quantity():
            return _quantity(reading, expects)
        case Formula():
            return _formula(reading, expects)
        case Construction():
            return _construction(reading, expects)


def _quantity(reading: Reading, expects: Quantity) -> _Attempt:
    answer = reading.at({})
    return _Attempt(
        str(reading),
        lambda key: close(answer, numbers(exact(key)), expects.decimals, expects.up_to),
        lambda: diagnose_quantity(answer, expects),
        lambda: symbolic(reading, {}),
    )


def _formula(reading: Reading, expects: Formula) -> _Attempt:
    answer = list(sampled(reading.at, expects.over))
    return _Attempt(
        str(reading),
        lambda key: equivalent(answer, samples_of(exact(key), expects.over)),
        lambda: diagnose_formula(answer, list(samples_of(expects.value, expects.over)), expects),
        lambda: symbolic(reading, expects.over),
    )


def _construction(reading: Reading, expects: Construction) -> _Attempt:
    flaw: str | None = "This has no value on a part of the stated domain."
    try:
        if not any(isinstance(sample, Undefined) for sample in sampled(reading.at, expects.over)):
            flaw = expects.flaw(symbolic(reading, expects.over))
    except Undefined:
        flaw = "This has no value at a point that the task needs."
    except Unreadable:
        raise
    except _UNFORESEEN as error:
        raise Unreadable("This answer cannot be checked. Try simpler values.") from error
    return _Attempt(
        str(reading),
        lambda _: flaw is None,
        lambda: flaw or "",
        lambda: symbolic(reading, expects.over),
    )


def _choice(text: str, expects: Choice) -> _Attempt:
    options = expects.lettered
    typed = text.strip().casefold()
    spellings = {option.text.strip("$`").casefold(): letter for letter, option in options.items()}
    spellings |= {letter.casefold(): letter for letter in options}
    letter = spellings.get(typed) or spellings.get(re.sub(r"^\(|[).]$", "", typed))
    if letter is None:
        raise Unreadable(f"Type one of the letters {', '.join(options)}.")
    chosen = options[letter]
    return _Attempt(
        letter,
        lambda key: bool(key == chosen.text),
        lambda: f"About {letter}: {chosen.explanation}",
        lambda: chosen.text,
    )
