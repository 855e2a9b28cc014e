from contextlib import closing

from typer.testing import CliRunner

from question_bank.catalogue import entries
from question_bank.practice.oral import rounds
from question_bank.practice.progress import Progress
from question_bank.practice.records import Attempt, Round
from tenfold.cli import app


def oral(folder, lines, *options):
    text = "".join(f"{line}\n" for line in lines)
    result = CliRunner().invoke(app, ["oral", *options], text, {"TENFOLD_DATA": str(folder)})
    assert result.exit_code == 0, result.exception
    with closing(Progress(folder)) as progress:
        return result.output, progress.latest(Round), progress.all(Attempt)


def test_a_piped_round_feeds_the_progress(tmp_path):
    output, round_, attempts = oral(tmp_path, ["7", "2", "", "", "99", "1, 2 x", *["all"] * 30])
    assert "Type the number of one question" in output
    assert output.count("Type numbers from 1") == 2
    assert "Follow-up:" in output
    assert rounds.phase(round_) == "result"
    assert [attempt.credit for attempt in attempts] == [1, None, 1]


def test_input_that_ends_early_keeps_the_marks_so_far(tmp_path):
    output, round_, attempts = oral(tmp_path, ["3", "", "", "none"])
    assert "Stopped early" in output
    assert rounds.phase(round_) == "mark"
    assert [attempt.credit for attempt in attempts] == [0, None, None]


def test_seed_and_topic_choose_the_draw(tmp_path):
    options = ["--seed=4", "svm", "bayes"]
    one, other = ([a.name for a in oral(tmp_path / name, [], *options)[2]] for name in "ab")
    assert one == other
    assert {entries()[name].topic for name in one} == {"svm", "bayes"}
