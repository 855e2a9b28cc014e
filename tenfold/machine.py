"""How much of this machine to use."""

import os
import sys


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def use_one_thread_for_algebra() -> None:
    """Call before numpy is imported. Cases are tiny, so threads would only spin and compete."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
