"""Late penalties. They are worked out anew by each command that shows or exports a grade."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from traitlets.config import Config

from tenfold.course.gradebook import Gradebook, Marks
from tenfold.course.handin import as_stored
from tenfold.course.origins import read_origins
from tenfold.course.released import Released
from tenfold.course.settings import LatePolicy
from tenfold.files import write

# From a student, their score, and the seconds and days that they were late, to the points lost.
Policy = Callable[[str, float, float, int], float | None]


class Lateness:
    """Making one brings the gradebook's due date up to date."""

    def __init__(self, released: Released, gradebook: Gradebook) -> None:
        settings = released.course.settings
        ours = settings.of(released.name)
        _copy_due_date(released, gradebook)
        self._gradebook, self._zone = gradebook, settings.zone
        self._origins = read_origins(released.private)
        self._extra_days = {name.casefold(): days for name, days in ours.extra_days.items()}
        late = ours.late or settings.late
        self._policy = _by_the_day(late) if late else _of_nbgrader(gradebook.config)

    def settle(self, students: Collection[str] | None = None) -> dict[str, Marks]:
        """Bring these students' penalties, or everyone's, up to date, and return their marks."""
        before = self._gradebook.marks(students)
        after = {name: self._settled(name, marks) for name, marks in before.items()}
        self._gradebook.set_penalties(m for n, m in after.items() if m.penalty != before[n].penalty)
        return after

    def _settled(self, student: str, marks: Marks) -> Marks:
        """Of an extension in `tenfold.toml` and one in nbgrader's gradebook, the longer counts."""
        due, handed_in, origin = self._gradebook.due, marks.timestamp, self._origins.get(student)
        if not (due and handed_in):
            return replace(marks, penalty=None)
        if origin and origin.local_time == handed_in:
            handed_in = as_stored(handed_in.replace(tzinfo=self._zone))
        extra = timedelta(self._extra_days.get(student.casefold(), 0))
        deadline = max(as_stored(self._local(due) + extra), due + (marks.extension or timedelta()))
        seconds = max(0.0, (handed_in - deadline).total_seconds())
        days = max(1, math.ceil((self._local(handed_in) - self._local(deadline)) / timedelta(1)))
        penalty = self._policy(student, marks.raw_score, seconds, days) if seconds else None
        penalty = round(min(max(penalty, 0), marks.raw_score), 2) if penalty else None
        return replace(marks, penalty=penalty, seconds_late=seconds)

    def _local(self, stored: datetime) -> datetime:
        """Days between such times end at the same hour on the clock, also when that is changed."""
        return stored.replace(tzinfo=UTC).astimezone(self._zone)


def _copy_due_date(released: Released, gradebook: Gradebook) -> None:
    """A date that came from `tenfold.toml` also goes with it. One set in nbgrader stays."""
    copied = released.private / "due"
    if due := released.course.settings.due(released.name):
        gradebook.set_due(as_stored(due))
        write(copied, str(gradebook.due).encode())
    elif copied.exists():
        if copied.read_text() == str(gradebook.due):
            gradebook.set_due(None)
        copied.unlink()


def _by_the_day(late: LatePolicy) -> Policy:
    def penalty(student: str, score: float, seconds: float, days: int) -> float:
        return score * days * late.percent_per_day / 100 * (seconds > 60 * late.grace_minutes)

    return penalty


def _of_nbgrader(config: Config) -> Policy:
    """The policy in `nbgrader_config.py`. Only a course that has one waits for nbgrader to load."""
    if not (config.LateSubmissionPlugin or config.AssignLatePenalties):
        return lambda *facts: None
    from nbgrader.preprocessors import AssignLatePenalties

    step = AssignLatePenalties(config=config)
    step.init_plugin()
    theirs = step.plugin_inst.late_submission_penalty
    return lambda student, score, seconds, days: theirs(student, score, seconds)
