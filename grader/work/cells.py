"""Notebooks and percent-format scripts as one list of cells.

This reads both formats directly: a handout has neither nbformat nor jupytext, and importing either
takes longer than grading a class.
"""

import json
import re
from dataclasses import dataclass, field, replace
from importlib.util import decode_source
from typing import Any

from grader.errors import UnreadableWork

MAX_CELLS = 5_000
NO_ANSWER = "YOUR ANSWER HERE"  # in the cell of a written answer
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
    attachments: dict[str, Any] = field(default_factory=dict)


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
    cells = [
        Cell(
            kind=cell["cell_type"] if cell["cell_type"] in ("code", "raw") else "markdown",
            source=_text(cell.get("source") or cell.get("input") or ""),
            id=str(cell.get("id", "")),
            metadata=dict(cell.get("metadata") or {}),
            outputs=list(cell.get("outputs") or []),
            attachments={_text(k): v for k, v in dict(cell.get("attachments") or {}).items()},
        )
        for sheet in sheets
        for cell in sheet["cells"]
    ]
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    return [replace(cell, kind="code") if _is_retyped(cell, code) else cell for cell in cells]


def _is_retyped(cell: Cell, code: str) -> bool:
    """Whether a slip of the keyboard has made text of the only cell that answers an exercise."""
    roles = cell.metadata.get("nbgrader")
    grade_id = str(roles.get("grade_id")) if isinstance(roles, dict) else cell.id
    name = grade_id.removesuffix(ANSWER_SUFFIX)
    return name != grade_id and f"def {name}(" not in code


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
