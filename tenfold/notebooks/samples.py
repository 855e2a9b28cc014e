"""Sheets filled in by a program, for generated classes, benchmarks and tests."""

from collections.abc import Mapping
from copy import deepcopy

from grader.scheme.exercise import Scheme
from grader.scheme.standalone import standalone
from tenfold.notebooks.build import Notebook, answer_id


def solutions(scheme: Scheme) -> dict[str, str]:
    """The reference's source for each exercise."""
    return {name: standalone(item.solution, name) for name, item in scheme.exercises.items()}


def filled(blank: Notebook, answers: Mapping[str, str]) -> Notebook:
    """A copy in which these exercises and written questions have these answers."""
    document = deepcopy(blank)
    cells = {cell["id"]: cell for cell in document["cells"]}
    for name, source in answers.items():
        cells.get(answer_id(name), cells[name])["source"] = source
    return document
