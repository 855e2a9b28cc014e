import json

import nbformat
from nbgrader.nbgraderformat import MetadataValidator

from tenfold.notebooks import build
from tests.classroom import right, script, totals


def test_an_untidy_notebook_is_rebuilt_for_nbgrader(classroom):
    notebook = classroom.notebook(why_linear="<script>alert(1)</script> as $a<b$")
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        del cell["id"]
    answer = next(cell for cell in notebook["cells"] if cell["source"] == right()["posterior"])
    answer["outputs"] = [
        {"output_type": "display_data", "data": {"image/png": "AAAA", "text/html": "<script>"}},
        {"output_type": "display_data", "data": {"image/png": '"><script>'}},
    ]
    notebook["cells"] = [cell for cell in notebook["cells"] if "check(" not in str(cell["source"])]
    notebook["cells"] += [answer, answer | {"source": "mine = '\ud800'"}]
    classroom.hand_in("a", notebook, "Bayes (final).ipynb")

    assert totals(classroom.grade()) == {"a": 25}

    path = classroom.folder("a", "autograded") / "bayes.ipynb"
    rebuilt = nbformat.read(path, as_version=4)
    nbformat.validate(rebuilt)
    MetadataValidator().validate_nb(rebuilt)
    cells = {cell.id: cell for cell in rebuilt.cells}
    assert cells["posterior-answer"].source == right()["posterior"]
    assert cells["posterior-answer"].outputs[0].data == {"image/png": "AAAA"}
    assert "alert(1)" in cells["why_linear"].source
    assert "mine = " in path.read_text("utf-8")
    assert "<script" not in path.read_text("utf-8")


def test_a_written_answer_in_an_odd_place_goes_to_a_person(classroom):
    inside, comment = classroom.notebook(), classroom.notebook()
    index = [cell["id"] for cell in inside["cells"]].index("why_linear")
    inside["cells"][index - 1]["source"] = [*inside["cells"][index - 1]["source"], "\n\nIt shifts."]
    comment["cells"].insert(index + 1, build.new_cell("code", "# It shifts.", "mine"))
    pasted = classroom.notebook(why_linear="![a](attachment:a.png)")
    pasted["cells"][index]["attachments"] = {
        "a.png": {"image/png": "AAAA"},
        "b": {"text/html": "x"},
    }
    for student, work in {"inside": inside, "comment": comment, "pasted": pasted}.items():
        classroom.hand_in(student, work)
    classroom.hand_in("exported", script() + "# The quadratic terms of both classes cancel.")
    classroom.grade()
    scores = {
        s: (each["why_linear"], each["costs_and_errors"])
        for s, each in classroom.auto_scores().items()
    }
    assert scores == dict.fromkeys(["inside", "comment", "pasted"], (None, 0)) | {
        "exported": (None, None)
    }
    cell = json.loads((classroom.folder("pasted", "autograded") / "bayes.ipynb").read_bytes())[
        "cells"
    ][index]
    assert (cell["source"], [*cell["attachments"]]) == ("![a](attachment:a.png)", ["a.png"])
