"""The `tenfold` command. Each command imports what is heavy only when it runs."""

import io
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from grader.errors import GraderFault, InputError
from question_bank import QuestionError
from tenfold.catalogue import IS_STUDENT_PACKAGE
from tenfold.cli import author, demo, exam, export, grade, instructor, practice, question, student
from tenfold.cli.output import err
from tenfold.content import own
from tenfold.files import DISK_FULL
from tenfold.machine import collect_garbage_seldom, use_one_thread_for_algebra

_SETTINGS = {"help_option_names": ["-h", "--help"]}

app = typer.Typer(context_settings=_SETTINGS, no_args_is_help=True)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(version("tenfold"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Assignments, autograding and exam questions for classical machine learning.

    Example: tenfold list
    """


def _offer(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(command)


_offer("For anyone", student.list_)
_offer("For students", student.start, student.check, question.question)
_offer("For students", practice.practice, practice.oral)
if not IS_STUDENT_PACKAGE:
    _offer("For anyone", demo.demo)
    _offer("For instructors", instructor.init, instructor.release, instructor.collect)
    _offer("For instructors", grade.grade, export.report, export.export)
    _offer("For instructors", exam.exam, instructor.package)
    app.add_typer(author.new, name="new", rich_help_panel="For authors")
    _offer("For authors", author.verify)


def _tidied(command: Any) -> Any:
    """Typer's help would show `<bool>` beside a flag, as if it took a value."""
    for option in command.get_params(command.context_class(command, **_SETTINGS)):
        if getattr(option, "is_flag", False):
            option.metavar = ""
    for inner in getattr(command, "commands", {}).values():
        _tidied(inner)
    return command


def main() -> None:
    use_one_thread_for_algebra()
    collect_garbage_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe on Windows has no ✓.
        sys.stdout.reconfigure(errors="replace")
    try:
        with own.faults_named():
            _tidied(typer.main.get_command(app))()
    except (GraderFault, InputError, QuestionError) as error:
        err.print(f"tenfold: {error}")
        sys.exit(2)
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        is_full = error.errno in DISK_FULL
        remedy = "The disk is full: make room" if is_full else "Check the path and your rights"
        err.print(f"tenfold: {subject}{error.strerror or error}. {remedy}, and retry.")
        sys.exit(2)
