from contextlib import closing

import pytest
from typer.testing import CliRunner

from question_bank import QuestionError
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


def test_seed_and_topic_choose_the_draw(tmp_path, bank):
    options = ["--seed=4", "--topic=svm", "--topic=bayes"]
    one, other = ([a.name for a in oral(tmp_path / name, [], *options)[2]] for name in "ab")
    assert one == other
    assert {bank[name].topic for name in one} == {"svm", "bayes"}


def test_a_draw_spreads_over_topics_or_says_why_it_cannot_be_made(study):
    for _ in range(5):
        drawn = rounds.scripts(study, rounds.draw_round(study))
        assert len({script.variant.topic for script in drawn}) == 3
    with pytest.raises(QuestionError, match="Add a topic"):
        rounds.draw_round(study, ["sums"])


def test_phases_are_timed_and_end_only_once(study, clock):
    round_ = rounds.drop(study, rounds.draw_round(study, prepare=5), 1)
    clock.advance(minutes=7)
    assert (clock() - rounds.deadline(round_)).total_seconds() == 120
    for _ in range(2):
        round_ = rounds.end_phase(study, rounds.drop(study, round_, 2), "prepare")
    assert (rounds.phase(round_), round_.kept) == ("present", [2, 3])
    assert rounds.time_taken(round_, "prepare").total_seconds() == 7 * 60
