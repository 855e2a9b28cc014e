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

# The ways to tell which released cell a student's cell is, from the surest on.
_KEYS: list[Callable[[Cell], object]] = [
    lambda cell: _grade_id(cell.metadata),
    lambda cell: cell.id,
    lambda cell: cell.kind == "code" and _first_function(cell.source),
    lambda cell: cell.source.strip(),
]


class Form:
    """The released notebook, as a form for each student's work to be copied into."""

    def __init__(self, released: Notebook) -> None:
        self._released = released
        self._cells = [
            Cell(
                cell["cell_type"], cell["source"], id=cell.get("id", ""), metadata=cell["metadata"]
            )
            for cell in released["cells"]
        ]
        self._roles = [cell.metadata.get("nbgrader", {}) for cell in self._cells]
        self._keys = [[key(cell) for cell in self._cells] for key in _KEYS]
        self._lines = set(_prose(self._cells))
        # For each answer in prose, by its place, the last line of its question if there is one.
        self._questions = {
            index: _prose([question])[-1:]
            for index, (question, answer) in enumerate(pairwise(self._cells), start=1)
            if answer.kind == "markdown" and _grade_id(answer.metadata)
        }

    def filled(self, cells: Sequence[Cell], result: Result) -> tuple[Notebook, list[str]]:
        """The released cells with the student's text in them, their own cells, and our verdicts.

        With it come the grade ids of the answers that are surely blank.
        """
        matched = self._match(cells)
        place = {id(cell): index for index, cell in matched.items()}
        extras: dict[int, list[Json]] = defaultdict(list)
        after = -1
        for number, cell in enumerate(cells):
            after = place.get(id(cell), after)
            if id(cell) not in place:
                extras[after].append(_filled(new_cell(cell.kind, "", f"own-{number}"), cell))

        rebuilt, untouched = extras[-1], []
        for index, original in enumerate(self._released["cells"]):
            roles, made = self._roles[index], original
            if roles.get("grade") and not roles.get("solution"):
                made = _with_verdict(original, result.exercises[roles["grade_id"]])
            elif index in matched and not roles.get("locked"):
                made = _filled(original, matched[index])
            if roles.get("solution") and made["source"] == original["source"]:
                untouched.append(index)
            rebuilt += [made, *extras.get(index, ())]
        return self._released | {"cells": rebuilt}, self._blank(untouched, cells)

    def _blank(self, untouched: Sequence[int], cells: Sequence[Cell]) -> list[str]:
        """An answer in prose may stand in the question's own cell, or in a comment.

        So it counts as blank only if no words of the student's follow the question.
        """
        lines = _prose(cells) if self._questions.keys() & untouched else []
        starts = {
            index: lines.index(asked[0])
            for index, asked in self._questions.items()
            if asked and asked[0] in lines
        }

        def has_words(index: int) -> bool:
            if index not in starts:  # Without the question, any whole sentence could be the answer.
                return any(line not in self._lines and len(line.split()) > 4 for line in lines)
            end = min((n for n in starts.values() if n > starts[index]), default=None)
            return not self._lines.issuperset(lines[starts[index] : end])

        return [
            self._roles[index]["grade_id"]
            for index in untouched
            if self._cells[index].kind == "code" or not has_words(index)
        ]

    def _match(self, cells: Sequence[Cell]) -> dict[int, Cell]:
        """The student's cell for each released one, by its place."""
        matched: dict[int, Cell] = {}
        for key, ours in zip(_KEYS, self._keys, strict=True):
            taken = set(map(id, matched.values()))
            free: dict[object, list[Cell]] = defaultdict(list)
            for cell in cells:
                if id(cell) not in taken:
                    free[key(cell)].append(cell)
            for index, wanted in enumerate(ours):
                if wanted and index not in matched and (found := free.get(wanted)):
                    # Of a duplicated cell, the last one that was worked on counts.
                    blank = self._cells[index].source.strip()
                    edited = [n for n, cell in enumerate(found) if cell.source.strip() != blank]
                    matched[index] = found.pop(edited[-1] if edited else 0)

        # An answer in prose that lost its ids, or was typed into a new cell, follows its question.
        position = {id(cell): number for number, cell in enumerate(cells)}
        for index in self._questions:
            blanks = ("", self._cells[index].source)
            is_blank = index not in matched or matched[index].source.strip() in blanks
            if is_blank and index - 1 in matched:
                taken = set(map(id, matched.values()))
                for cell in cells[position[id(matched[index - 1])] + 1 :]:
                    if id(cell) not in taken and cell.kind != "code" and cell.source.strip():
                        matched[index] = cell
                    if id(cell) not in taken or cell is not matched.get(index):
                        break
        return matched


def _prose(cells: Sequence[Cell]) -> list[str]:
    """The lines of text cells, and the comments at the margin of code cells."""
    lines = (
        line.strip("# \t")
        for cell in cells
        for line in cell.source.split("\n")
        if cell.kind != "code" or line.startswith("#")
    )
    return [line for line in lines if line and not line.startswith(("In[", "%%"))]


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
