"""The commands for those who write assignments and questions."""

from dataclasses import asdict
from typing import Annotated

import typer
from rich.text import Text

from tenfold.cli.output import AsJson, out, print_json, progress


def verify(
    names: Annotated[
        list[str] | None, typer.Argument(help="Assignments or questions. By default, all.")
    ] = None,
    secrets: Annotated[int, typer.Option(min=1, help="Secrets to try per assignment.")] = 2,
    seeds: Annotated[int, typer.Option(min=1, help="Seeds to try per question.")] = 12,
    as_json: AsJson = False,
) -> None:
    """Prove that mark schemes and questions are sound.

    Example: tenfold verify bayes --secrets 50
    """
    from tenfold import verification

    chosen = verification.chosen(names or [])
    findings = list(progress(verification.verify(chosen, secrets, seeds), "Verifying", len(chosen)))
    if as_json:
        print_json({finding.name: asdict(finding) for finding in findings})
    else:
        for finding in findings:
            mark = ("✗ ", "red") if finding.problems else ("✓ ", "green")
            out.print(Text.assemble(mark, (finding.name, "bold"), f": {finding.summary}"))
            for problem in finding.problems:
                out.print(f"    {problem}", soft_wrap=True)
    raise typer.Exit(int(any(finding.problems for finding in findings)))
