"""The mutation score: `python -m tests.mutation [ASSIGNMENT ...] [--secret S] [--exercise NAME]`.

A mutant that keeps full marks counts against the score, unless `equivalent/<assignment>.toml` gives
the reason why it is still a right answer: `[exercise]`, then `"label" = "reason"`.
"""

import argparse
import json
import sys
from collections import Counter

from tenfold.machine import use_one_thread_for_algebra


def main():
    use_one_thread_for_algebra()
    from grader.running.worker import Worker
    from tenfold.catalogue import assignment, assignments
    from tests.mutation.grading import grade_mutants

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", default=list(assignments()))
    parser.add_argument("--secret", default="mutation")
    parser.add_argument("--exercise", action="append")
    options = parser.parse_args()
    total = Counter()
    for name in options.assignments:
        counts = Counter()
        with Worker(assignment(name).scheme.packages) as worker:
            graded = list(grade_mutants(name, worker, options.secret, options.exercise))
        for mutant in graded:
            fate = fate_of(mutant)
            counts[fate] += 1
            if fate in ("survived", "faulted", "wrongly listed"):
                print(f"  {fate}: [{mutant.exercise}] {json.dumps(mutant.label)}")
        print(f"{name}: {summary(counts)}", flush=True)
        total += counts
    print(f"all: {summary(total)}")
    return score(total) < 0.98 or bool(total["faulted"] + total["wrongly listed"])


def fate_of(mutant):
    if mutant.status == "grader_fault":
        return "faulted"
    if mutant.excused:
        return "equivalent" if mutant.status == "passed" else "wrongly listed"
    return {"passed": "survived", "wrong": "wrong"}.get(mutant.status, "raised or hung")


def score(counts):
    caught = counts["wrong"] + counts["raised or hung"]
    return caught / (caught + counts["survived"])


def summary(counts):
    return f"{score(counts):.1%} lose points ({', '.join(f'{n} {k}' for k, n in counts.items())})"


if __name__ == "__main__":
    sys.exit(main())
