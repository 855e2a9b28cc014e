"""What the "find the bug" questions share: one line of code, in a right and some wrong forms."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar, Unpack

from question_bank.arithmetic.randomness import Random, require
from question_bank.arithmetic.values import Exact, exact
from question_bank.model.parts import Details, Mistakes, Part, choice

T = TypeVar("T")


class Bug(Generic[T]):
    """One of the wrong `lines`, which successive seeds take in turn. The first line is right.

    Each line maps to what it does, in words that go on from it, and to a model of it: whatever
    the template needs to work out its result.
    """

    def __init__(self, rng: Random, lines: Mapping[str, tuple[str, T]]) -> None:
        self.right, *wrong = lines
        self.line = rng.rotate(wrong)
        self.model = lines[self.line][1]
        self._rng, self._lines = rng, lines

    @property
    def effect(self) -> str:
        return self._effect(self.line)

    def results(self, run: Callable[[T], Exact]) -> dict[str, Exact]:
        """What `run` makes of each line's model. Draws again unless all differ."""
        results = {line: exact(run(model)) for line, (_, model) in self._lines.items()}
        require(len(set(results.values())) == len(results), "two lines give the same result")
        return results

    def mistakes(self, results: Mapping[str, Exact], lead: str = "the result of ") -> Mistakes:
        """The answers of a student who traces another line than the one shown."""
        return [(v, f"That is {lead}`{line}`. {self.effect}") for line, v in results.items()]

    def mend(self, task: str, **details: Unpack[Details]) -> Part:
        """A choice among all the lines."""
        options = {f"`{line}`": self._effect(line) for line in self._lines}
        return choice(self._rng, task, f"`{self.right}`", options, **details)

    def _effect(self, line: str) -> str:
        return f"`{line}` {self._lines[line][0]}."
