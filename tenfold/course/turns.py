"""Commands that make or read the grades of one assignment take turns."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from tenfold.course.released import Released
from tenfold.files import DRAFTS


@contextmanager
def turn(released: Released) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    lock, unfinished = FileLock(released.private / "lock"), released.private / "unfinished"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another command that works on {released.name}.", file=sys.stderr)
        lock.acquire()
    try:
        if unfinished.exists():
            _remove_drafts(released)
        unfinished.touch()
        yield
        unfinished.unlink()
    finally:
        lock.release()


def _remove_drafts(released: Released) -> None:
    """A run that was killed may have left files half written."""
    for step in ("autograded/*", "feedback/*", "private"):
        for draft in released.course.root.glob(f"{step}/{released.name}/**/{DRAFTS}"):
            draft.unlink(missing_ok=True)
