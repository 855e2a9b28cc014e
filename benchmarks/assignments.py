"""Grade 200 notebooks of each assignment: `python -m benchmarks.assignments [ASSIGNMENT...]`.

Right answers take any declared route, plain loops too. Stock nbgrader's time is extended from three
notebooks, whose hidden tests only call the answers.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from tenfold.machine import cores, use_one_thread_for_algebra

use_one_thread_for_algebra()

from benchmarks.classes import answers, functions, hand_in, new_course, timed, workshop
from benchmarks.stock import bare_calls, stock_course
from grader.cases.frozen import FrozenExercise
from grader.running.calls import run_here
from tenfold import catalogue

SIZE, STOCK_SIZE = 200, 3


def arithmetic(exercise: FrozenExercise, function: Callable[..., object]) -> float:
    """The seconds inside the function, on all hidden cases, in a process that is warm."""
    spent = []

    def clocked(*args: object) -> object:
        start = time.perf_counter()
        try:
            return function(*args)
        finally:
            spent[-1] += time.perf_counter() - start

    for _ in range(2):
        spent.append(0.0)
        run_here(exercise, clocked)
    return min(spent)


def main() -> None:
    print("| Assignment | Seconds | Times stock's speed | Times the answers' own arithmetic |")
    print("|---|--:|--:|--:|")
    with workshop() as folder:
        start = None
        for name in sys.argv[1:] or catalogue.assignments():
            released, stock = new_course(folder / name, name), folder / f"stock-{name}"
            answers_of = partial(answers, name, any_route=True)
            stock_course(stock, released, bare_calls)
            hand_in(stock, name, STOCK_SIZE, answers_of)
            few = timed("nbgrader", "autograde", name, cwd=stock)
            start = start or timed("nbgrader", "autograde", name, cwd=stock)  # with nothing to do
            theirs = start + (few - start) * SIZE / STOCK_SIZE

            hand_in(released.course.root, name, SIZE, answers_of)
            ours = timed("tenfold", "grade", name, cwd=released.course.root)
            uses = Counter(pair for n in range(SIZE) for pair in functions(name, n, True).items())
            cases = released.hidden.exercises
            own = sum(count * arithmetic(cases[key], f) for (key, f), count in uses.items())
            print(
                f"| `{name}` | {ours:.1f} | {theirs / ours:.0f} | {ours * cores() / own:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
