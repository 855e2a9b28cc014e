"""Rebuild a submission on the released notebook, so that nbgrader can read whatever came in."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from grader.judging.verdict import Result, Verdict
from grader.work.cells import Cell
from tenfold.notebooks.build import Notebook, new_cell

MAX_OUTPUTS = 20
MAX_TEXT = 10_000
MAX_IMAGE = 10_000_000

Json = dict[str, Any]


def rebuild(released: Notebook, cells: Sequence[Cell], result: Result) -> Notebook:
    """The released cells with the student's text in them, their own cells, and our verdicts."""
    base = released["cells"]
    matched = _match(base, cells)
    place = {id(cell): index for index, cell in matched.items()}
    extras: dict[int, list[Json]] = defaultdict(list)
    after = -1
    for number, cell in enumerate(cells):
        after = place.get(id(cell), after)
        if id(cell) not in place:
            extras[after].append(_filled(new_cell(cell.kind, "", f"own-{number}"), cell))

    rebuilt = extras[-1]
    for index, original in enumerate(base):
        roles = original["metadata"].get("nbgrader", {})
        if roles.get("grade") and not roles.get("solution"):
            rebuilt.append(_with_verdict(original, result.exercises[roles["grade_id"]]))
        elif index in matched and not roles.get("locked"):
            rebuilt.append(_filled(original, matched[index]))
        else:
            rebuilt.append(original)
        rebuilt += extras[index]
    return released | {"cells": rebuilt}


def unanswered(released: Notebook, rebuilt: Notebook, cells: Sequence[Cell]) -> list[str]:
    """The grade ids of the answers that are surely blank.

    An answer in prose may stand in the question's own cell, or in a comment. So it counts as blank
    only if no words of the student's follow the question.
    """
    sources = {_grade_id(cell["metadata"]): cell["source"] for cell in rebuilt["cells"]}
    ours = [
        Cell(cell["cell_type"], cell["source"], metadata=cell["metadata"])
        for cell in released["cells"]
    ]
    lines, known = _prose(cells), set(_prose(ours))
    starts = {
        _grade_id(answer.metadata): lines.index(asked[-1])
        for question, answer in pairwise(ours)
        if answer.kind == "markdown" and _grade_id(answer.metadata)
        if (asked := _prose([question])) and asked[-1] in lines
    }

    def has_words(grade_id: str) -> bool:
        if grade_id not in starts:  # Without the question, any whole sentence could be the answer.
            return any(line not in known and len(line.split()) > 4 for line in lines)
        end = min((n for n in starts.values() if n > starts[grade_id]), default=None)
        return any(line not in known for line in lines[starts[grade_id] : end])

    return [
        grade_id
        for cell in ours
        if cell.metadata.get("nbgrader", {}).get("solution")
        if sources[grade_id := _grade_id(cell.metadata)] == cell.source
        if cell.kind == "code" or not has_words(grade_id)
    ]


def _prose(cells: Sequence[Cell]) -> list[str]:
    """The lines of text cells, and the comments at the margin of code cells."""
    lines = (
        line.strip("# \t")
        for cell in cells
        for line in cell.source.split("\n")
        if cell.kind != "code" or line.startswith("#")
    )
    return [line for line in lines if line and not line.startswith(("In[", "%%"))]


def _match(base: Sequence[Json], cells: Sequence[Cell]) -> dict[int, Cell]:
    """The student's cell for each released one: by grade id, cell id, function, text or place."""
    ours = [
        Cell(cell["cell_type"], cell["source"], id=cell.get("id", ""), metadata=cell["metadata"])
        for cell in base
    ]
    keys: list[Callable[[Cell], object]] = [
        lambda cell: _grade_id(cell.metadata),
        lambda cell: cell.id,
        lambda cell: cell.kind == "code" and _first_function(cell.source),
        lambda cell: cell.source.strip(),
    ]
    matched: dict[int, Cell] = {}
    for key in keys:
        taken = {id(cell) for cell in matched.values()}
        free: dict[object, list[Cell]] = defaultdict(list)
        for cell in cells:
            if id(cell) not in taken:
                free[key(cell)].append(cell)
        for index, original in enumerate(ours):
            if index not in matched and key(original) and (found := free[key(original)]):
                # Of a duplicated cell, the last one that was worked on counts.
                edited = [cell for cell in found if cell.source.strip() != original.source.strip()]
                matched[index] = edited[-1] if edited else found[0]
                found[:] = [cell for cell in found if cell is not matched[index]]

    # An answer in prose that has lost its ids, or was typed into a new cell, follows its question.
    position = {id(cell): number for number, cell in enumerate(cells)}
    for index, original in enumerate(ours):
        is_prose = original.kind == "markdown" and _grade_id(original.metadata)
        is_blank = index not in matched or matched[index].source.strip() in ("", original.source)
        if is_prose and is_blank and index - 1 in matched:
            taken = {id(cell) for cell in matched.values()}
            for cell in cells[position[id(matched[index - 1])] + 1 :]:
                if id(cell) not in taken and cell.kind != "code" and cell.source.strip():
                    matched[index] = cell
                if id(cell) not in taken or cell is not matched.get(index):
                    break
    return matched


def _grade_id(metadata: Json) -> str:
    roles = metadata.get("nbgrader")
    grade_id = roles.get("grade_id") if isinstance(roles, dict) else metadata.get("written")
    return grade_id if isinstance(grade_id, str) else ""


def _first_function(source: str) -> str:
    found = re.search(r"(?m)^def (\w+)", source)
    return found[1] if found else ""


def _filled(original: Json, cell: Cell) -> Json:
    """The student's text and saved outputs, with nothing in them that a browser would run."""
    source = cell.source
    if source.strip() == original["source"].strip() or not source.strip():
        source = original["source"]
    elif original["cell_type"] != "code":
        source = re.sub(r"<(?=[A-Za-z/!?])", "< ", source)  # No tags; `$a<b$` still works.
        source = re.sub(
            r"\](?=[(:])(?!.\s*(?:https?://|attachment:))", "] ", source
        )  # Links only to the web.
    if original["cell_type"] != "code":
        pasted = {
            name: images for name, data in cell.attachments.items() if (images := _images(data))
        }
        return original | {"source": source} | ({"attachments": pasted} if pasted else {})
    return original | {"source": source, "outputs": [*islice(_outputs(cell), MAX_OUTPUTS)]}


def _outputs(cell: Cell) -> Iterator[Json]:
    for output in cell.outputs:
        saved = output if isinstance(output, dict) else {}
        data = saved["data"] if isinstance(saved.get("data"), dict) else {}
        if images := _images(data):
            yield {"output_type": "display_data", "data": images, "metadata": {}}
        elif text := _joined(saved.get("text") or data.get("text/plain"))[:MAX_TEXT]:
            text = text.encode(errors="replace").decode()
            yield {"output_type": "stream", "name": "stdout", "text": text}


def _images(data: object) -> dict[str, str]:
    saved = data if isinstance(data, dict) else {}
    return {
        kind: image
        for kind in ("image/png", "image/jpeg")
        if len(image := _joined(saved.get(kind))) <= MAX_IMAGE
        if re.fullmatch(r"[A-Za-z0-9+/=\s]+", image, re.ASCII)
    }


def _joined(text: object) -> str:
    return (
        "".join(map(str, text)) if isinstance(text, list) else text if isinstance(text, str) else ""
    )


def _with_verdict(original: Json, verdict: Verdict) -> Json:
    """nbgrader reads a cell's score from its result, and gives full marks if that is no number."""
    assert verdict.score is not None
    points = float(min(max(verdict.score, 0), original["metadata"]["nbgrader"]["points"]))
    report = {"output_type": "display_data", "data": {"text/plain": verdict.report()}}
    value = {"output_type": "execute_result", "data": {"text/plain": repr(points)}}
    outputs = [report | {"metadata": {}}, value | {"metadata": {}, "execution_count": None}]
    return original | {"outputs": outputs}
