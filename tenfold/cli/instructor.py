"""The commands for running a course."""

from pathlib import Path
from typing import Annotated

import typer

from grader.errors import InputError
from tenfold import catalogue
from tenfold.cli.output import AsJson, AssignmentName, err, out, print_json, progress
from tenfold.machine import cores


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
        out.print(f"The course is in {directory}. Go there, and run `tenfold release bayes`.")
        out.print("Its folder `private` holds the secret and the hidden cases: never hand it out.")


def release(
    assignment: AssignmentName,
    update: Annotated[
        bool, typer.Option("--update", help="Freeze changed exercises and points again.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Freeze an assignment's cases, enter it in the gradebook, and write the handout.

    Example: tenfold release bayes
    """
    from tenfold.course import release as releasing
    from tenfold.course.folder import Course
    from tenfold.course.released import Released

    chosen, course = catalogue.assignment(assignment), Course.here()
    released = Released(course, assignment)
    is_due = update or not released.record.exists()
    if is_due and (kept := releasing.release(course, chosen)):
        err.print(f"Your edited source notebook was replaced, and is kept as {kept}.")
    points = round(sum(exercise.points for exercise in released.public.exercises.values()), 2)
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


def grade(
    assignment: AssignmentName,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", min=1, help="Submissions at a time. By default, one per core."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Also grade unchanged work again.")
    ] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run students' code with all your own rights.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Grade all of submitted/, fill the gradebook, and write a feedback page for each student.

    Exits with 1 if any work could not be graded. Example: tenfold grade bayes
    """
    from tenfold.cli.results import show_class
    from tenfold.course.folder import Course
    from tenfold.course.grading import grade_class
    from tenfold.course.released import Released

    released = Released.open(Course.here(), assignment)
    if released.is_outdated:
        raise InputError(
            f"tenfold.toml has changed for {assignment} since its release. "
            f"Undo that, or apply it: tenfold release {assignment} --update"
        )
    graded = grade_class(
        released,
        jobs or cores(),
        force,
        confined=not unconfined,
        progress=lambda steps, total: progress(steps, "Grading", total),
    )
    results = {each.student: each.record.result for each in graded}
    problems = {student: result.problem for student, result in results.items() if result.problem}
    if as_json:
        students = {student: result.dump() for student, result in results.items()}
        print_json({"assignment": assignment, "students": students})
    elif not graded:
        out.print(f"No work yet. It belongs in submitted/STUDENT/{assignment}/{assignment}.ipynb.")
    else:
        show_class(results)
        unchanged = sum(not each.is_fresh for each in graded)
        out.print(
            f"{len(graded) - unchanged - len(problems)} graded, {unchanged} unchanged, "
            f"{len(problems)} not graded. Feedback: feedback/STUDENT/{assignment}/{assignment}.html"
        )
    for student, problem in problems.items():
        err.print(f"Not graded: {student}: {problem}", style="red")
    raise typer.Exit(int(bool(problems)))
