"""Results in the terminal: one student's verdicts, and a class at a glance."""

from collections import Counter
from collections.abc import Mapping
from statistics import mean, median
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from grader.judging.verdict import Result, Verdict
from tenfold.cli.output import out

if TYPE_CHECKING:
    from tenfold.course.collecting import Collected

MAX_LISTED_STUDENTS = 50


def show_result(result: Result, all_examples: bool = False) -> None:
    """A line per exercise, with advice where it failed, and an example for the first such."""
    width = max(map(len, result.exercises), default=0)
    wants_example = True
    for name, verdict in result.exercises.items():
        points = "optional" if verdict.optional else f"{verdict.score or 0:g}/{verdict.max_score:g}"
        note = "  not attempted" if verdict.status == "missing" else ""
        out.print(Text.assemble(_mark(verdict), f" {name:{width}}  {points}", (note, "dim")))
        if verdict.status in ("passed", "missing"):
            continue
        out.print(Padding.indent(Text(verdict.advice), 4))
        if verdict.example and wants_example:
            wants_example = all_examples
            for line in verdict.example.split("\n"):
                out.print(f"      {line}", style="dim", soft_wrap=True)
        elif verdict.example:
            out.print(f"    For an example, check with -k {name}.", style="dim")
    if result.score is not None:
        out.print(f"\n{result.score:g} of {result.max_score:g} points", style="bold")


def show_class(results: Mapping[str, Result]) -> None:
    scored = {student: result for student, result in results.items() if result.score is not None}
    if not scored:
        return
    if len(scored) <= MAX_LISTED_STUDENTS:
        table = _table("Student", "Score", "Exercises", "First to mend")
        for student, result in scored.items():
            marks = Text.assemble(*map(_mark, result.exercises.values()))
            failures = [(name, v) for name, v in result.exercises.items() if not v.is_settled]
            first = "".join(f"{name}: {v.mistake or v.status}" for name, v in failures[:1])
            table.add_row(Text(student), f"{result.score:g}", marks, Text(first))
        out.print(table, "")

    table = _table("Exercise", "Passed", "Commonest mistake")
    for name in next(iter(scored.values())).exercises:
        verdicts = [result.exercises[name] for result in scored.values()]
        passed = sum(verdict.status == "passed" for verdict in verdicts) / len(verdicts)
        mistakes = Counter(verdict.mistake for verdict in verdicts if verdict.mistake)
        commonest = "".join(f"{mistake} ({count})" for mistake, count in mistakes.most_common(1))
        table.add_row(name, f"{passed:.0%}", commonest)
    scores = [result.score or 0.0 for result in scored.values()]
    out.print(table)
    out.print(
        f"\nMean {mean(scores):.1f}, median {median(scores):.1f}, from {min(scores):g} to "
        f"{max(scores):g}, of {next(iter(scored.values())).max_score:g} autograded points."
    )


def show_collected(collected: "Collected") -> None:
    out.print(
        f"Collected ({collected.platform}): {len(collected.new)} new, "
        f"{len(collected.updated)} updated, {len(collected.unchanged)} unchanged."
    )
    if collected.timed:
        out.print(f"Times from the worksheet: {len(collected.timed)}.")
    for student in collected.updated:
        out.print(f"Updated: {student}. The earlier work is kept under attempts/.")
    for student in collected.late:
        out.print(f"Late, says the platform: {student}")
    for student, doubt in collected.doubts.items():
        out.print(f"Time in doubt: {student}: {doubt}", style="yellow", soft_wrap=True)
    for path, reason in sorted(collected.not_placed.items()):
        out.print(f"Not placed: {path}: {reason}", style="yellow", soft_wrap=True)
    for student, problem in collected.problems.items():
        out.print(f"Cannot be graded: {student}: {problem}", style="red", soft_wrap=True)


def _table(*headers: str) -> Table:
    table = Table(*headers, box=None, pad_edge=False)
    table.columns[1].justify = "right"
    return table


def _mark(verdict: Verdict) -> tuple[str, str]:
    if verdict.status == "passed":
        return "✓", "green"
    if verdict.status == "missing":
        return "·", "dim"
    return "✗", "yellow" if verdict.score else "red"
