import pytest

from question_bank.catalogue import entries
from question_bank.verify import verify


@pytest.mark.parametrize("name", entries())
def test_is_sound(name, drawn, monkeypatch):
    """That a seed always gives the same variant is left to the tests of drawing."""
    monkeypatch.setattr("question_bank.verify.draw", drawn)
    assert verify(name, seeds=4).problems == ()
