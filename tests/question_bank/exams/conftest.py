from unittest.mock import patch

import pytest

from question_bank.catalogue import entries
from question_bank.exams.blueprint import Blueprint, compose
from question_bank.exams.recording import record

EVERYTHING = Blueprint(questions=tuple(entries()))


@pytest.fixture(scope="session")
def whole_bank(drawn):
    """One exam of every template."""
    with patch("question_bank.drawing.draw", drawn):
        return compose(EVERYTHING, seed=1)[0]


@pytest.fixture(scope="session")
def whole_manifest(whole_bank):
    return record(EVERYTHING, [whole_bank])


@pytest.fixture(scope="session")
def manifest_of():
    def build(*questions, count=1, **wishes):
        blueprint = Blueprint(questions=questions, **wishes)
        return record(blueprint, compose(blueprint, 7, count))

    return build
