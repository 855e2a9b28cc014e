"""Generated classes in throwaway courses, and whole commands timed in them."""

import compileall
import json
import os
import random
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path

from grader.scheme.standalone import standalone
from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.course.released import Released
from tenfold.files import write
from tenfold.notebooks import build, samples

source_of = cache(standalone)


@contextmanager
def workshop() -> Iterator[Path]:
    """An empty folder, once the bytecode of both sides is compiled."""
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for package in ("assignments", "grader", "question_bank", "reference", "tenfold"):
        compileall.compile_dir(str(files(package)), quiet=2)
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def timed(*command: str | Path, cwd: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    return time.perf_counter() - start


def new_course(root: Path, name: str) -> Released:
    Course.create(root)
    timed("tenfold", "release", name, cwd=root)
    return Released.open(Course(root), name)


def functions(name: str, student: int, any_route: bool) -> dict[str, Callable[..., object]]:
    """Every other student makes one to three known mistakes.

    Right answers are the reference's or, with `any_route`, also plain loops and other alternatives.
    """
    rng, exercises = random.Random(student), catalogue.assignment(name).scheme.exercises
    slips = rng.sample(list(exercises), rng.randint(1, 3) * (student % 2))
    return {
        name: rng.choice(each.mistakes)[0]
        if name in slips
        else rng.choice([each.solution, *each.alternatives * any_route])
        for name, each in exercises.items()
    }


def answers(name: str, student: int, any_route: bool = False) -> dict[str, str]:
    chosen = functions(name, student, any_route).items()
    return {key: f"{source_of(f, key)}\n# by student {student}" for key, f in chosen}


def hand_in(root: Path, name: str, size: int, answers_of: Callable[[int], dict[str, str]]) -> None:
    blank = json.loads((root / "release" / name / f"{name}.ipynb").read_bytes())
    for student in range(size):
        path = root / "submitted" / f"s{student:05}" / name / f"{name}.ipynb"
        write(path, build.dumps(samples.filled(blank, answers_of(student))))
    os.sync()
