"""What the tests hand in, and a course to hand it in to."""

import csv
import io
import json
import sqlite3
import subprocess
import time
import zipfile
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from grader.cases.limits import Limits
from grader.judging.judge import judge
from grader.scheme.standalone import standalone
from grader.work.submission import read_work
from tenfold import catalogue
from tenfold.course.collecting import collect
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tenfold.notebooks import build, samples

BAYES = catalogue.assignment("bayes")


@cache
def right():
    return samples.solutions(BAYES.scheme)


def mistake(exercise, name):
    (function,) = [f for f, _ in BAYES.scheme.exercises[exercise].mistakes if f.__name__ == name]
    return standalone(function, exercise)


def doing(body, exercise="posterior"):
    """An exercise's function that runs `body` first, and is right if that returns."""
    lines = "".join(f"    {line}\n" for line in body.strip("\n").split("\n"))
    solution = standalone(BAYES.scheme.exercises[exercise].solution, "_solution")
    return f"{solution}\n\ndef {exercise}(*args):\n{lines}    return _solution(*args)\n"


def script(**answers):
    """A script that is right but for these answers."""
    return "\n\n".join((right() | answers).values()) + "\n"


def notebook_of(*cells):
    made = [build.new_cell("code", source, f"c{n}") for n, source in enumerate(cells)]
    return {"cells": made, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def judged(worker, path, content, names=None, hidden=None, **limits):
    """The verdicts for a file with this content: a script's text, or a notebook."""
    path.write_bytes(content.encode() if isinstance(content, str) else build.dumps(content))
    cases = replace(BAYES.public_cases, limits=Limits(**limits))
    return judge(read_work(path), worker, cases, hidden, names).exercises


def not_passed(verdicts):
    return {name: v.status for name, v in verdicts.items() if v.status != "passed"}


def run(*command, cwd, code=0, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def totals(students):
    return {student: result["score"] for student, result in students.items()}


def table(path, delimiter=","):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


def export(classroom, *options, code=0):
    return json.loads(classroom.run("tenfold", "export", *options, "--json", code=code).stdout)


def exported_totals(classroom):
    header, *rows = table(classroom.root / "exports/bayes.csv")
    return {row[0]: row[header.index("total")] for row in rows}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as made:
        for name, content in files.items():
            entry = name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name)
            made.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def collected(classroom, files):
    path = classroom.root.parent / "download.zip"
    path.write_bytes(zipped(files))
    return collect(Released.open(Course(classroom.root), "bayes"), path)


def wait_for(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


@dataclass
class Classroom:
    root: Path

    def folder(self, student, step="submitted"):
        return self.root / step / student / "bayes"

    def notebook(self, **answers):
        """The released notebook, right but for these answers."""
        blank = json.loads((self.root / "release/bayes/bayes.ipynb").read_bytes())
        return samples.filled(blank, right() | answers)

    def hand_in(self, student, content, name=None):
        """A script's text, a notebook, or any bytes."""
        path = self.folder(student) / (
            name or f"bayes.{'py' if isinstance(content, str) else 'ipynb'}"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        content = json.dumps(content) if isinstance(content, dict) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *command, **options):
        return run(*command, cwd=self.root, **options)

    def grade(self, *options, code=0):
        done = self.run("tenfold", "grade", "bayes", "--json", *options, code=code)
        return json.loads(done.stdout)["students"]

    def gradebook(self):
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.root}/gradebook.db")

    def page(self, student):
        return (self.folder(student, "feedback") / "bayes.html").read_text("utf-8")

    def auto_scores(self):
        """The gradebook's automatic scores, by student and cell."""
        query = """select s.student_id, c.name, g.auto_score from grade g
            join base_cell c on c.id = g.cell_id join submitted_notebook n on n.id = g.notebook_id
            join submitted_assignment s on s.id = n.assignment_id"""
        scores = {}
        with closing(sqlite3.connect(self.root / "gradebook.db")) as db:
            for student, cell, score in db.execute(query):
                scores.setdefault(student, {})[cell] = score
        return scores
