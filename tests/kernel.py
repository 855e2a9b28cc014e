"""Run notebooks in a real kernel.

`python -m tests.kernel ASSIGNMENT FOLDER` runs a sheet with the reference filled in, prints its
text output and saves its plots, to be looked at.
"""

import base64
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tenfold import catalogue
from tenfold.machine import use_one_thread_for_algebra
from tenfold.notebooks import build, samples


def execute(document, folder, **options):
    notebook = nbformat.reads(build.dumps(document).decode(), as_version=4)
    nbformat.validate(notebook)
    resources = {"metadata": {"path": str(folder)}}
    return NotebookClient(notebook, timeout=300, resources=resources, **options).execute()


def sheet_notebook(name, solved):
    assignment = catalogue.assignment(name)
    blank = build.notebook(assignment.sheet.cells, assignment.scheme, build.INSTALLED)
    return samples.filled(blank, samples.solutions(assignment.scheme) if solved else {})


def printed(cell, stream="stdout"):
    return "".join(out.text for out in cell.get("outputs", []) if out.get("name") == stream)


def plots(cell):
    found = [out.get("data", {}).get("image/png") for out in cell.get("outputs", [])]
    return [base64.b64decode(plot) for plot in found if plot]


if __name__ == "__main__":
    use_one_thread_for_algebra()
    name, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    start = time.perf_counter()
    cells = execute(sheet_notebook(name, solved=True), folder).cells
    print(*(printed(cell) + printed(cell, "stderr") for cell in cells), sep="")
    for number, plot in enumerate((plot for cell in cells for plot in plots(cell)), start=1):
        (folder / f"{name}-{number}.png").write_bytes(plot)
    print(f"{time.perf_counter() - start:.1f} s; the plots are in {folder}")
