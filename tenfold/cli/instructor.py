"""The commands that set a course up, and take work out and in."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tenfold import catalogue
from tenfold.cli import completion
from tenfold.cli.output import AsJson, AssignmentName, err, out, print_json, working


def init(
    directory: Annotated[Path, typer.Argument(help="A new folder, or an nbgrader course.")],
    as_json: AsJson = False,
) -> None:
    """Make a course folder. Nothing that is already in it is replaced.

    Example: tenfold init ml1
    """
    from tenfold.course.folder import Course

    course = Course.create(directory)
    if as_json:
        print_json({"course": str(course.root)})
    else:
        out.print(f"Made a course in {course.root}. There, run `tenfold release bayes`.")
        out.print("Its folder `private` holds the secret and the hidden cases: never hand it out.")


def release(
    assignment: AssignmentName,
    update: Annotated[
        bool, typer.Option("--update", help="Freeze changed exercises and points again.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Verify an assignment, freeze its cases, enter it in the gradebook, and write the handout.

    Example: tenfold release bayes
    """
    from tenfold.course import release as releasing
    from tenfold.course.folder import Course
    from tenfold.course.released import Released

    course = Course.here()
    chosen = catalogue.assignment(assignment, course)
    released = Released(course, assignment)
    is_due = update or not released.record.exists()
    with working(f"Verifying and releasing {assignment}"):
        notes = releasing.release(course, chosen) if is_due else []
    for note in notes:
        err.print(f"Note: {note}")
    points = released.autograded_points
    if as_json:
        handout = str(released.notebook_path.parent)
        print_json({"assignment": assignment, "handout": handout, "max_score": points})
    elif is_due:
        by_hand = f", and {sum(released.written.values()):g} to mark by hand" * bool(
            released.written
        )
        out.print(f"Released {assignment}, with {points:g} autograded points{by_hand}.")
        out.print(f"Give students the folder release/{assignment}, and nothing else.")
        if (released.private / "verdicts").exists():
            out.print(f"To bring the grades up to date, run: tenfold grade {assignment}")
    else:
        out.print(
            f"{assignment} is already released, and stays as it is. To change it, add --update."
        )


def collect(
    assignment: AssignmentName,
    archive: Annotated[Path, typer.Argument(help="The platform's download, or a folder.")],
    plain: Annotated[
        bool, typer.Option("--plain", help="It is from no platform, whatever its names look like.")
    ] = False,
    worksheet: Annotated[
        Path | None,
        typer.Option("--times", help="Moodle's grading worksheet, for when each was handed in."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """File a download from Moodle, Canvas, ILIAS, Blackboard or Gradescope under submitted/.

    Nothing is overwritten: earlier attempts are kept under attempts/.

    Example: tenfold collect bayes submissions.zip
    """
    from tenfold.cli.results import show_collected
    from tenfold.course import collecting
    from tenfold.course.folder import Course
    from tenfold.course.released import Released

    released, times = Released.open(Course.here(), assignment), None
    with working(f"Collecting {archive.name}"):
        if worksheet:
            from tenfold.platforms.times import Times

            times = Times(worksheet)
        collected = collecting.collect(released, archive, plain, times)
    if as_json:
        print_json({"assignment": assignment, **asdict(collected)})
    else:
        show_collected(collected)


def package(
    to: Annotated[Path, typer.Option("--out", help="The folder to put it in.")] = Path(),
    withhold: Annotated[
        list[str] | None,
        typer.Option(
            metavar="QUESTION", help="A question to leave out.", autocompletion=completion.questions
        ),
    ] = None,
    with_code: Annotated[
        bool, typer.Option("--with-code", help="Keep the code questions, which hint at solutions.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Build a package for students: the self-check and the question bank, with no solutions.

    In a course it has the course's points, released assignments and questions, but none of its
    exam_questions.

    Example: tenfold package --withhold shapley
    """
    from tenfold.course.folder import Course
    from tenfold.student_package import near_to_solutions, student_package

    course = Course.current()
    withheld = [*(withhold or ()), *(course.settings.exam_questions if course else ())]
    withheld += [] if with_code else [n for n in near_to_solutions() if n not in withheld]
    with working("Building the package"):
        path = student_package(to, course, withheld)
    if as_json:
        print_json({"files": [str(path)], "withheld": withheld})
    else:
        out.print(
            f"Wrote {path}. Students install it with: pip install {path.name}", soft_wrap=True
        )
        out.print(f"Questions left out: {', '.join(withheld) or 'none'}.")
        if given := [name for name in catalogue.own_questions(course) if name not in withheld]:
            out.print(f"Of your own questions, it has with solutions: {', '.join(given)}.")
            out.print("Keep one for the exam by naming it under exam_questions in tenfold.toml.")
