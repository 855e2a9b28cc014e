"""Real arithmetic with 140 digits between 1e-50 and 1e50, so that every step is quick.

Two values in that range can be added and subtracted again without a loss that a comparison sees.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, TypeAlias

import mpmath
import sympy

Real: TypeAlias = Any  # a number of the context below
Point: TypeAlias = Mapping[str, Real]  # a value for each variable, by name

MAX_EXPONENT = 50

_mp = mpmath.MPContext()
_mp.dps = 140
_MAX_BITS = math.ceil(MAX_EXPONENT * math.log2(10))
_NOISE_BITS = 380  # what lies this far below a value is rounding error


class Undefined(ArithmeticError):
    """There is no real value, as for 1/0 or ln(-1)."""


class OutOfRange(ArithmeticError):
    """The value is too large or too small to work with."""


def real(value: int | Fraction) -> Real:
    return _mp.mpf(value.numerator) / value.denominator


def fraction(value: Real) -> Fraction:
    """The exact value of the binary number."""
    return Fraction(*map(int, mpmath.libmp.to_rational(value._mpf_)))


def rational(value: Real) -> Fraction | None:
    """The fraction that `value` stands for, if it stands for one with a moderate denominator."""
    nearest = fraction(value).limit_denominator(10**20)
    return nearest if _negligible(real(nearest) - value, value) else None


def to_sympy(value: Real) -> sympy.Expr:
    exact = rational(value)
    return sympy.Float(value, _mp.dps) if exact is None else sympy.Rational(exact)


def _negligible(value: Real, beside: Real) -> bool:
    return not value or bool(_mp.mag(value) < _mp.mag(beside) - _NOISE_BITS)


def _add(*terms: Real) -> Real:
    total = _mp.fsum(terms)
    return _mp.zero if any(_negligible(total, term) for term in terms) else total


def _whole(x: Real) -> int | None:
    nearest = _mp.nint(x)
    return int(nearest) if _negligible(x - nearest, x) else None


def _exp(x: Real) -> Real:
    if abs(x) > MAX_EXPONENT * math.log(10):
        raise OutOfRange
    return _mp.exp(x)


def _ln(x: Real) -> Real:
    if x <= 0:
        raise Undefined
    return _mp.zero if _negligible(x - 1, x) else _mp.ln(x)


def _power(base: Real, exponent: Real) -> Real:
    whole = _whole(exponent)
    if whole is not None and abs(whole) <= 1000:
        return base**whole
    if not base and exponent > 0:
        return base
    if base < 0 and whole is not None:
        return (-1) ** (whole % 2) * _power(-base, exponent)
    return _exp(exponent * _ln(base))


def _factorial(x: Real) -> Real:
    n = _whole(x)
    if n is None or n < 0:
        raise Undefined
    if n > MAX_EXPONENT:
        raise OutOfRange
    return _mp.mpf(math.factorial(n))


def _sigmoid(x: Real) -> Real:
    return 1 / (1 + _exp(-x))


_OPERATIONS: dict[str, Callable[..., Real]] = {
    "+": _add,
    "-": lambda x, y: _add(x, -y),
    "*": lambda *factors: reduce(operator.mul, factors),
    "/": operator.truediv,
    "^": _power,
    "negative": operator.neg,
    "e": lambda: +_mp.e,
    "pi": lambda: +_mp.pi,
    "abs": abs,
    "binomial": lambda n, k: _factorial(n) / _factorial(k) / _factorial(n - k),
    "cos": lambda x: _mp.cospi(_snapped(2 * x / _mp.pi) / 2),
    "exp": _exp,
    "factorial": _factorial,
    "ln": _ln,
    "log2": lambda x: _ln(x) / _mp.ln2,
    "log10": lambda x: _ln(x) / _mp.ln10,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "relu": lambda x: max(x, _mp.zero),
    "sigmoid": _sigmoid,
    "sign": _mp.sign,
    "sin": lambda x: _mp.sinpi(_snapped(2 * x / _mp.pi) / 2),
    "sqrt": lambda x: _power(x, _mp.mpf(0.5)),
    "tanh": lambda x: 2 * _sigmoid(2 * x) - 1,
}


def _snapped(x: Real) -> Real:
    whole = _whole(x)
    return x if whole is None else _mp.mpf(whole)


def apply(operation: str, *arguments: Real) -> Real:
    try:
        result = _OPERATIONS[operation](*arguments)
    except ZeroDivisionError:
        raise Undefined from None
    if result and abs(_mp.mag(result)) > _MAX_BITS:
        raise OutOfRange
    return result


_SYMPY_NAMES = {"Add": "+", "Mul": "*", "Pow": "^", "Exp1": "e", "log": "ln"}


def evaluate(expression: sympy.Expr, point: Point) -> Real:
    """The value of a sympy expression, by the same operations as a typed one."""
    if expression.is_Rational:
        return _mp.mpf(expression.p) / expression.q
    if expression.is_Float:
        return apply("+", _mp.make_mpf(expression._mpf_))
    if expression.is_Symbol:
        return point[expression.name]
    name = type(expression).__name__
    operation = getattr(expression, "operation", None) or _SYMPY_NAMES.get(name, name.lower())
    if operation not in _OPERATIONS:
        raise Undefined(f"{name} has no real value that a student could type")
    return apply(operation, *(evaluate(argument, point) for argument in expression.args))


@lru_cache(maxsize=4096, typed=True)
def constant(expression: sympy.Expr) -> Real:
    """The value of an expression without variables. Keys are compared and rounded many times."""
    return evaluate(expression, {})
