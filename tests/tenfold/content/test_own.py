"""Scaffolds, and what an author is told of each slip in their files."""

import os
import re
from pathlib import Path

import pytest

from grader.errors import InputError
from tenfold import catalogue, public_cases, verification
from tenfold.content.scaffold import KINDS, new_assignment, new_question
from tenfold.course.folder import Course
from tenfold.course.release import release
from tests.classroom import run

SHEET, SOLUTION = Path("own/sheets/mine.py"), Path("own/solutions/mine.py")
SUPPORT, QUESTION = Path("own/support/mine.py"), Path("own/questions/general/errors.py")
ANSWER, STUB = "return X - X.mean(axis=0)", "raise NotImplementedError\n"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def problems(course, name="mine"):
    (finding,) = verification.verify([name], 1, 3, course)
    return "\n".join(finding.problems)


def test_with_no_name_a_course_verifies_its_own(course):
    assert verification.chosen([], course) == ["mine", "errors"]
    assert (problems(course), problems(course, "errors")) == ("", "")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mine", "own/sheets/mine.py is already there"),
        ("bayes", "already called bayes"),
        ("shapley", "already called shapley"),
        ("errors", "already called errors"),
        ("Week 1", "Use up to 40 of a-z"),
        ("../up", "Use up to 40 of a-z"),
        ("class", "no keyword"),
        ("random", "would clash"),
        ("grader", "would clash"),
        ("secret", "would clash"),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_written(course, name, expected):
    before = {path: path.read_bytes() for path in course.root.parent.rglob("*.py")}
    with pytest.raises(InputError, match=expected):
        new_assignment(course, name)
    assert {path: path.read_bytes() for path in course.root.parent.rglob("*.py")} == before


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_question_has_a_sound_scaffold(course, kind):
    new_question(course, "fresh", "general", kind)
    assert catalogue.questions(course)["fresh"].kind == kind
    assert problems(course, "fresh") == ""


def test_the_kind_is_an_option_that_the_shell_completes(course):
    run("tenfold", "new", "question", "fresh", "--kind", "oral", cwd=course.root)
    assert catalogue.questions(course)["fresh"].kind == "oral"
    asked = {"COMP_WORDS": "tenfold new question x --kind d", "COMP_CWORD": "5"}
    env = os.environ | asked | {"_TENFOLD_COMPLETE": "complete_bash"}
    assert run("tenfold", cwd=course.root, env=env).stdout.split() == ["derivation"]
    with pytest.raises(InputError, match="Did you mean 'choice'"):
        new_question(course, "other", "general", "choise")


def test_a_question_is_unique_across_topics(course):
    with pytest.raises(InputError, match="already called errors"):
        new_question(course, "errors", "other")


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (SOLUTION, "ndarray:", "ndarray", "line 9: SyntaxError"),
        (SOLUTION, "import numpy as np", "import nunpy", "line 3: ModuleNotFoundError"),
        (SOLUTION, "axis=0", "axis=5", "line 10: the solution of centred fails .* AxisError"),
        (SOLUTION, ANSWER, "X - X.mean(axis=0)", "line 9: .* It returned None"),
        (SOLUTION, "size=(6, 3)),)", "size=(6, 3)))", "line 14: .* Return a tuple"),
        (SOLUTION, "size=(6, 3)", "sise=(6, 3)", "line 15: TypeError"),
        (SOLUTION, "rng.normal(3, 2, size=(6, 3))", "{1}", "line 14: a set cannot be stored"),
        (SOLUTION, "points=2", "points='2'", "line 22: ValueError: the points"),
        (SOLUTION, "[several_features, one_feature]", "[]", "line 22: TypeError: `cases`"),
        (SOLUTION, "X.mean(axis=1", "Y.mean(axis=1", "line 28: It raised NameError"),
        (SOLUTION, "def by_rows", "def centred", "line 9: `centred` needs a name of its own"),
        (SOLUTION, "centring = ", "centred = centring = ", "line 9: an Exercise has taken"),
        (SOLUTION, "points=2", "points=2, compare=lambda a, b: 1", "line 22: .* support module"),
        (SHEET, "# To *centre*", "To *centre*", "line 10: SyntaxError"),
        (SHEET, "import numpy as np", "np.pi", "line 7: NameError"),
        (SHEET, '"centred"', '"centered"', "asks for centered, but the mark scheme has no"),
        (SHEET, "as np\n", "as np\nimport own.solutions.mine\n", "imports `own.solutions.mine`"),
    ],
)
def test_a_slip_is_named_with_its_place(course, path, old, new, expected):
    edit(path, old, new)
    assert re.search(rf"(?m)^{path},? {expected}", problems(course))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("range(4)]", "range(4)", "SyntaxError at errors.py:10"),
        ("Rational(total, 4)", "total / 0", "ZeroDivisionError at errors.py:12"),
        ("return q.Question", "q.Question", "at errors.py: it has to return q.Question"),
    ],
)
def test_a_slip_in_a_question_is_named_with_its_place(course, old, new, expected):
    edit(QUESTION, old, new)
    assert expected in problems(course, "errors")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def same(a, b):\n    return a == b", "line 1: ValueError: .* one True or False"),
        ("def same(a, b):\n    return a.nothing", "line 2: AttributeError"),
        ("def same(a, b):\n    return [True][int(a.max() > 99)]", "line 2: .* have 1e"),
        ("def same(a, b):\n    return a[0, 0] == b[0, 0] and [1][int(a.max() > 99)]", "line 2"),
        ("def same(a, b):\n    a - b", "line 1: this rejects .* should return True"),
        ("from own.sheets.mine import np\ndef same(a, b): ...", "line 1: this file ships"),
        (f"def same(a, b): ...\ndef other(X):\n    {ANSWER}", "ships .* answer to centred"),
    ],
)
def test_a_faulty_comparison_is_named(course, source, expected):
    SUPPORT.parent.mkdir()
    SUPPORT.write_text(source)
    edit(SOLUTION, "points=2", "points=2, compare=same")
    edit(SOLUTION, "import numpy", "from own.support.mine import same\nimport numpy")
    assert re.search(rf"{SUPPORT},? {expected}", problems(course))


SAMPLER = """
from grader import Exercise
from own.support.mine import follows_p, similar

def roll(p, n, rng):
    return rng.choice(len(p), n, p=p)

def loaded_die(rng):
    return rng.dirichlet([50, 10, 10, 10]), 3000, rng

rolling = Exercise(roll, 2, [loaded_die], certify=follows_p)

@rolling.mistake("Use p.")
def fair(p, n, rng):
    return rng.integers(len(p), size=n)
"""


@pytest.mark.parametrize("has_compare", [True, False])
def test_the_manual_s_sampler_needs_its_compare(course, has_compare):
    page = (Path(__file__).parents[3] / "docs/writing-assignments.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(def follows_p.*?)```", page, re.DOTALL)
    SUPPORT.parent.mkdir()
    SUPPORT.write_text(f"import numpy as np\nfrom grader import Mismatch, could_follow\n{example}")
    SOLUTION.write_text(SAMPLER.replace("certify=", "compare=similar, " * has_compare + "certify="))
    stub = 'def roll(p, n, rng):\n    "Draws."\n    raise NotImplementedError'
    SHEET.write_text(f'# %% exercise="roll"\n{stub}')
    found = problems(course)
    assert found == "" if has_compare else "`fair` is not recognised" in found


def test_a_comparison_among_the_solutions_never_ships(course):
    SOLUTION.with_name("_shared.py").write_text("def same(a, b):\n    return True")
    edit(SOLUTION, "points=2", "points=2, compare=same")
    edit(SOLUTION, "import numpy", "from ._shared import same\nimport numpy")
    assert "`same` has to ship to students" in problems(course)


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (SHEET, STUB, "return X - np.mean(X, 0)\n", "should be a docstring and `raise"),
        (SHEET, STUB, f"{STUB}    # {ANSWER}\n", "holds the answer to centred"),
        (SHEET, STUB, f"{STUB}# %%\ndef old(A):\n    return A - A.mean(0)", "`old` solves centred"),
        (SOLUTION, ANSWER, f"{ANSWER} + np.random.default_rng().normal()", "`centred` fails"),
        (SOLUTION, ANSWER, f"open('tenfold.toml').close()\n    {ANSWER}", "FileNotFoundError"),
    ],
)
def test_release_refuses_and_leaves_nothing_behind(course, path, old, new, expected):
    edit(path, old, new)
    with pytest.raises(InputError, match=f"not fit for release.*{expected}"):
        release(course, catalogue.assignment("mine", course))
    assert not [*course.root.glob("*/mine"), *course.root.glob("*.db")]


def test_a_formula_in_a_demo_is_found_also_with_other_variables(course):
    edit(SOLUTION, ANSWER, "return X - np.mean(X, axis=0)")
    demo = "# %%\nfrom grader import demo\n@demo\ndef show():\n    A = np.eye(2)\n"
    edit(SHEET, STUB, f"{STUB}{demo}    print(A, A - np.mean(A, axis=0))\n")
    assert "holds the answer to centred" in problems(course)

    edit(SHEET, "A - np.mean(A, axis=0)", "centerd(A)")
    assert "`show` needs `centerd`" in problems(course)


def test_a_helper_that_merely_starts_like_the_solution_is_no_leak(course):
    edit(SHEET, STUB, f"{STUB}# %%\ndef other(X):\n    {ANSWER} ** 2\n")
    assert problems(course) == ""


def test_the_command_line_shows_no_traceback(course):
    edit(SOLUTION, "points=2", "points=2, evidence=lambda X: 1 / 0")
    done = run("tenfold", "release", "mine", cwd=course.root, code=2)
    assert done.stderr.startswith(f"tenfold: {SOLUTION}, line 22: ZeroDivisionError")
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("place", ["submitted/eve/mine", "downloads/eve", "../elsewhere"])
def test_a_course_that_was_handed_in_is_never_run(course, place, monkeypatch):
    theirs = Course.create(course.root / place)
    new_assignment(theirs, "mine")
    edit(theirs.root / SOLUTION, "points=2", "points=99")
    work = theirs.root / "mine.py"
    work.write_text(SHEET.read_text())

    if place.startswith("submitted"):
        monkeypatch.chdir(theirs.root)
    assert public_cases.for_file(work).exercises["centred"].points == 2
    if not place.startswith("submitted"):
        monkeypatch.chdir(course.root.parent)
        with pytest.raises(InputError, match="check from within it"):
            public_cases.for_file(work)


def test_an_oral_round_draws_from_the_own_topic(course, tmp_path):
    built_in = catalogue.questions()["oral_expected_cost"].path.read_text("utf-8")
    for name in ("oral_first", "oral_second", "oral_third"):
        QUESTION.with_stem(name).write_text(built_in.replace("oral_expected_cost", name), "utf-8")
    options = ["general", "--data", tmp_path]
    assert "Second" in run("tenfold", "oral", *options, cwd=course.root, input="").stdout


def test_an_error_in_a_construction_s_flaw_is_named_with_its_place(course):
    (path,) = new_question(course, "made", "general", "construction")
    path.write_text(re.sub(r"(    def flaw\(.*\n)", r"\1        [][0]\n", path.read_text()))
    assert re.search(r"IndexError.* at made.py:\d+", problems(course, "made"))
