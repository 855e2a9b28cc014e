import pytest

from grader.running.worker import Worker
from grader.work.submission import read_work
from tenfold.notebooks import build
from tests.classroom import BAYES, judged, not_passed, notebook_of
from tests.kernel import execute, printed

NAME = "shifted_offset"


IMPORT = "import numpy as np"


ANSWER = f"def {NAME}(b, t):\n    return b - np.log(t / (1 - t))"


WRONG = f"def {NAME}(b, t):\n    return b + np.log(t / (1 - t))"


BOOM = "import os; os._exit(1)"


def scaled(factor):
    """An answer that is right if the expression is 1."""
    return f"def {NAME}(b, t):\n    return b - ({factor}) * np.log(t / (1 - t))"


RUNNABLE = {
    "helper in a later cell": ([scaled("one()"), "def one(): return 1"], True),
    "defined twice": ([WRONG, ANSWER], True),
    "defined twice, the last wrong": ([ANSWER, WRONG], False),
    "constant changed later": (["K = 1", scaled("K"), "K = 2"], False),
    "constant changed in a loop": (["K = 0", scaled("K"), "for K in range(2): pass"], True),
    "default bound early": (["K = 1", "def k(v=K): return v", scaled("k()"), "K = 2"], True),
    "augmented": (["K = 3\nK -= 2", scaled("K")], True),
    "table filled by item": (["T = {}", scaled("T['a']"), "T['a'] = 1"], True),
    "table filled by method": (["T = []", "for i in range(2): T.append(i)", scaled("T[1]")], True),
    "table filled through an alias": (["T = []", "U = T", "U.append(1)", scaled("T[0]")], True),
    "rows filled in a loop": (["T = [[]]", "for r in T: r.append(1)", scaled("T[0][0]")], True),
    "table filled by a helper": (
        ["T = []\ndef fill(t): t.append(1)\nfill(T)", scaled("T[0]")],
        True,
    ),
    "global set by a helper": (
        ["def setup():\n    global K\n    K = 1\nsetup()", scaled("K")],
        True,
    ),
    "registered by a decorator": (
        [
            "R = {}\ndef put(f): R[f.__name__] = f",
            "@put\ndef one(): return 1",
            scaled("R['one']()"),
        ],
        True,
    ),
    "class": (
        [
            "from dataclasses import dataclass\n@dataclass\nclass C:\n    k: int = 1",
            scaled("C().k"),
        ],
        True,
    ),
    "cached helper": (
        ["import functools\n@functools.cache\ndef k(): return 1", scaled("k()")],
        True,
    ),
    "lambda": ([f"{NAME} = lambda b, t: b - np.log(t / (1 - t))"], True),
    "alias": ([ANSWER.replace(NAME, "mine"), f"{NAME} = mine"], True),
    "wrapped": ([ANSWER, f"{NAME} = np.vectorize({NAME})"], True),
    "defined in a branch": (
        [f"if __name__ == '__main__':\n    {NAME} = lambda b, t: b - np.log(t / (1 - t))"],
        True,
    ),
    "star import": (["from math import *", scaled("cos(0)")], True),
    "submodule": (["import scipy.special\nimport scipy", scaled("scipy.special.gamma(1)")], True),
    "patched module": (["np.one = 1", scaled("np.one")], True),
    "name in a string": (["K = 1", scaled("eval('K')")], True),
    "comprehension": (["n = 1\nT = [n for _ in range(2)]\nn = 5", scaled("T[0]")], True),
    "fallback import": (
        ["try:\n    from absent import K\nexcept ImportError:\n    K = 1", scaled("K")],
        True,
    ),
    "magics": (["%config Completer.use_jedi = False\n!echo hi\nK = 1", scaled("K")], True),
    "timed cell": ([f"%%time\n{ANSWER}"], True),
    "timed line": (["%time K = 1", scaled("K")], True),
    "modulo at the start of a line": (["K = (7\n% 2)", scaled("K")], True),
    "indented cell": (["    K = 1", scaled("K")], True),
}


UNTIDY = {
    "demo in the answer's cell": [f"{ANSWER}\nprint({NAME}(0, 0.5))\n{BOOM}"],
    "endless demo": [ANSWER, f"while True:\n    {NAME}(0, 0.5)"],
    "endless demo on a needed table": ["T = [1]", scaled("T[0]"), "while True: T.count(1)"],
    "demo on a needed constant": [
        "K = np.exp(0)",
        scaled("K"),
        f"import os; os._exit(int({NAME}(0, .5)))",
    ],
    "demo that reuses the name": [ANSWER, f"{NAME} = {NAME}(0, 0.5)"],
    "demo that reuses a local's name": [ANSWER, "import os\nt = b = os._exit(1)"],
    "stub further down": [
        ANSWER,
        f"def {NAME}(b, t):\n    'Doc.'\n    raise NotImplementedError()",
    ],
    "guarded imports": [
        "try:\n    import torch\n    from math import cos\nexcept ImportError:\n    pass",
        scaled("cos(0)"),
    ],
    "a name that numpy has removed": ["from numpy import no_more, cos", scaled("cos(0)")],
    "pylab": ["%pylab inline", scaled("cos(0)")],
    "stray space before a demo": [f"{ANSWER}\n\n print(1)"],
    "sleeping demo on a needed table": [
        "import time\nT = [1]",
        scaled("T[0]"),
        "while T: time.sleep(1)",
    ],
    "asking again and again": [
        "T = [1]",
        scaled("T[0]"),
        "while T:\n    try: input()\n    except: pass",
    ],
    "input": ["name = input()", ANSWER],
    "absent packages": ["import torch, math\nimport solutions\nK = math.cos(0)", scaled("K")],
    "absent star import": ["from solutions import *", ANSWER],
    "annotation from an absent package": [ANSWER.replace("b, t", "b: torch.Tensor, t")],
    "syntax error in another cell": ["def broken(:\n    pass", ANSWER],
    "syntax error in the same cell": [f"def broken(:\n    pass\n\n{ANSWER}\nprint 'done'"],
    "misspelt magic": ["% matplotlib inline\nK = 1", scaled("K")],
    "null byte": ["x = '\0'", ANSWER],
    "deep nesting elsewhere": ["x = " + "(" * 5000 + ")" * 5000, "y = " + "+1" * 5000, ANSWER],
}


def verdict_on(worker, path, content):
    return judged(worker, path, content, [NAME])[NAME]


@pytest.mark.parametrize(("cells", "is_right"), RUNNABLE.values(), ids=RUNNABLE)
def test_the_function_is_the_one_at_the_end(worker, tmp_path, cells, is_right):
    verdict = verdict_on(worker, tmp_path / "a.ipynb", notebook_of(IMPORT, *cells))
    assert verdict.status == ("passed" if is_right else "wrong"), verdict.message


def test_a_real_kernel_agrees(tmp_path):
    check = f"from tenfold.selfcheck import check; check('bayes', '{NAME}')"
    cells = [c for cells, _ in RUNNABLE.values() for c in ("%reset -f", IMPORT, *cells, check)]
    done = execute(notebook_of(*cells), tmp_path).cells
    marks = [printed(cell)[0] == "✓" for cell in done if cell.source == check]
    assert marks == [is_right for _, is_right in RUNNABLE.values()]


@pytest.mark.parametrize("cells", UNTIDY.values(), ids=UNTIDY)
def test_a_right_answer_keeps_its_marks(worker, tmp_path, cells):
    verdict = verdict_on(worker, tmp_path / "a.ipynb", notebook_of(IMPORT, *cells))
    assert verdict.status == "passed", verdict.message


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([ANSWER[:-1]], "SyntaxError: '(' was never closed.\nSee cell 2, line 2"),
        ([f"def {NAME}(b, t):\n    raise NotImplementedError", ANSWER[:-1]], "SyntaxError"),
        ([scaled("1 // 0")], "ZeroDivisionError"),
        (["K = {}['a']", scaled("K")], "KeyError: 'a'.\nSee cell 2, line 1: `K = {}['a']`"),
        (["def k(x):\n    return x[0]", scaled("k(1)")], "x[0]`\nIt got there from cell 3, line 2"),
        (["from sklearn.utils import shuffle", scaled("shuffle")], "It needs `sklearn`"),
        ([f"from reference.bayes import {NAME}"], "It needs `reference`"),
        (["from reference.bayes import *"], "It needs `reference`"),
        ([f"def {NAME}(b, t):\n    import pandas"], "It needs `pandas`"),
        (
            ["def k():\n    raise NotImplementedError", scaled("k()")],
            "NotImplementedError.\nSee cell 2",
        ),
    ],
)
def test_an_error_names_its_cause(worker, tmp_path, cells, expected):
    verdict = verdict_on(worker, tmp_path / "a.ipynb", notebook_of(IMPORT, *cells))
    assert verdict.status == "error"
    assert expected in verdict.message


def test_a_script_s_lines_are_numbered_as_in_the_file(worker, tmp_path):
    text = (
        f'# %% [markdown]\n# Title\n\n# %%\n{IMPORT}\n\n\n# %% exercise="x"\n\n{scaled("1 // 0")}'
    )
    assert (
        "See line 11, in `shifted_offset`: `return b -"
        in verdict_on(worker, tmp_path / "a.py", text).message
    )


def test_own_modules_packages_and_data_come_along(worker, tmp_path):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools" / "numbers.py").write_text("def one(): return int(open('one.txt').read())")
    (tmp_path / "one.txt").write_text("1")
    (tmp_path / "utils.py").write_text(
        "import matplotlib.pyplot as plt\nfrom tools.numbers import one"
    )
    cells = [IMPORT, "import utils", scaled("utils.one()")]
    assert not_passed(judged(worker, tmp_path / "a.ipynb", notebook_of(*cells), [NAME])) == {}


@pytest.mark.parametrize(
    "cells",
    [
        ["import sys\nsys.path.append('lib')", "from deep import one"],
        ["%run flat.py"],
        ["%%writefile made.py\ndef one(): return 1", "from made import one"],
    ],
)
def test_other_ways_to_reach_an_own_module(worker, tmp_path, cells):
    (tmp_path / "lib").mkdir()
    for module in ("lib/deep.py", "flat.py"):
        (tmp_path / module).write_text("def one(): return 1")
    verdict = verdict_on(worker, tmp_path / "a.ipynb", notebook_of(IMPORT, *cells, scaled("one()")))
    assert verdict.status == "passed", verdict.message


def test_a_retyped_answer_and_a_deleted_import_keep_the_marks(worker, tmp_path):
    notebook = notebook_of() | {
        "cells": [build.new_cell("markdown", ANSWER, build.answer_id(NAME))]
    }
    assert verdict_on(worker, tmp_path / "a.ipynb", notebook).status == "passed"


def test_an_old_answer_that_was_made_text_stays_text(worker, tmp_path):
    notebook = notebook_of(ANSWER)
    notebook["cells"].append(build.new_cell("raw", WRONG, build.answer_id(NAME)))
    assert verdict_on(worker, tmp_path / "a.ipynb", notebook).status == "passed"


def test_scipy_loads_in_a_child_whose_server_has_not_seen_it(tmp_path):
    work = "import scipy as sc\n" + scaled("sc.special.gamma(1) * sc.stats.norm.cdf(99)")
    with Worker(["numpy", "scipy"]) as fresh:
        assert not_passed(judged(fresh, tmp_path / "a.py", work, [NAME], seconds=60)) == {}


def test_a_linked_module_is_not_followed(tmp_path):
    (tmp_path / "utils.py").symlink_to(BAYES.sheet_path)
    (tmp_path / "a.py").write_text("import utils")
    assert read_work(tmp_path / "a.py").companions == {}
