"""Cut a top-level statement off, after a time that does not depend on how busy the machine is."""

import signal
import sys
import time
from collections.abc import Callable

TICK = 0.05


class TooSlow(BaseException):
    """Ends a top-level statement. It is no `Exception`, so that `except Exception` lets it by."""


class Stopwatch:
    """Counts CPU time and time asleep, but not time spent waiting for a processor.

    Windows has no timer signal, so there only the judge's deadline ends a statement.
    """

    def __init__(self) -> None:
        self._asleep = 0.0

    def read(self) -> float:
        return time.process_time() + self._asleep

    def run(self, step: Callable[[], None], seconds: float, asleep_too: bool) -> None:
        """Raise `TooSlow` once the step has used these seconds, and again past a bare `except:`."""
        if sys.platform == "win32":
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

        signal.signal(signal.SIGALRM, tick)
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        try:
            return step()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
