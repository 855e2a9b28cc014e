"""Where in an author's files something went wrong."""

import inspect
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any


def shown(path: Path) -> str:
    """A path as the author would type it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def place(function: Callable[..., Any], error: BaseException | None = None) -> str:
    """The function's first line, or the last line of its file that an error passed through."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    if not inspect.isfunction(function):
        return repr(function)
    code = function.__code__
    files = (code.co_filename, f"<{function.__module__}>")  # the second is its frozen copy
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    lines = [line for frame, line in frames if frame.f_code.co_filename in files]
    return f"{shown(Path(code.co_filename))}, line {lines[-1] if lines else code.co_firstlineno}"


def summary(error: BaseException) -> str:
    text = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    return f"{type(error).__name__}: {text}".rstrip(":. ")
