"""The catalogue and `verify`, on an instructor's own folder of sound and faulty templates."""

import pickle
import subprocess
import sys

import pytest

from question_bank import QuestionError, draw
from question_bank.catalogue import entries
from question_bank.verify import verify

SOUND = """
from question_bank import authoring as q

@q.template("calculation", minutes=1, difficulty=1)
def own(rng):
    n = rng.integer(3, 900)
    first = q.quantity("Twice?", 2 * n, wrong=[(n, "Once."), (3 * n, "Thrice.")], steps=["Add."])
    second = q.quantity("And one?", 2 * n + 1, follow=lambda a: a + 1, steps=["Count."])
    return q.Question(f"Take ${n}$.", [first, second], given={"n": n})
"""


@pytest.fixture
def own(tmp_path):
    def write(source):
        (tmp_path / "sums").mkdir()
        (tmp_path / "sums" / "own.py").write_text(source)
        return entries(tmp_path)["own"]

    return write


def test_an_own_question_loads_like_a_built_in_one(own):
    entry = own(SOUND)
    report = verify(entry, 20)
    assert (entry.topic, entry.kind, report.problems) == ("sums", "calculation", ())
    assert "20 seeds" in report.summary
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("3, 900", "3, 4", "only 2 distinct"),
        ("3, 900", "30000, 90000", "above 1000"),
        ("(3 * n,", "(2 * n,", "fewer than two typical wrong answers"),
        ("a + 1", "a + 2", "does not lead from the earlier keys"),
        ("lambda a: a", "lambda c: c", "letters of earlier parts"),
        ("2 * n + 1,", "n / 7,", "holds a float"),
        ("2 * n + 1,", "q.round_to(1, 0) / 900,", "too small for its precision"),
        ("Add.", r"$\\underbrace{x}$", r"\underbrace is not supported"),
        ("Add.", r"Take \\alpha.", "outside a well-formed"),
        ("Add.", "$1 + -2$", "shows '+ -'"),
        ('["Add."]', "[]", "needs a list of steps"),
        ("rng.integer(3, 900)", "1 // 0", "ZeroDivisionError at own.py:6"),
        ("rng.integer(3, 900)", "q.require(False)", "rejected at own.py:6"),
        ("def own", "def other", "must call its template own"),
        (
            'q.quantity("And one?", 2 * n + 1, follow=lambda a: a + 1,',
            'q.construction("?", 1, flaw=lambda v: None, invalid=[2],',
            "wrong answer 1 is marked right",
        ),
    ],
)
def test_faults_are_found(own, old, new, problem):
    assert problem in " ".join(verify(own(SOUND.replace(old, new)), 10).problems)


def test_a_key_that_is_always_the_longest_is_found(own):
    old = 'q.quantity("And one?", 2 * n + 1, follow=lambda a: a + 1,'
    new = 'q.choice(rng, "?", "long", {"long": "1", "b": "2", "c": "3", "d": "4"},'
    report = verify(own(SOUND.replace(old, new)), 30)
    assert report.problems == ("the longest option is the key in 30 of 30 choices",)
    assert sum(report.key_positions) == 30


def test_a_file_without_a_template_is_named(own):
    with pytest.raises(QuestionError, match=r"own\.py needs a function"):
        own("x = 1")


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(QuestionError, match="Did you mean 'shapley'"):
        draw("shapely", 0)


def test_listing_imports_nothing_heavy():
    script = "import sys, question_bank.catalogue as c; c.entries(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"sympy", "numpy", "lark"} & set(run.stdout.split())
