import random
import re
import subprocess
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import pytest

from question_bank.catalogue import entries
from question_bank.practice import queue
from question_bank.practice.answering import Script
from question_bank.practice.progress import Progress
from question_bank.practice.study import Study
from question_bank.practice.web.app import Page

DOUBLING = """
from question_bank import authoring as q

@q.template("derivation", minutes=5, difficulty=1)
def doubling(rng):
    n = rng.pick(list(range(11, 19)))
    return q.Question(f"Let $n = {n}$.", [
        q.quantity("Double it.", 2 * n, points=2, hint="Add it to itself.",
                   steps=["First step.", "Second step."], wrong=[(n * n, "That is the square.")]),
        q.quantity("Add one.", 2 * n + 1, points=2, follow=lambda a: a + 1),
        q.rubric("Why is that odd?", "It leaves a remainder.", points=4,
                 required=["Divides.", "Names the remainder."], bonus=["Generalises."]),
    ])
"""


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
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    (folder / "sums").mkdir()
    (folder / "sums" / "doubling.py").write_text(DOUBLING)
    return entries(folder)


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


class Server:
    """The real command, on one data folder and, once started, one port."""

    def __init__(self, data):
        self.data, self.port, self.process = data, 0, None

    def start(self):
        command = [
            "tenfold",
            "practice",
            "--no-browser",
            f"--port={self.port}",
            "--data",
            self.data,
        ]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if "Ctrl+C" in line:
                break
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.output)
        assert found, self.output
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()
