"""The commands for running a course."""

from contextlib import closing
from dataclasses import asdict
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.errors import InputError, Unconfinable
from tenfold import catalogue
from tenfold.cli import completion
from tenfold.cli.output import AsJson, AssignmentName, err, out, print_json, progress, working
from tenfold.machine import cores

if TYPE_CHECKING:
    from grader.running.worker import Runner
    from tenfold.course.released import Released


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
        kept = releasing.release(course, chosen) if is_due else None
    if kept:
        err.print(f"Your edited source notebook was replaced, and is kept as {kept}.")
    for note in chosen.notes if is_due else ():
        err.print(f"Note: {note}")
    points = released.autograded_points
    if as_json:
        handout = str(released.notebook_path.parent)
        print_json({"assignment": assignment, "handout": handout, "max_score": points})
    elif is_due:
        out.print(f"Released {assignment}, with {points:g} autograded points.")
        out.print(f"Give students the folder release/{assignment}. It holds no solution.")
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

    with working(f"Collecting {archive.name}"):
        collected = collecting.collect(Released.open(Course.here(), assignment), archive, plain)
    if as_json:
        print_json({"assignment": assignment, **asdict(collected)})
    else:
        show_collected(collected)


def grade(
    assignment: AssignmentName,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs",
            "-j",
            min=1,
            help="Submissions at a time. By default, one more than the cores.",
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Also grade unchanged work again.")
    ] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run students' code with all your own rights.")
    ] = False,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run students' code on this Dask cluster."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Grade all of submitted/, fill the gradebook, and write a feedback page for each student.

    Exits with 1 if any work could not be graded. Example: tenfold grade bayes
    """
    from tenfold.cli.results import show_class
    from tenfold.course.folder import Course
    from tenfold.course.grading import grade_class
    from tenfold.course.released import Released
    from tenfold.course.turns import turn

    released = Released.open(Course.here(), assignment)
    with turn(released, lambda: err.print(f"Waiting for another run that grades {assignment}.")):
        runner, room = _runner(released, unconfined, scheduler)
        students = released.course.students(assignment)
        try:
            with closing(grade_class(released, runner, students, jobs or room, force)) as steps:
                graded = sorted(progress(steps, "Grading", len(students)), key=lambda g: g.student)
        except Unconfinable as error:
            remedy = (
                "Remove that worker."
                if scheduler
                else "To use all your own rights, add --unconfined."
            )
            raise InputError(f"{error} {remedy}") from None
    results = {g.student.encode(errors="replace").decode(): g.record.result for g in graded}
    problems = {student: result.problem for student, result in results.items() if result.problem}
    moved = {each.student: each.moved for each in graded if each.moved}
    if as_json:
        dumped = {student: result.dump() for student, result in results.items()}
        print_json({"assignment": assignment, "students": dumped, "moved": moved})
    elif not graded:
        out.print(f"No work yet. It belongs in submitted/STUDENT/{assignment}/{assignment}.ipynb.")
    else:
        show_class(results)
        for student, (before, after) in moved.items():
            out.print(f"Moved: {student}: {before:g} → {after:g}")
        unchanged = sum(not each.is_fresh for each in graded)
        out.print(
            f"{len(graded) - unchanged - len(problems)} graded, {unchanged} unchanged, "
            f"{len(problems)} not graded. The feedback pages are in feedback/."
        )
    handed_in = {student.casefold() for student in results}
    for student in released.course.settings.of(assignment).extra_days:
        if student.casefold() not in handed_in:
            err.print(f"{student} has extra_days, but no folder of that name has work yet.")
    for student, problem in problems.items():
        err.print(f"Not graded: {student}: {problem}", style="red")
    if problems:
        raise typer.Exit(1)


def _runner(released: "Released", unconfined: bool, scheduler: str | None) -> "tuple[Runner, int]":
    """Where students' code runs, and how many submissions keep that busy."""
    if not scheduler:
        from grader.running.pool import Pool

        return Pool(partial(released.worker, not unconfined)), cores() + 1  # for while we compare
    if unconfined:
        raise InputError("A cluster always confines students' code. Leave --unconfined out.")
    if not find_spec("distributed"):
        raise InputError("--scheduler needs Dask. Run: pip install 'tenfold[cluster]'")
    from tenfold.cluster import Cluster

    cluster = Cluster(scheduler, released.hidden.packages)
    return cluster, 2 * cluster.threads  # so that each has a job on its way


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
            out.print(f"It has your own questions {', '.join(given)}, with their solutions.")
            out.print("Keep one for the exam by naming it under exam_questions in tenfold.toml.")
