"""A reading as a sympy value, for a template's `follow` or `flaw`.

sympy works on whatever it is given, for as long as that takes. So constants arrive evaluated, as
fractions where they are rational, and functions arrive sealed: sympy can differentiate them and put
values in, but knows nothing else about them.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import sympy

from question_bank.arithmetic.bounded import apply, evaluate, rational, to_sympy
from question_bank.arithmetic.domains import Domains
from question_bank.arithmetic.values import Exact
from question_bank.reading.expression import Expression
from question_bank.reading.limits import Unreadable
from question_bank.reading.reader import Reading

MAX_SIZE = 10**9
MAX_NESTING = 3
MAX_FUNCTIONS = 12
_MAX_OPEN_POWER = 12

_ARITHMETIC: dict[str, Callable[..., Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
}


@cache
def _sealed(operation: str) -> Any:
    """A sympy function that stands for a bounded operation."""

    def value(_: type, *arguments: Exact) -> Exact:
        if any(argument.free_symbols for argument in arguments):
            return None
        return to_sympy(apply(operation, *(evaluate(argument, {}) for argument in arguments)))

    def slope(call: Exact, argindex: int = 1) -> Exact:
        return _SLOPES[operation](call, call.args[argindex - 1], argindex - 1)

    members = {"operation": operation, "eval": classmethod(value), "fdiff": slope}
    return type(f"typed {operation}", (sympy.Function,), members)


# The derivative of the call `f` by its argument `x`, which is its `i`-th.
_SLOPES: dict[str, Callable[[Exact, Exact, int], Exact]] = {
    "^": lambda f, x, i: f * _sealed("ln")(f.args[0]) if i else f.args[1] * f / x,
    "abs": lambda f, x, i: _sealed("sign")(x),
    "cos": lambda f, x, i: -_sealed("sin")(x),
    "exp": lambda f, x, i: f,
    "ln": lambda f, x, i: 1 / x,
    "log2": lambda f, x, i: 1 / (x * _sealed("ln")(2)),
    "log10": lambda f, x, i: 1 / (x * _sealed("ln")(10)),
    "max": lambda f, x, i: 1 + _sealed("sign")(x - f),
    "min": lambda f, x, i: 1 - _sealed("sign")(x - f),
    "relu": lambda f, x, i: _sealed("sign")(f),
    "sigmoid": lambda f, x, i: f * (1 - f),
    "sign": lambda f, x, i: sympy.S.Zero,
    "sin": lambda f, x, i: _sealed("cos")(x),
    "sqrt": lambda f, x, i: 1 / (2 * f),
    "tanh": lambda f, x, i: 1 - f**2,
}


def symbolic(reading: Reading, over: Domains) -> Exact:
    if sum(map(_functions, reading.entries)) > MAX_FUNCTIONS:
        raise _too_intricate()
    symbols = {symbol.name: symbol for symbol in over}
    values = [_convert(entry, symbols, 0) for entry in reading.entries]
    if not reading.shape:
        return values[0]
    return sympy.ImmutableMatrix(reading.shape[0], len(values) // reading.shape[0], values)


def _convert(expression: Expression, symbols: dict[str, sympy.Symbol], nesting: int) -> Exact:
    operation = expression.operation
    if expression.is_constant:
        if abs(expression.constant) > MAX_SIZE:
            raise _too_intricate()
        return to_sympy(expression.constant)
    if operation == "variable":
        return symbols[expression.text]
    if operation in _ARITHMETIC:
        return _ARITHMETIC[operation](
            *(_convert(a, symbols, nesting) for a in expression.arguments)
        )
    if nesting == MAX_NESTING:
        raise _too_intricate()
    function = operator.pow if _is_small_power(expression) else _sealed(operation)
    return function(*(_convert(a, symbols, nesting + 1) for a in expression.arguments))


def _is_small_power(expression: Expression) -> bool:
    if expression.operation != "^" or not expression.arguments[1].is_constant:
        return False
    return rational(abs(expression.arguments[1].constant)) in range(_MAX_OPEN_POWER + 1)


def _functions(expression: Expression) -> int:
    """How many functions of the variables there are, not counting small powers."""
    if expression.is_constant or expression.operation == "variable":
        return 0
    counts = expression.operation not in _ARITHMETIC and not _is_small_power(expression)
    return counts + sum(map(_functions, expression.arguments))


def _too_intricate() -> Unreadable:
    return Unreadable(
        f"This is too intricate to check. Keep numbers below 1e9, and use at most {MAX_FUNCTIONS} "
        f"functions, with functions and powers nested at most {MAX_NESTING} deep."
    )
