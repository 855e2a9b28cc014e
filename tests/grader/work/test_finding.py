import json

import pytest

from grader.errors import UnreadableWork
from grader.work.finding import find_work
from tenfold.catalogue import assignments
from tests.classroom import BAYES, notebook_of, script

NAME = "shifted_offset"


ANSWER = f"def {NAME}(b, t):\n    return b - np.log(t / (1 - t))"


WRONG = f"def {NAME}(b, t):\n    return b + np.log(t / (1 - t))"


def test_no_sheet_is_taken_for_another(tmp_path):
    for name, assignment in assignments().items():
        solved = assignment.sheet_path.read_text("utf-8") + "\nposterior = posterior(a, b)\n"
        (tmp_path / "a.py").write_text(f"from numpy import *\n{solved}", "utf-8")
        assert find_work(tmp_path, name, assignment.sheet.exercises).path.name == "a.py"
        for other in assignments().keys() - {name}:
            with pytest.raises(UnreadableWork, match="right sheet"):
                find_work(tmp_path, other, assignments()[other].sheet.exercises)


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"bayes.py": script(), "scratch.py": WRONG, "notes.ipynb": "{"}, "bayes.py"),
        ({"bayes.py": script(), "bayes_plots.py": "from bayes import posterior"}, "bayes.py"),
        ({"mine.py": ANSWER, "test_bayes.py": f"from mine import {NAME}"}, "mine.py"),
        ({"bayes.py": BAYES.sheet_path.read_text("utf-8"), "done/mine.py": ANSWER}, "mine.py"),
        ({"bayes.py": ANSWER, "old/bayes.py": WRONG}, "bayes.py"),
        ({"Bayes (1).py": ANSWER, "utils.py": "K = 1"}, "Bayes (1).py"),
        ({"bayes.py": BAYES.sheet_path.read_text("utf-8"), "mine.py": ANSWER}, "mine.py"),
        ({"bayes.py": BAYES.sheet_path.read_text("utf-8")}, "bayes.py"),
        ({"bayes.py": "from mine import *", "mine.py": ANSWER}, "bayes.py"),
        ({"bayes.py": ANSWER, "bayes.ipynb": json.dumps(notebook_of(ANSWER))}, "bayes.ipynb"),
    ],
)
def test_the_work_is_found(tmp_path, files, chosen):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert find_work(tmp_path, "bayes", BAYES.sheet.exercises, deep=True).path.name == chosen


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "There is no bayes.ipynb"),
        ({"bayes.ipynb": b'{"cells": ['}, "JSON breaks at line 1"),
        ({"bayes.ipynb": b"[1]"}, "is not a notebook"),
        ({"bayes.ipynb": b"[" * 10**5}, "is not a notebook"),
        ({"bayes.py": b"\xe4\xff"}, "UTF-8"),
        ({"bayes.py": b"def pca(X): pass"}, "right sheet"),
        ({"bayes.py": b"x = 1\n" * 200_000}, "more than 1,000 kB of code"),
        ({"bayes.py": ANSWER.encode(), "final.py": WRONG.encode()}, "different answers"),
    ],
    ids=range(8),
)
def test_what_cannot_be_graded_is_named(tmp_path, files, cause):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UnreadableWork, match=cause):
        find_work(tmp_path, "bayes", BAYES.sheet.exercises)
