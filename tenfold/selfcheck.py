"""What a notebook from `tenfold start` imports. A handout has its own module with these names."""

import sys

from grader import demo
from grader.selfcheck.live import check_live
from tenfold import public_cases
from tenfold.course.folder import Course

__all__ = ["check", "demo"]


def check(assignment: str, exercise: str) -> None:
    """Test your function on the public cases, and print the verdict."""
    cases = public_cases.by_name(assignment, Course.current())
    check_live(cases, exercise, sys._getframe(1).f_globals)
