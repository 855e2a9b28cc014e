"""`tenfold exam`: write an exam as papers with solutions, or as a file for a platform."""

import secrets
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from question_bank import QuestionError
from tenfold import catalogue
from tenfold.cli import completion
from tenfold.cli.output import AsJson, print_json, working
from tenfold.cli.output import out as console
from tenfold.course.folder import Course

if TYPE_CHECKING:
    from question_bank.exams.export import Export
    from question_bank.exams.manifest import Manifest

Names = list[str] | None


def exam(
    format_name: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="F",
            help="pdf, html, moodle, qti or anki.",
            autocompletion=completion.formats,
        ),
    ] = "pdf",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the files go.")] = Path("exam"),
    seed: Annotated[
        int | None, typer.Option(help="Which exam. Without it, one is picked and named.")
    ] = None,
    variants: Annotated[
        int | None, typer.Option(help="How many different variants. Without it, one.")
    ] = None,
    question: Annotated[
        Names,
        typer.Option(
            metavar="NAME",
            help="Set just this question. Repeat it for more.",
            autocompletion=completion.questions,
        ),
    ] = None,
    topic: Annotated[
        Names,
        typer.Option(
            metavar="NAME",
            help="Draw from this topic. Repeat it for more.",
            autocompletion=completion.topics,
        ),
    ] = None,
    kind: Annotated[
        Names,
        typer.Option(
            metavar="NAME",
            help="Draw this kind of question. Repeat it for more.",
            autocompletion=completion.kinds,
        ),
    ] = None,
    points: Annotated[int | None, typer.Option(help="The total of points.")] = None,
    minutes: Annotated[int | None, typer.Option(help="The time allowed.")] = None,
    title: Annotated[
        str | None, typer.Option(help="The title on the cover. Without it, Machine Learning Exam.")
    ] = None,
    blueprint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Wishes in TOML. Options override them.")
    ] = None,
    reprint: Annotated[
        Path | None, typer.Option(metavar="MANIFEST", help="Write an earlier exam again.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write an exam: papers with solutions, or a file for Moodle, Canvas or Anki.

    Without options, it has 100 points and 120 minutes.

    Example: tenfold exam --seed 7 --variants 3 --format pdf --out exam
    """
    lists = {"questions": question, "topics": topic, "kinds": kind}
    options = {"points": points, "minutes": minutes, "title": title}
    wishes: dict[str, Any] = {name: tuple(names) for name, names in lists.items() if names}
    wishes |= {name: value for name, value in options.items() if value is not None}
    if reprint and (wishes or blueprint or seed is not None or variants is not None):
        raise QuestionError("A reprint is the same exam again. Give only --format and --out.")

    from question_bank.exams.export import export, require_format, save
    from question_bank.exams.manifest import Manifest

    require_format(format_name)
    with working("Writing the exam"):
        manifest = Manifest.read(reprint) if reprint else _drawn(blueprint, wishes, seed, variants)
        made = export(manifest, format_name)
    _report(manifest, format_name, made, save(made.files, out), as_json)
    if (course := Course.current()) and not as_json:
        public = [name for name in manifest.batches if name not in course.settings.exam_questions]
        if public:
            console.print(
                f"Not under exam_questions in tenfold.toml, so students may practise them with "
                f"other numbers: {', '.join(public)}. Keep the seed secret.",
                soft_wrap=True,
            )


def _drawn(
    path: Path | None, wishes: dict[str, Any], seed: int | None, variants: int | None
) -> "Manifest":
    from msgspec.structs import replace

    from question_bank.exams.blueprint import Blueprint, compose
    from question_bank.exams.recording import record

    blueprint = replace(Blueprint.read(path) if path else Blueprint(), **wishes)
    seed = secrets.randbelow(10**9) if seed is None else seed
    count, course = 1 if variants is None else variants, Course.current()
    kept = course.settings.exam_questions if course else ()
    return record(blueprint, compose(blueprint, seed, count, catalogue.questions(course), kept))


def _report(
    manifest: "Manifest", format_name: str, made: "Export", paths: list[Path], as_json: bool
) -> None:
    first = manifest.papers[0]
    if as_json:
        print_json(
            {
                "format": format_name,
                "seed": manifest.seed,
                "points": first.points,
                "minutes": manifest.minutes,
                "variants": [paper.id for paper in manifest.papers],
                "questions": list(manifest.batches),
                "files": list(map(str, paths)),
                "essays": list(map(asdict, made.essays)),
                "notes": made.notes,
            }
        )
        return
    count = len(manifest.papers)
    lines = [
        f"{manifest.title}: {first.points} points, {manifest.minutes} minutes, "
        f"{count} variant{'s' * (count != 1)}, seed {manifest.seed}."
    ]
    for number, block in enumerate(first.blocks, 1):
        names = ", ".join(question.name for question in block.questions)
        lines.append(f"  {number} {block.title} ({block.points}): {names}")
    if made.essays:
        lines.append("These parts became essay items, with their model answers. Mark them by hand:")
        lines += [f"  {e.question} ({e.part}): {e.reason}" for e in made.essays]
    shown = ", ".join(path.name for path in paths) if len(paths) <= 5 else f"{len(paths)} files"
    lines += [*made.notes, f"Wrote {shown} to {paths[0].parent}."]
    console.print("\n".join(lines), soft_wrap=True)
