"""`tenfold grade` beside stock `nbgrader autograde`: `python -m benchmarks.grading [--students N]`.

Both get distinct, generated notebooks, half of them with mistakes, and are timed as whole commands.
Stock nbgrader gets an ordinary course, with a hidden-test cell of asserts for each exercise. To its
advantage, its notebooks have no demos and it writes no feedback. It is serial, so its time is
measured on two smaller classes and extended along the line through them.
"""

import argparse
import compileall
import json
import os
import random
import sqlite3
import subprocess
import sysconfig
import tempfile
import time
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tenfold.demo import answers
from tenfold.files import write
from tenfold.machine import cores
from tenfold.notebooks import build, samples

NAME = "bayes"
SAME = """import numpy as np

def same(got, expected):
    if isinstance(expected, tuple):
        return all(map(same, got, expected))
    return np.allclose(np.ravel(got), np.ravel(expected), rtol=1e-4, atol=1e-5)"""


def timed(*command, cwd):
    start = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return time.perf_counter() - start


def hand_in(root, students):
    blank = json.loads((root / "release" / NAME / f"{NAME}.ipynb").read_bytes())
    for number in students:
        kind = "mistaken" if number % 2 else "right"
        work = answers(catalogue.assignment(NAME).scheme, kind, random.Random(number))
        distinct = {name: f"{source}\n# by student {number}" for name, source in work}
        path = root / "submitted" / f"s{number:05}" / NAME / f"{NAME}.ipynb"
        write(path, build.dumps(samples.filled(blank, distinct)))


def stock_course(root, released):
    """The same sheet and hidden cases, as an instructor would write them for nbgrader alone."""
    notebook = json.loads((released.course.root / "source" / NAME / f"{NAME}.ipynb").read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if "@demo" not in cell["source"]]
    for cell in notebook["cells"]:
        if "import demo" in cell["source"]:
            cell["source"] = SAME
        elif exercise := released.hidden.exercises.get(cell["id"]):
            asserts = [
                f"assert same({exercise.name}(*{literal(case.args)}), {literal(case.expected)})"
                for family in exercise.families
                for case in family.cases
            ]
            cell["source"] = "\n".join(["### BEGIN HIDDEN TESTS", *asserts, "### END HIDDEN TESTS"])
    write(root / "source" / NAME / f"{NAME}.ipynb", build.dumps(notebook))
    timed("nbgrader", "generate_assignment", NAME, cwd=root)


def literal(value):
    if isinstance(value, list | tuple):
        return f"({', '.join(map(literal, value))},)"
    return f"np.array({value.tolist()})" if hasattr(value, "tolist") else repr(value)


def passed(root):
    """Which student got full marks in which cell."""
    query = """select s.student_id, c.name from grade g join grade_cells m on m.id = g.cell_id
        join base_cell c on c.id = g.cell_id join submitted_notebook n on n.id = g.notebook_id
        join submitted_assignment s on s.id = n.assignment_id where g.auto_score = m.max_score"""
    with closing(sqlite3.connect(root / "gradebook.db")) as db:
        return set(db.execute(query))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[200, 1000])
    parser.add_argument("--stock", type=int, default=20, help="nbgrader's larger class")
    options = parser.parse_args()
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for package in ("grader", "question_bank", "tenfold"):
        compileall.compile_dir(str(files(package)), quiet=2)
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)

    with tempfile.TemporaryDirectory() as folder:
        ours, stock = Path(folder, "ours"), Path(folder, "stock")
        timed("tenfold", "init", ours, cwd=folder)
        timed("tenfold", "release", NAME, cwd=ours)
        stock_course(stock, Released.open(Course(ours), NAME))

        times = []
        for size in (2, options.stock):
            hand_in(stock, range(size))
            times.append(timed("nbgrader", "autograde", NAME, "--force", cwd=stock))
        each = (times[1] - times[0]) / (options.stock - 2)
        start = times[0] - 2 * each
        print(f"{cores()} cores. Stock nbgrader: {each:.2f} s a notebook, {start:.1f} s to start.")

        hand_in(ours, range(options.stock))
        through = timed("nbgrader", "autograde", NAME, cwd=ours)
        if passed(ours) != passed(stock):
            raise SystemExit(f"The graders disagree on {passed(ours) ^ passed(stock)}")
        print(
            f"Through our judge, {options.stock} notebooks: {times[1] / through:.1f} times as fast."
        )

        for size in options.students:
            hand_in(ours, range(size))
            first = timed("tenfold", "grade", NAME, "--force", cwd=ours)
            again = timed("tenfold", "grade", NAME, cwd=ours)
            ratio = (times[0] + each * (size - 2)) / first
            print(
                f"tenfold grade, {size} notebooks: {first:.1f} s, {ratio:.0f} times as fast. "
                f"With nothing changed: {again / first:.2f} of that time."
            )

        work = ours / "submitted" / "s00000" / NAME / f"{NAME}.ipynb"
        check = min(timed("tenfold", "check", work, cwd=folder) for _ in range(5))
        imports = ["python", "-c", "import numpy, scipy.linalg, pytest"]
        floor = min(timed(*imports, cwd=folder) for _ in range(5))
        print(f"tenfold check: {check:.2f} s, {check / floor:.1f} times `{imports[-1]}`.")


if __name__ == "__main__":
    main()
