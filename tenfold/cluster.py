"""Run students' code on a Dask cluster. It gets source and inputs, and shares no file with us."""

import atexit
import logging
import threading
import time
from concurrent.futures import CancelledError
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from distributed import Client, Future, KilledWorker
from distributed.comm.core import CommClosedError

from grader.errors import GraderFault, Overdue, Unfit
from grader.running.calls import Run
from grader.running.job import Job
from grader.running.pool import Pool
from grader.running.worker import Worker
from tenfold.files import source_digest

CONNECT_SECONDS = 10
# For a first worker to join, or for another once all have gone.
PATIENCE_SECONDS = 120.0
POLL_SECONDS = 0.5

_CUT_OFF = (CancelledError, CommClosedError)


class Cluster:
    """Dask itself gives a job to another worker if its own dies."""

    def __init__(self, address: str, packages: tuple[str, ...]) -> None:
        for name in ("distributed", "distributed.client"):  # They log what is also raised.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._needs = address, (_engine(), packages)
        self._closed = threading.Event()
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            raise Unfit(
                f"No Dask scheduler answers at {address} ({error}). "
                "Give the address that `dask scheduler` printed."
            ) from None
        try:
            self._await_workers()
            for worker, refusal in self._client.run(
                _check, *self._needs, on_error="return"
            ).items():
                if refusal:
                    raise Unfit(f"The Dask worker {worker} refuses. {_reason(refusal)}")
            self.threads: int = sum(self._client.nthreads().values())
        except BaseException:
            self.close()
            raise

    def run(self, job: Job) -> dict[str, Run]:
        try:
            return self._result(self._client.submit(_run, job, *self._needs, pure=False))
        except KilledWorker:
            raise GraderFault("Each Dask worker that took this work died") from None
        except (CancelledError, OSError, RuntimeError) as error:
            if self._client.status == "running" and not isinstance(error, _CUT_OFF):
                raise GraderFault(f"A Dask worker failed with {error!r}") from None
            raise self._lost() from None

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def _result(self, future: Future[dict[str, Run] | None]) -> dict[str, Run]:
        """Dask's own `result(timeout)` can fail if the result comes just as the time ends."""
        done = threading.Event()
        future.add_done_callback(lambda future: done.set())
        while not done.wait(POLL_SECONDS):
            self._await_workers()
        if (runs := future.result()) is None:
            raise Overdue
        return runs

    def _await_workers(self) -> None:
        end = time.monotonic() + PATIENCE_SECONDS
        while self._client.status == "running" and not self._client.nthreads():
            if self._closed.wait(POLL_SECONDS) or time.monotonic() > end:
                raise Unfit(f"The cluster has no worker. Start one: dask worker {self._address}")
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> Unfit:
        return Unfit(f"The scheduler at {self._address} is gone. Grade again, to go on from here.")


def _reason(refusal: BaseException) -> str:
    return str(refusal) if isinstance(refusal, Unfit) else f"It fails with: {refusal!r}"


# What follows runs on the cluster.


def _check(engine: str, packages: tuple[str, ...]) -> None:
    _refuse_another(engine)
    with Worker(packages, confinement="required") as worker:
        worker.refuse_if_unconfined()


def _run(job: Job, engine: str, packages: tuple[str, ...]) -> dict[str, Run] | None:
    _refuse_another(engine)
    try:
        return _pool(packages).run(job)
    except Overdue:  # Raised, it would look like a crash in the worker's log.
        return None


def _refuse_another(engine: str) -> None:
    if engine != _engine():
        raise Unfit("It has another version of tenfold. Install the same one everywhere.")


@cache
def _pool(packages: tuple[str, ...]) -> Pool:
    pool = Pool(partial(Worker, packages, [Path(str(files("reference")))], "required"))
    atexit.register(pool.close)
    return pool


@cache
def _engine() -> str:
    """A digest of the grader's source, since another version could run the same work otherwise."""
    return source_digest("grader")
