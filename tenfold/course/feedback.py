"""A student's feedback page: marks, hints and public examples, and nothing hidden."""

from dataclasses import dataclass

from grader.judging.verdict import Result, Verdict
from tenfold.course.gradebook import Mark, Marks
from tenfold.course.pages import render
from tenfold.course.released import Released
from tenfold.notebooks.build import answer_id


@dataclass(frozen=True)
class Row:
    name: str
    max_score: float
    mark: Mark
    comment: str | None
    verdict: Verdict | None = None  # None for a written answer


def feedback_page(released: Released, student: str, result: Result, marks: Marks) -> bytes:
    cells, comments = marks.cells, marks.comments
    rows = [
        Row(name, verdict.max_score, cells[name], comments.get(answer_id(name)), verdict)
        for name, verdict in result.exercises.items()
    ]
    rows += [
        Row(name, most, cells[name], comments.get(name)) for name, most in released.written.items()
    ]
    return render(
        "feedback.html", assignment=released.name, student=student, rows=rows, marks=marks
    )
