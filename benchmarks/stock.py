"""The same sheet and hidden cases as a course for nbgrader alone.

To nbgrader's advantage, its notebooks have no demos, and it writes no feedback.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks.classes import timed
from grader.cases.frozen import FrozenExercise
from tenfold.course.released import Released
from tenfold.files import write
from tenfold.notebooks import build

SAME = """
def same(got, expected):
    if isinstance(expected, tuple):
        return all(map(same, got, expected))
    return np.allclose(np.ravel(got), np.ravel(expected), rtol=1e-4, atol=1e-5)"""


def stock_course(root: Path, released: Released, tests: Callable[[FrozenExercise], str]) -> None:
    name = released.name
    notebook = json.loads((released.course.root / "source" / name / f"{name}.ipynb").read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if "@demo" not in cell["source"]]
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("from selfcheck import demo", SAME)
        if exercise := released.hidden.exercises.get(cell["id"]):
            cell["source"] = f"### BEGIN HIDDEN TESTS\n{tests(exercise)}\n### END HIDDEN TESTS"
    write(root / "source" / name / f"{name}.ipynb", build.dumps(notebook))
    timed("nbgrader", "generate_assignment", name, cwd=root)


def asserts(exercise: FrozenExercise) -> str:
    """An ordinary hidden-test cell."""
    return "\n".join(
        f"assert same({exercise.name}(*{_literal(case.args)}), {_literal(case.expected)})"
        for family in exercise.families
        for case in family.cases
    )


def bare_calls(exercise: FrozenExercise) -> str:
    """A cell that runs the cases and compares nothing, which is the least that a test could do."""
    return (
        "import json\nfrom grader.cases.arguments import load_value\n"
        f"for args in sum(json.loads({exercise.inputs!r}), []):\n"
        f"    {exercise.name}(*load_value(args, {exercise.sources!r}))"
    )


def passed(root: Path) -> set[tuple[str, str]]:
    """Which student got full marks in which cell."""
    query = """select s.student_id, c.name from grade g join grade_cells m on m.id = g.cell_id
        join base_cell c on c.id = g.cell_id join submitted_notebook n on n.id = g.notebook_id
        join submitted_assignment s on s.id = n.assignment_id where g.auto_score = m.max_score"""
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        return set(db.execute(query))


def _literal(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_literal, value))},)"
    return f"np.array({value.tolist()})" if hasattr(value, "tolist") else repr(value)
