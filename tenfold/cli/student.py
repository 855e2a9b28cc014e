"""The commands for doing an assignment."""

from pathlib import Path
from typing import Annotated

import typer

from grader.errors import InputError, unknown
from tenfold import catalogue
from tenfold.cli import completion
from tenfold.cli.output import AsJson, AssignmentName, err, out, print_json
from tenfold.course.folder import Course


def list_(
    only: Annotated[
        str | None,
        typer.Argument(
            metavar="[TOPIC]",
            help="Just this assignment or topic.",
            autocompletion=completion.topics,
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the assignments with their exercises, and the exam questions.

    Example: tenfold list
    """
    from rich.table import Table

    course = Course.current()
    assignments, entries = catalogue.assignments(course), catalogue.questions(course)
    exercises = {name: each.exercises for name, each in assignments.items()}
    questions = {name: {"topic": e.topic, "kind": e.kind} for name, e in entries.items()}
    topics = dict.fromkeys([*exercises, *(each["topic"] for each in questions.values())])
    if only:
        if only not in topics:
            raise unknown("assignment or topic", only, topics)
        topics, exercises = {only: None}, {k: v for k, v in exercises.items() if k == only}
        questions = {name: each for name, each in questions.items() if each["topic"] == only}
    if as_json:
        print_json({"assignments": exercises, "questions": questions})
        return
    for topic in topics:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="dim", min_width=14)
        assignment = assignments.get(topic)
        out.print(f"{topic}: {assignment.title}" if assignment else topic, style="bold")
        if assignment:
            written = ", ".join(name for name in assignment.items if name not in exercises[topic])
            in_prose = f"; to answer in prose: {written}" * bool(written)
            table.add_row("  in the sheet", ", ".join(exercises[topic]) + in_prose)
        ours = {name: each["kind"] for name, each in questions.items() if each["topic"] == topic}
        for kind in sorted(set(ours.values())):
            table.add_row(f"  {kind}", ", ".join(name for name in ours if ours[name] == kind))
        out.print(table, "")
    out.print("Get a sheet with `tenfold start TOPIC`, the rest with `tenfold question NAME`.")


def start(
    assignment: AssignmentName,
    script: Annotated[bool, typer.Option("--script", help="A .py file, not a notebook.")] = False,
    as_json: AsJson = False,
) -> None:
    """Copy an assignment's sheet into this folder. An existing file is never overwritten.

    Example: tenfold start bayes
    """
    chosen = catalogue.assignment(assignment, Course.current())
    path = Path(chosen.name).with_suffix(".py" if script else ".ipynb")
    content = chosen.script() if script else chosen.notebook()
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(f"{path} is already here. Go on with it, or move it away.") from None
    if as_json:
        print_json({"file": str(path)})
    else:
        how = "Fill in its functions" if script else f"Open it with `jupyter lab {path}`"
        out.print(f"Wrote {path}. {how}, and check it with `tenfold check {path}`.")


def check(
    file: Annotated[
        Path | None,
        typer.Argument(help="Your notebook or script. By default, the one notebook here."),
    ] = None,
    select: Annotated[
        str,
        typer.Option(
            "-k",
            help="Only these exercises, as in pytest: -k 'posterior or cost'.",
            autocompletion=completion.exercises,
        ),
    ] = "",
    stop: Annotated[bool, typer.Option("-x", help="Stop at the first failure.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again at each save.")] = False,
    assignment: Annotated[
        str | None,
        typer.Option(
            help="Which assignment it is, if that is not evident.",
            autocompletion=completion.assignments,
        ),
    ] = None,
    junit_xml: Annotated[Path | None, typer.Option(help="Also write a JUnit report.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check your work on the public cases. Exits with 1 unless everything passes.

    Example: tenfold check bayes.ipynb -k posterior
    """
    from grader.work.submission import read_work
    from tenfold import checking

    work = checking.meant(file)
    options = ["-x"] * stop + ([f"--junit-xml={junit_xml}"] if junit_xml else [])

    def check_once() -> bool:
        name, result = checking.check(work, assignment, select, options)
        is_done = all(verdict.is_settled for verdict in result.exercises.values())
        practice = [] if is_done else catalogue.practice_for(name, Course.current())
        if as_json:
            print_json(result.dump() | {"practice": practice})
        else:
            from tenfold.cli.results import show_result

            show_result(result, all_examples=bool(select))
            if not select and (reminder := read_work(work).reminder):
                out.print(reminder, style="yellow")
            if practice:
                out.print(f"Practise with `tenfold question`: {', '.join(practice)}.", style="dim")
        return is_done

    if not watch:
        raise typer.Exit(0 if check_once() else 1)
    if as_json:
        raise InputError("--json prints one result, and --watch many. Choose one.")

    import watchfiles

    def is_work(change: object, path: str) -> bool:
        return Path(path).suffix == ".py" or Path(path).name == work.name

    folder = work.absolute().parent
    saves = watchfiles.watch(
        folder, watch_filter=is_work, recursive=False, rust_timeout=100, yield_on_timeout=True
    )
    for number, changes in enumerate(saves):  # The first check waits until saves are being seen.
        if changes or not number:
            out.clear()
            try:
                check_once()
            except InputError as error:  # perhaps an editor's half-written file
                err.print(str(error))
            out.print(f"Watching {work}. Ctrl-C ends this.", style="dim")
