"""Grade a class: judge on all cores what has changed, then write the gradebook once."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from queue import SimpleQueue

import msgspec

from grader.errors import InputError, UnreadableWork
from grader.running.worker import Worker
from tenfold.course.feedback import feedback_page
from tenfold.course.gradebook import Entry, Gradebook, Marks
from tenfold.course.handin import HandIn
from tenfold.course.lateness import settle
from tenfold.course.records import Record
from tenfold.course.released import Released
from tenfold.files import write


@dataclass(frozen=True)
class Graded:
    student: str
    record: Record
    last: Record | None  # from before this run
    entry: Entry | None = None  # None if there is no score
    receipts: dict[str, bytes] = field(default_factory=dict)

    @property
    def is_fresh(self) -> bool:
        return self.record is not self.last

    @property
    def moved(self) -> tuple[float, float] | None:
        """The automatic score before and after, if it has changed."""
        before, after = self.last.result.score if self.last else None, self.record.result.score
        return None if before is None or after is None or before == after else (before, after)


Progress = Callable[[Iterator[Graded], int], Iterable[Graded]]


def grade_class(
    released: Released,
    jobs: int,
    force: bool = False,
    confined: bool = True,
    progress: Progress = lambda steps, total: steps,
) -> list[Graded]:
    """Every student who has handed in, whether graded now or earlier."""
    released.refuse_if_outdated()
    students = released.course.students(released.name)
    with ExitStack() as stack:
        count = max(1, min(jobs, len(students)))
        workers = [stack.enter_context(released.worker(confined)) for _ in range(count)]
        released.load()
        gradebook = Gradebook(released.course, released.name)
        if confined and (obstacle := workers[0].obstacle()):
            raise InputError(
                f"Students' code cannot be confined: {obstacle}. "
                "To run it with all your own rights, add --unconfined."
            )
        idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in workers:
            idle.put(worker)
        pool = ThreadPoolExecutor(count)
        stack.callback(pool.shutdown, cancel_futures=True)
        steps = pool.map(partial(_grade_or_list, released, idle, force), students)
        graded = list(progress(steps, len(students)))

    gradebook.store({each.student: each.entry for each in graded if each.entry})
    marks = settle(released, gradebook)
    for each in graded:
        record = _with_page(released, each, marks[each.student]) if each.entry else each.record
        if record != each.last:
            record.save(released, each.student)
    return graded


def _grade_or_list(
    released: Released, idle: SimpleQueue[Worker], force: bool, student: str
) -> Graded:
    """Whatever goes wrong here costs this student's grading, and no one else's."""
    last = Record.load(released, student)
    try:
        hand_in = HandIn.read(released, student)
        is_current = last and hand_in.is_graded_in(last, released) and not force
        record = last if last and is_current else _judge(released, idle, hand_in)
        if not record.result.problem:
            scores = {name: verdict.score for name, verdict in record.result.exercises.items()}
            scores |= {
                name: 0.0 if name in record.unanswered else None for name in released.written
            }
            is_new_work = last is not None and last.hand_in != record.hand_in
            entry = Entry(hand_in.timestamp, scores, record.unanswered, is_new_work)
            return Graded(student, record, last, entry, hand_in.receipts)
    except UnreadableWork as error:
        record = Record(released.ungraded(str(error)), [])
    except Exception as error:
        record = Record(
            released.ungraded(f"The grader failed: {type(error).__name__}: {error}"), []
        )
    # As nbgrader does, remove what was made from earlier work. The gradebook is left alone.
    for step in ("autograded", "feedback"):
        shutil.rmtree(released.course.folder(step, student, released.name), ignore_errors=True)
    return Graded(student.encode(errors="replace").decode(), record, last)


def _judge(released: Released, idle: SimpleQueue[Worker], hand_in: HandIn) -> Record:
    worker = idle.get()
    try:
        record, notebook = hand_in.graded(released, worker)
    finally:
        idle.put(worker)
    if notebook:
        # Only modules come along: formgrader would serve a student's web page as its own.
        modules = {
            name: code for name, code in hand_in.work.companions.items() if name.endswith(".py")
        }
        files = {
            **modules,
            **hand_in.receipts,
            f"{released.name}.ipynb": msgspec.json.encode(notebook),
        }
        for name, content in files.items():
            write(
                released.course.folder("autograded", hand_in.student, released.name) / name, content
            )
    return record


def _with_page(released: Released, graded: Graded, marks: Marks) -> Record:
    """Write the feedback page, unless it already shows this result and these marks."""
    path = (
        released.course.folder("feedback", graded.student, released.name) / f"{released.name}.html"
    )
    digest = hashlib.sha256(
        repr((sorted(marks.cells.items()), sorted(marks.comments.items()), marks.penalty)).encode()
    ).hexdigest()
    if graded.record.page != digest or not path.exists():
        page = feedback_page(released, graded.student, graded.record.result, marks)
        for name, content in {**graded.receipts, path.name: page}.items():
            write(path.with_name(name), content)
    return replace(graded.record, page=digest)
