"""A typed expression as a tree, which can be evaluated within bounds and shown back."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from question_bank.arithmetic.bounded import Point, Real, apply, real

_BINDING = {"+": 1, "-": 1, "negative": 2, "*": 2, "/": 2, "^": 3}
_ATOM = 4


@dataclass(frozen=True)
class Expression:
    """`operation` is "number" or "variable", with a `text`, or a bounded operation."""

    operation: str
    arguments: tuple["Expression", ...] = ()
    text: str = ""

    @cached_property
    def depth(self) -> int:
        return 1 + max((argument.depth for argument in self.arguments), default=0)

    @cached_property
    def is_constant(self) -> bool:
        return self.operation != "variable" and all(a.is_constant for a in self.arguments)

    def at(self, point: Point) -> Real:
        if self.is_constant:
            return self.constant
        if self.operation == "variable":
            return point[self.text]
        return apply(self.operation, *(argument.at(point) for argument in self.arguments))

    @cached_property
    def constant(self) -> Real:
        if self.operation == "number":
            return apply("+", real(Fraction(self.text)))
        return apply(self.operation, *(argument.constant for argument in self.arguments))

    def __str__(self) -> str:
        """Text that can be typed again, with every product and doubtful bracket written out."""
        match self.operation, self.arguments:
            case _, ():
                return self.text or self.operation
            case "negative", (x,):
                return f"-{x.bracketed(2)}"
            case "+" | "-", (x, y):
                return f"{x} {self.operation} {y.bracketed(2)}"
            case "*", (x, y):
                left = f"({x})" if x.operation == "/" else x.bracketed(2, leading=True)
                return f"{left}*{y.bracketed(3 if y.operation == '/' else 2)}"
            case "/", (x, y):
                return f"{x.bracketed(2, leading=True)}/{y.bracketed(3)}"
            case "^", (x, y):
                return f"{x.bracketed(_ATOM)}^{y.bracketed(_ATOM)}"
        return f"{self.operation}({', '.join(map(str, self.arguments))})"

    def bracketed(self, binding: int, leading: bool = False) -> str:
        text = str(self)
        loose = _BINDING.get(self.operation, _ATOM) < binding
        return f"({text})" if loose or (text.startswith("-") and not leading) else text
