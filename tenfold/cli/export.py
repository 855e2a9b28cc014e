"""The commands for what follows grading: the class report, and grades for a platform."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from grader.errors import InputError
from tenfold.cli import completion
from tenfold.cli.output import AsJson, AssignmentName, err, out, print_json
from tenfold.files import write

Out = Annotated[Path | None, typer.Option("--out", help="Where to write. By default, exports/.")]


def report(assignment: AssignmentName, to: Out = None, as_json: AsJson = False) -> None:
    """Write one page on how the class did, and on what to teach next.

    Example: tenfold report bayes
    """
    from tenfold.course.folder import Course
    from tenfold.course.released import Released
    from tenfold.course.report import Report
    from tenfold.course.standings import standings

    released = Released.open(Course.here(), assignment)
    made = Report.of(released, standings(released))
    path = _destination(to, released.course.root, f"{assignment}-report.html")
    write(path, made.page())
    if as_json:
        print_json({"files": [str(path)], "attention": made.attention})
    else:
        out.print(f"Wrote {path}", soft_wrap=True)


def export(
    assignment: Annotated[
        str | None,
        typer.Argument(
            help="Its name. Without one, the totals of all assignments.",
            autocompletion=completion.assignments,
        ),
    ] = None,
    moodle: Annotated[
        Path | None,
        typer.Option(help="Moodle's grading worksheet, to fill in. Adds a feedback zip."),
    ] = None,
    canvas: Annotated[Path | None, typer.Option(help="Canvas's gradebook, to fill in.")] = None,
    column: Annotated[
        str | None, typer.Option(help="The column for the grades, if that is not evident.")
    ] = None,
    scale: Annotated[
        bool | None, typer.Option(help="Whether to convert grades to the platform's maximum.")
    ] = None,
    to: Out = None,
    as_json: AsJson = False,
) -> None:
    """Write the grades as CSV, or fill them into the table that you downloaded from a platform.

    Exits with 1 if anyone's work goes without a grade.

    Example: tenfold export bayes --moodle Grades.csv
    """
    from tenfold.course import exporting
    from tenfold.course.folder import Course
    from tenfold.course.notices import notices
    from tenfold.course.released import Released
    from tenfold.platforms import rosters

    course, source = Course.here(), moodle or canvas
    if (moodle and canvas) or (source and not assignment):
        raise InputError("Name one assignment and one table: tenfold export bayes --moodle FILE")
    releases = [Released.open(course, assignment)] if assignment else Released.all_in(course)
    if not assignment:
        made = exporting.totals_table(releases)
    elif not source:
        made = exporting.marks_table(releases[0])
    else:
        roster = (
            rosters.moodle(source, column) if moodle else rosters.canvas(source, column, assignment)
        )
        made = exporting.filled_roster(releases[0], roster, scale)

    first, *others = made.files
    paths = [_destination(to, course.root, first)]
    paths += [paths[0].with_name(name) for name in others]
    if source and paths[0].exists() and paths[0].samefile(source):
        raise InputError(f"That would replace {source.name}. Name another file with --out.")
    for path, content in zip(paths, made.files.values(), strict=True):
        write(path, content)
    if as_json:
        print_json(
            {"files": [*map(str, paths)], "notes": made.notes, "no_hand_in": made.no_hand_in}
        )
    else:
        students: dict[str, list[str]] = defaultdict(list)
        for student, note in ((s, note) for s, notes in made.notes.items() for note in notes):
            students[note].append(student)
        if made.no_hand_in:
            students["no hand-in, and left as it was"] = made.no_hand_in
        for note, names in students.items():
            out.print(f"{'; '.join(names)}: {note}", style="yellow")
        for path in paths:
            out.print(f"Wrote {path}", soft_wrap=True)
    for notice in (notice for released in releases for notice in notices(released)):
        err.print(notice, style="yellow")
    if not made.is_complete:
        raise typer.Exit(1)


def _destination(chosen: Path | None, course: Path, name: str) -> Path:
    """The chosen file, or a file of this name in the chosen folder."""
    chosen = chosen or course / "exports"
    return chosen / name if chosen.is_dir() or not chosen.suffix else chosen
