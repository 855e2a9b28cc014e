from dataclasses import replace

import pytest

from question_bank.practice import mock
from question_bank.practice.answering import Script
from question_bank.practice.records import Sitting
from question_bank.practice.schedule import standings
from question_bank.practice.tally import Tally, tally


@pytest.fixture
def sitting(study):
    return mock.sit(study)


def test_the_keys_and_full_rubrics_make_a_hundred_points(study, sitting):
    for id in sitting.attempts:
        script = Script.of(study, id)
        for part in script.variant.parts:
            script = script.type(part.id, part.key or "")
    mock.hand_in(study, sitting)
    for id in sitting.attempts:
        script = Script.of(study, id)
        for part in script.variant.parts:
            script = script.reveal(part.id, 1).tick(part.id, range(20))
    assert tally(study, sitting.attempts) == Tally(100, 100, 0)
    assert sum(each.mastery == 1 for each in standings(study).values()) == len(sitting.attempts)


def test_nothing_is_marked_or_revealed_before_the_hand_in(study, sitting):
    script = Script.of(study, sitting.attempts[0])
    part = script.check("a", script.variant.parts[0].key).hint("a").reveal("a", 1).parts["a"]
    assert (part.mark, part.work.hinted, part.work.steps) == (None, False, 0)
    assert mock.sit(study) == sitting


def test_at_the_deadline_the_paper_is_collected_as_it_stands(study, sitting, clock, client):
    early, late = (Script.of(study, id) for id in sitting.attempts[:2])
    for script in (early, late):
        answer = {"answer": script.variant.parts[0].key}
        client.post(f"/questions/{script.attempt.id}/parts/a/draft", data=answer)
        clock.advance(minutes=121)
    assert study.progress.get(Sitting, 1).handed_in == sitting.deadline
    assert tally(study, sitting.attempts).score == early.attempt.points
    assert "Result sheet" in client.get("/exam/1").text


def test_only_an_unreadable_answer_can_be_retyped_after_the_hand_in(study, take):
    script = Script.of(study, study.begin(take().variant, "sealed").id)
    a, b, _ = (part.key for part in script.variant.parts)
    script = script.type("a", "((").type("b", "1").hand_in()
    assert script.attempt.pending == 2 + 4
    attempt = script.check("a", a).check("b", b).attempt
    assert (attempt.score, attempt.pending, attempt.credit) == (2, 4, 0.5)


@pytest.mark.parametrize("last_move", [{"answer": "1"}, {"reveal": 1}])
def test_nothing_is_explained_while_a_part_may_be_retyped(study, take, client, last_move):
    def shown(part, data):
        page = client.post(f"/questions/2/parts/{part}", data=data, follow_redirects=True).text
        return [text for text in secrets if text in page]

    secrets = ["That is the square", "First step", 'class="key"', "remainder"]
    script = Script.of(study, study.begin(take().variant, "sealed").id)
    script.type("a", str(script.variant.parts[0].wrong[0].value)).type("b", "((").hand_in()
    assert shown("a", {"reveal": 2}) == shown("c", {"reveal": 1}) == []
    assert shown("b", {"answer": "(("}) == []
    assert shown("b", last_move) == secrets


def test_a_question_that_vanishes_during_the_exam_is_left_out(study, sitting):
    gone = Script.of(study, sitting.attempts[0]).attempt
    study = replace(study, bank={n: e for n, e in study.bank.items() if n != gone.name})
    mock.hand_in(study, sitting)
    assert tally(study, sitting.attempts).points == 100 - gone.points
