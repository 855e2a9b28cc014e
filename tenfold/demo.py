"""A generated class: students who are right, mistaken, unfinished or stuck in a loop."""

import random
from collections.abc import Iterator

from grader.scheme.exercise import Scheme
from grader.scheme.standalone import standalone
from tenfold.course.released import Released
from tenfold.files import write
from tenfold.notebooks import build, samples

KINDS = ["right"] * 9 + ["mistaken"] * 16 + ["unfinished"] * 4 + ["looping"]

_LOOP = "def {name}(*args):\n    error = 1.0\n    while error > 0:\n        error = error / 2 + 0.1"


def generate_class(released: Released, scheme: Scheme) -> None:
    rng = random.Random(0)
    for number, kind in enumerate(rng.sample(KINDS, len(KINDS)), start=1):
        notebook = samples.filled(released.notebook, dict(answers(scheme, kind, rng)))
        folder = released.course.folder("submitted", f"sample-{number:02}-{kind}", released.name)
        write(folder / f"{released.name}.ipynb", build.dumps(notebook))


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
