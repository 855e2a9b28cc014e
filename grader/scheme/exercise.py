"""A mark scheme, as its author writes it."""

import inspect
import math
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from numbers import Real
from types import ModuleType
from typing import Any, TypeVar

from numpy.random import Generator

from grader.cases.frozen import Certificate, Comparison
from grader.cases.limits import DEFAULT_PACKAGES
from grader.judging.comparisons import close

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

# What a case family returns: one call's arguments, or None to be asked again (after a tie, say).
Arguments = tuple[Any, ...] | None


@dataclass(frozen=True)
class Exercise:
    """How one function is marked.

    `cases` are its families: functions from a random generator to arguments, named for students.
    `compare(got, expected)` says whether two outputs are the same answer. Where the reference's
    output is not enough to tell, `certify(got, case)` decides instead, from `case.args` and from
    `case.evidence`, which is what `evidence(*args)` gave when the cases were frozen.
    """

    solution: Function
    points: float
    cases: Sequence[Callable[[Generator], Arguments]]
    compare: Comparison = close
    certify: Certificate | None = None
    evidence: Function | None = None
    extension: bool = False
    patience: float = 1  # times the time limit, where honest answers differ widely in speed
    random: bool = False  # a family's cases must not all give the same output
    mistakes: list[tuple[Function, str]] = field(default_factory=list)
    alternatives: list[Function] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not _is_named(self.solution):
            raise TypeError("an Exercise starts with its solution, a function made with `def`")
        _require_points(self.points)
        if not (
            isinstance(self.cases, Sequence) and self.cases and all(map(_is_named, self.cases))
        ):
            raise TypeError("`cases` is a list of one or more functions, made with `def`")
        if len({family.__name__ for family in self.cases}) < len(self.cases):
            raise ValueError("each family in `cases` needs a name of its own")
        if not self.patience > 0:
            raise ValueError("`patience` is a positive number")

    @property
    def name(self) -> str:
        return self.solution.__name__

    def mistake(self, hint: str) -> Callable[[F], F]:
        """Declare a plausible wrong solution, with the hint for students who make it."""
        if not (isinstance(hint, str) and hint.strip()):
            raise TypeError('a mistake needs its hint, as in @exercise.mistake("The hint.")')

        def declare(function: F) -> F:
            self.mistakes.append((function, hint))
            return function

        return declare

    def alternative(self, function: F) -> F:
        """Declare a right solution by another route."""
        self.alternatives.append(function)
        return function


@dataclass(frozen=True)
class Written:
    """A question that is answered in prose, and marked by a person."""

    name: str
    points: float
    model_answer: str

    def __post_init__(self) -> None:
        _require_points(self.points)
        if not isinstance(self.model_answer, str):
            raise TypeError("the model answer is a text")


def _is_named(function: object) -> bool:
    return inspect.isfunction(function) and function.__name__.isidentifier()


def _require_points(points: object) -> None:
    if not (isinstance(points, Real) and 0 <= float(points) < math.inf):
        raise ValueError(f"the points are a number from 0 up, and not {points!r}")


@dataclass(frozen=True)
class Scheme:
    assignment: str
    exercises: dict[str, Exercise]
    written: dict[str, Written]
    packages: tuple[str, ...] = DEFAULT_PACKAGES

    @classmethod
    def of(cls, assignment: str, module: ModuleType, order: Sequence[str]) -> "Scheme":
        """What a module, or the modules of a package, define: in the sheet's `order`.

        A global `PACKAGES` names the packages that answers may use.
        """
        inner = pkgutil.iter_modules(getattr(module, "__path__", []), f"{module.__name__}.")
        modules = [module, *(import_module(found.name) for found in inner)]
        items = [v for m in modules for v in vars(m).values() if isinstance(v, Exercise | Written)]
        items.sort(key=lambda item: order.index(item.name) if item.name in order else len(order))
        return cls(
            assignment,
            {item.name: item for item in items if isinstance(item, Exercise)},
            {item.name: item for item in items if isinstance(item, Written)},
            tuple(getattr(module, "PACKAGES", DEFAULT_PACKAGES)),
        )
