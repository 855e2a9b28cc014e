"""`tenfold grade` beside stock `nbgrader autograde`: `python -m benchmarks.grading [SIZE...]`.

Stock nbgrader is serial, so its time is extended along the line through two smaller classes.
"""

import shutil
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks.classes import answers, hand_in, new_course, timed, workshop
from benchmarks.stock import asserts, passed, stock_course
from tenfold.machine import cores

NAME = "bayes"
STOCK_SIZES = 2, 20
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


def graded(root: Path) -> tuple[float, float]:
    """The seconds and the megabytes that a first run takes."""
    done, peak = threading.Event(), [0.0]
    threading.Thread(target=peak_megabytes, args=(done, peak), daemon=True).start()
    seconds = timed("tenfold", "grade", NAME, cwd=root)
    done.set()
    return seconds, max(peak)


def main() -> None:
    sizes = [int(size) for size in sys.argv[1:]] or [200, 1000, 10_000]
    with workshop() as folder:
        empty, stock = folder / "empty", folder / "stock"
        stock_course(stock, new_course(empty, NAME), asserts)
        times, (few, more) = [], STOCK_SIZES
        for size in STOCK_SIZES:
            hand_in(stock, NAME, size, usual)
            times.append(timed("nbgrader", "autograde", NAME, "--force", cwd=stock))
        each = (times[1] - times[0]) / (more - few)
        start = times[0] - few * each
        print(f"{cores()} cores. Stock nbgrader: {each:.2f} s a notebook, {start:.1f} s to start.")

        hooked = shutil.copytree(empty, folder / "hooked")
        hand_in(hooked, NAME, more, usual)
        through = timed("nbgrader", "autograde", NAME, cwd=hooked)
        if differences := passed(hooked) ^ passed(stock):
            raise SystemExit(f"The graders disagree on {differences}")
        print(f"Through our judge, {more} notebooks: {times[1] / through:.1f} times as fast.\n")

        print("| Class | Seconds | ms a notebook | Times stock's speed | MB | Unchanged regrade |")
        print("|---|--:|--:|--:|--:|--:|")
        for label, size, answers_of in [
            *(("", size, usual) for size in sizes),
            (", half with an unknown mistake too", 1000, with_unknown_mistakes),
            (", a tenth looping for ever", 200, a_tenth_looping),
        ]:
            root = shutil.copytree(empty, folder / f"{size}{label}")
            hand_in(root, NAME, size, answers_of)
            first, megabytes = graded(root)
            again = timed("tenfold", "grade", NAME, cwd=root)
            print(
                f"| {size:,}{label} | {first:.1f} | {1000 * first / size:.1f} "
                f"| {(start + each * size) / first:.0f} | {megabytes:.0f} | {again / first:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
