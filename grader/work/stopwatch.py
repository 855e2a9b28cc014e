"""Cut a student's code off, after a time that does not depend on how busy the machine is."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import TypeVar

TICK = 0.05

T = TypeVar("T")


class TooSlow(BaseException):
    """It is no `Exception`, so that `except Exception` lets it by."""


class Stopwatch:
    """Counts CPU time and time asleep, but not time spent waiting for a processor.

    It needs a timer signal, so on Windows and outside the main thread it cuts nothing off.
    """

    def __init__(self) -> None:
        self._asleep = 0.0

    def read(self) -> float:
        return time.process_time() + self._asleep

    def run(self, step: Callable[[], T], seconds: float, asleep_too: bool) -> T:
        """Raise `TooSlow` once the step has used these seconds, and again past a bare `except:`."""
        if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
            return step()
        import resource

        clock = self.read if asleep_too else time.process_time
        end, naps = clock() + seconds, resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw

        def tick(*args: object) -> None:
            """A tick wakes a sleeper, so one who sleeps on gives up the processor each time."""
            nonlocal naps
            naps, before = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw, naps
            self._asleep += TICK if naps > before else 0
            if clock() > end:
                raise TooSlow

        usual = signal.signal(signal.SIGALRM, tick)
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        try:
            return step()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, usual)
