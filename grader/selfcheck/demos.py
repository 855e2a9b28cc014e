"""A sheet's demos, which show what the student's own functions do."""

import os
from collections.abc import Callable
from functools import partial

from grader.work.failures import describe, is_beside


def demo(function: Callable[[], None]) -> Callable[[], None]:
    """Run the function at once in a notebook or a script, but not when its sheet is imported.

    nbgrader's Validate is for the verdicts, and should not wait for a demo.
    """
    if function.__module__ == "__main__" and "NBGRADER_EXECUTION" not in os.environ:
        try:
            function()
        except Exception as error:  # The cells below still run.
            print(_explained(error, function))
    return function


def _explained(error: Exception, function: Callable[[], None]) -> str:
    failure = describe(error, partial(is_beside, function.__code__.co_filename))
    match error:
        case NotImplementedError():
            return f"Still to do: this demo needs `{failure.function}`."
        case NameError() if failure.function == function.__name__:
            return f"This demo needs `{error.name}`. Run the cells above it first."
        case ModuleNotFoundError():
            package = (error.name or "").partition(".")[0].replace("sklearn", "scikit-learn")
            return f"This demo needs a package that is missing: pip install {package}"
    question = "This demo stopped. It runs your functions: do their check cells pass?"
    return "\n".join([question, failure.message, failure.place])
