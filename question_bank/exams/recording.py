"""From drawn exams to their manifest: keys are typeset, figures drawn and schemes written out."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256

from question_bank.arithmetic.values import Exact, arranged, entries, rounded, shape_of
from question_bank.display.pictures import picture
from question_bank.exams import manifest
from question_bank.exams.blueprint import Blueprint
from question_bank.exams.exam import Exam
from question_bank.model.expectations import Choice, Construction, Formula, Quantity, Rubric
from question_bank.model.figures import Figure
from question_bank.model.latex import dec, tex
from question_bank.model.parts import Part
from question_bank.model.question import Variant

STORED_DECIMALS = 12


def record(blueprint: Blueprint, exams: Sequence[Exam]) -> manifest.Manifest:
    return manifest.Manifest(
        manifest.FORMAT,
        " ".join(blueprint.title.split()),
        blueprint.instructions.strip(),
        exams[0].seed,
        exams[0].minutes,
        blueprint.paper,
        tuple(_paper(exam, number) for number, exam in enumerate(exams, 1)),
    )


def _paper(exam: Exam, number: int) -> manifest.Paper:
    blocks = tuple(
        manifest.Block(
            block.title,
            round(block.points),
            tuple(_question(v, f"{b}.{q}") for q, v in enumerate(block.questions, 1)),
        )
        for b, block in enumerate(exam.blocks, 1)
    )
    asked = [(v.text, [(p.prompt, p.points) for p in v.parts]) for v in exam.questions]
    code = sha256(repr(asked).encode()).hexdigest()[:4].upper()
    return manifest.Paper(f"{number:02}-{code}", round(exam.points), blocks)


def _question(variant: Variant, number: str) -> manifest.Question:
    return manifest.Question(
        number,
        variant.name,
        variant.seed,
        variant.topic,
        variant.kind,
        round(variant.points),
        variant.minutes,
        variant.text,
        _figure(variant.figure) if variant.figure else None,
        tuple(map(_part, variant.parts)),
        tuple(f"**Follow-up: {f.question}** {f.answer}" for f in variant.follow_ups),
    )


def _figure(figure: Figure) -> manifest.Figure:
    svg = picture(figure)
    name = f"figure-{sha256(svg.encode()).hexdigest()[:16]}"
    return manifest.Figure(name, svg, figure.description)


def _part(part: Part) -> manifest.Part:
    expects = part.expects
    key = part.key
    options = expects.lettered if isinstance(expects, Choice) else {}
    return manifest.Part(
        id=part.id,
        kind=part.kind,
        points=round(part.points),
        task=part.task.strip(),
        instruction=expects.instruction,
        hint=part.hint,
        options=tuple(
            manifest.Option(letter, option.text, option.explanation, letter == key)
            for letter, option in options.items()
        ),
        key=key,
        answer="" if isinstance(expects, Rubric) else _typeset(expects.value, expects),
        numbers=_numbers(expects) if isinstance(expects, Quantity) else None,
        steps=part.solution,
        scheme=_scheme(part),
        mistakes=tuple(
            manifest.Mistake(
                _typeset(wrong.value, expects),
                wrong.feedback,
                _digits(wrong.value) if part.kind == "number" else None,
            )
            for wrong in part.wrong
            if wrong.feedback and isinstance(expects, Quantity | Formula)
        ),
        follows=part.uses,
    )


def _typeset(value: Exact, expects: Quantity | Formula | Construction | Choice) -> str:
    """Fractions also as decimals, and irrational numbers only so: the steps have their form."""
    if isinstance(expects, Choice):
        return f"**{expects.typed(value)}**"
    return _value(value, expects.decimals if isinstance(expects, Quantity) else None)


@lru_cache(maxsize=4096)
def _value(value: Exact, decimals: int | None) -> str:
    if decimals is None or all(entry.is_Integer for entry in entries(value)):
        return f"${tex(value)}$"
    digits = [dec(x, decimals) if x.is_Rational else rounded(x, decimals) for x in entries(value)]
    shape = shape_of(value)
    if len(shape) < 2:
        shown = arranged(digits, shape)
    else:
        rows = (" & ".join(digits[i : i + shape[1]]) for i in range(0, len(digits), shape[1]))
        shown = r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    sign = "=" if _ends(value, decimals) else r"\approx"
    rational = all(entry.is_Rational for entry in entries(value))
    return f"${tex(value)} {sign} {shown}$" if rational else f"${sign} {shown}$"


def _ends(value: Exact, decimals: int) -> bool:
    return all(x.is_Rational and 10**decimals % x.q == 0 for x in entries(value))


@lru_cache(maxsize=4096)
def _digits(value: Exact) -> str:
    return rounded(value, STORED_DECIMALS).rstrip("0").rstrip(".")


def _numbers(expects: Quantity) -> manifest.Numbers:
    digits = tuple(map(_digits, entries(expects.value)))
    cut = not _ends(expects.value, STORED_DECIMALS)
    return manifest.Numbers(digits, expects.shape, expects.decimals, expects.up_to, cut)


def _scheme(part: Part) -> str:
    """How `mark` would award the points, for a person who marks."""
    match part.expects:
        case Rubric():
            return "The required points share the marks equally."
        case Construction():
            rule = "All or nothing: any answer with the property is right. The key is one example."
        case Formula():
            rule = "All or nothing: any equivalent formula is right."
        case Quantity():
            rule = f"All or nothing. {part.expects.instruction}"
        case Choice():
            rule = "All or nothing."
    if part.uses:
        sources = " and ".join(f"({name})" for name in part.uses)
        rule += f" Full marks if it follows from a wrong {sources}, unless that makes it trivial."
    return rule
