import pytest

from question_bank.catalogue import entries
from question_bank.verify import verify


@pytest.mark.parametrize("name", entries())
def test_is_sound(name):
    assert verify(name, seeds=4).problems == ()
