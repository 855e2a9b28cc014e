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
