"""The whole loop on a generated class, through the commands that an instructor would run."""

import shutil
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from grader.errors import InputError
from tenfold import catalogue
from tenfold.cli import instructor
from tenfold.cli.exam import exam
from tenfold.cli.export import export, report
from tenfold.cli.grade import grade
from tenfold.cli.output import out
from tenfold.cli.question import question

ASSIGNMENT = "bayes"


def demo(
    directory: Annotated[
        Path | None, typer.Argument(help="A new or empty folder. By default, tenfold-demo.")
    ] = None,
) -> None:
    """Release an assignment, grade a generated class, and show feedback and an exam question.

    Example: tenfold demo
    """
    from tenfold.course.folder import Course

    directory = directory or Path("tenfold-demo")
    sign = directory / "private" / "demo"
    if directory.is_dir() and any(directory.iterdir()) and not sign.exists():
        raise InputError(f"{directory} is not empty. Name a new folder: tenfold demo DIR")
    Course.create(directory)
    sign.touch()
    with chdir(directory):
        student = _a_week()
    _step("tenfold question cost_threshold --seed 1")
    question("cost_threshold", seed=1)

    paper = "pdf" if find_spec("typst") and find_spec("pypandoc") else "html"
    _step(f"tenfold exam --seed 1 --format {paper}")
    shutil.rmtree(directory / "mock-exam", ignore_errors=True)  # of an earlier demo
    exam(paper, directory / "mock-exam", seed=1)

    _step("Where the results are")
    for what, path in {
        "Handout": f"release/{ASSIGNMENT}",
        "Feedback": f"feedback/{student}/{ASSIGNMENT}/{ASSIGNMENT}.html",
        "Report": f"exports/{ASSIGNMENT}-report.html",
        "For Moodle": f"exports/{ASSIGNMENT}-moodle.csv",
        "Gradebook": "gradebook.db",
        "Mock exam": "mock-exam",
    }.items():
        out.print(f"{what:12}{directory / path}", soft_wrap=True)


def _a_week() -> str:
    """From the release to the grades. Returns the student whose feedback was shown."""
    from tenfold.cli.results import show_result
    from tenfold.course.folder import Course
    from tenfold.course.records import Record
    from tenfold.course.released import Released
    from tenfold.demo import generate_downloads

    _step(f"tenfold release {ASSIGNMENT}")
    instructor.release(ASSIGNMENT, update=True)
    released = Released.open(Course.here(), ASSIGNMENT)
    scheme = catalogue.assignment(ASSIGNMENT).scheme
    submissions, worksheet = generate_downloads(released, scheme, Path("from-moodle"))

    _step(f"tenfold collect {ASSIGNMENT} {submissions}")
    instructor.collect(ASSIGNMENT, submissions)

    with released.worker(confined=True) as worker:  # The class is our own code, so either will do.
        unconfined = worker.obstacle() is not None
    _step(f"tenfold grade {ASSIGNMENT}" + " --unconfined" * unconfined)
    grade(ASSIGNMENT, force=True, unconfined=unconfined)

    student = next(s for s in released.course.students(ASSIGNMENT) if s.endswith("mistaken"))
    _step(f"The feedback for {student}")
    if record := Record.load(released, student):
        show_result(record.result)

    _step(f"tenfold export {ASSIGNMENT} --moodle {worksheet}; tenfold report {ASSIGNMENT}")
    export(ASSIGNMENT, moodle=worksheet, to=Path("exports"))
    report(ASSIGNMENT, to=Path("exports"))
    return student


def _step(title: str) -> None:
    out.print()
    out.rule(title, align="left")
