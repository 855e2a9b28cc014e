"""The class report: one page that tells an instructor what to teach next."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from statistics import mean, median

from grader.judging.verdict import Verdict
from tenfold.course.pages import render
from tenfold.course.released import Released
from tenfold.course.standings import Standing

MAX_BINS = 15
LOW_SHARE = 0.5


@dataclass(frozen=True)
class Difficulty:
    exercise: str
    share: float  # of its points, on average
    outcomes: Counter[str]


@dataclass(frozen=True)
class Group:
    """Students who are wrong in the same way."""

    exercise: str
    verdict: Verdict
    hint: str
    students: list[str]


@dataclass(frozen=True)
class Report:
    assignment: str
    max_score: float
    scores: dict[str, float]
    difficulties: list[Difficulty]
    mistakes: list[Group]
    undiagnosed: list[Group]
    attention: dict[str, list[str]]

    @classmethod
    def of(cls, released: Released, standings: Sequence[Standing]) -> "Report":
        verdicts: dict[str, dict[str, Verdict]] = defaultdict(dict)
        for standing in standings:
            for name, verdict in standing.result.exercises.items() if standing.result else ():
                verdicts[name][standing.student] = verdict
        counted = [name for name in verdicts if released.public.exercises[name].points]
        return cls(
            released.name,
            released.max_score,
            {each.student: each.marks.score for each in standings if each.marks},
            sorted((_difficulty(name, verdicts[name]) for name in counted), key=lambda d: d.share),
            _groups(released, verdicts, diagnosed=True),
            [
                group
                for group in _groups(released, verdicts, diagnosed=False)
                if len(group.students) > 1
            ],
            {each.student: reasons for each in standings if (reasons := _reasons(each))},
        )

    def page(self) -> bytes:
        scores = list(self.scores.values())
        step, bins = _histogram(scores, self.max_score or 1)
        middle = {"mean": mean(scores), "median": median(scores)} if scores else {}
        return render("report.html", report=self, step=step, bins=bins, **middle)


def _histogram(scores: Sequence[float], most: float) -> tuple[float, list[int]]:
    """A round width of bins, and their counts. Full marks and more fall into the last."""
    widths = (digit * 10**power for power in count() for digit in (0.5, 1, 2))
    step = next(width for width in widths if most <= MAX_BINS * width)
    size = math.ceil(most / step)
    bins = Counter(min(int(score / step), size - 1) for score in scores)
    return step, [bins[n] for n in range(size)]


def _difficulty(name: str, verdicts: dict[str, Verdict]) -> Difficulty:
    def outcome(verdict: Verdict) -> str:
        if verdict.status in ("passed", "missing"):
            return verdict.status
        return "partly" if verdict.score else "failed"

    share = mean((verdict.score or 0) / verdict.max_score for verdict in verdicts.values())
    return Difficulty(name, share, Counter(map(outcome, verdicts.values())))


def _groups(
    released: Released, verdicts: dict[str, dict[str, Verdict]], diagnosed: bool
) -> list[Group]:
    """By known mistake, or else by equal outputs; the largest first."""
    groups: dict[tuple[str, str], Group] = {}
    for name, by_student in verdicts.items():
        for student, verdict in by_student.items():
            key = verdict.mistake or verdict.fingerprint
            if key and diagnosed == bool(verdict.mistake):
                hint = released.public.exercises[name].hints.get(key, "")
                group = groups.setdefault((name, hint or key), Group(name, verdict, hint, []))
                group.students.append(student)
    return sorted(groups.values(), key=lambda group: -len(group.students))


def _reasons(standing: Standing) -> list[str]:
    reasons, result = standing.notes, standing.result
    if result and result.score is not None and result.score < LOW_SHARE * result.max_score:
        reasons.append(f"only {result.score:g} of {result.max_score:g} autograded points")
    for name, verdict in result.exercises.items() if result else ():
        if verdict.status in ("timeout", "crashed"):
            reasons.append(f"`{name}`: {verdict.message}")
    if standing.marks and (standing.marks.penalty or standing.marks.seconds_late > 3600):
        hours, penalty = standing.marks.seconds_late / 3600, standing.marks.penalty or 0
        reasons.append(f"{hours:.1f} hours late, which costs {penalty:g} points")
    return reasons
