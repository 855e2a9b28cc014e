"""`tenfold grade`: where students' code runs, and what the instructor is told."""

from contextlib import closing
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from grader.errors import InputError, Unconfinable
from tenfold.cli.output import AsJson, AssignmentName, err, out, print_json, progress
from tenfold.machine import cores

if TYPE_CHECKING:
    from grader.running.worker import Runner
    from tenfold.course.records import Graded
    from tenfold.course.released import Released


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

    Exits with 1 if any work could not be graded.

    Example: tenfold grade bayes
    """
    from tenfold.course.folder import Course
    from tenfold.course.grading import grade_class
    from tenfold.course.released import Released
    from tenfold.course.turns import turn

    released = Released.open(Course.here(), assignment)
    with turn(released):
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
        except KeyboardInterrupt:
            onward = "" if force else ", and the next run goes on from there"
            err.print(f"Stopped. What was finished is stored{onward}.")
            raise
    _report(released, graded, as_json)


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


def _report(released: "Released", graded: "list[Graded]", as_json: bool) -> None:
    from tenfold.cli.results import show_class
    from tenfold.course.notices import notices

    assignment = released.name
    results = {g.student.encode(errors="replace").decode(): g.record.result for g in graded}
    problems = {student: result.problem for student, result in results.items() if result.problem}
    moved = {each.student: each.moved for each in graded if each.moved}
    if as_json:
        dumped = {student: result.dump() for student, result in results.items()}
        print_json({"assignment": assignment, "students": dumped, "moved": moved})
    elif not graded:
        out.print(
            f"No work yet. Run `tenfold collect {assignment} DOWNLOAD`, or put it in "
            f"submitted/STUDENT/{assignment}/{assignment}.ipynb."
        )
    else:
        show_class(results)
        for student, (before, after) in moved.items():
            how = ", with other verdicts" * (before == after)
            out.print(f"Moved: {student}: {before:g} → {after:g}{how}")
        unchanged = sum(not each.is_fresh for each in graded)
        out.print(
            f"{len(graded) - unchanged - len(problems)} graded, {unchanged} unchanged, "
            f"{len(problems)} not graded. The feedback pages are in feedback/."
        )
    for notice in notices(released):
        err.print(notice, style="yellow")
    for student, problem in problems.items():
        err.print(f"Not graded: {student}: {problem}", style="red")
    if problems:
        raise typer.Exit(1)
