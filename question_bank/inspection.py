"""What can be wrong with one variant: its structure, its text, its numbers or its marking."""

import re
from collections.abc import Iterator

import sympy

from question_bank.arithmetic.agreement import close, numbers, same, samples_of, tolerance
from question_bank.arithmetic.bounded import Undefined
from question_bank.arithmetic.values import Exact, entries, exact
from question_bank.display.terminal import without_latex
from question_bank.display.unicode_maths import UnknownLatex
from question_bank.marking.marker import mark
from question_bank.model.expectations import (
    Choice,
    Construction,
    Formula,
    Quantity,
    Rubric,
)
from question_bank.model.parts import Part
from question_bank.model.question import Variant

MAX_GIVEN = 1000  # numerators and denominators in the text
MAX_KEY = 10_000  # and in the keys

_NEEDS = {"derivation": "formula", "construction": "construction", "choice": "choice"}
_LEFTOVERS = re.compile(r"\b(?:zoo|nan|None|Matrix)\b|\+ -|- -|\+ \+|\d\.\d{7}|\*\*\d")


def faults(variant: Variant) -> Iterator[str]:
    yield from _structure(variant)
    yield from _text(variant)
    if not all(_tidy(value, MAX_GIVEN) for value in variant.given_values):
        yield f"`given` holds a float, or a numerator or denominator above {MAX_GIVEN}"
    for part in variant.parts:
        for fault in (*_key(part), *_marking(part, variant), *_follow(part, variant)):
            yield f"({part.id}) {fault}"


def _structure(variant: Variant) -> Iterator[str]:
    kinds = {part.kind for part in variant.parts}
    if not variant.text or not kinds:
        yield "a question needs text and parts"
    if variant.kind in _NEEDS and _NEEDS[variant.kind] not in kinds:
        yield f"a {variant.kind} question needs a {_NEEDS[variant.kind]} part"
    if variant.kind == "calculation" and not variant.given:
        yield "a calculation needs `given`, so that a test can check its keys"
    if variant.kind == "oral" and not (kinds == {"rubric"} and variant.follow_ups):
        yield "an oral question needs rubric parts and follow-ups"
    for part in variant.parts:
        if part.points <= 0:
            yield f"({part.id}) needs points"
        if not part.solution or isinstance(part.steps, str):
            yield f"({part.id}) needs a list of steps"
        if isinstance(part.expects, Rubric) and not part.expects.required:
            yield f"({part.id}) needs required points"
        if isinstance(part.expects, Choice) and len(part.expects.options) < 2:
            yield f"({part.id}) needs two or more options"
        if isinstance(part.expects, Construction) and not part.wrong:
            yield f"({part.id}) needs an invalid answer, to show that `flaw` finds one"


def _text(variant: Variant) -> Iterator[str]:
    texts = [variant.described_text, *variant.steps]
    for part in variant.parts:
        texts += [part.prompt, part.hint or "", *(wrong.feedback for wrong in part.wrong)]
    for text in texts:
        try:
            without_latex(text)
        except UnknownLatex as error:
            yield f"the terminal cannot show this LaTeX: {error}"
        prose = re.sub(r"```.*?```|`[^`]*`", "", text, flags=re.DOTALL)
        maths = " ".join(re.findall(r"\$+([^$]+)\$+", prose))
        if leftover := _LEFTOVERS.search(maths):
            yield f"the maths shows {leftover[0]!r}: use Rational, tex, paren or signed_sum"
        if r"\|" in maths:
            yield r"write \lVert and \rVert, because \| is set wrongly on paper"


def _tidy(value: object, limit: int) -> bool:
    if isinstance(value, int | sympy.Expr):
        atoms = sympy.sympify(value).atoms(sympy.Number)
        return all(atom.is_Rational and max(abs(atom.p), atom.q) <= limit for atom in atoms)
    return not isinstance(value, float)


def _key(part: Part) -> Iterator[str]:
    expects = part.expects
    if isinstance(expects, Choice | Rubric):
        return
    if not all(_tidy(entry, MAX_KEY) for entry in entries(expects.value)):
        yield f"the key holds a float, or a numerator or denominator above {MAX_KEY}"
    if isinstance(expects, Quantity):
        if any(0 < abs(x) < 10 * tolerance(x, expects.decimals) for x in numbers(expects.value)):
            yield "the key is too small for its precision: raise `decimals`, or scale the numbers"
    elif stray := expects.value.free_symbols - set(expects.over):
        yield f"the key uses {', '.join(sorted(map(str, stray)))}, which `over` does not list"
    elif any(isinstance(sample, Undefined) for sample in samples_of(expects.value, expects.over)):
        yield "the key has no value on a part of its domain"


def _marking(part: Part, variant: Variant) -> Iterator[str]:
    expects = part.expects
    if isinstance(expects, Rubric):
        return
    if isinstance(expects, Construction):
        expects.flaw(expects.value)  # Marking would hide an error in it from the author.
    earned = mark(variant, {part.id: expects.typed(expects.value)})[part.id]
    if earned.status != "right":
        yield f"the key, as displayed, does not earn full marks: {earned.feedback}"
    for index, wrong in enumerate(part.wrong, start=1):
        if (
            isinstance(expects, Quantity | Formula)
            and not expects.any_size
            and (len(entries(wrong.value)) != len(entries(expects.value)))
        ):
            yield f"wrong answer {index} has another shape than the key"
            continue
        earned = mark(variant, {part.id: expects.typed(wrong.value)})[part.id]
        if earned.status != "wrong":
            typed = expects.typed(wrong.value)
            yield f"wrong answer {index} is marked {earned.status} ({typed}): {earned.feedback}"
        elif wrong.feedback and earned.feedback != wrong.feedback:
            yield f"wrong answer {index} does not get its own feedback"
        else:
            without_latex(earned.feedback)


def _follow(part: Part, variant: Variant) -> Iterator[str]:
    if part.follow is None or isinstance(part.expects, Rubric):
        return
    keys: dict[str, Exact] = {
        earlier.id: earlier.expects.value
        for earlier in variant.parts
        if earlier.id < part.id and not isinstance(earlier.expects, Rubric)
    }
    if not part.uses or not set(part.uses) <= set(keys):
        yield "the parameters of `follow` must be the letters of earlier parts with keys"
        return
    followed = part.follow(*(keys[name] for name in part.uses))
    match part.expects:
        case _ if followed is None:
            agrees = False
        case Quantity(value, up_to=up_to):
            agrees = close(numbers(exact(followed)), numbers(value), None, up_to)
        case Formula(value, over=over):
            agrees = same(followed, value, over)
        case other:
            agrees = followed == other.value
    if not agrees:
        yield "`follow` does not lead from the earlier keys to this key"
