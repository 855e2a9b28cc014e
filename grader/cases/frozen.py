"""An assignment's frozen cases: all that judging needs, and no solution.

The records are views of stored JSON, and decode a part of it when it is first used. Only then is
numpy imported.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from grader.cases.limits import Limits
from grader.errors import InputError

if TYPE_CHECKING:
    from grader.cases.arguments import Sources
    from grader.cases.outputs import Outcome, Output

FORMAT = 1

Comparison = Callable[["Output", "Output"], bool]
Certificate = Callable[["Output", "Case"], bool]


@dataclass(frozen=True)
class Case:
    """One call: its arguments, the reference's output, and what else a certificate needs."""

    data: dict[str, Any]
    sources: "Sources"

    @property
    def args(self) -> list[Any]:
        return list(_value(self.data["args"], self.sources))

    @cached_property
    def expected(self) -> "Output":
        return _outcome({"output": self.data["expected"]}).output

    @cached_property
    def evidence(self) -> Any:
        return _value(self.data["evidence"], self.sources)

    @cached_property
    def mistakes(self) -> "dict[str, Outcome]":
        """What each known mistake gives here, for those that get this case wrong."""
        return {name: _outcome(wrong) for name, wrong in self.data["mistakes"].items()}

    @cached_property
    def size(self) -> int:
        """A measure of how much there is to read in the arguments."""
        return len(str(self.data["args"]))


@dataclass(frozen=True)
class Family:
    name: str
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class FrozenExercise:
    name: str
    parameters: tuple[str, ...]
    points: float
    patience: float
    optional: bool
    random: bool
    families: tuple[Family, ...]
    hints: dict[str, str]
    data: dict[str, Any]
    sources: "Sources"

    @classmethod
    def load(cls, data: dict[str, Any], sources: "Sources") -> "FrozenExercise":
        return cls(
            name=data["name"],
            parameters=tuple(data["parameters"]),
            points=data["points"],
            patience=data["patience"],
            optional=data["optional"],
            random=data["random"],
            families=tuple(
                Family(name, tuple(Case(case, sources) for case in cases))
                for name, cases in data["families"].items()
            ),
            hints=data["hints"],
            data=data,
            sources=sources,
        )

    @cached_property
    def compare(self) -> Comparison:
        compare: Comparison = _value(self.data["compare"], self.sources)
        return compare

    @cached_property
    def certify(self) -> Certificate | None:
        certify: Certificate | None = _value(self.data["certify"], self.sources)
        return certify

    @cached_property
    def inputs(self) -> bytes:
        """The arguments alone, as the line that a child reads."""
        families = [[case.data["args"] for case in family.cases] for family in self.families]
        return json.dumps(families, separators=(",", ":")).encode()


@dataclass(frozen=True)
class CaseSet:
    """The public or the hidden cases of one assignment."""

    assignment: str
    exercises: dict[str, FrozenExercise]
    packages: tuple[str, ...]
    limits: Limits
    sources: "Sources"

    @classmethod
    def loads(cls, text: str | bytes) -> "CaseSet":
        data = json.loads(text)
        if data["format"] > FORMAT:
            raise InputError("These cases were frozen by a newer tenfold. Upgrade tenfold.")
        exercises = [FrozenExercise.load(item, data["sources"]) for item in data["exercises"]]
        return cls(
            assignment=data["assignment"],
            exercises={exercise.name: exercise for exercise in exercises},
            packages=tuple(data["packages"]),
            limits=Limits(**data["limits"]),
            sources=data["sources"],
        )


def _value(data: Any, sources: "Sources") -> Any:
    from grader.cases.arguments import load_value

    return load_value(data, sources)


def _outcome(data: dict[str, Any]) -> "Outcome":
    from grader.cases.outputs import Outcome

    return Outcome.load(data)
