"""Turn what a function gave on its cases into a verdict."""

import traceback
from dataclasses import replace

import numpy as np

from grader.cases.frozen import FrozenExercise
from grader.judging.diagnosis import explain, fingerprint, known_mistake, trials_of
from grader.judging.verdict import Status, Verdict
from grader.running.calls import UNFINISHED, Run

ONLY_HIDDEN = (
    "It fails on hidden cases, which are of the same kinds as the public ones. Does it rely on "
    "particular values or sizes, or on something that the docstring does not promise?"
)


def score(exercise: FrozenExercise, run: Run, *, public: bool) -> Verdict:
    """Each family earns its share of the points, all or nothing.

    Unless the cases are `public`, the verdict holds no text that depends on them.
    """
    try:
        with np.errstate(all="ignore"):
            return _score(exercise, run, public)
    except Exception as error:  # A comparison that fails says nothing about the student.
        cause = f"Judging `{exercise.name}` failed with {type(error).__name__}"
        cause += f": {str(error).rstrip('.')}" * public
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if (module := frame.filename[1:-1]) in exercise.sources:
                mend = f"mend line {frame.lineno} of {module}, and release with --update"
                return fault(exercise, f"{cause}. For its author: {mend}")
        return fault(exercise, cause)


def fault(exercise: FrozenExercise, cause: str) -> Verdict:
    message = f"{cause}. This is a fault of the grader, not of the work."
    return Verdict("grader_fault", None, exercise.points, message=message)


def mend_first(verdict: Verdict, failing: list[str]) -> Verdict:
    """Point to the student's own failing functions that this one relies on."""
    if not failing or verdict.status in ("passed", "missing", "grader_fault"):
        return verdict
    names = " and ".join(f"`{name}`" for name in failing)
    return replace(verdict, message=f"Mend {names} first, which this calls. {verdict.message}")


def _score(exercise: FrozenExercise, run: Run, public: bool) -> Verdict:
    trials = [
        trials_of(exercise, family, outcomes)
        for family, outcomes in zip(exercise.families, run.families, strict=False)
    ]
    passed = dict.fromkeys((family.name for family in exercise.families), False)
    for name, family in zip(passed, trials, strict=False):
        passed[name] = not any(why for *_, why in family)
    failures = [trial for family in trials for trial in family if trial[2]]
    share = round(exercise.points * sum(passed.values()) / len(passed), 2)
    earned = share if failures or run.stop else exercise.points
    verdict = Verdict(
        "passed", earned, exercise.points, families=passed, optional=exercise.optional
    )
    if run.stop:
        return replace(verdict, status=run.stop.status, message=run.stop.message)
    if not failures:
        return verdict
    if all(outcome.error == UNFINISHED for family in trials for _, outcome, _ in family):
        message = "Not attempted: it is not defined, or still raises NotImplementedError."
        return replace(verdict, status="missing", message=message)

    raised = [trial for trial in failures if trial[1].error]
    status: Status = "error" if raised else "wrong"
    mistake = known_mistake(exercise, trials)
    message, example = explain(exercise, raised or failures) if public else (ONLY_HIDDEN, "")
    if mistake:
        # An exception's type is weak evidence for a mistake, so its own words stay in sight.
        example += f"\n{message}" if raised and public else ""
        message = exercise.hints[mistake]
    elif unread := [name for n, name in enumerate(exercise.parameters) if n in run.unread]:
        message += f" It never reads its argument `{unread[0]}`."
    verdict = replace(verdict, status=status, mistake=mistake, message=message, example=example)
    return verdict if mistake or raised else replace(verdict, fingerprint=fingerprint(failures))
