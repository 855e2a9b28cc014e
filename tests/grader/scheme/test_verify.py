"""`verify` and freezing refuse each kind of unsound mark scheme."""

import json
import time
from dataclasses import replace

import numpy as np
import pytest

from grader import Exercise
from grader.cases.limits import Limits
from grader.errors import SchemeError
from grader.scheme.exercise import Scheme
from grader.scheme.freeze import freeze
from grader.scheme.sheet import Sheet
from grader.scheme.verify import verify_secrets, verify_sheet

SHEET = (
    '# %% exercise="spread"\ndef spread(x):\n    """The range."""\n    raise NotImplementedError\n'
)


def spread(x):
    return x.max() - x.min()


def by_sorting(x):
    return sorted(x)[-1] - sorted(x)[0]


def after_a_while(x):
    end = time.thread_time() + 0.005
    while time.thread_time() < end:
        pass
    return spread(x)


def largest(x):
    return x.max()


def from_zero(x):
    return max(x) - 0


def negated(x):
    return x.min() - x.max()


def short(rng):
    return (rng.normal(size=2),)


def long(rng):
    return (rng.normal(size=9),)


def positive(rng):
    return (rng.uniform(1, 9, size=5),)


def flat(rng):
    return (np.full(3, rng.normal()),)


def never(rng):
    return None


SOUND = Exercise(
    spread,
    3,
    [short, long, positive],
    mistakes=[(largest, "Subtract."), (negated, "Turn it round.")],
    alternatives=[by_sorting],
)


def scheme_of(**changes):
    return Scheme("toy", {"spread": replace(SOUND, **changes)}, {})


def problems(tmp_path, text=SHEET, **changes):
    (tmp_path / "toy.py").write_text(text)
    scheme, sheet = scheme_of(**changes), Sheet.read(tmp_path / "toy.py")
    return "\n".join([*verify_sheet(scheme, sheet), *verify_secrets(scheme, "ab")])


def test_a_sound_scheme_has_no_problem(tmp_path):
    assert problems(tmp_path) == ""


def test_one_family_is_enough(tmp_path):
    assert problems(tmp_path, cases=[long], mistakes=[], alternatives=[]) == ""


def test_mistakes_that_cannot_be_told_apart_may_share_a_hint(tmp_path):
    assert problems(tmp_path, mistakes=[*SOUND.mistakes, (from_zero, "Subtract.")]) == ""


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"cases": [short, long, flat]}, "a constant passes the family `flat`"),
        ({"cases": [short, long, never]}, "gave None 1000 times"),
        ({"alternatives": [largest]}, "the right answer `largest` fails"),
        ({"mistakes": [*SOUND.mistakes, (by_sorting, "?")]}, "no case catches the mistake"),
        ({"mistakes": [*SOUND.mistakes, (from_zero, "?")]}, "gets the hint of `largest`"),
        ({"text": SHEET.replace("(x)", "(y)")}, "the stub of spread takes ['y']"),
        (
            {"text": SHEET.replace("raise NotImplementedError", "return x.max() - x.min()")},
            "is judged 'passed'",
        ),
        ({"text": SHEET.replace('"spread"', '"other"')}, "asks for other, but the mark scheme"),
    ],
)
def test_an_unsound_scheme_is_named(tmp_path, changes, expected):
    assert expected in problems(tmp_path, **changes)


def test_patience_gives_the_solution_more_time_too():
    def found(patience):
        scheme = scheme_of(alternatives=[after_a_while], patience=patience)
        return "".join(verify_secrets(scheme, "a", Limits(seconds=0.5)))

    assert "over a tenth of the 0.5 s" in found(1)
    assert found(100) == ""


def test_a_comparison_beside_the_solutions_is_not_shipped():
    with pytest.raises(SchemeError, match="support module"):
        freeze(scheme_of(compare=largest), "a")


def test_a_secret_fixes_the_cases():
    first, again, other = (freeze(scheme_of(), secret) for secret in ("a-secret", "a-secret", "b"))
    assert first == again
    assert json.loads(first)["exercises"] != json.loads(other)["exercises"]
    assert "a-secret" not in first
