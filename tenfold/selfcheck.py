"""What a notebook from `tenfold start` imports. A handout has its own module with these names."""

import sys

from grader import demo
from grader.selfcheck.live import check_live
from tenfold import catalogue

__all__ = ["check", "demo"]


def check(assignment: str, exercise: str) -> None:
    """Test your function on the public cases, and print the verdict."""
    cases = catalogue.assignment(assignment).public_cases
    check_live(cases, exercise, sys._getframe(1).f_globals)
