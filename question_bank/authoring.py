"""All that a template needs, in one import. See docs/writing-questions.md."""

from question_bank.arithmetic.agreement import same
from question_bank.arithmetic.domains import COUNT, POSITIVE, PROBABILITY, REAL, Domain
from question_bank.arithmetic.randomness import Random, require
from question_bank.arithmetic.values import Exact, round_to, value_at
from question_bank.model.bugs import Bug
from question_bank.model.concepts import oral, single_choice
from question_bank.model.figures import Line, Network, Plot, Points, Region
from question_bank.model.latex import (
    code,
    dec,
    frac,
    grid,
    linear,
    listed,
    ln,
    paren,
    plain,
    power,
    products,
    result,
    signed_sum,
    table,
    tex,
)
from question_bank.model.parts import Part, choice, construction, formula, quantity, rubric
from question_bank.model.question import Question, template

__all__ = [
    "COUNT",
    "POSITIVE",
    "PROBABILITY",
    "REAL",
    "Bug",
    "Domain",
    "Exact",
    "Line",
    "Network",
    "Part",
    "Plot",
    "Points",
    "Question",
    "Random",
    "Region",
    "choice",
    "code",
    "construction",
    "dec",
    "formula",
    "frac",
    "grid",
    "linear",
    "listed",
    "ln",
    "oral",
    "paren",
    "plain",
    "power",
    "products",
    "quantity",
    "require",
    "result",
    "round_to",
    "rubric",
    "same",
    "signed_sum",
    "single_choice",
    "table",
    "template",
    "tex",
    "value_at",
]
