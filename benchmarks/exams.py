"""Time 100 variants of five calculations: `python -m benchmarks.exams [QUESTION...]`.

Without names, the sets are drawn at random, so that each calculation is in one. A format with no
baseline is timed on the first set only.
"""

import os
import random
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from question_bank.catalogue import entries
from question_bank.exams.export import FORMATS

VARIANTS, QUESTIONS = 100, 5
# What R/exams 2.4-2 is stated to need for one variant of five questions, in seconds.
BASELINES = {"moodle": QUESTIONS * 0.055, "pdf": 1.18}


def random_sets() -> list[list[str]]:
    names = [name for name, entry in entries().items() if entry.kind == "calculation"]
    random.shuffle(names)
    return [(2 * names)[start : start + QUESTIONS] for start in range(0, len(names), QUESTIONS)]


def seconds(format_name: str, questions: list[str]) -> tuple[float, float]:
    """The whole command's wall-clock and CPU time, from start-up to the last file."""
    command = [sys.executable, "-m", "tenfold", "exam", f"--variants={VARIANTS}"]
    command += [f"--format={format_name}", *(f"--question={name}" for name in questions)]
    with TemporaryDirectory() as folder:
        start, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run([*command, "--out", folder], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start, sum(os.times()[2:4]) - before


def main() -> None:
    sets = [sys.argv[1:]] if sys.argv[1:] else random_sets()
    print(f"The median of {len(sets)} sets, and in brackets the slowest.")
    print("| Format | Wall, s | CPU, s | Times as fast as R/exams | The same by CPU time |")
    print("|---|--:|--:|--:|--:|")
    for name in FORMATS:
        tried = sets if name in BASELINES else sets[:1]
        walls, cpus = zip(*(seconds(name, questions) for questions in tried), strict=True)
        times = [(median(each), max(each)) for each in (walls, cpus)]
        cells = [f"{usual:.1f} ({worst:.1f})" for usual, worst in times]
        if baseline := VARIANTS * BASELINES.get(name, 0):
            cells += [f"{baseline / usual:.1f} ({baseline / worst:.1f})" for usual, worst in times]
        print(f"| `{name}` | {' | '.join([*cells, '', ''][:4])} |", flush=True)


if __name__ == "__main__":
    main()
