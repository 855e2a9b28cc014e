import importlib
import sys

import jupytext
import pytest

from tenfold.catalogue import assignment, assignments
from tenfold.verification import verify
from tests.kernel import execute, plots, printed, sheet_notebook

pytestmark = pytest.mark.parametrize("name", assignments())


def test_the_mark_scheme_is_sound(name):
    (finding,) = verify([name], secrets=1, seeds=1)
    assert finding.problems == ()


def test_jupytext_reads_the_same_cells(name):
    sheet = assignment(name).sheet
    theirs = [(c.cell_type, c.source.strip()) for c in jupytext.read(sheet.path).cells]
    assert [(c.kind, c.source.strip()) for c in sheet.cells] == theirs


def test_importing_a_sheet_runs_no_demo(name, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    module = importlib.import_module(f"assignments.{name}")
    assert all(callable(getattr(module, exercise)) for exercise in assignment(name).sheet.exercises)
    assert capsys.readouterr().out == ""


def test_it_runs_in_a_kernel_untouched_and_then_solved(name, tmp_path):
    untouched, solved = sheet_notebook(name, solved=False), sheet_notebook(name, solved=True)
    split = len(untouched["cells"])
    again = [cell | {"id": f"solved-{n}"} for n, cell in enumerate(solved["cells"])]
    cells = execute(untouched | {"cells": untouched["cells"] + again}, tmp_path).cells

    for before, after in zip(cells[:split], cells[split:], strict=True):
        assert printed(before, "stderr") == printed(after, "stderr") == ""
        if "@demo" in before.source:
            assert printed(before).startswith("Still to do")
            assert not plots(before), "a demo should compute before it opens a figure"
            assert plots(after)
        elif before.id in assignment(name).sheet.exercises:
            assert "Not attempted" in printed(before)
            assert printed(after).startswith("✓")
