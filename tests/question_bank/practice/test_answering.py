import pytest


@pytest.fixture
def script(take):
    return take()


@pytest.fixture
def key(script):
    return script.variant.parts[0].key


def test_right_answers_and_a_full_rubric_settle_the_question(script, key):
    script = script.check("a", key).check("b", f"{key} + 1")
    assert not script.attempt.settled
    attempt = script.reveal("c", 1).tick("c", [0, 1]).attempt
    assert (attempt.score, attempt.credit, attempt.settled) == (8, 1, True)


def test_a_hint_or_a_miss_halves_the_credit_but_not_the_marks(script, key):
    for helped in (script.hint("a"), script.check("a", "1")):
        part = helped.check("a", key).parts["a"]
        assert (part.score, part.credit) == (2, 1)


def test_a_choice_found_by_elimination_earns_no_credit(take):
    script = take("svm_choice")
    key = script.variant.parts[0].key
    attempt = script.check("a", "B" if key == "A" else "A").check("a", key).attempt
    assert (attempt.score, attempt.credit) == (attempt.points, 0)


@pytest.mark.parametrize("text", ["1,000", "9^9^9^9", "((", " "])
def test_an_unreadable_answer_loses_nothing(script, key, text):
    script = script.check("a", text)
    assert script.attempt.reviewed is None
    assert script.check("a", key).parts["a"].credit == 2


@pytest.mark.parametrize("correction", ["((", "2"])
def test_follow_through_marks_stay_when_the_earlier_answer_changes(script, correction):
    script = script.check("a", "5").check("b", "6")
    assert script.check("a", correction).parts["b"].credit == 2


def test_an_answer_is_final_once_right_or_once_the_solution_is_open(script, key):
    assert script.check("a", key).check("a", "1").parts["a"].right
    assert script.reveal("a", 1).check("a", key).attempt.credit == 0


def test_bonus_points_and_unknown_ones_earn_no_marks(script):
    assert script.tick("c", [0, 1]).attempt.score == 0
    assert script.reveal("c", 1).tick("c", [0, 0, 2, -1, 99]).attempt.score == 2


def test_every_move_can_be_sent_twice(script, key, clock):
    moves = [("hint", "a"), ("check", "a", "1"), ("check", "a", key), ("reveal", "a", 1)]
    for move, *arguments in [*moves, ("reveal", "c", 1), ("tick", "c", [0])]:
        script = getattr(script, move)(*arguments)
        clock.advance(seconds=1)
        assert getattr(script, move)(*arguments).attempt == script.attempt
