"""Keeps a child's deadlines from the outside, where its code cannot reach them."""

import os
import threading
from contextlib import suppress
from itertools import islice
from typing import Self

from grader.running.calls import Stop
from grader.running.launchers import Child

TICK = 0.05
MAX_THREADS = 256
MAX_FILES = 1_000
MAX_SCRATCH_MB = 64


class Watchdog:
    """Kills a child that overruns.

    The child is charged for CPU time and for time asleep, but not for waiting its turn, so a busy
    machine changes no grade. Where the system does not tell these apart, all time is charged.
    """

    def __init__(self, child: Child) -> None:
        self.stop: Stop | None = None
        self._child = child
        self._allowance: tuple[float, str] | None = None
        self._asleep = 0.0
        self._deciding = threading.Lock()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def allow(self, seconds: float, message: str) -> None:
        """Start a new deadline, which replaces the last."""
        self._allowance = (seconds, message)

    def rest(self) -> bool:
        """Lift the deadline. False if it has just struck, for which no later exercise may pay."""
        with self._deciding:
            self._allowance = None
            return not self.stop

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        current, start = None, 0.0
        while not self.stop and not self._done.wait(TICK):
            with self._deciding:
                charged, threads = self._usage()
                if self._allowance is not current:
                    current, start = self._allowance, charged
                if current and charged - start > current[0]:
                    self.stop = Stop("timeout", current[1])
                elif threads > MAX_THREADS:
                    self.stop = Stop("crashed", f"It started more than {MAX_THREADS} threads.")
                elif self._scratch_is_full():
                    limit = f"{MAX_SCRATCH_MB} MB or {MAX_FILES:,} files"
                    self.stop = Stop("crashed", f"It wrote more than {limit}.")
        if self.stop:
            self._child.kill()

    def _usage(self) -> tuple[float, int]:
        """The seconds to charge so far, and the number of threads."""
        if fields := self._child.status():
            # State R is running or ready to, and D is waiting for a disk that may be slow.
            states = self._child.thread_states()
            self._asleep += 0 if b"R" in states else TICK / 10 if b"D" in states else TICK
            cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            return cpu + self._asleep, int(fields[17])
        self._asleep += TICK
        return self._asleep, 1

    def _scratch_is_full(self) -> bool:
        sizes = []
        for file in islice(self._child.scratch.rglob("*"), MAX_FILES + 1):
            with suppress(OSError):
                sizes.append(file.lstat().st_size)
        return len(sizes) > MAX_FILES or sum(sizes) > MAX_SCRATCH_MB * 2**20
