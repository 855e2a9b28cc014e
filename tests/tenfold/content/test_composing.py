"""Sheets from the choices of `tenfold.toml`."""

import builtins
import json
import re
from pathlib import Path

import pytest

from grader.errors import InputError
from grader.work.cells import script_cells
from grader.work.names import Names
from tenfold import catalogue
from tenfold.course.folder import Course
from tenfold.notebooks import build, samples
from tests.kernel import execute, plots, printed


def composed(*entries, more=""):
    Path("tenfold.toml").write_text(
        f"[assignments.week]\nexercises = {json.dumps(entries)}\n{more}"
    )
    return catalogue.assignment("week", Course.current())


def code_of(sheet):
    return [cell.source.strip() for cell in sheet.cells if cell.kind == "code"]


def undefined(sheet):
    names = Names(*(node for cell in sheet.cells for node in sheet.code(cell).body))
    return (names.now.reads | names.later.reads) - names.now.binds - {*vars(builtins)}


@pytest.mark.parametrize("name", catalogue.assignments())
def test_a_whole_sheet_keeps_its_cells_and_each_exercise_can_stand_alone(course, name):
    original, whole = catalogue.assignment(name), composed(f"{name}.*")
    assert code_of(whole.sheet) == code_of(original.sheet)
    assert whole.notes == []
    text = whole.script().decode()
    assert [(c.kind, c.source) for c in script_cells(text)] == [
        (c.kind, c.source) for c in whole.sheet.cells
    ]
    for formula in re.findall(r"\$\$.*?\$\$", original.script().decode(), re.DOTALL):
        assert formula in text
    for exercise in original.exercises:
        alone = composed(f"{name}.{exercise}").sheet
        assert (alone.exercises, alone.written, undefined(alone)) == ([exercise], [], set())


def test_all_sheets_fit_into_one(course):
    sheet = composed(
        *(f"{name}.*" for name in catalogue.assignments(course) if name != "week")
    ).sheet
    assert undefined(sheet) == set()
    assert "\n".join(code_of(sheet)).count("import numpy as np") == 1


def test_a_mixed_sheet_runs_in_a_kernel_with_just_its_demos(course):
    names = ["quadratic_boundary", "centred", "linear_boundary", "policy_evaluation"]
    week = composed(*names, "why_linear", more="points = { centred = 7 }")
    blank = json.loads(week.notebook())
    assert [cell["id"] for cell in blank["cells"] if cell["id"] in names] == names
    cells = execute(samples.filled(blank, samples.solutions(week.scheme)), course.root).cells
    checks = {cell.id: printed(cell) for cell in cells if cell.id in names}
    assert all(verdict.startswith("✓") for verdict in checks.values())
    assert "7 of 7 points" in checks["centred"]
    demos = [re.search(r"def (\w+)", cell.source)[1] for cell in cells if plots(cell)]
    assert demos == re.findall(r"@demo\ndef (\w+)", week.script().decode())
    assert demos == ["boundaries", "two_simple_policies"]
    assert build.answer_id("action_values") not in [cell.id for cell in cells]


def test_what_is_left_out_is_explained_and_noted(course):
    week = composed("run_em")
    text = week.script().decode()
    assert text.index("`gmm_e_step` is not part of this") < text.index("def run_em")
    assert "# def gmm_e_step(" in text
    assert "On this sheet you build" not in " ".join(text.replace("#", "").split())
    assert any(note.startswith("run_em builds on gmm_e_step") for note in week.notes)


def test_text_moves_up_to_where_it_is_first_needed(course):
    text = composed("ridge_fit", "least_squares_fit").script().decode()
    marks = ["*normal equations*", "def ridge_fit", "was explained above", "def least_squares_fit"]
    assert sorted(marks, key=text.index) == marks
    assert text.count("*normal equations*") == 1


def headings(*entries):
    texts = (cell.source for cell in composed(*entries).sheet.cells if cell.kind == "markdown")
    return re.findall(r"(?m)^##+ (.*)", "\n".join(texts))


def test_no_heading_comes_twice_as_if_it_were_new(course):
    assert headings("linear_boundary", "posterior", "quadratic_boundary", "gaussian_classify") == [
        "Background: Gaussian classes",
        "1. The shape of the boundary",
        "2. Bayes' rule",
        "1. The shape of the boundary (continued)",
        "3. Gaussian classes",
    ]
    assert "Regression (continued)" in headings("ridge_fit", "posterior", "power_features")


@pytest.mark.parametrize("name", ["holdout_split", "fastica_step", "numerical_gradient"])
def test_a_section_that_no_chosen_exercise_needs_stays_out(course, name):
    assert not any(heading.startswith("Background") for heading in headings(name))


def test_what_only_the_background_relies_on_is_explained_but_not_specified(course):
    text = composed("epsilon_greedy").script().decode()
    assert "*return*" in text
    assert "def discounted_returns" not in text


def test_a_helper_for_demos_goes_with_them(course):
    assert "class DigitNetwork" not in composed("shapley_weight").script().decode()
    assert "class DigitNetwork" in composed("lrp_network").script().decode()


def test_the_text_follows_the_settings(course):
    week = composed("ransac_trials", more='title = "Outliers"\npackages = ["numpy"]')
    text = week.script().decode()
    assert not week.scheme.exercises["ransac_trials"].extension
    assert week.sheet.title == "Outliers"
    assert not re.search("Optional|do not count|use numpy, scipy", text)
    assert "carries no points" in composed("ensembles.*").script().decode()


def test_limits_are_the_assignments_or_else_the_courses(course):
    week = composed("pca", more="limits.seconds = 9\n[limits]\nseconds = 5\nmemory_mb = 200")
    assert (week.public_cases.limits.seconds, week.limits.memory_mb) == (9, 200)
    assert catalogue.assignment("mine", Course.current()).limits.seconds == 5


@pytest.mark.parametrize(
    ("entries", "more", "expected"),
    [
        (["postrior"], "", "`assignments.week.exercises`: There is no .* Did you mean 'posterior'"),
        (["bays.*"], "", "Did you mean 'bayes'"),
        (["bayes"], "", r'write "bayes\.\*"'),
        (["bayes.pca"], "", "no exercise in bayes called 'pca'"),
        (["posterior", "bayes.*"], "", "posterior is chosen twice"),
        (["why_linear"], "", "Add an exercise"),
        (["posterior", "costs_and_errors"], "", "about the demo `screening`, which needs"),
        (["pca"], "points.posterior = 1", "`assignments.week.points`: .* Choose from: pca"),
        (["pca"], "packages = ['own']", "cannot use `own`"),
    ],
)
def test_a_wrong_choice_is_named(course, entries, more, expected):
    with pytest.raises(InputError, match=expected):
        composed(*entries, more=more).notebook()


def test_names_that_clash_are_refused(course):
    for folder in ("sheets", "solutions"):
        Path("own", folder, "twin.py").write_text(Path("own", folder, "mine.py").read_text())
    with pytest.raises(InputError, match=r'Write "mine\.centred" or "twin\.centred"'):
        composed("centred").notebook()
    with pytest.raises(InputError, match="Both mine and twin have a centred"):
        composed("mine.*", "twin.*").notebook()
    sheet = Path("own/sheets/twin.py")
    sheet.write_text(sheet.read_text().replace("as np\n", "as np\nMixture = list\n"))
    with pytest.raises(InputError, match="twin and mixtures both define `Mixture`"):
        composed("twin.*", "run_em").notebook()
