"""LaTeX of exact values, for use between dollar signs, and Markdown blocks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from textwrap import dedent

import sympy

from question_bank.arithmetic.values import Exact, entries, exact, rounded


def tex(value: Exact) -> str:
    """A number or formula, a vector as `(1, 2)`, or a matrix. A string is LaTeX already."""
    if isinstance(value, str) or type(value) is int:
        return str(value)
    value = exact(value)
    if isinstance(value, sympy.MatrixBase):
        if value.cols == 1:
            return _bracketed(", ".join(map(tex, entries(value))))
        return grid(value)
    if value.is_Integer:
        return str(value.p)
    if value.is_Rational:
        return ("-" if value.p < 0 else "") + frac(abs(value.p), value.q)
    return _formula(value)


@lru_cache(maxsize=4096, typed=True)
def _formula(value: sympy.Expr) -> str:
    return str(sympy.latex(value, ln_notation=True))


def grid(value: Exact) -> str:
    """A matrix, or a vector standing as a column, as in a product with a matrix."""
    rows = r" \\ ".join(" & ".join(map(tex, row)) for row in exact(value).tolist())
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"


def frac(numerator: Exact, denominator: Exact) -> str:
    """A fraction as it stands, not reduced."""
    return rf"\frac{{{tex(numerator)}}}{{{tex(denominator)}}}"


def paren(value: Exact) -> str:
    """A factor or subtrahend: in brackets if it is negative or a sum."""
    text = tex(value)
    is_sum = not isinstance(value, str) and exact(value).is_Add
    return _bracketed(text) if is_sum or text.startswith("-") else text


def power(base: Exact, exponent: Exact) -> str:
    """A power as it stands, with the brackets that its base needs."""
    text = tex(base)
    plain = isinstance(base, str) or text.isalnum() or exact(base).is_Symbol
    return f"{text if plain else _bracketed(text)}^{{{tex(exponent)}}}"


def ln(value: Exact) -> str:
    """A logarithm as it stands."""
    return rf"\ln{_bracketed(tex(value))}"


def dec(value: Exact, decimals: int = 3) -> str:
    """A number or vector in decimals, without trailing zeros where they would be exact."""
    value = exact(value)
    if isinstance(value, sympy.MatrixBase):
        return _bracketed(", ".join(dec(entry, decimals) for entry in entries(value)))
    text = rounded(value, decimals)
    ends = decimals and value.is_Rational and 10**decimals % value.q == 0
    return text.rstrip("0").rstrip(".") if ends else text


def result(value: Exact, decimals: int = 3) -> str:
    """The end of a calculation: the exact value, and its decimals unless it is rational."""
    if all(entry.is_Rational for entry in entries(exact(value))):
        return tex(value)
    return rf"{tex(value)} \approx {dec(value, decimals)}"


def signed_sum(terms: Iterable[Exact]) -> str:
    """Terms in the given order, as in `3 - 2 + 0`."""
    first, *rest = map(tex, terms)
    return first + "".join(f" - {t[1:]}" if t.startswith("-") else f" + {t}" for t in rest)


def linear(*terms: tuple[Exact, str]) -> str:
    """`linear((2, "x"), (-1, "y"), (0, "z"), (3, ""))` is `2 x - y + 3`."""

    def term(coefficient: Exact, symbol: str) -> str:
        if not symbol:
            return tex(coefficient)
        factor = paren(coefficient) if exact(coefficient).is_Add else tex(coefficient)
        return {"1": symbol, "-1": f"-{symbol}"}.get(factor, f"{factor} {symbol}")

    return signed_sum([term(c, symbol) for c, symbol in terms if c != 0] or [0])


def products(left: Iterable[Exact], right: Iterable[Exact]) -> str:
    r"""An inner product written out, as in `2 \cdot 3 + (-1) \cdot 4`."""
    return " + ".join(rf"{paren(a)} \cdot {paren(b)}" for a, b in zip(left, right, strict=True))


def plain(point: Exact) -> Exact:
    """In one dimension, a number."""
    return point[0] if len(point) == 1 else point


def listed(symbol: str, points: Iterable[Exact]) -> str:
    """Markdown that numbers the points, as in `$x_1 = (0, 2)$, $x_2 = (1, 1)$`."""
    return ", ".join(f"${symbol}_{n} = {tex(plain(x))}$" for n, x in enumerate(points, start=1))


def table(header: Sequence[Exact], rows: Iterable[Sequence[Exact]]) -> str:
    """A Markdown table, set off as a block. Strings are Markdown; other cells become maths."""

    def line(cells: Sequence[Exact]) -> str:
        return "| " + " | ".join(c if isinstance(c, str) else f"${tex(c)}$" for c in cells) + " |"

    return "\n\n" + "\n".join(map(line, [header, [":-:"] * len(header), *rows])) + "\n\n"


def code(source: str) -> str:
    """A Markdown block of Python."""
    return f"\n\n```python\n{dedent(source).strip()}\n```\n\n"


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"
