"""A generated class: students who are right, mistaken, unfinished or stuck in a loop."""

import random
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from grader.scheme.exercise import Scheme
from grader.scheme.standalone import standalone
from tenfold.course.released import Released
from tenfold.files import write
from tenfold.notebooks import build, samples
from tenfold.platforms.tables import spreadsheet

KINDS = ["right"] * 9 + ["mistaken"] * 16 + ["unfinished"] * 4 + ["looping"]

_LOOP = "def {name}(*args):\n    error = 1.0\n    while error > 0:\n        error = error / 2 + 0.1"
_HEADER = (
    "Identifier,Full name,Status,Grade,Maximum grade,"
    "Last modified (submission),Last modified (grade)"
)
_FIRST = datetime(2027, 1, 28, 9, 30)


def generate_downloads(released: Released, scheme: Scheme, folder: Path) -> tuple[Path, Path]:
    """What Moodle would give the instructor: the zip of hand-ins, and the grading worksheet."""
    rng = random.Random(0)
    submissions, worksheet = folder / "submissions.zip", folder / "worksheet.csv"
    rows = [_HEADER.split(",")]
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(submissions, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, kind in enumerate(rng.sample(KINDS, len(KINDS)), start=1):
            name, participant = f"sample-{number:02}-{kind}", 1000 + number
            written = dict.fromkeys(list(scheme.written)[: number % 10 == 0], "A generated answer.")
            notebook = samples.filled(released.notebook, dict(answers(scheme, kind, rng)) | written)
            file = rng.choice(["{}.ipynb", "{}.ipynb", "{} (1).ipynb", "week 1/{}_final.ipynb"])
            path = f"{name}_{participant}_assignsubmission_file/{file.format(released.name)}"
            archive.writestr(path, build.dumps(notebook))
            maximum = f"{released.max_score:.2f}"
            time = f"{_FIRST + timedelta(hours=3 * number):%A, %d %B %Y, %I:%M %p}"
            rows.append([f"Participant {participant}", name, "Submitted", "", maximum, time, "-"])
    write(worksheet, spreadsheet(rows))
    return submissions, worksheet


def answers(scheme: Scheme, kind: str, rng: random.Random) -> Iterator[tuple[str, str]]:
    """One student's source for each exercise that they attempted."""
    names = list(scheme.exercises)
    slips = rng.sample(names, rng.randint(1, 3))
    for name in names[: rng.randrange(1, len(names))] if kind == "unfinished" else names:
        exercise = scheme.exercises[name]
        if kind == "looping" and name == slips[0]:
            yield name, _LOOP.format(name=name)
        elif kind == "mistaken" and name in slips:
            yield name, standalone(rng.choice(exercise.mistakes)[0], name)
        else:
            yield name, standalone(rng.choice([exercise.solution, *exercise.alternatives]), name)
