import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

import msgspec
import pytest

from question_bank import QuestionError
from question_bank.catalogue import entries
from question_bank.practice.progress import FILE_NAME, FORMAT, Progress
from question_bank.practice.records import Attempt, Memory, Plan, Round, Sitting
from question_bank.practice.schedule import standings
from question_bank.practice.study import Study
from question_bank.practice.tally import Tally, tally
from question_bank.practice.web.app import Page

STORED = Path(__file__).parents[2] / "stored"


def execute(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.execute(statement)


def newer(folder):
    Progress(folder).close()
    execute(folder, f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "Upgrade tenfold"),
        (lambda folder: execute(folder, "CREATE TABLE other (x)"), "another program"),
        (lambda folder: (folder / FILE_NAME).write_text("My notes. " * 99), "Move it away"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_alone(tmp_path, spoil, message):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(QuestionError, match=message):
        Progress(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_failed_transaction_leaves_nothing(study):
    def fail():
        with study.progress.transaction():
            study.progress.add(Plan())
            raise ValueError("midway")

    with pytest.raises(ValueError, match="midway"):
        fail()
    assert study.progress.all(Plan) == []


def test_two_programs_share_the_file(study, tmp_path):
    with closing(Progress(tmp_path)) as other:
        assert [each.add(Plan()).id for each in (study.progress, other, study.progress)] == [
            1,
            2,
            3,
        ]


@pytest.mark.parametrize(
    "edit", [None, ("Let", "Take"), ("2 * n + 1,", "2 * n + 3,"), ("rng.pick", "rng.gone")]
)
def test_progress_outlives_its_template(study, take, tmp_path, edit):
    script = take()
    script.check("a", script.variant.parts[0].key).type("c", "My own <words>")
    if edit:
        (tmp_path / "sums").mkdir()
        source = study.bank["doubling"].path.read_text()
        (tmp_path / "sums" / "doubling.py").write_text(source.replace(*edit))
    client = Page(replace(study, bank=entries(tmp_path))).test_client()
    shown = client.get("/questions/1").text
    assert "changed or gone" in shown
    assert "My own &lt;words&gt;" in shown
    assert client.post("/questions/1/parts/b", data={"answer": "1"}).status_code == 410
    assert client.get("/").status_code == 200
    assert "2 / 8" in client.get("/progress").text
    assert study.progress.get(Attempt, 1).score == 2


@pytest.fixture(params=range(1, FORMAT + 1))
def stored(request, tmp_path, bank, clock):
    """A sample of each format. Of the questions that it names, all but one have gone."""
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((STORED / f"progress-{request.param}.sql").read_text("utf-8"))
    with closing(Progress(tmp_path)) as progress:
        yield Study(progress, {"doubling": bank["doubling"]}, clock)


def test_stored_history_is_read_whole(stored):
    results = [(a.score, a.credit) for a in stored.progress.all(Attempt, name="doubling")]
    assert results == [(6, 0.625), (8, 1), (8, 1), (0, None)]
    assert len(stored.progress.all(Attempt)) == 22
    assert tally(stored, stored.progress.get(Sitting, 1).attempts) == Tally(4, 100, 11)
    assert tally(stored, stored.progress.get(Round, 1).kept) == Tally(1, 12, 9)
    client = Page(stored).test_client()
    assert "It is 2n + 1." in client.get("/questions/1").text
    assert "4 of 100 points" in re.sub(r"<.*?>", "", client.get("/exam/1").text)
    for path in ("/progress", "/exam", "/oral", "/oral/1"):
        assert client.get(path).status_code == 200


def test_a_stored_schedule_goes_on(stored):
    standing = standings(stored)["doubling"]
    assert (standing.reviews, standing.mastery) == (3, pytest.approx(0.91, abs=0.02))
    assert stored.progress.get(Memory, 1).due == datetime(2030, 3, 5, 12, tzinfo=UTC)
    assert stored.exam_date == date(2030, 7, 15)
    Page(stored).test_client().post("/questions/22/parts/a", data={"reveal": 1})
    standing = standings(stored)["doubling"]
    assert (standing.reviews, standing.mastery) == (4, 0)


def test_a_stored_draft_is_still_in_its_field(stored):
    client = Page(stored).test_client()
    assert "/questions/22" in client.get("/").text
    shown = client.get("/questions/22").text
    assert 'value="2·(1"' in shown
    assert "Weil &#39;ungerade&#39;…</textarea>" in shown


def test_no_request_reads_the_history_of_other_questions(study, client, review, clock):
    def steps_of_the_database():
        steps = []
        study.progress._db.set_progress_handler(lambda: steps.append(1), 1)
        for path in ("/", "/progress"):
            client.get(path)
        client.post("/questions", data={"topic": "sums"})
        review()
        clock.advance(days=1)
        return len(steps)

    review()
    old = msgspec.structs.replace(study.progress.get(Attempt, 1), name="shapley", left=clock())
    counts = []
    for _ in range(2):
        with study.progress.transaction():
            for _ in range(300):
                study.progress.add(old)
        clock.advance(days=1)
        counts.append(steps_of_the_database())
    assert counts[1] - counts[0] < 300
