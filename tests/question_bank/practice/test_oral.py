import pytest

from question_bank import QuestionError
from question_bank.practice.oral import rounds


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
