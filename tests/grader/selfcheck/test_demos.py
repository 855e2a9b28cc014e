import pytest

from grader import demo


def in_a_notebook(body):
    exec(f"@demo\ndef show():\n    {body}", {"__name__": "__main__", "demo": demo})


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print(1 + 1)", "2"),
        ("np.eye(2)", "needs `np`. Run the cells above"),
        ("[][0]", "check cells pass?\nIt raised IndexError"),
        ("import not_installed", "pip install not_installed"),
    ],
)
def test_a_demo_runs_or_says_what_it_needs(capsys, body, said):
    in_a_notebook(body)
    assert said in capsys.readouterr().out


def test_validate_waits_for_no_demo(capsys, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    in_a_notebook("print(1 + 1)")
    assert capsys.readouterr().out == ""
