"""The whole loop on a generated class."""

import time
from pathlib import Path
from typing import Annotated

import typer

from grader.errors import InputError
from tenfold import catalogue
from tenfold.cli.output import out, progress
from tenfold.cli.question import question
from tenfold.machine import cores

ASSIGNMENT = "bayes"


def demo(
    directory: Annotated[
        Path | None, typer.Argument(help="A new or empty folder. By default, tenfold-demo.")
    ] = None,
) -> None:
    """Release an assignment, grade a generated class, and show feedback and an exam question.

    Example: tenfold demo
    """
    from tenfold.cli.results import show_class, show_result
    from tenfold.course.folder import Course
    from tenfold.course.grading import grade_class
    from tenfold.course.release import release
    from tenfold.course.released import Released
    from tenfold.demo import generate_class

    directory = directory or Path("tenfold-demo")
    sign = directory / "private" / "demo"
    if directory.is_dir() and any(directory.iterdir()) and not sign.exists():
        raise InputError(f"{directory} is not empty. Name a new folder: tenfold demo DIR")

    out.rule(f"1. Release {ASSIGNMENT}", align="left")
    course, assignment = Course.create(directory), catalogue.assignment(ASSIGNMENT)
    sign.touch()
    release(course, assignment)
    released = Released.open(course, ASSIGNMENT)
    out.print(f"The handout is in {directory / 'release' / ASSIGNMENT}.\n", soft_wrap=True)

    out.rule("2. Grade a generated class", align="left")
    generate_class(released, assignment.scheme)
    with released.worker(
        confined=True
    ) as worker:  # The class is our own code, so either way works.
        confined = worker.obstacle() is None
    start = time.perf_counter()
    graded = grade_class(
        released, cores(), True, confined, lambda steps, total: progress(steps, "Grading", total)
    )
    seconds = time.perf_counter() - start
    results = {each.student: each.record.result for each in graded}
    show_class(results)
    how, limit = "confined" if confined else "unconfined", released.hidden.limits.seconds
    out.print(f"Graded {len(graded)} notebooks, {how}, in {seconds:.1f} s.")
    out.print(f"Of these, {limit:g} s went to one student's endless loop.\n")
    for student, result in results.items():
        if result.problem:
            raise InputError(f"{student} could not be graded: {result.problem}")

    student = next(student for student in results if student.endswith("mistaken"))
    out.rule(f"3. The feedback for {student}", align="left")
    show_result(results[student])

    out.print()
    out.rule("4. An exam question", align="left")
    question("cost_threshold", seed=1)

    out.print()
    out.rule("Where the results are", align="left")
    page = directory / "feedback" / student / ASSIGNMENT / f"{ASSIGNMENT}.html"
    out.print(f"Feedback page: {page}\nGradebook:     {directory / 'gradebook.db'}", soft_wrap=True)
