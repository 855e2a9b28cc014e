"""Time the reference beside scikit-learn: `python -m benchmarks.reference [TOPIC ...]`.

Each topic's module has `pairs(n, rng)`, which yields a label and two functions that do the same
work on n samples: ours, then the peer's. Both use one thread, and the best of a few runs counts.
"""

import pkgutil
import sys
import time
import warnings
from importlib import import_module

import numpy as np
from threadpoolctl import threadpool_limits

import benchmarks.reference

SIZES = (1_000, 10_000)


def seconds(work):
    times = []
    while len(times) < 7 and sum(times) < 1.5:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main():
    found = pkgutil.iter_modules(benchmarks.reference.__path__)
    topics = sys.argv[1:] or [module.name for module in found if module.name != "__main__"]
    warnings.simplefilter("ignore")
    print("| Topic | Algorithm |", " | ".join(f"n = {n:,}" for n in SIZES), "|")
    print("|---|---|" + "--:|" * len(SIZES))
    for topic in topics:
        pairs, ratios = import_module(f"benchmarks.reference.{topic}").pairs, {}
        with threadpool_limits(1):
            for n in SIZES:
                for label, ours, theirs in pairs(n, np.random.default_rng(n)):
                    ratios.setdefault(label, []).append(f"{seconds(ours) / seconds(theirs):.2f}")
        for label, row in ratios.items():
            print(f"| `{topic}` | {label} |", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
