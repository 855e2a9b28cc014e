"""The record that every renderer reads: terminal, notebook, JSON, gradebook and feedback page."""

from dataclasses import asdict, dataclass, field
from textwrap import fill, indent
from typing import Any, Literal

Status = Literal["passed", "wrong", "missing", "error", "timeout", "crashed", "grader_fault"]


@dataclass(frozen=True)
class Verdict:
    status: Status
    score: float | None
    max_score: float
    mistake: str | None = None
    message: str = ""
    example: str = ""  # always from a public case
    families: dict[str, bool] = field(default_factory=dict)
    optional: bool = False
    fingerprint: str = field(default="", compare=False)  # shared by equal wrong outputs

    @property
    def is_settled(self) -> bool:
        """Whether nothing is left to do: it passed, or is an extension that was not tried."""
        return self.status == "passed" or (self.optional and self.status == "missing")

    @property
    def advice(self) -> str:
        """The message, with the families that fail unless all do."""
        failed = [name for name, passed in self.families.items() if not passed]
        is_partial = 0 < len(failed) < len(self.families)
        return f"{self.message}\nFails on: {', '.join(failed)}." if is_partial else self.message

    def report(self) -> str:
        """The verdict in plain text."""
        if self.status == "passed":
            return "Passed."
        lines = (fill(line, 90) for line in self.advice.split("\n"))
        return "\n".join([*lines, indent(self.example, "    ")]).rstrip()


@dataclass(frozen=True)
class Result:
    """One submission's verdicts. With a `problem` it has no score, which is not a zero."""

    max_score: float
    exercises: dict[str, Verdict] = field(default_factory=dict)
    problem: str | None = None

    @classmethod
    def of(cls, exercises: dict[str, Verdict]) -> "Result":
        faults = [v.message for v in exercises.values() if v.status == "grader_fault"]
        total = round(sum(verdict.max_score for verdict in exercises.values()), 2)
        return cls(total, exercises, faults[0] if faults else None)

    @property
    def score(self) -> float | None:
        if self.problem:
            return None
        return round(sum(verdict.score or 0.0 for verdict in self.exercises.values()), 2)

    def dump(self) -> dict[str, Any]:
        exercises = {name: asdict(verdict) for name, verdict in self.exercises.items()}
        problem = {"problem": self.problem} if self.problem else {}
        return {"score": self.score, "max_score": self.max_score, "exercises": exercises, **problem}
