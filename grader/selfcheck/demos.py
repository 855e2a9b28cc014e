"""A sheet's demos, which show what the student's own functions do."""

import os
from collections.abc import Callable

from grader.work.failures import describe


def demo(function: Callable[[], None]) -> Callable[[], None]:
    """Run the function at once in a notebook or a script, but not when its sheet is imported.

    nbgrader's Validate is for the verdicts, and should not wait for a demo.
    """
    if function.__module__ == "__main__" and "NBGRADER_EXECUTION" not in os.environ:
        try:
            function()
        except NotImplementedError as error:
            print(f"Still to do: this demo needs `{describe(error).function}`.")
        except NameError as error:
            if describe(error).function != function.__name__:
                raise
            print(f"This demo needs `{error.name}`. Run the cells above it first.")
        except ModuleNotFoundError as error:
            package = (error.name or "").partition(".")[0].replace("sklearn", "scikit-learn")
            print(f"This demo needs a package that is missing: pip install {package}")
        except Exception:
            print("This demo runs your functions. Do their check cells pass?")
            raise
    return function
