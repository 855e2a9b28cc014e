import importlib
import sys

import jupytext
import pytest
from jupyter_client import KernelManager

from tenfold.catalogue import assignment, assignments
from tenfold.notebooks.build import new_cell
from tests.kernel import execute, plots, printed, sheet_notebook

pytestmark = pytest.mark.parametrize("name", assignments())


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for all sheets, since its imports take as long as a sheet does."""
    manager = KernelManager()
    manager.start_kernel(cwd=tmp_path_factory.mktemp("kernel"))
    yield manager
    manager.shutdown_kernel(now=True)


def test_each_exercise_has_three_families_two_hints_and_an_alternative(name):
    for exercise in assignment(name).scheme.exercises.values():
        assert len(exercise.cases) >= 3, exercise.name
        assert len({hint for _, hint in exercise.mistakes}) >= 2, exercise.name
        assert exercise.alternatives, exercise.name


def test_jupytext_reads_the_same_cells(name):
    sheet = assignment(name).sheet
    theirs = [(c.cell_type, c.source.strip()) for c in jupytext.read(sheet.path).cells]
    assert [(c.kind, c.source.strip()) for c in sheet.cells] == theirs


def test_importing_a_sheet_runs_no_demo(name, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    module = importlib.import_module(f"assignments.{name}")
    assert all(callable(getattr(module, exercise)) for exercise in assignment(name).sheet.exercises)
    assert capsys.readouterr().out == ""


def figures(cell):
    shown = [output.data for output in cell.outputs if output.output_type == "display_data"]
    return [data for data in shown if data["text/plain"].startswith("<Figure")]


@pytest.mark.parametrize(
    "formats",
    [
        pytest.param([], id="built", marks=pytest.mark.journey),
        pytest.param(["png"], id="drawn", marks=pytest.mark.long),
    ],
)
def test_it_runs_in_a_kernel_untouched_and_then_solved(name, formats, kernel, tmp_path):
    afresh = f"%reset -f\n%config InlineBackend.figure_formats = {formats}"
    untouched, solved = sheet_notebook(name, solved=False), sheet_notebook(name, solved=True)
    split = len(untouched["cells"])
    again = [cell | {"id": f"solved-{n}"} for n, cell in enumerate(solved["cells"])]
    both = [new_cell("code", afresh, "afresh"), *untouched["cells"], *again]
    _, *cells = execute(untouched | {"cells": both}, tmp_path, km=kernel).cells

    for before, after in zip(cells[:split], cells[split:], strict=True):
        assert printed(before, "stderr") == printed(after, "stderr") == ""
        if "@demo" in before.source:
            assert printed(before).startswith("Still to do")
            assert not figures(before), "a demo should compute before it opens a figure"
            assert figures(after)
            assert "This demo" not in printed(after)
            assert len(plots(after)) == len(formats) * len(figures(after))
        elif before.id in assignment(name).sheet.exercises:
            assert "Not attempted" in printed(before)
            assert printed(after).startswith("✓")
