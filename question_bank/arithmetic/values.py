"""Exact numbers, vectors and matrices, and how a student would type them."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import sympy

from question_bank.arithmetic.bounded import constant, evaluate, fraction, to_sympy

Exact: TypeAlias = Any  # a sympy expression or matrix, or integers, fractions and lists of them
Shape: TypeAlias = tuple[int, ...]  # (), (entries,) or (rows, columns)

_TYPED_NAMES = {"log": "ln", "E": "e", "Abs": "abs", "Max": "max", "Min": "min"}


def exact(value: Exact) -> Exact:
    """A sympy expression or immutable matrix. A flat list becomes a column."""
    if isinstance(value, sympy.Basic):
        return value
    if isinstance(value, list | tuple | sympy.MatrixBase):
        return sympy.ImmutableMatrix(value)
    return sympy.sympify(value, strict=True)


def entries(value: Exact) -> list[sympy.Expr]:
    """The entries of a sympy value, row by row."""
    return value.flat() if isinstance(value, sympy.MatrixBase) else [value]


def shape_of(value: Exact) -> Shape:
    if not isinstance(value, sympy.MatrixBase):
        return ()
    return (value.rows,) if value.cols == 1 else (value.rows, value.cols)


def value_at(formula: Exact, point: Mapping[sympy.Symbol, Exact]) -> Exact:
    """A formula's value in bounded time: a fraction if it is rational, or else 140 digits."""
    if isinstance(formula, sympy.MatrixBase):
        return formula.applyfunc(lambda entry: value_at(entry, point))
    values = {symbol.name: constant(exact(value)) for symbol, value in point.items()}
    return to_sympy(evaluate(exact(formula), values))


def rounded(value: Exact, decimals: int) -> str:
    """Decimal digits, with ties rounded away from zero, as people round."""
    value = exact(value)
    precise = value if value.is_Rational else fraction(constant(value))
    above, below = precise.numerator, precise.denominator
    units = (2 * abs(above) * 10**decimals + below) // (2 * below)
    whole, rest = divmod(units, 10**decimals)
    sign = "-" if above < 0 and units else ""
    return f"{sign}{whole}.{rest:0{decimals}}" if decimals else f"{sign}{whole}"


def round_to(value: Exact, decimals: int) -> sympy.Rational:
    """The rounded value as an exact fraction, with which to calculate further."""
    return sympy.Rational(Fraction(rounded(value, decimals)))


def arranged(texts: list[str], shape: Shape) -> str:
    """Entries in the brackets of their shape."""
    if not shape:
        return texts[0]
    if len(shape) == 1:
        return f"({', '.join(texts)})"
    rows = (texts[start : start + shape[1]] for start in range(0, len(texts), shape[1]))
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def typed(value: Exact, shape: Shape, decimals: int | None = None) -> str:
    """What a student would type: exact, except that `decimals` rounds all but simple fractions."""

    def entry(x: sympy.Expr) -> str:
        if decimals is not None and not (x.is_Rational and x.q <= 1000):
            return rounded(x, decimals)
        text = re.sub(r"\w+", lambda word: _TYPED_NAMES.get(word[0], word[0]), str(x))
        return text.replace("**", "^")

    return arranged([entry(x) for x in entries(value)], shape)
