"""The grading engine. It knows no particular exercise.

The names below are what sheets, mark schemes and support modules import. They load on first use,
so that commands which need no numpy start without it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.cases.frozen import Case as Case
    from grader.judging.comparisons import Mismatch as Mismatch
    from grader.judging.comparisons import close as close
    from grader.judging.comparisons import could_follow as could_follow
    from grader.judging.comparisons import same_partition as same_partition
    from grader.judging.comparisons import up_to_scale as up_to_scale
    from grader.judging.comparisons import up_to_sign as up_to_sign
    from grader.scheme.exercise import Arguments as Arguments
    from grader.scheme.exercise import Exercise as Exercise
    from grader.scheme.exercise import Written as Written
    from grader.selfcheck.demos import demo as demo
else:
    _HOMES = {
        "cases.frozen": "Case",
        "judging.comparisons": "Mismatch close could_follow same_partition up_to_scale up_to_sign",
        "scheme.exercise": "Arguments Exercise Written",
        "selfcheck.demos": "demo",
    }

    __all__ = " ".join(_HOMES.values()).split()

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"grader.{home}"), name)
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
