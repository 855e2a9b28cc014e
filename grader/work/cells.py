"""Notebooks and percent-format scripts as one list of cells.

This reads both formats directly: a handout has neither nbformat nor jupytext, and importing either
takes longer than grading a class.
"""

import json
import re
from dataclasses import dataclass, field
from importlib.util import decode_source
from typing import Any

from grader.errors import UnreadableWork

MAX_CELLS = 5_000
ANSWER_SUFFIX = "-answer"  # of the ids of the stubs' cells

_MARKER = re.compile(r"^# ?%%(?!\S)(.*)\n?", re.MULTILINE)
_OPTION = re.compile(r'(\w+)="([^"]*)"')


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    source: str
    line: int = 0  # in a script, the number of lines before it
    id: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    outputs: list[Any] = field(default_factory=list)


def read_cells(name: str, content: bytes) -> list[Cell]:
    try:
        if name.lower().endswith(".ipynb"):
            cells = notebook_cells(json.loads(content))
        else:
            cells = script_cells(decode_source(content))
    except json.JSONDecodeError as error:
        raise UnreadableWork(
            f"{name} is not a valid notebook: its JSON breaks at line {error.lineno}. "
            "Save it again from Jupyter."
        ) from None
    except (UnicodeError, SyntaxError):
        raise UnreadableWork(f"{name} is not UTF-8 text. Save it again as UTF-8.") from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise UnreadableWork(f"{name} is not a notebook. Save it again from Jupyter.") from None
    if len(cells) > MAX_CELLS:
        raise UnreadableWork(f"{name} has more than {MAX_CELLS:,} cells. Remove some.")
    return cells


def notebook_cells(notebook: Any) -> list[Cell]:
    """The cells of a notebook in format 4, or in format 3 with its worksheets."""
    sheets = [notebook] if "cells" in notebook else notebook["worksheets"]
    return [
        Cell(
            kind=_kind(cell),
            source=_text(cell.get("source") or cell.get("input") or ""),
            id=str(cell.get("id", "")),
            metadata=dict(cell.get("metadata") or {}),
            outputs=list(cell.get("outputs") or []),
        )
        for sheet in sheets
        for cell in sheet["cells"]
    ]


def _kind(cell: Any) -> str:
    """A stub's cell stays code, even if a slip of the keyboard has made it text."""
    roles = (cell.get("metadata") or {}).get("nbgrader")
    grade_id = roles.get("grade_id") if isinstance(roles, dict) else cell.get("id")
    if str(grade_id).endswith(ANSWER_SUFFIX):
        return "code"
    return str(cell["cell_type"]) if cell["cell_type"] in ("code", "raw") else "markdown"


def _text(lines: str | list[str]) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return "".join(lines).replace("\r\n", "\n").encode(errors="replace").decode()


def script_cells(text: str) -> list[Cell]:
    """The cells between `# %%` lines. Options such as `exercise="posterior"` become metadata."""
    head, *rest = _MARKER.split(text)
    cells, line = [], -1
    for options, body in zip(["", *rest[::2]], [head, *rest[1::2]], strict=True):
        line += 1
        kind, source = "code", body.rstrip()
        is_text = "[markdown]" in options or "[md]" in options
        if is_text and not re.search(r"^[ \t]*[^#\s]", body, re.MULTILINE):
            kind, source = "markdown", re.sub(r"(?m)^# ?", "", source).strip("\n")
        if source:
            cells.append(Cell(kind, source, line, metadata=dict(_OPTION.findall(options))))
        line += body.count("\n")
    return cells
