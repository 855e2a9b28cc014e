"""Turn a sheet into a notebook, with nbgrader's metadata and a check cell after each stub."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from grader.work.cells import ANSWER_SUFFIX, Cell

if TYPE_CHECKING:
    from grader.scheme.exercise import Scheme

Notebook = dict[str, Any]

INSTALLED = "tenfold.selfcheck"
HANDOUT = "selfcheck"


def notebook(cells: Iterable[Cell], scheme: "Scheme", selfcheck: str) -> Notebook:
    """`selfcheck` is the module that provides `check` and `demo` where the notebook will run."""
    made = [new for n, cell in enumerate(cells) for new in _cells(cell, n, scheme, selfcheck)]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": made, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def new_cell(kind: str, source: str, cell_id: str, **metadata: Any) -> dict[str, Any]:
    cell = {"cell_type": kind, "id": cell_id, "metadata": metadata, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def answer_id(exercise: str) -> str:
    """The grade id of a stub's cell. Its check cell, with the points, has the bare name."""
    return exercise + ANSWER_SUFFIX


def dumps(document: Notebook) -> bytes:
    return json.dumps(document, indent=1).encode() + b"\n"


def _cells(cell: Cell, number: int, scheme: "Scheme", selfcheck: str) -> Iterator[dict[str, Any]]:
    source = cell.source.strip("\n")
    if name := cell.metadata.get("exercise"):
        exercise = scheme.exercises[name]
        check = f'from {selfcheck} import check\n\ncheck("{scheme.assignment}", "{name}")'
        points = 0 if exercise.extension else exercise.points
        yield _graded("code", source, answer_id(name), solution=True)
        yield _graded("code", check, name, grade=True, locked=True, points=points)
    elif name := cell.metadata.get("written"):
        points = scheme.written[name].points
        yield _graded("markdown", source, name, grade=True, solution=True, points=points)
    else:
        source = source.replace("from grader import demo", f"from {selfcheck} import demo")
        yield new_cell(cell.kind, source, f"cell-{number}")


def _graded(kind: str, source: str, grade_id: str, **roles: float) -> dict[str, Any]:
    plain = {"grade": False, "locked": False, "solution": False, "task": False}
    metadata = {"schema_version": 3, "grade_id": grade_id, **plain, **roles}
    return new_cell(kind, source, grade_id, nbgrader=metadata)
