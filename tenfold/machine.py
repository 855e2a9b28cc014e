"""How much of this machine to use."""

import atexit
import gc
import os
import sys


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def use_one_thread_for_algebra() -> None:
    """Call before numpy is imported. Cases are tiny, so threads would only spin and compete."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def collect_garbage_seldom() -> None:
    """A short command would spend much of its time searching its imports for cycles."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
