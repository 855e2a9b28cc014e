"""A reading as a sympy value, for a template's `follow` or `flaw`.

sympy works on whatever it is given, for as long as that takes. So constants arrive evaluated, as
fractions where they are rational, and only formulas of modest size arrive at all.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import suppress

import sympy

from question_bank.arithmetic.bounded import Undefined, rational, to_sympy
from question_bank.arithmetic.domains import Domains, sample_points
from question_bank.arithmetic.values import Exact
from question_bank.reading.expression import Expression
from question_bank.reading.limits import Unreadable
from question_bank.reading.reader import Reading

MAX_SIZE = 10**9
MAX_POWER = 12
MAX_VARIABLE_POWER = 10_000
MAX_NESTING = 3
MAX_FUNCTIONS = 12

_ARITHMETIC: dict[str, Callable[..., Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
}
# With evaluate=False, sympy does not search for the sign or order of the arguments.
_FUNCTIONS: dict[str, Callable[..., Exact]] = {
    "^": operator.pow,
    "abs": lambda x: sympy.Abs(x, evaluate=False),
    "cos": lambda x: sympy.cos(x, evaluate=False),
    "exp": sympy.exp,
    "ln": lambda x: sympy.log(x, evaluate=False),
    "log2": lambda x: sympy.log(x, evaluate=False) / sympy.log(2),
    "log10": lambda x: sympy.log(x, evaluate=False) / sympy.log(10),
    "max": lambda *xs: sympy.Max(*xs, evaluate=False),
    "min": lambda *xs: sympy.Min(*xs, evaluate=False),
    "relu": lambda x: sympy.Max(x, 0, evaluate=False),
    "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
    "sign": lambda x: sympy.sign(x, evaluate=False),
    "sin": lambda x: sympy.sin(x, evaluate=False),
    "sqrt": sympy.sqrt,
    "tanh": lambda x: sympy.tanh(x, evaluate=False),
}


def symbolic(reading: Reading, over: Domains) -> Exact:
    by_name = {symbol.name: symbol for symbol in over}
    if sum(map(_functions, reading.entries)) > MAX_FUNCTIONS:
        raise _too_intricate()
    for exponent in (e for entry in reading.entries for e in _exact_exponents(entry)):
        for point in sample_points(over):
            with suppress(Undefined):
                if abs(exponent.at(point)) > MAX_VARIABLE_POWER:
                    raise _too_intricate()
    values = [_convert(entry, by_name, 0, False) for entry in reading.entries]
    if not reading.shape:
        return values[0]
    return sympy.ImmutableMatrix(reading.shape[0], len(values) // reading.shape[0], values)


def _convert(
    expression: Expression, symbols: dict[str, sympy.Symbol], nesting: int, in_exponent: bool
) -> Exact:
    operation, arguments = expression.operation, expression.arguments
    if expression.is_constant:
        if abs(expression.constant) > (100 if in_exponent else MAX_SIZE):
            raise _too_intricate()
        return to_sympy(expression.constant)
    if operation == "variable":
        return symbols[expression.text]
    if operation in _ARITHMETIC:
        values = (_convert(argument, symbols, nesting, in_exponent) for argument in arguments)
        return _ARITHMETIC[operation](*values)
    if operation not in _FUNCTIONS or nesting == MAX_NESTING:
        raise _too_intricate()
    grows = operation in ("exp", "sigmoid") or (operation == "^" and not _small_power(expression))
    if grows and (in_exponent or arguments[-1].is_constant):
        raise _too_intricate()
    values = (_convert(a, symbols, nesting + 1, in_exponent or grows) for a in arguments)
    return _FUNCTIONS[operation](*values)


def _small_power(expression: Expression) -> bool:
    if expression.operation != "^" or not expression.arguments[1].is_constant:
        return False
    exponent = rational(expression.arguments[1].constant)
    return exponent is not None and abs(exponent) <= MAX_POWER and exponent.denominator <= MAX_POWER


def _exact_exponents(expression: Expression) -> Iterator[Expression]:
    """Exponents to which sympy would raise a fraction, digit by digit, once numbers are put in."""
    for argument in expression.arguments:
        yield from _exact_exponents(argument)
    if expression.operation in ("^", "exp", "sigmoid") and not expression.is_constant:
        exponent = expression.arguments[-1]
        if expression.operation == "^" or _has_logarithm(exponent):
            yield exponent


def _has_logarithm(expression: Expression) -> bool:
    is_one = expression.operation in ("ln", "log2", "log10")
    return is_one or any(map(_has_logarithm, expression.arguments))


def _functions(expression: Expression) -> int:
    """How many functions of the variables there are, not counting small powers."""
    if expression.is_constant:
        return 0
    counts = expression.operation in _FUNCTIONS and not _small_power(expression)
    return counts + sum(map(_functions, expression.arguments))


def _too_intricate() -> Unreadable:
    return Unreadable(
        f"This is too intricate to check. Keep numbers below 1e9, powers up to {MAX_POWER}, "
        f"and to {MAX_FUNCTIONS} functions, nested at most {MAX_NESTING} deep."
    )
