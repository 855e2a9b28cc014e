"""Late penalties. They are worked out anew by each command that shows or exports a grade."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, timedelta

from traitlets.config import Config

from tenfold.course.gradebook import Gradebook, Marks
from tenfold.course.released import Released
from tenfold.course.settings import LatePolicy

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
    if due := settings.due(released.name):
        gradebook.set_due(due.astimezone(UTC).replace(tzinfo=None))
    late = ours.late or settings.late
    policy = _by_the_day(late) if late else _of_nbgrader(gradebook.config)

    def settled(student: str, marks: Marks) -> Marks:
        if not (gradebook.due and marks.timestamp):
            return replace(marks, penalty=None)
        extension = max(marks.extension or timedelta(), timedelta(ours.extra_days.get(student, 0)))
        seconds = max(0.0, (marks.timestamp - gradebook.due - extension).total_seconds())
        penalty = policy(student, marks.raw_score, seconds) if seconds else None
        penalty = round(min(max(penalty, 0), marks.raw_score), 2) if penalty else None
        return replace(marks, penalty=penalty, seconds_late=seconds)

    before = gradebook.marks(student)
    after = {name: settled(name, marks) for name, marks in before.items()}
    gradebook.set_penalties([m for name, m in after.items() if m.penalty != before[name].penalty])
    return after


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
