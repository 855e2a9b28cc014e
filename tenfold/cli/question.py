"""`tenfold question`: show a variant of an exam question, and mark answers to it."""

import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from question_bank import QuestionError
from question_bank.catalogue import find
from tenfold import catalogue
from tenfold.cli import completion
from tenfold.cli.output import AsJson, err, out, print_json
from tenfold.course.folder import Course

if TYPE_CHECKING:
    from question_bank import Variant


def question(
    name: Annotated[
        str,
        typer.Argument(
            help="A question that `tenfold list` names.", autocompletion=completion.questions
        ),
    ],
    seed: Annotated[
        int | None, typer.Option(help="Which variant. Without it, one is picked and named.")
    ] = None,
    count: Annotated[
        int, typer.Option(help="How many different variants, from the seed upwards.")
    ] = 1,
    answer: Annotated[
        list[str] | None,
        typer.Option(metavar="PART=TEXT", help="An answer to mark. Repeat it for more parts."),
    ] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Show the worked solution.")] = False,
    figure: Annotated[
        bool, typer.Option("--figure", help="Save the figure here, as NAME-SEED.svg.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show an exam question, mark your answers, and explain the solution.

    Example: tenfold question shapley --seed 7 --answer a=1/2 --answer "b=-3"
    """
    answers = _answers(answer or [])
    if count < 1:
        raise QuestionError(f"--count is {count}. Ask for at least one variant.")
    if answers and seed is None:
        raise QuestionError("An answer belongs to one variant. Add the --seed that you were shown.")
    if answers and count > 1:
        raise QuestionError("An answer belongs to one variant. Leave out --count.")

    entry = find(name, catalogue.questions(Course.current()))

    from question_bank import draw_batch, mark
    from question_bank.display.record import record

    variants = draw_batch(entry, random.randrange(100_000) if seed is None else seed, count)
    marked = [(variant, mark(variant, answers)) for variant in variants]
    if len(variants) < count:
        err.print(f"{name} ran out of different variants after {len(variants)}.")
    saved = [_save_figure(variant) for variant in variants if figure and variant.figure]
    if figure and not saved:
        raise QuestionError(f"{name} has no figure here. Leave out --figure.")
    if as_json:
        print_json([record(variant, marks) for variant, marks in marked])
        return

    from question_bank.display.terminal import show

    for variant, marks in marked:
        out.print(show(variant, answers, marks, solution))
    again = f"tenfold question {name} --seed {variants[0].seed}"
    for path in saved:
        out.print(f"The figure:   {path}, which a browser opens", soft_wrap=True)
    if variants[0].figure and not figure:
        out.print(f"The figure:   {again} --figure", style="dim", soft_wrap=True)
    if not solution:
        if not answers and any(part.key for part in variants[0].parts):
            out.print(f'To answer:    {again} --answer "a=..."', style="dim", soft_wrap=True)
        out.print(f"The solution: {again} --solution", style="dim", soft_wrap=True)


def _save_figure(variant: "Variant") -> Path:
    from question_bank.display.pictures import picture

    assert variant.figure is not None
    path = Path(f"{variant.name}-{variant.seed}.svg").absolute()
    path.write_text(picture(variant.figure), encoding="utf-8")
    return path


def _answers(options: list[str]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for option in options:
        label, equals, text = option.partition("=")
        part = label.strip("() ").lower()
        if not equals or not part:
            raise QuestionError("Each --answer needs the part's letter, as in --answer a=1/2.")
        if part in answers:
            raise QuestionError(f"Part {part!r} is answered twice. Keep one answer.")
        answers[part] = text
    return answers
