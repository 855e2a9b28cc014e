"""Runs that grade the same assignment take turns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from tenfold.course.released import Released
from tenfold.files import DRAFTS


@contextmanager
def turn(released: Released, before_waiting: Callable[[], None]) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    lock, unfinished = FileLock(released.private / "lock"), released.private / "unfinished"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        before_waiting()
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
