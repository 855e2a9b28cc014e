"""What holds for every command."""

import os
import pty
import shlex
import subprocess
from contextlib import suppress
from importlib.metadata import version

import pytest
from typer.main import get_command

from tenfold.cli import app
from tests.classroom import run


def commands(command=None, words=("tenfold",)):
    command = command or get_command(app)
    yield " ".join(words), command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))


COMMANDS = dict(commands())


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_parses_and_explains_every_option(name):
    example = COMMANDS[name].help.partition("Example: ")[2].splitlines()[0]
    assert example.startswith(name)
    shown = max((each for each in COMMANDS if example.startswith(each)), key=len)
    COMMANDS[shown].make_context(shown, shlex.split(example.removeprefix(shown)))
    assert [option.name for option in COMMANDS[name].params if not option.help] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("tenfold gr", "grade"),
        ("tenfold grade bay", "bayes"),
        ("tenfold check -k shifted_o", "shifted_offset"),
        ("tenfold grade bayes --sch", "--scheduler"),
        ("tenfold exam --format moo", "moodle"),
        ("tenfold exam --question cost_thr", "cost_threshold"),
    ],
)
def test_the_shell_completes(tmp_path, typed, offered):
    (tmp_path / "tenfold.toml").write_text("not = toml = at all")
    asked = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    env = os.environ | asked | {"_TENFOLD_COMPLETE": "complete_bash"}
    assert run("tenfold", cwd=tmp_path, env=env).stdout.split() == [offered]


def test_help_does_not_suggest_that_a_flag_takes_a_value(tmp_path):
    shown = run("tenfold", "new", "question", "-h", cwd=tmp_path).stdout
    assert "--json" in shown
    assert "bool" not in shown


def test_progress_is_shown_in_a_terminal_only(tmp_path):
    command = ["tenfold", "verify", "shapley", "--seeds=1"]
    assert run(*command, cwd=tmp_path).stderr == ""

    ours, theirs = pty.openpty()
    shown, env = b"", os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env), suppress(OSError):
        os.close(theirs)
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert b"Verifying" in shown


def test_the_version(tmp_path):
    assert run("tenfold", "--version", cwd=tmp_path).stdout.strip() == version("tenfold")
