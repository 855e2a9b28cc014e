"""Late penalties. They are worked out anew by each command that shows or exports a grade."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, timedelta

from traitlets.config import Config

from tenfold.course.collecting import read_origins
from tenfold.course.gradebook import Gradebook, Marks
from tenfold.course.handin import as_stored
from tenfold.course.released import Released
from tenfold.course.settings import LatePolicy
from tenfold.files import write

# From a student, their score and how many seconds they were late, to the points that they lose.
Policy = Callable[[str, float, float], float | None]


def settle(
    released: Released, gradebook: Gradebook, student: str | None = None
) -> dict[str, Marks]:
    """Bring the due date and the penalties in the gradebook up to date, and return the marks.

    Of an extension in `tenfold.toml` and one in nbgrader's gradebook, the longer counts.
    """
    settings = released.course.settings
    ours = settings.of(released.name)
    _copy_due_date(released, gradebook)
    origins = read_origins(released.private)
    extra_days = {name.casefold(): days for name, days in ours.extra_days.items()}
    late = ours.late or settings.late
    policy = _by_the_day(late) if late else _of_nbgrader(gradebook.config)

    def settled(student: str, marks: Marks) -> Marks:
        if not (gradebook.due and marks.timestamp):
            return replace(marks, penalty=None)
        handed_in = marks.timestamp
        if student in origins and origins[student].local_time == handed_in:
            handed_in = as_stored(handed_in.replace(tzinfo=settings.zone))
        # Extra days end at the same hour on the clock, also when it has changed meanwhile.
        local = gradebook.due.replace(tzinfo=UTC).astimezone(settings.zone)
        deadline = max(
            as_stored(local + timedelta(extra_days.get(student.casefold(), 0))),
            gradebook.due + (marks.extension or timedelta()),
        )
        seconds = max(0.0, (handed_in - deadline).total_seconds())
        penalty = policy(student, marks.raw_score, seconds) if seconds else None
        penalty = round(min(max(penalty, 0), marks.raw_score), 2) if penalty else None
        return replace(marks, penalty=penalty, seconds_late=seconds)

    before = gradebook.marks(student)
    after = {name: settled(name, marks) for name, marks in before.items()}
    gradebook.set_penalties([m for name, m in after.items() if m.penalty != before[name].penalty])
    return after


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
    def penalty(student: str, score: float, seconds: float) -> float:
        days = math.ceil(seconds / 86_400) if seconds > 60 * late.grace_minutes else 0
        return score * days * late.percent_per_day / 100

    return penalty


def _of_nbgrader(config: Config) -> Policy:
    """The policy in `nbgrader_config.py`. Only a course that has one waits for nbgrader to load."""
    if not (config.LateSubmissionPlugin or config.AssignLatePenalties):
        return lambda student, score, seconds: None
    from nbgrader.preprocessors import AssignLatePenalties

    step = AssignLatePenalties(config=config)
    step.init_plugin()
    policy: Policy = step.plugin_inst.late_submission_penalty
    return policy
