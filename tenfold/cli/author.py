"""The commands for those who write assignments and questions."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from grader.scheme.places import shown
from tenfold.cli import completion
from tenfold.cli.output import AsJson, out, print_json, progress
from tenfold.content import scaffold
from tenfold.course.folder import Course

NewName = Annotated[str, typer.Argument(help="Lower-case letters, digits and underscores.")]

new = typer.Typer(
    help="Add an assignment or a question of your own to this course.\n\n"
    "Example: tenfold new assignment logistic",
    no_args_is_help=True,
)


@new.command("assignment")
def new_assignment(name: NewName, as_json: AsJson = False) -> None:
    """Write a sheet and its solution with a mark scheme, which work and are yours to change.

    Example: tenfold new assignment logistic
    """
    _announce(name, scaffold.new_assignment(Course.here(), name), as_json)


@new.command("question")
def new_question(
    name: NewName,
    topic: Annotated[
        str, typer.Option(help="A new topic, or one that exists.", autocompletion=completion.topics)
    ] = "general",
    kind: Annotated[
        str,
        typer.Option(
            help=f"One of: {', '.join(scaffold.KINDS)}.", autocompletion=lambda: scaffold.KINDS
        ),
    ] = "calculation",
    as_json: AsJson = False,
) -> None:
    """Write an exam question, which works and is yours to change.

    Example: tenfold new question odds_ratio --topic logistic --kind derivation
    """
    _announce(name, scaffold.new_question(Course.here(), name, topic, kind), as_json)


def _announce(name: str, paths: list[Path], as_json: bool) -> None:
    if as_json:
        print_json({"files": [*map(str, paths)]})
    else:
        out.print(f"Wrote {' and '.join(map(shown, paths))}.", soft_wrap=True)
        out.print(f"After each change, run: tenfold verify {name}")


def verify(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help="By default, all; in a course, those that it wrote or set up.",
            autocompletion=completion.everything,
        ),
    ] = None,
    secrets: Annotated[int, typer.Option(min=1, help="Secrets to try per assignment.")] = 2,
    seeds: Annotated[int, typer.Option(min=1, help="Seeds to try per question.")] = 12,
    as_json: AsJson = False,
) -> None:
    """Prove that mark schemes and questions are sound.

    Example: tenfold verify bayes --secrets 50
    """
    from tenfold import verification

    course = Course.current()
    chosen = verification.chosen(names or [], course)
    steps = verification.verify(chosen, secrets, seeds, course)
    findings = list(progress(steps, "Verifying", len(chosen)))
    if as_json:
        print_json({finding.name: asdict(finding) for finding in findings})
    elif not findings:
        out.print("This course has nothing of its own yet. Add something with `tenfold new`.")
    else:
        for finding in findings:
            mark = ("✗ ", "red") if finding.problems else ("✓ ", "green")
            line = Text.assemble(mark, (finding.name, "bold"), f": {finding.summary}")
            out.print(line, soft_wrap=True)
            for problem in finding.problems:
                out.print(f"    {problem}", soft_wrap=True)
            for note in finding.notes:
                out.print(f"    Note: {note}", style="dim", soft_wrap=True)
    raise typer.Exit(int(any(finding.problems for finding in findings)))
