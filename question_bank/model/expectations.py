"""What a part expects as its answer, and how that is told to the student."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import TypeAlias

import sympy

from question_bank.arithmetic.agreement import Freedom
from question_bank.arithmetic.domains import Domain, Domains
from question_bank.arithmetic.values import Exact, Shape, typed
from question_bank.model.latex import tex

Names: TypeAlias = tuple[str, ...]  # of a vector's entries, which a student may then type

_FREEDOMS = {
    None: "",
    "sign": " Either sign is right.",
    "scale": " Any non-zero multiple is right.",
    "order": " Any order is right.",
}


@dataclass(frozen=True)
class Quantity:
    """A number, vector or matrix. `decimals` is both the stated and the applied precision."""

    value: Exact
    shape: Shape
    decimals: int | None
    up_to: Freedom | None = None
    names: Names = ()

    @property
    def kind(self) -> str:
        return ("number", "vector", "matrix")[len(self.shape)]

    @property
    def any_size(self) -> bool:
        """How many members a set has is part of the answer."""
        return self.up_to == "order"

    def typed(self, value: Exact) -> str:
        return typed(value, self.shape, self.decimals)

    @property
    def instruction(self) -> str:
        places = {None: "", 0: " or to the nearest integer", 1: " or to 1 decimal"}
        precision = places.get(self.decimals, f" or to {self.decimals} decimals")
        return f"{_form(self.shape, self.any_size)}, exact{precision}.{_FREEDOMS[self.up_to]}"


@dataclass(frozen=True)
class Formula:
    """Anything that equals `value` on the domains `over`."""

    value: Exact
    shape: Shape
    over: Domains
    names: Names = ()
    kind = "formula"
    any_size = False

    def typed(self, value: Exact) -> str:
        return typed(value, self.shape)

    @property
    def instruction(self) -> str:
        return f"{_form(self.shape, False, 'formula')}{_variables(self.over)}; exact constants."


@dataclass(frozen=True)
class Construction:
    """Anything in which `flaw` finds nothing to report. `value` is one such answer."""

    value: Exact
    shape: Shape
    over: Domains
    any_size: bool
    flaw: Callable[[Exact], str | None]
    names: Names = ()
    kind = "construction"

    def typed(self, value: Exact) -> str:
        return typed(value, self.shape)

    @property
    def instruction(self) -> str:
        form = _form(self.shape, self.any_size, "formula" if self.over else "number")
        return f"{form}{_variables(self.over)}; exact values. Any valid answer is right."


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str


@dataclass(frozen=True)
class Choice:
    """One of `options`, namely the one whose text is `value`."""

    value: str
    options: tuple[Option, ...]
    kind = "choice"
    instruction = "One letter."

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def typed(self, value: str) -> str:
        return ascii_uppercase[[option.text for option in self.options].index(value)]


@dataclass(frozen=True)
class Rubric:
    """Prose, speech or code, which people mark against a list of points."""

    model_answer: str
    required: tuple[str, ...]
    bonus: tuple[str, ...]
    kind = "rubric"
    instruction = ""


Expectation: TypeAlias = Quantity | Formula | Construction | Choice | Rubric


def _form(shape: Shape, any_size: bool, entry: str = "number") -> str:
    match shape:
        case (size,):
            return f"A list of {entry}s" if any_size else f"A vector of {size} {entry}s"
        case (rows, columns):
            if any_size:
                return f"A matrix with {columns} {entry}s in each row"
            return f"A {rows} × {columns} matrix of {entry}s"
    return f"A {entry}"


def _variables(over: Domains) -> str:
    if not over:
        return ""
    limits = [_limit(symbol, domain) for symbol, domain in over.items() if domain != Domain()]
    names = ", ".join(f"${tex(symbol)}$" for symbol in over)
    return f" in {names}" + f", for {', '.join(limits) or 'all real values'}"


def _limit(symbol: sympy.Symbol, domain: Domain) -> str:
    below, above = (r"\le", r"\ge") if domain.whole else ("<", ">")
    text = tex(symbol)
    if domain.high is not None:
        text = f"{text} {below} {tex(domain.high)}"
        text = text if domain.low is None else f"{tex(domain.low)} {below} {text}"
    elif domain.low is not None:
        text = f"{text} {above} {tex(domain.low)}"
    return f"whole ${text}$" if domain.whole else f"${text}$"
