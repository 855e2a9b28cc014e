"""What every command shares: its `--json` option, its output streams and its signs of progress."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Annotated, TypeVar

import typer
from rich.console import Console

from tenfold.cli import completion

T = TypeVar("T")

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
AssignmentName = Annotated[
    str,
    typer.Argument(
        metavar="ASSIGNMENT",
        help="Its name, as in `tenfold list`.",
        autocompletion=completion.assignments,
    ),
]

# Markup is off, so that names and messages stay text.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def progress(steps: Iterable[T], label: str, total: int) -> Iterable[T]:
    """Show a bar while `steps` is consumed, but only to a person at a terminal."""
    if not err.is_terminal:
        return steps
    from rich.progress import track

    return track(steps, label, total, console=err, transient=True)


@contextmanager
def working(label: str) -> Iterator[None]:
    """A spinner, for long work that has no steps to count."""
    with err.status(label) if err.is_terminal else nullcontext():
        yield
