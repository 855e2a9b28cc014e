from functools import cache

import pytest

from question_bank import draw
from question_bank.catalogue import entries


@pytest.fixture(scope="session")
def drawn():
    """`draw`, for the tests that go through the whole bank. They share their first variants."""
    bank, once = entries(), cache(draw)
    return lambda question, seed: once(bank.get(question, question), seed)
