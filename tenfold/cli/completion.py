"""The names that a shell offers after Tab. In a faulty course, they are the built-in ones."""

from collections.abc import Callable, Iterable

from grader.errors import InputError
from question_bank import QuestionError
from tenfold import catalogue
from tenfold.course.folder import Course


def _offering(names_in: Callable[[Course | None], Iterable[str]]) -> Callable[[], list[str]]:
    def offer() -> list[str]:
        try:
            return sorted(set(names_in(Course.current())))
        except (InputError, QuestionError):
            return sorted(set(names_in(None)))

    return offer


def formats() -> tuple[str, ...]:
    from question_bank.exams.export import FORMATS

    return FORMATS


assignments = _offering(catalogue.assignments)
exercises = _offering(
    lambda course: (n for each in catalogue.assignments(course).values() for n in each.exercises)
)
questions = _offering(catalogue.questions)
topics = _offering(lambda course: (each.topic for each in catalogue.questions(course).values()))
kinds = _offering(lambda course: (each.kind for each in catalogue.questions(course).values()))
everything = _offering(
    lambda course: [*catalogue.assignments(course), *catalogue.questions(course)]
)
