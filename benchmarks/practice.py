"""Time the practice page, with and without a history: `python -m benchmarks.practice`."""

import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from msgspec.structs import replace

from question_bank.practice import queue
from question_bank.practice.answering import Script
from question_bank.practice.progress import Progress
from question_bank.practice.records import Attempt
from question_bank.practice.schedule import reschedule
from question_bank.practice.study import Study
from question_bank.practice.web.app import Page

HISTORIES = (0, 3000, 30_000)
QUESTIONS, EXAMS = 40, 5


def add_history(study: Study, count: int) -> None:
    """`count` answered questions, twenty a day."""
    names = list(study.bank)
    with study.progress.transaction():
        script = Script.of(study, study.begin(study.new_variant("shapley"), "practice").id)
        assert script
        for part in script.variant.parts:
            script = script.check(part.id, part.key or "")
        for age in range(count, 0, -1):
            past = study.now() - timedelta(days=age / 20)
            name, credit = study.rng.choice(names), study.rng.random()
            done = replace(script.attempt, name=name, credit=credit, reviewed=past, left=past)
            study.progress.add(done)
        for name in {attempt.name for attempt in study.progress.all(Attempt)}:
            reschedule(study, name)


def measure(study: Study) -> dict[str, list[float]]:
    client = Page(study).test_client()
    times = defaultdict(list)

    def timed(label: str, path: str, data: dict[str, str] | None = None) -> None:
        start = time.process_time()
        method = "GET" if data is None else "POST"
        reply = client.open(path, method=method, data=data, follow_redirects=True)
        times[label].append(1000 * (time.process_time() - start))
        assert reply.status_code == 200, path

    for name in study.rng.sample(list(study.bank), QUESTIONS):
        timed("Start page", "/")
        timed("Progress", "/progress")
        timed("Choose what is due, and show it", "/questions", {})
        timed("Draw and show a question", "/questions", {"name": name})
        attempt = queue.unfinished(study, name)
        assert attempt
        variant = study.variant(attempt)
        assert variant
        for part in variant.parts:
            if part.key:
                path = f"/questions/{attempt.id}/parts/{part.id}"
                timed("Save and read a draft", f"{path}/draft", {"answer": part.key})
                timed("Check an answer", path, {"answer": part.key})
    for number in range(1, EXAMS + 1):
        timed("Start a mock exam", "/exam", {})
        timed("Hand in a blank one", f"/exam/{number}", {})
        timed("All summary cards", "/cards")
    return times


def main() -> None:
    for count in HISTORIES:
        with tempfile.TemporaryDirectory() as folder, closing(Progress(Path(folder))) as progress:
            study = Study(progress, rng=random.Random(count))
            add_history(study, count)
            print(f"{f'CPU ms, after {count} answers':34}{'runs':>6}{'median':>8}{'slowest':>9}")
            for label, values in measure(study).items():
                print(
                    f"{label:34}{len(values):6}{statistics.median(values):8.1f}{max(values):9.1f}"
                )


if __name__ == "__main__":
    main()
