"""`tenfold question`."""

import json
import re

import pytest
import typer
from typer.testing import CliRunner

from question_bank import QuestionError, draw
from tenfold.cli.question import question

app = typer.Typer()
app.command()(question)


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_json_has_the_documented_keys():
    variants = json.loads(run("shapley", "--seed", "7", "--count", "2", "--json"))
    assert [variant["seed"] for variant in variants] == [7, 8]
    assert set(variants[0]) == {"name", "seed", "text", "solution", "parts"}
    assert set(variants[0]["parts"][0]) == {"id", "kind", "prompt", "points", "key"}


def test_answers_are_marked():
    key = draw("shapley", 7).parts[0].key
    answers = ["--answer", f"a={key}", "--answer", "b=1,000"]
    [variant] = json.loads(run("shapley", "--seed", "7", *answers, "--json"))
    right, unclear, unanswered = variant["parts"]
    assert (right["score"], right["read_as"]) == (right["points"], key)
    assert unclear["score"] is None
    assert "score" not in unanswered


def test_the_solution_waits_until_it_is_asked_for():
    assert "Weight" not in run("shapley", "--seed", "7", "--answer", "a=99")
    shown = run("shapley", "--seed", "7", "--solution")
    assert "Weight" in shown
    assert "φ₁" in shown
    assert not re.search(r"[\\$]", shown)


def test_the_figure_is_saved_by_the_command_that_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = run("hard_margin_by_hand", "--seed", "3")
    assert list(tmp_path.iterdir()) == []
    again = run(*re.search(r"The figure: +tenfold question (.*)", shown)[1].split())
    [path] = tmp_path.iterdir()
    assert str(path) in again
    assert "<svg" in path.read_text("utf-8")
    assert "--figure" not in run("shapley")


def test_a_picked_seed_is_named():
    shown = run("gmm_e_step")
    assert run("gmm_e_step", "--seed", re.search(r"seed (\d+)", shown)[1]) == shown


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("nothing", "tenfold list"),
        ("shapley --answer a=1", "Add the --seed"),
        ("shapley --seed 1 --answer 1", "a=1/2"),
        ("shapley --seed 1 --answer z=1", "Use a, b, c"),
        ("shapley --seed 1 --answer a=1 --answer a=2", "Keep one"),
        ("shapley --seed 1 --answer a=1 --count 2", "Leave out --count"),
        ("shapley --figure", "Leave out --figure"),
        ("shapley --count 0", "at least one"),
    ],
)
def test_bad_input_names_the_remedy(arguments, remedy):
    with pytest.raises(QuestionError, match=remedy):
        run(*arguments.split())
