"""Grade a class: judge on all cores what has changed, then write the gradebook once."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from queue import SimpleQueue

import msgspec

from grader.errors import InputError, UnreadableWork
from grader.judging.verdict import Result
from grader.running.worker import Worker
from tenfold.course.feedback import feedback_page
from tenfold.course.gradebook import Entry, Gradebook, Manual
from tenfold.course.handin import HandIn
from tenfold.course.released import Released
from tenfold.files import write
from tenfold.notebooks.rebuild import unanswered


@dataclass(frozen=True)
class Record:
    """What is kept of one student's grading, with digests of all that it was made from."""

    result: Result
    unanswered: list[str]
    hand_in: str = ""
    release: str = ""
    page: str = ""


@dataclass(frozen=True)
class Graded:
    student: str
    record: Record
    entry: Entry | None = None  # None if there is no score
    is_fresh: bool = True


Progress = Callable[[Iterator[Graded], int], Iterable[Graded]]


def grade_class(
    released: Released,
    jobs: int,
    force: bool = False,
    confined: bool = True,
    progress: Progress = lambda steps, total: steps,
) -> list[Graded]:
    """Every student who has handed in, whether graded now or earlier."""
    students = released.course.students(released.name)
    with ExitStack() as stack:
        count = max(1, min(jobs, len(students)))
        workers = [stack.enter_context(released.worker(confined)) for _ in range(count)]
        gradebook = Gradebook(released.course, released.name)
        grader = _Grader(released, workers, gradebook.manual_marks(), force)
        if confined and (obstacle := workers[0].obstacle()):
            raise InputError(
                f"Students' code cannot be confined: {obstacle}. "
                "To run it with all your own rights, add --unconfined."
            )
        pool = ThreadPoolExecutor(count)
        stack.callback(pool.shutdown, cancel_futures=True)
        graded = list(progress(pool.map(grader.grade, students), len(students)))
    gradebook.store({each.student: each.entry for each in graded if each.entry})
    write(grader.records_path, msgspec.json.encode({each.student: each.record for each in graded}))
    return graded


class _Grader:
    def __init__(
        self,
        released: Released,
        workers: list[Worker],
        marks: dict[str, dict[str, Manual]],
        force: bool,
    ) -> None:
        self._released, self._digest, self._marks, self._force = (
            released,
            released.digest,
            marks,
            force,
        )
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in workers:
            self._idle.put(worker)
        self._written = {
            roles["grade_id"]: roles["points"]
            for cell in released.notebook["cells"]
            if (roles := cell["metadata"].get("nbgrader", {})).get("grade") and roles["solution"]
        }
        released.public  # noqa: B018  Fail now if it is damaged, and not once for each student.
        self.records_path = released.private / "verdicts.json"
        self._records: dict[str, Record] = {}
        with suppress(FileNotFoundError, msgspec.DecodeError):  # Then all is graded again.
            self._records = msgspec.json.decode(
                self.records_path.read_bytes(), type=dict[str, Record]
            )

    def grade(self, student: str) -> Graded:
        """Whatever goes wrong here costs this student's grading, and no one else's."""
        try:
            return self._grade(student)
        except UnreadableWork as error:
            return self._ungraded(student, self._released.ungraded(str(error)))
        except Exception as error:
            problem = f"The grader failed with {type(error).__name__}: {error}"
            return self._ungraded(student, self._released.ungraded(problem))

    def _grade(self, student: str) -> Graded:
        course, name = self._released.course, self._released.name
        hand_in, last = HandIn.read(self._released, student), self._records.get(student)
        path = course.folder("autograded", student, name) / f"{name}.ipynb"
        is_current = last and (last.hand_in, last.release) == (hand_in.digest, self._digest)
        if last and is_current and path.exists() and not self._force:
            record = last
        else:
            worker = self._idle.get()
            try:
                result, notebook = hand_in.graded(self._released, worker)
            finally:
                self._idle.put(worker)
            if notebook is None:
                return self._ungraded(student, result)
            files = {**hand_in.work.companions, **hand_in.receipts}
            for file, content in (files | {path.name: msgspec.json.encode(notebook)}).items():
                if file == path.name or not file.endswith(".ipynb"):
                    write(path.parent / file, content)
            blank = unanswered(self._released.notebook, notebook)
            record = Record(result, blank, hand_in.digest, self._digest)

        scores = {name: verdict.score for name, verdict in record.result.exercises.items()}
        scores |= {name: 0.0 if name in record.unanswered else None for name in self._written}
        is_new_work = last is not None and last.hand_in != hand_in.digest
        entry = Entry(hand_in.timestamp, scores, record.unanswered, is_new_work)
        return Graded(student, self._with_page(student, record, hand_in), entry, record is not last)

    def _with_page(self, student: str, record: Record, hand_in: HandIn) -> Record:
        """Write the feedback page, unless it already shows this result and these manual marks."""
        name, marks = self._released.name, self._marks.get(student, {})
        path = self._released.course.folder("feedback", student, name) / f"{name}.html"
        digest = hashlib.sha256(repr(sorted(marks.items())).encode()).hexdigest()
        if record.page != digest or not path.exists():
            page = feedback_page(
                name, student, record.result, self._written, record.unanswered, marks
            )
            for file, content in {**hand_in.receipts, path.name: page}.items():
                write(path.with_name(file), content)
        return replace(record, page=digest)

    def _ungraded(self, student: str, result: Result) -> Graded:
        """As nbgrader does, remove what was made from earlier work. The gradebook is left alone."""
        for step in ("autograded", "feedback"):
            folder = self._released.course.folder(step, student, self._released.name)
            shutil.rmtree(folder, ignore_errors=True)
        return Graded(student.encode(errors="replace").decode(), Record(result, []))
