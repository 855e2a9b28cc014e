"""The command line, and the course folder that joins sheets, mark schemes and the grader."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _Siblings:
    """Finds tenfold's other packages beside this one.

    Jupyter and nbgrader put the working directory on the path, where a `grader.py` would hide ours.
    """

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in ("assignments", "grader", "question_bank", "reference"):
            return PathFinder.find_spec(name, [str(Path(__file__).parents[1])])
        return None


sys.meta_path.insert(0, _Siblings())
