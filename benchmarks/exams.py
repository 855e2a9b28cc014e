"""Time 100 variants of five calculations: `python -m benchmarks.exams [QUESTION...]`."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from question_bank.exams.export import FORMATS

VARIANTS = 100
QUESTIONS = ["shapley", "cost_threshold", "gmm_e_step", "pca_by_hand", "ridge_line"]


def seconds(format_name: str, questions: list[str]) -> tuple[float, float]:
    """The whole command's wall-clock and CPU time, from start-up to the last file."""
    command = [sys.executable, "-m", "tenfold", "exam", "--seed=1", f"--variants={VARIANTS}"]
    command += [f"--format={format_name}", *(f"--question={name}" for name in questions)]
    with TemporaryDirectory() as folder:
        start, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run([*command, "--out", folder], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start, sum(os.times()[2:4]) - before


def main() -> None:
    questions = sys.argv[1:] or QUESTIONS
    print("| Format | Wall, s | CPU, s | CPU ms a variant | CPU ms a question |")
    print("|---|--:|--:|--:|--:|")
    for name in FORMATS:
        wall, cpu = seconds(name, questions)
        each = 1000 * cpu / VARIANTS
        print(f"| `{name}` | {wall:.1f} | {cpu:.1f} | {each:.0f} | {each / len(questions):.1f} |")


if __name__ == "__main__":
    main()
