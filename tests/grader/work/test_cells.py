import json

from grader.work.submission import read_work
from tests.classroom import notebook_of

NAME = "shifted_offset"


IMPORT = "import numpy as np"


ANSWER = f"def {NAME}(b, t):\n    return b - np.log(t / (1 - t))"


def test_byte_order_marks_line_ends_and_old_formats_change_nothing(tmp_path):
    code = f"{IMPORT}\n{ANSWER}"
    windows = code.replace("\n", "\r\n")
    old = {"worksheets": [{"cells": [{"cell_type": "code", "input": code.splitlines(True)}]}]}
    for name, text in {
        "a.py": f"\ufeff{windows}",
        "b.IPYNB": "\ufeff" + json.dumps(notebook_of(windows)),
        "c.ipynb": json.dumps(old),
    }.items():
        (tmp_path / name).write_bytes(text.encode())
        assert read_work(tmp_path / name).code == code
