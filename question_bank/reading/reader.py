"""Typed text to a reading of the expected shape."""

from dataclasses import dataclass

from question_bank.arithmetic.bounded import Point, Real, rational
from question_bank.arithmetic.values import Shape, arranged
from question_bank.reading.expression import Expression
from question_bank.reading.layout import (
    Tokens,
    common_factor,
    matrix_rows,
    paired,
    vector_entries,
    with_decimal_commas,
)
from question_bank.reading.limits import MAX_ENTRIES, Unreadable
from question_bank.reading.parser import parse
from question_bank.reading.tokens import scan


@dataclass(frozen=True)
class Reading:
    entries: tuple[Expression, ...]  # row by row
    shape: Shape

    def at(self, point: Point) -> list[Real]:
        return [entry.at(point) for entry in self.entries]

    def __str__(self) -> str:
        """How the text was read. A single number that took some working also shows its value."""
        text = arranged([str(entry) for entry in self.entries], self.shape)
        if self.shape or not self.entries[0].is_constant:
            return text
        value = self.entries[0].constant
        exact = rational(value)
        if exact is None or max(abs(exact.numerator), exact.denominator) >= 10**9:
            shown = f"≈ {float(value):.6g}"
        else:
            shown = f"= {exact}"
        plain = text == str(exact) or text.lstrip("-").replace(".", "").isdigit()
        return text if plain else f"{text} {shown}"


def read(
    text: str, shape: Shape = (), variables: tuple[str, ...] = (), any_size: bool = False
) -> Reading:
    """Read `text`, or raise `Unreadable`. `any_size` frees the number of entries or rows."""
    tokens = paired(scan(text, variables))
    if all(token.kind == "NEWLINE" for token in tokens):
        raise Unreadable("The answer is empty. Type a value.")
    while tokens[0].kind == "NEWLINE":
        tokens = tokens[1:]
    while tokens[-1].kind == "NEWLINE":
        tokens = tokens[:-1]
    # A list of any size may be one formula, such as 2(x + 0,5), so it takes no common factor.
    if shape and not any_size and (factored := common_factor(tokens)):
        tokens, scaled = factored
        cells, found = _cells(tokens, shape, bool(variables), any_size)
        cells = [scaled(cell) for cell in cells]
    else:
        cells, found = _cells(tokens, shape, bool(variables), any_size)
    if len(cells) > MAX_ENTRIES:
        raise Unreadable(f"An answer may have at most {MAX_ENTRIES} entries. Find a smaller one.")
    if not all(cells):
        raise Unreadable(f"Entry {cells.index([]) + 1} is empty. Fill it, or drop its separator.")
    return Reading(tuple(parse(with_decimal_commas(cell)) for cell in cells), found)


def _cells(
    tokens: Tokens, shape: Shape, formulas: bool, any_size: bool
) -> tuple[list[Tokens], Shape]:
    match shape:
        case (size,):
            cells = vector_entries(tokens, None if any_size else size, formulas)
            if not any_size and len(cells) != size:
                raise Unreadable(
                    f"The vector needs {size} entries, not {len(cells)}. Part them with commas, "
                    "or with semicolons if you use decimal commas."
                )
            return cells, (len(cells),)
        case (height, width):
            rows = [vector_entries(row, width, formulas) for row in matrix_rows(tokens)]
            if any(len(row) != width for row in rows) or not (any_size or len(rows) == height):
                wanted = "rows" if any_size else f"{height} rows"
                raise Unreadable(
                    f"The matrix needs {wanted} of {width} entries, but the rows read have "
                    f"{', '.join(str(len(row)) for row in rows)}. Type it like [1, 2; 3, 4]."
                )
            return [cell for row in rows for cell in row], (len(rows), width)
    return [tokens], ()
