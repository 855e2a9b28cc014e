import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from question_bank import QuestionError
from question_bank.catalogue import entries
from question_bank.practice.progress import FILE_NAME, FORMAT, Progress
from question_bank.practice.records import Attempt, Plan
from question_bank.practice.web.app import Page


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
    script.check("a", script.variant.parts[0].key)
    if edit:
        (tmp_path / "sums").mkdir()
        source = study.bank["doubling"].path.read_text()
        (tmp_path / "sums" / "doubling.py").write_text(source.replace(*edit))
    client = Page(replace(study, bank=entries(tmp_path))).test_client()
    assert "changed or gone" in client.get("/questions/1").text
    assert client.post("/questions/1/parts/b", data={"answer": "1"}).status_code == 410
    assert client.get("/").status_code == 200
    assert "2 / 8" in client.get("/progress").text
    assert study.progress.get(Attempt, 1).score == 2
