import random
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from question_bank.catalogue import entries
from question_bank.practice import queue
from question_bank.practice.answering import Script
from question_bank.practice.progress import Progress
from question_bank.practice.schedule import standings
from question_bank.practice.study import Study
from question_bank.practice.web.app import Page


@dataclass
class Clock:
    time: datetime

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)


@pytest.fixture
def clock():
    return Clock(datetime(2030, 3, 1, 12).astimezone(UTC))


@pytest.fixture(scope="session")
def bank():
    return entries(Path(__file__).parents[2] / "stored" / "questions")


@pytest.fixture
def study(tmp_path, bank, clock):
    with closing(Progress(tmp_path)) as progress:
        yield Study(progress, bank, clock, random.Random(0))


@pytest.fixture
def take(study):
    return lambda name="doubling": Script.of(study, queue.take(study, name).id)


@pytest.fixture
def client(study):
    page = Page(study)
    page.testing = True
    return page.test_client()


@pytest.fixture
def review(study, take):
    def review(right=True):
        script = take()
        for part in script.variant.parts[:2]:
            script = script.check(part.id, part.key) if right else script.reveal(part.id, 1)
        script.reveal("c", 1).tick("c", [0, 1] if right else [])
        return standings(study)["doubling"]

    return review
