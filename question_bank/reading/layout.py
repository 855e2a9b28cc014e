"""Tokens to entries: which commas, semicolons and spaces part a vector or a matrix."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from question_bank.reading.limits import Unreadable, ambiguous
from question_bank.reading.tokens import Token

Tokens: TypeAlias = list[Token]

_PARTNERS = {"(": ")", "[": "]", "{": "}"}
_ENDS = {"NUMBER", "FRACTION", "CONSTANT", "VARIABLE", "CLOSE", "BAR_CLOSE", "BANG", "PERCENT"}
_STARTS = {"NUMBER", "FRACTION", "CONSTANT", "VARIABLE", "OPEN", "BAR_OPEN", "FRAC"}
_STARTS |= {"FUNCTION", "MULTIFUNCTION"}
_SEPARATORS = {"COMMA", "SEMICOLON", "CELL"}


def paired(tokens: Tokens) -> Tokens:
    """Check that brackets match, and tell the opening bars of |x| from the closing ones."""
    result: Tokens = []
    unclosed: Tokens = []
    for token in tokens:
        if token.kind == "BAR":
            closes = unclosed and unclosed[-1].kind == "BAR_OPEN" and result[-1].kind in _ENDS
            token = replace(token, kind="BAR_CLOSE" if closes else "BAR_OPEN", text="|")
        if token.kind in ("OPEN", "BAR_OPEN"):
            unclosed.append(token)
        elif token.kind in ("CLOSE", "BAR_CLOSE") and (
            not unclosed or _PARTNERS.get(unclosed.pop().text, "|") != token.text
        ):
            raise Unreadable(f"this {token.text!r} has no partner. Mend it.", token.position)
        result.append(token)
    if unclosed:
        raise Unreadable(f"this {unclosed[-1].text!r} needs closing.", unclosed[-1].position)
    return result


def vector_entries(tokens: Tokens, size: int | None, formulas: bool) -> list[Tokens]:
    """The entries, by the first kind of separator that gives `size` of them."""
    tokens = _unwrapped([t for t in tokens if t.kind not in ("NEWLINE", "TRANSPOSE")])
    for kind in ("SEMICOLON", "CELL"):
        if len(parts := _split(tokens, _is(kind))) > 1:
            return parts
    at_commas = _split(tokens, _is("COMMA"))
    at_wide_commas = _split(tokens, lambda ts, i: ts[i].kind == "COMMA" and not _decimal(ts, i))
    at_spaces = [tokens] if formulas else _split(tokens, _begins_entry, keep=True)
    if size is None:
        if len(at_commas) == 1:
            return at_spaces
        tight = next((i for i in _outermost(tokens) if _decimal(tokens, i)), None)
        if tight is not None and any(token.spaced for token in tokens[1:]):
            reason = "this comma may part entries or decimals. Part entries with semicolons."
            raise Unreadable(reason, tokens[tight].position)
        return at_commas
    readings = [at_commas, at_wide_commas, *([at_spaces] if len(at_wide_commas) == 1 else [])]
    if len(readings) == 3 and len(at_commas) == len(at_spaces) == size > 1:
        reason = "commas or spaces may part these entries. Part them with semicolons."
        raise Unreadable(reason, tokens[len(at_commas[0])].position)
    fallback = at_commas if len(at_commas) > 1 else at_spaces
    return next((parts for parts in readings if len(parts) == size), fallback)


def matrix_rows(tokens: Tokens) -> list[Tokens]:
    if tokens[-1].kind == "TRANSPOSE":
        raise Unreadable("write the matrix out, without a transpose.", tokens[-1].position)
    tokens = _unwrapped(tokens)
    for kind in ("SEMICOLON", "NEWLINE"):
        rows = [row for row in _split(tokens, _is(kind)) if row]
        if len(rows) > 1:
            return [row[:-1] if row[-1].kind == "COMMA" else row for row in rows]
    outer = [tokens[i] for i in _outermost(tokens)]
    if all(token.kind in ("OPEN", "COMMA") for token in outer):
        rows = _split(tokens, lambda ts, i: i > 0 and ts[i].kind == "OPEN", keep=True)
        return [row[:-1] if row and row[-1].kind == "COMMA" else row for row in rows]
    return [tokens]


def common_factor(tokens: Tokens) -> tuple[Tokens, Callable[[Tokens], Tokens]] | None:
    """For `1/2 (1, 3)` or `(1, 3)/2`: the list, and a function that scales one of its entries."""
    outer = list(_outermost(tokens))
    if any(tokens[i].kind in (*_SEPARATORS, "NEWLINE") for i in outer):
        return None
    if any(tokens[i].kind in ("PLUS", "MINUS") for i in outer[1:]):
        return None
    for start, end in pairwise([*outer, len(tokens)]):
        before, group, after = tokens[:start], tokens[start:end], tokens[end:]
        if group[0].kind != "OPEN" or (before and before[-1].kind == "MULTIFUNCTION"):
            continue
        if any(token.kind in _SEPARATORS for token in group):
            break
    else:
        return None
    if after and after[0].kind == "TRANSPOSE":
        group, after = [*group, after[0]], after[1:]
    if not (before or after) or (after and after[0].kind not in ("SLASH", "TIMES")):
        return None
    left, right, times = (
        Token(kind, text, group[0].position, False)
        for kind, text in (("OPEN", "("), ("CLOSE", ")"), ("TIMES", "*"))
    )
    if before and before[-1].kind in _ENDS:
        before = [*before, times]
    elif before and before[-1].kind not in ("TIMES", "MINUS", "PLUS"):
        return None
    return group, lambda entry: entry and [*before, left, *entry, right, *after]


def with_decimal_commas(tokens: Tokens) -> Tokens:
    """One entry, with `0,25` as one number, except where the comma parts the arguments of max."""
    tokens = [token for token in tokens if token.kind != "NEWLINE"]
    separators = set()
    for start, (name, bracket) in enumerate(pairwise(tokens), start=2):
        if name.kind == "MULTIFUNCTION" and bracket.kind == "OPEN":
            inside = [start + i for i in _outermost(tokens[start:])]
            semicolons = {i for i in inside if tokens[i].kind == "SEMICOLON"}
            commas = {i for i in inside if tokens[i].kind == "COMMA"}
            tight = sorted(i for i in commas if _decimal(tokens, i))
            if not semicolons and tight and any(tokens[i + 1].spaced for i in commas):
                reason = "this comma may part arguments or decimals. Use a decimal point."
                raise Unreadable(reason, tokens[tight[0]].position)
            separators |= semicolons or commas
    result: Tokens = []
    for i, token in enumerate(tokens):
        if i in separators:
            result.append(replace(token, kind="SEPARATOR"))
        elif i - 1 not in separators and _decimal(tokens, i - 1) and result[-2].text.isdigit():
            whole = result[-2]
            if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", f"{whole.text},{token.text}"):
                readings = whole.text + token.text, f"{whole.text}.{token.text}"
                raise ambiguous(*readings, whole.position)
            result[-2:] = [replace(whole, text=f"{whole.text}.{token.text}")]
        else:
            result.append(token)
    return result


def _decimal(tokens: Tokens, i: int) -> bool:
    """Whether token `i` is a comma that could be a decimal comma."""
    if not 0 < i < len(tokens) - 1:
        return False
    before, comma, after = tokens[i - 1 : i + 2]
    kinds = (before.kind, comma.kind, after.kind) == ("NUMBER", "COMMA", "NUMBER")
    tight = not comma.spaced and not after.spaced
    return kinds and tight and before.text.isdigit() and "." not in after.text


def _begins_entry(tokens: Tokens, i: int) -> bool:
    """Whether a space parts entries here: it does in `1 2` and `1 -2`, but not in `1 - 2`."""
    if i == 0 or not tokens[i].spaced or tokens[i - 1].kind not in _ENDS:
        return False
    if tokens[i].kind in ("PLUS", "MINUS"):
        return i + 1 < len(tokens) and not tokens[i + 1].spaced
    return tokens[i].kind in _STARTS


def _is(kind: str) -> Callable[[Tokens, int], bool]:
    return lambda tokens, i: tokens[i].kind == kind


def _outermost(tokens: Tokens) -> Iterator[int]:
    """Indices outside all brackets, with opening brackets, up to a bracket that closes nothing."""
    depth = 0
    for i, token in enumerate(tokens):
        if token.kind in ("CLOSE", "BAR_CLOSE"):
            if depth == 0:
                return
            depth -= 1
            continue
        if depth == 0:
            yield i
        depth += token.kind in ("OPEN", "BAR_OPEN")


def _split(tokens: Tokens, at: Callable[[Tokens, int], bool], keep: bool = False) -> list[Tokens]:
    parts, start = [], 0
    for i in _outermost(tokens):
        if at(tokens, i):
            parts.append(tokens[start:i])
            start = i if keep else i + 1
    return [*parts, tokens[start:]]


def _unwrapped(tokens: Tokens) -> Tokens:
    while tokens and tokens[0].kind == "OPEN" and list(_outermost(tokens)) == [0]:
        tokens = tokens[1:-1]
    return tokens
