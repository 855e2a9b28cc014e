"""The `tenfold` command. Each command imports what is heavy only when it runs."""

import sys

import typer

from grader.errors import GraderFault, InputError
from question_bank import QuestionError
from tenfold.cli import author, demo, instructor, question, student
from tenfold.cli.output import err
from tenfold.machine import use_one_thread_for_algebra

app = typer.Typer(
    help="Assignments, autograding and exam questions for classical machine learning.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command(rich_help_panel="For anyone")(demo.demo)
app.command("list", rich_help_panel="For anyone")(student.list_all)
for command in (student.start, student.check, question.question):
    app.command(rich_help_panel="For students")(command)
for command in (instructor.init, instructor.release, instructor.grade):
    app.command(rich_help_panel="For instructors")(command)
app.command(rich_help_panel="For authors")(author.verify)


def main() -> None:
    use_one_thread_for_algebra()
    try:
        app()
    except (GraderFault, InputError, QuestionError) as error:
        err.print(f"tenfold: {error}")
        sys.exit(2)
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        err.print(f"tenfold: {subject}{error.strerror or error}. Check the path and your rights.")
        sys.exit(2)
