"""Composing exams."""

import pytest

from question_bank import QuestionError, draw_batch, mark
from question_bank.exams.blueprint import Blueprint, compose, mock_exam
from question_bank.exams.points import apportion


@pytest.mark.parametrize("seed", range(6))
def test_a_mock_exam_has_the_real_shape(seed):
    exam = mock_exam(seed)
    choices, *problems = exam.blocks
    assert (exam.points, exam.minutes, len(problems)) == (100, 120, 4)
    assert [(q.kind, q.points) for q in choices.questions] == [("choice", 4)] * 5
    assert all(10 <= block.points <= 30 for block in problems)
    assert 110 <= sum(question.minutes for question in exam.questions) <= 120
    assert "oral" not in {question.kind for question in exam.questions}


def test_keys_earn_the_exams_points():
    for question in mock_exam(1).questions:
        keyed = [part for part in question.parts if part.key]
        marks = mark(question, {part.id: part.key for part in keyed})
        assert [marks[part.id].score for part in keyed] == [part.points for part in keyed]


def test_variants_are_built_alike_and_all_differ():
    exams = compose(Blueprint(), seed=2, count=5)
    assert len({tuple((q.name, q.points) for q in exam.questions) for exam in exams}) == 1
    for place in zip(*(exam.questions for exam in exams), strict=True):
        assert len({question.fingerprint for question in place}) == 5


def test_variants_are_equally_long():
    exams = compose(Blueprint(questions=("value_iteration_by_hand", "tree_split")), 0, count=4)
    states = {exam.questions[0].parts[0].expects.shape for exam in exams}
    points = {len(exam.questions[1].given["y"]) for exam in exams}
    assert (states, points) == ({(3,)}, {8})


def test_named_questions_are_the_variants_that_the_question_command_shows():
    exams = compose(Blueprint(questions=("shapley",)), seed=7, count=3)
    shown = [(v.fingerprint, v.points) for v in draw_batch("shapley", 7, 3)]
    assert [(e.questions[0].fingerprint, e.points) for e in exams] == shown


@pytest.mark.parametrize(
    "blueprint",
    [
        Blueprint(topics=("svm", "bayes", "kernels"), minutes=90, points=60),
        Blueprint(kinds=("code", "derivation"), minutes=60, points=200),
        Blueprint(kinds=("choice",), minutes=15, points=10),
        Blueprint(topics=("bayes",), kinds=("oral",), minutes=20, points=12),
    ],
)
def test_wishes_are_met(blueprint):
    [exam] = compose(blueprint, seed=1)
    assert (exam.points, exam.minutes) == (blueprint.points, blueprint.minutes)
    assert 0.75 * exam.minutes <= sum(q.minutes for q in exam.questions) <= exam.minutes
    assert not blueprint.topics or {q.topic for q in exam.questions} == set(blueprint.topics)
    assert not blueprint.kinds or {q.kind for q in exam.questions} == set(blueprint.kinds)


def test_a_narrow_wish_without_a_time_gives_a_shorter_exam():
    [exam] = compose(Blueprint(topics=("bayes",), kinds=("choice",)), seed=1)
    assert [q.name for q in exam.questions] == ["bayes_choice"]
    assert exam.minutes == exam.questions[0].minutes


@pytest.mark.parametrize(
    ("wishes", "count", "reason"),
    [
        ({"questions": ("shaply",)}, 1, "Did you mean 'shapley'"),
        ({"topics": ("Bayes",)}, 1, "Did you mean 'bayes'"),
        ({"kinds": ("essay",)}, 1, "No kind is called 'essay'"),
        ({"questions": ("shapley", "shapley")}, 1, "named twice"),
        ({"questions": ("shapley",), "topics": ("svm",)}, 1, "Leave out topics"),
        ({"questions": ("shapley",), "points": 2}, 1, "too few"),
        ({"questions": ("oral_expected_cost",)}, 2, "only 1 of 2"),
        ({"topics": ("bayes",), "kinds": ("choice",), "minutes": 60}, 1, "does not fill 60"),
        ({"topics": ("bayes", "svm", "kernels"), "minutes": 10}, 1, "do not fit into 10 min"),
        ({"minutes": 0}, 1, "0 minutes"),
        ({}, 0, "0 variants"),
        ({"title": "a\0b"}, 1, "cannot be printed"),
        ({"title": " "}, 1, "empty"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(wishes, count, reason):
    with pytest.raises(QuestionError, match=reason):
        compose(Blueprint(**wishes), 1, count)


def test_points_are_shared_in_proportion():
    assert apportion(12, [1, 2, 3], [1, 1, 1]) == [2, 4, 6]
    assert apportion(5, [1, 100], [2, 1]) == [2, 3]


def test_a_blueprint_from_windows_is_read(tmp_path):
    path = tmp_path / "plan.toml"
    path.write_bytes('\ufefftitle = "Prüfung"\r\ntopics = ["svm"]\r\n'.encode())
    assert Blueprint.read(path) == Blueprint(title="Prüfung", topics=("svm",))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"topic = ['svm']", "unknown field `topic`"),
        (b"topics = 'svm'", "Expected `array`.*topics"),
        (b"points = 9.5", "Expected `int`.*points"),
        (b"points: 9", "line 1"),
        ("title = 'ü'".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_wrong_blueprint_gets_one_line(tmp_path, content, reason):
    path = tmp_path / "plan.toml"
    path.write_bytes(content)
    with pytest.raises(QuestionError, match=reason) as raised:
        Blueprint.read(path)
    assert "\n" not in str(raised.value)
