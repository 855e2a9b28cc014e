import pytest

from question_bank.catalogue import entries
from question_bank.model.figures import Plot, Points
from question_bank.verify import verify


@pytest.mark.parametrize("name", entries())
def test_is_sound(name, drawn, monkeypatch):
    """That a seed always gives the same variant is left to the tests of drawing."""
    monkeypatch.setattr("question_bank.verify.draw", drawn)
    assert verify(name, seeds=4).problems == ()


def test_no_point_of_a_plot_has_the_name_of_an_axis(drawn):
    for name in entries():
        if isinstance(plot := drawn(name, 0).figure, Plot):
            points = {text for m in plot.marks if isinstance(m, Points) for text in m.names}
            assert points.isdisjoint(plot.axes), name


def test_names_of_entries_are_in_the_order_of_the_task(drawn):
    parts = [part for name in entries() for part in drawn(name, 0).parts]
    named = [part for part in parts if getattr(part.expects, "names", ())]
    assert drawn("ridge_line", 0).parts[0] in named
    for part in named:
        assert f"({', '.join(part.expects.names)})" in part.task.replace("\\", "")
