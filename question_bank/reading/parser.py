"""The tokens of one entry to an expression. What people read in two ways is sent back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import pairwise
from typing import Any

import lark

from question_bank.arithmetic.bounded import MAX_EXPONENT, OutOfRange, Undefined
from question_bank.reading.expression import Expression
from question_bank.reading.limits import MAX_DEPTH, Unreadable, ambiguous
from question_bank.reading.tokens import Token

_RANGE = f"Sizes must stay between 1e-{MAX_EXPONENT} and 1e{MAX_EXPONENT}."


@dataclass(frozen=True)
class _Phrase:
    """An expression with the way in which it was written."""

    expression: Expression
    first: Token
    form: str = ""  # "chain", "bare_call", "bare_power", "group", "fraction", "number" or none
    parts: tuple["_Phrase", ...] = ()

    def __str__(self) -> str:
        return str(self.expression)


def parse(tokens: list[Token]) -> Expression:
    _check_numbers(tokens)
    try:
        phrase: _Phrase = _parser().parse(tokens)  # type: ignore[assignment]
    except lark.UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("something must follow this.", tokens[-1].position) from None
        token = error.token.value
        remedy = (
            "Give one value." if token.kind in ("COMMA", "SEMICOLON") else "Check the brackets."
        )
        raise Unreadable(f"{token.text!r} is not expected here. {remedy}", token.position) from None
    return phrase.expression


def _check_numbers(tokens: list[Token]) -> None:
    for token in tokens:
        if token.kind == "NUMBER" and "e" in token.text:
            mantissa, exponent = token.text.split("e")
            if abs(int(exponent)) > MAX_EXPONENT:
                raise Unreadable(f"this number is out of range. {_RANGE}", token.position)
            alone = all(other is token or other.kind == "MINUS" for other in tokens)
            if not alone and re.fullmatch("[2-9]e[-+][1-9]", token.text):
                readings = (
                    f"{mantissa}*10^({exponent})",
                    f"{mantissa}*e {exponent[0]} {exponent[1]}",
                )
                raise ambiguous(*readings, token.position)
    for name, bracket in pairwise(tokens):
        if (name.text, bracket.text) == ("sqrt", "["):
            raise Unreadable("write a higher root as a power, like x^(1/3).", bracket.position)


def _node(operation: str, first: Token, *arguments: _Phrase, text: str = "") -> _Phrase:
    """A new node. A constant one is evaluated at once, so that a fault has its position."""
    expression = Expression(operation, tuple(a.expression for a in arguments), text)
    if expression.depth > MAX_DEPTH:
        raise Unreadable(f"operations nest more than {MAX_DEPTH} deep. Simplify.", first.position)
    try:
        if expression.is_constant:
            expression.at({})
    except Undefined:
        raise Unreadable(f"{expression} has no real value. Check it.", first.position) from None
    except OutOfRange:
        raise Unreadable(f"{expression} is out of range. {_RANGE}", first.position) from None
    return _Phrase(expression, first)


def _whole(phrase: _Phrase) -> bool:
    return phrase.expression.text.isdigit()


@lark.v_args(inline=True)
class _Builder(lark.Transformer[Any, _Phrase]):
    """One method for each rule of the grammar. A lark token's `value` is our own token."""

    def number(self, token: lark.Token) -> _Phrase:
        return replace(_node("number", token.value, text=token.value.text), form="number")

    def mixed_number(self, token: lark.Token) -> _Phrase:
        at = token.value
        whole, top, bottom = (_node("number", at, text=n) for n in re.split("[ /]", at.text))
        part = _node("/", at, top, bottom)
        return replace(part if str(whole) == "0" else _node("+", at, whole, part), form="number")

    def constant(self, token: lark.Token) -> _Phrase:
        return _node(token.value.text, token.value)

    def variable(self, token: lark.Token) -> _Phrase:
        return _node("variable", token.value, text=token.value.text)

    def group(self, bracket: lark.Token, inner: _Phrase, _: lark.Token) -> _Phrase:
        return _Phrase(inner.expression, bracket.value, "group")

    def absolute(self, bar: lark.Token, inner: _Phrase, _: lark.Token) -> _Phrase:
        return _node("abs", bar.value, inner)

    def fraction(self, frac: lark.Token, *rest: lark.Token | _Phrase) -> _Phrase:
        parts = tuple(item for item in rest if isinstance(item, _Phrase))
        return replace(_node("/", frac.value, *parts), form="fraction", parts=parts)

    def call(self, name: lark.Token, *rest: lark.Token | _Phrase) -> _Phrase:
        arguments = [item for item in rest if isinstance(item, _Phrase)]
        if name.value.text == "binomial" and len(arguments) != 2:
            raise Unreadable("binomial takes two arguments.", name.value.position)
        return _node(name.value.text, name.value, *arguments)

    def bare_call(self, name: lark.Token, argument: _Phrase) -> _Phrase:
        return replace(self.call(name, argument), form="bare_call", parts=(argument,))

    def factorial(self, x: _Phrase, _: lark.Token) -> _Phrase:
        return _node("factorial", x.first, x)

    def percent(self, x: _Phrase, _: lark.Token) -> _Phrase:
        return _node("/", x.first, x, _node("number", x.first, text="100"))

    def raise_to(self, base: _Phrase, _: lark.Token, exponent: _Phrase) -> _Phrase:
        form = "" if exponent.form == "group" else "bare_power"
        return replace(_node("^", base.first, base, exponent), form=form, parts=(base, exponent))

    def negate(self, sign: lark.Token, x: _Phrase) -> _Phrase:
        negative = _node("negative", sign.value, x)
        return replace(negative, form="chain", parts=x.parts) if x.form == "chain" else negative

    def keep(self, _: lark.Token, x: _Phrase) -> _Phrase:
        return x

    def add(self, x: _Phrase, _: lark.Token, y: _Phrase) -> _Phrase:
        return _node("+", x.first, x, y)

    def subtract(self, x: _Phrase, _: lark.Token, y: _Phrase) -> _Phrase:
        return _node("-", x.first, x, y)

    def multiply(self, x: _Phrase, _: lark.Token, y: _Phrase) -> _Phrase:
        return replace(_node("*", x.first, x, y), parts=y.parts)

    def divide(self, x: _Phrase, slash: lark.Token, y: _Phrase) -> _Phrase:
        top, at = x.expression.bracketed(2, leading=True), slash.value.position
        if y.expression.operation == "*" and y.parts[1:] and _whole(x) and _whole(y.parts[0]):
            factor = y.parts[1].first
            if factor.spaced and factor.text in ("ln", "log"):  # No one means 1/(2 ln x) by it.
                return self.chain(_node("/", x.first, x, y.parts[0]), *y.parts[1:])
        if len(y.parts) > 1:
            head, *tail = (part.expression.bracketed(3) for part in y.parts)
            sign = "-" if y.expression.operation == "negative" else ""
            raise ambiguous(f"({top}/{sign}{head})*{'*'.join(tail)}", f"{top}/({y})", at)
        if x.parts and not slash.value.spaced:
            _check_reach_over_slash(x.parts[-1], y, at)
        return _node("/", x.first, x, y)

    def chain(self, *factors: _Phrase) -> _Phrase:
        for left, right in pairwise(factors):
            _check_neighbours(left, right)
        product = reduce(lambda x, y: _node("*", x.first, x, y), factors)
        return replace(product, form="chain", parts=factors)


def _check_reach_over_slash(left: _Phrase, divisor: _Phrase, position: int) -> None:
    """`ln 3/2`, `x^1/2` and `e^-x/2` are meant in both ways; `sqrt2/2` and `x^2/2` are not."""
    below = divisor.expression.bracketed(3)
    if left.form == "bare_call" and left.parts[0].first.spaced:
        inside = f"{left.expression.operation}({left.parts[0]}/{below})"
        raise ambiguous(f"{left}/{below}", inside, position)
    if left.form == "bare_power" and divisor.expression.operation == "number":
        base, exponent = (part.expression for part in left.parts)
        if exponent.text == "1" or str(exponent) == "-1" or not exponent.is_constant:
            inside = f"{base.bracketed(4)}^({exponent}/{below})"
            raise ambiguous(f"({left})/{below}", inside, position)


def _check_neighbours(left: _Phrase, right: _Phrase) -> None:
    """Refuse factors side by side that need not mean a product."""
    at = right.first.position
    factor = right.expression.bracketed(3)
    if right.first.kind in ("NUMBER", "FRACTION") and left.form != "group":
        raise Unreadable(f"put an operator between {left} and {right}.", at)
    if right.form == "fraction" and left.form == "number" and all(map(_whole, right.parts)):
        raise ambiguous(f"{left} + {right}", f"{left}*{factor}", at)
    if left.form == "bare_call" and right.first.kind != "FUNCTION":
        inside = f"{left.expression.operation}({left.parts[0]}*{factor})"
        raise ambiguous(f"{left}*{factor}", inside, at)
    if left.form == "bare_power" and not right.first.spaced:
        base, exponent = (part.expression for part in left.parts)
        if base.is_constant or not exponent.is_constant:
            raise ambiguous(f"{left}*{factor}", f"{base.bracketed(4)}^({exponent}*{factor})", at)


class _Scanned(lark.lexer.Lexer):
    """Hands lark the tokens that are already made."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(token.kind, token) for token in tokens)


@cache
def _parser() -> lark.Lark:
    return lark.Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer=_Scanned, transformer=_Builder()
    )
