"""Grade a class: judge on all cores what has changed, and store the results as they come.

A run that ends early, for whatever reason, has kept all but its last second of work.
"""

import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue

import msgspec

from grader.errors import Overdue, Unfit, UnreadableWork
from grader.running.worker import Runner
from tenfold.course.handin import HandIn
from tenfold.course.records import Graded, Record
from tenfold.course.released import Released
from tenfold.files import DISK_FULL, write
from tenfold.notebooks.build import Notebook

BATCH_SECONDS = 1.0
BATCH_SIZE = 250


def grade_class(
    released: Released, runner: Runner, students: Sequence[str], jobs: int, force: bool = False
) -> Generator[Graded, None, None]:
    """Each student once their marks are stored, whether graded now or earlier. Closes `runner`."""
    released.refuse_if_outdated()
    released.load()
    threads = ThreadPoolExecutor(jobs)
    try:
        with closing(runner):
            queue = _Queue(threads, partial(_grade, released, runner, force))
            for student in students:
                queue.add(student)

            from tenfold.course.storing import Store  # SQLAlchemy loads while the workers start.

            store = Store(released)
            while batch := queue.next_batch():
                store.keep(batch)
                yield from batch
    finally:
        threads.shutdown(cancel_futures=True)


class _Queue:
    """Slow work gives way: it is stopped early, and run in full once all the rest is done."""

    def __init__(self, threads: ThreadPoolExecutor, grade: Callable[[str, bool], Graded]) -> None:
        self._threads, self._grade = threads, grade
        self._done: SimpleQueue[tuple[str, Future[Graded]]] = SimpleQueue()
        self._waiting = 0

    def add(self, student: str, is_hurried: bool = True) -> None:
        self._waiting += 1
        future = self._threads.submit(self._grade, student, is_hurried)
        future.add_done_callback(lambda future: self._done.put((student, future)))

    def next_batch(self) -> list[Graded]:
        batch: list[Graded] = []
        end = time.monotonic() + BATCH_SECONDS
        with suppress(Empty):
            while self._waiting and len(batch) < BATCH_SIZE:
                left = max(0, end - time.monotonic()) if batch else None
                student, future = self._done.get(timeout=left)
                self._waiting -= 1
                try:
                    batch.append(future.result())
                except Overdue:
                    self.add(student, is_hurried=False)
        return batch


def _grade(
    released: Released, runner: Runner, force: bool, student: str, is_hurried: bool
) -> Graded:
    """What goes wrong with one hand-in costs its grading, and no one else's."""
    last = Record.load(released, student)
    try:
        hand_in = HandIn.read(released, student)
        if last and not force and hand_in.is_graded_in(last, released):
            return Graded(student, last, last, hand_in.timestamp, hand_in.receipts)
        record, notebook = hand_in.graded(released, runner, is_hurried)
        if notebook:
            if last:  # It must not vouch for what is written from here on.
                replace(last, release="").save(released, student)
            _write_graded(released, hand_in, notebook)
        return Graded(student, record, last, hand_in.timestamp, hand_in.receipts)
    except Exception as error:
        if isinstance(error, Overdue | Unfit) or getattr(error, "errno", None) in DISK_FULL:
            raise
        failure = f"The grader failed: {type(error).__name__}: {error}"
        problem = str(error) if isinstance(error, UnreadableWork) else failure
        return Graded(student, Record(released.ungraded(problem), []), last)


def _write_graded(released: Released, hand_in: HandIn, notebook: Notebook) -> None:
    """Only modules come along: formgrader would serve a student's web page as its own."""
    folder = released.course.folder("autograded", hand_in.student, released.name)
    files = hand_in.work.modules | hand_in.receipts
    files[f"{released.name}.ipynb"] = msgspec.json.encode(notebook)
    for name, content in files.items():
        write(folder / name, content)
