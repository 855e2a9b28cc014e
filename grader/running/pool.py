"""Workers for any number of threads. One is started only when a job finds none idle."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from grader.errors import GraderFault
from grader.running.job import Job
from grader.running.worker import Worker

if TYPE_CHECKING:
    from grader.running.calls import Run


class Pool:
    def __init__(self, new_worker: Callable[[], Worker]) -> None:
        self._new_worker = new_worker
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._changing, self._is_closed = threading.Lock(), False

    def run(self, job: Job) -> "dict[str, Run]":
        with self._changing:
            if self._is_closed:
                raise GraderFault("Grading was stopped")
            if not self._idle:
                self._workers.append(self._new_worker())
                self._idle.append(self._workers[-1])
            worker = self._idle.pop()
        try:
            return worker.run(job)
        finally:
            self._idle.append(worker)

    def close(self) -> None:
        """This also ends the runs that are under way."""
        with self._changing:
            self._is_closed = True
            for worker in self._workers:
                worker.close()
