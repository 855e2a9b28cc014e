"""`tenfold grade` beside stock `nbgrader autograde`: `python -m benchmarks.grading`.

Stock nbgrader is serial, so its time is extended along the line through two smaller classes.
A machine's speed drifts, so the two take turns for several rounds.
"""

import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import linear_regression, median
from typing import NamedTuple

import psutil

from benchmarks.classes import answers, hand_in, new_course, timed, workshop
from benchmarks.stock import asserts, passed, stock_course
from tenfold.machine import cores

NAME = "bayes"
STOCK_SIZES = 2, 20
ROUNDS = 5
usual = partial(answers, NAME)


def with_unknown_mistakes(student: int) -> dict[str, str]:
    """These need a second child, for an example from the public cases."""
    slip = {"shifted_offset": f"def shifted_offset(b, threshold): return b + {student}"}
    return usual(student) | (slip if student % 2 else {})


def a_tenth_looping(student: int) -> dict[str, str]:
    loop = {"posterior": "def posterior(log_likelihoods, priors):\n    while True: pass"}
    return usual(student) | ({} if student % 10 else loop)


def peak_megabytes(done: threading.Event, peak: list[float]) -> None:
    """The resident memory of all our descendants, with shared pages counted for each."""
    while not done.wait(1):
        with suppress(psutil.Error):
            family = psutil.Process().children(recursive=True)
            peak.append(sum(process.memory_info().rss for process in family) / 1e6)


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    regrade: float  # as a share of the first run


def graded(empty: Path, size: int, answers_of: Callable[[int], dict[str, str]]) -> Timing:
    root = shutil.copytree(empty, Path(tempfile.mkdtemp(dir=empty.parent), "course"))
    hand_in(root, NAME, size, answers_of)
    done, peak = threading.Event(), [0.0]
    threading.Thread(target=peak_megabytes, args=(done, peak), daemon=True).start()
    seconds = timed("tenfold", "grade", NAME, cwd=root)
    done.set()
    return Timing(seconds, max(peak), timed("tenfold", "grade", NAME, cwd=root) / seconds)


def stock_line(stock: Path) -> tuple[float, float]:
    """The seconds for each notebook, and to start."""
    shutil.rmtree(stock / "submitted", ignore_errors=True)
    times = []
    for size in STOCK_SIZES:
        hand_in(stock, NAME, size, usual)
        times.append(timed("nbgrader", "autograde", NAME, "--force", cwd=stock))
    return linear_regression(STOCK_SIZES, times)


def row(label: str, size: int, timings: list[Timing], lines: list[tuple[float, float]]) -> None:
    """Each timing is set against stock nbgrader's in the same round."""
    ratios = [(a * size + b) / ours.seconds for ours, (a, b) in zip(timings, lines, strict=True)]
    spread = f" ({min(ratios):.0f} to {max(ratios):.0f})" * (len(ratios) > 1)
    seconds, megabytes, regrade = map(median, zip(*timings, strict=True))
    print(
        f"| {size:,}{label} | {seconds:.1f} | {1000 * seconds / size:.1f} "
        f"| {median(ratios):.0f}{spread} | {megabytes:.0f} | {regrade:.2f} |",
        flush=True,
    )


def main() -> None:
    with workshop() as folder:
        empty, stock = folder / "empty", folder / "stock"
        stock_course(stock, new_course(empty, NAME), asserts)
        lines, timings = [], {size: [] for size in (200, 1000)}
        for _ in range(ROUNDS):
            lines.append(stock_line(stock))
            for size, own in timings.items():
                own.append(graded(empty, size, usual))
        each, start = map(median, zip(*lines, strict=True))
        print(f"{cores()} cores. Stock nbgrader: {each:.2f} s a notebook, {start:.1f} s to start.")

        hooked, size = shutil.copytree(empty, folder / "hooked"), STOCK_SIZES[-1]
        hand_in(hooked, NAME, size, usual)
        gain = (start + each * size) / timed("nbgrader", "autograde", NAME, cwd=hooked)
        if differences := passed(hooked) ^ passed(stock):
            raise SystemExit(f"The graders disagree on {differences}")
        print(f"Through our judge, {size} notebooks: {gain:.1f} times as fast.\n")

        print("| Class | Seconds | ms a notebook | Times stock's speed | MB | Unchanged regrade |")
        print("|---|--:|--:|--:|--:|--:|")
        for size, own in timings.items():
            row("", size, own, lines)
        for label, size, answers_of in [
            ("", 10_000, usual),
            (", half with an unknown mistake too", 1000, with_unknown_mistakes),
            (", a tenth looping for ever", 200, a_tenth_looping),
        ]:
            row(label, size, [graded(empty, size, answers_of)], [(each, start)])


if __name__ == "__main__":
    main()
