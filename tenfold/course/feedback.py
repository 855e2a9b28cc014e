"""A student's feedback page: marks, hints and public examples, and nothing hidden."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from grader.judging.verdict import Result, Verdict
from tenfold.course.gradebook import Manual
from tenfold.notebooks.build import answer_id


@dataclass(frozen=True)
class Row:
    name: str
    automatic: float | None  # None for a written answer, until a person has marked it
    max_score: float
    manual: Manual
    comment: str | None
    verdict: Verdict | None = None

    @property
    def score(self) -> float | None:
        """As the gradebook counts it."""
        base = self.automatic if self.manual.score is None else self.manual.score
        return None if base is None else base + (self.manual.extra_credit or 0)


def feedback_page(
    assignment: str,
    student: str,
    result: Result,
    written: Mapping[str, float],
    unanswered: Collection[str],
    marks: Mapping[str, Manual],
) -> bytes:
    def mark(grade_id: str) -> Manual:
        return marks.get(grade_id) or Manual()

    rows = [
        Row(name, v.score, v.max_score, mark(name), mark(answer_id(name)).comment, v)
        for name, v in result.exercises.items()
    ]
    rows += [
        Row(name, 0 if name in unanswered else None, points, mark(name), mark(name).comment)
        for name, points in written.items()
    ]
    return _template().render(assignment=assignment, student=student, rows=rows).encode()


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("tenfold.course"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["points"] = lambda points: f"{round(points, 2):g}"
    environment.filters["prose"] = _prose
    return environment.get_template("feedback.html")


def _prose(text: str) -> Markup:
    """Escaped text, in which `backticks` mark code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
