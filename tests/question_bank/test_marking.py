"""Marks and feedback, with the faults that users of other systems report."""

import ast
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Matrix, Max, Rational, exp, log, sqrt, symbols

import question_bank
from question_bank import QuestionError, Variant, mark
from question_bank import authoring as q
from question_bank.catalogue import Entry
from question_bank.display.terminal import without_latex
from question_bank.model.question import Template

x, y, n, k = symbols("x y n k")


def variant(*parts):
    question = q.Question("Text.", parts)
    template = Template(lambda _: question, "calculation", 1, 1)
    return Variant.of(question, Entry("trial", "bayes", "calculation", Path()), template, 0)


def marked(part, text):
    return mark(variant(part), {"a": text})["a"]


def status(part, text):
    return marked(part, text).status


@pytest.mark.parametrize("key", [Rational(2, 3), -sqrt(2), exp(-3), [1, log(2)], [[1, 2], [3, 4]]])
@pytest.mark.parametrize("decimals", [None, 2, 3])
def test_the_displayed_key_is_right(key, decimals):
    part = q.quantity("?", key, decimals=decimals, points=2)
    assert marked(part, part.key).score == 2


@pytest.mark.parametrize("text", ["0.27", "0.269", "0.26894142137", "e^-1/(1+e^-1)", "26.9%"])
def test_a_more_precise_answer_is_right(text):
    assert status(q.quantity("?", 1 / (1 + exp(1)), decimals=2), text) == "right"


def test_the_right_numbers_in_another_order_are_called_that():
    part = q.quantity("?", [1, 2, 3])
    assert "in another order" in marked(part, "3, 1, 2").feedback
    assert "Check entry 1, entry 2" in marked(part, "2, 2.5, 3").feedback


def test_named_entries_are_marked_by_name_and_not_by_place():
    part = q.quantity("?", [1, 2], names=["alpha_1", "b"])
    texts = ["b=2, α₁=1", r"\alpha_1=1, b=2", "x = (1, 2)", "b=1, alpha1=2", "b=1, 2"]
    assert [status(part, text) for text in texts] == [*["right"] * 3, "wrong", "unreadable"]
    assert status(q.formula("?", [x, 2], over={x: q.REAL}, names="uv"), "v=2, u=x") == "right"
    with pytest.raises(ValueError, match="different name for each"):
        q.quantity("?", [1, 2], names=["w", "w"])


def test_a_tie_rounds_up():
    tie = Rational("419.5675")
    assert q.dec(tie) == "419.568"
    assert q.dec(-tie) == "-419.568"
    assert status(q.quantity("?", tie), "419.568") == "right"
    assert q.quantity("?", Rational("0.0625") + Rational(1, 5000), decimals=3).key == "0.063"


@pytest.mark.parametrize("decimals", [1, 2, 4])
def test_the_stated_precision_is_the_applied_one(decimals):
    part = q.quantity("?", 1, decimals=decimals)
    assert f"to {decimals} decimal" in part.prompt
    assert status(part, f"1 + 0.5*10^(-{decimals})") == "right"
    assert status(part, f"1 + 0.501*10^(-{decimals})") == "wrong"


def test_exact_parts_take_no_decimals():
    part = q.quantity("?", Rational(1, 3), decimals=None)
    assert "exact value" in marked(part, "0.3333333333").feedback
    assert status(part, "2/6") == "right"


@pytest.mark.parametrize(
    ("up_to", "right", "wrong"),
    [
        ("sign", ["(-1, -2)"], ["(2, 4)", "(1, -2)"]),
        ("scale", ["(-3, -6)", "(0.447, 0.894)", "(1e-9, 2e-9)"], ["(0, 0)", "(2e-9, 1e-9)"]),
        ("order", ["{2, 1}"], ["1", "1, 2, 3", "1, 1"]),
    ],
)
def test_answers_that_are_not_unique(up_to, right, wrong):
    part = q.quantity("?", [1, 2], up_to=up_to)
    assert {status(part, text) for text in right} == {"right"}
    assert {status(part, text) for text in wrong} == {"wrong"}


@pytest.mark.parametrize(
    ("key", "over", "text", "expected"),
    [
        (x ** (7 / x), {x: q.POSITIVE}, "e^(7 ln(x)/x)", "right"),
        (x, {x: q.POSITIVE}, "sqrt(x^2)", "right"),
        (x, {x: q.REAL}, "sqrt(x^2)", "wrong"),
        (x, {x: q.REAL}, "e^ln(x)", "wrong"),
        (x, {x: q.REAL}, "max(x, -10)", "wrong"),
        (Max(x, y), {x: q.REAL, y: q.REAL}, "(x + y + |x - y|)/2", "right"),
        (x / 3, {x: q.REAL}, "0.333x", "wrong"),
        (x + 0 * n, {x: q.REAL, n: q.COUNT}, "x (-1)^(2n)", "right"),
        (n - k, {n: q.COUNT, k: q.Domain(0, n, whole=True)}, "|k - n|", "right"),
        (exp(-(x**2)), {x: q.REAL}, "1/exp(x^2)", "right"),
        (exp(-(x**2)), {x: q.REAL}, "exp(-x^2) + 1e-20", "wrong"),
        (-log(1 + exp(9 * x)), {x: q.REAL}, "ln(1 - sigmoid(9x))", "right"),
        ([2 * x, y], {x: q.REAL, y: q.REAL}, "(x + x, y)", "right"),
        (x, {x: q.POSITIVE}, "exp(exp(exp(x + 9)))", "unreadable"),
    ],
)
def test_formulas_are_compared_on_their_domain(key, over, text, expected):
    assert status(q.formula("?", key, over=over), text) == expected


def feature_map():
    def flaw(phi):
        inner = sum(f * f.subs(x, y) for f in phi)
        return (
            None if q.same(inner, (1 + x * y) ** 2, {x: q.REAL, y: q.REAL}) else "Another kernel."
        )

    sample = [1, sqrt(2) * x, x**2]
    return q.construction("?", sample, flaw=flaw, invalid=[[x]], over={x: q.REAL}, any_size=True)


def test_any_valid_construction_is_right():
    assert status(feature_map(), "(x^2, -sqrt(2) x, 1)") == "right"
    assert status(feature_map(), "(x, x, 1, x^2)") == "right"
    assert marked(feature_map(), "(1, 2x, x^2)").feedback == "Another kernel."
    assert "no value" in marked(feature_map(), "(1, ln(x - x))").feedback
    assert status(feature_map(), "(1, 1e20 x, x)") == "unreadable"


def test_choices():
    part = q.choice(q.Random("", 0), "?", "yes", {"yes": "It is.", "no": "It is not."})
    assert {status(part, t) for t in (part.key, f"({part.key.lower()})", " Yes")} == {"right"}
    assert "It is not." in marked(part, "no").feedback
    assert status(part, "Z") == "unreadable"


def test_rubrics_have_no_key_and_no_score():
    part = q.rubric("?", "Because.", required=["Says why."])
    assert (part.key, marked(part, "words").score) == (None, None)


@pytest.mark.parametrize(
    ("text", "feedback"),
    [
        ("[2 4; 6 8]", "Doubled."),
        ("[1 3; 2 4]", "transpose"),
        ("[-1 -2; -3 -4]", "sign"),
        ("[1 2; 0 4]", "row 2 column 1"),
        ("[1 2; 3 4.002]", "3 correct decimals"),
    ],
)
def test_wrong_answers_get_their_feedback(text, feedback):
    key = Matrix([[1, 2], [3, 4]])
    result = marked(q.quantity("?", key, wrong=[(2 * key, "Doubled.")]), text)
    assert result.score == 0
    assert feedback in result.feedback


def test_mistakes_that_tell_nothing_are_dropped():
    wrong = [(2, "same"), (Rational(1, 0), "none"), (4, "kept"), (4, "repeat")]
    assert [w.feedback for w in q.quantity("?", 2, wrong=wrong).wrong] == ["kept"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("(1, 3)", "3", "follow_through"),
        ("(1, 3)", "2", "right"),
        ("(1, 3)", "4", "wrong"),
        ("(1, 2)", "3", "wrong"),
        ("(0, 0)", "0", "wrong"),
        ("(0, 1)", "0", "wrong"),
        ("(1, 3", "3", "wrong"),
    ],
)
def test_follow_through(first, second, expected):
    parts = q.quantity("?", [1, 2]), q.quantity("?", 2, follow=lambda a: a[1] / a[0])
    assert mark(variant(*parts), {"b": second, "a": first})["b"].status == expected


def derivative():
    over = {x: q.POSITIVE}
    first = q.formula("?", x * log(x), over=over)
    return first, q.formula("?", log(x) + 1, over=over, follow=lambda a: a.diff(x))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("x^3", "3x²"),
        ("ln(2x) + e^x", "1/x + e^x"),
        ("x^x", "x^x (1 + ln x)"),
        ("sqrt(x) + x^(1/3)", "1/(2 sqrt(x)) + x^(-2/3)/3"),
        ("|x - 2| + relu(x - 1)", "sign(x - 2) + (1 + sign(x - 1))/2"),
        ("max(x, 2) + min(x, 2)", "1"),
        ("sin(x) cos(x)", "cos(2x)"),
        ("tanh(x) + sigmoid(x)", "4/(e^x + e^(-x))^2 + e^x/(1 + e^x)^2"),
        ("log2(x) + log10(x) + sign(x)", "(1/ln(2) + 1/ln(10))/x"),
    ],
)
def test_follow_through_between_formulas(first, second):
    assert mark(variant(*derivative()), {"a": first, "b": second})["b"].status == "follow_through"


def test_follow_through_is_not_tried_on_runaway_powers():
    later = q.quantity("?", 5, follow=lambda a: a.subs(x, 5))
    trial = variant(q.formula("?", x, over={x: q.REAL}), later)
    marks = mark(trial, {"a": "2^(((x/3)^12)^12)", "b": "1"})
    assert [result.status for result in marks.values()] == ["wrong", "wrong"]


def test_unreadable_text_has_no_score():
    result = marked(q.quantity("?", 1), "1,000")
    assert (result.score, result.read_as, result.position) == (None, None, 0)


def test_an_unknown_part_names_the_known_ones():
    with pytest.raises(QuestionError, match="Use a"):
        mark(variant(q.quantity("?", 1)), {"z": "1"})


@pytest.fixture(scope="module")
def trial():
    parts = [*derivative(), q.quantity("?", 1), q.quantity("?", [1, 2]), feature_map()]
    return variant(*parts, q.quantity("?", [[1, 2], [3, 4]]))


def assert_survives(trial, text):
    for result in mark(trial, {part.id: text for part in trial.parts}).values():
        assert (result.score is None) == (result.status == "unreadable")
        assert result.score is None or without_latex(result.feedback)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text(max_size=30))
def test_any_text_gets_a_mark_or_a_reason(trial, text):
    assert_survives(trial, text)


def test_fuzzing_with_pieces_of_answers(trial):
    pieces = [*"xx0129e+-*/^^()()[],;|!%½²=& \n", "99", ".5", "^T"]
    pieces += ["ln", "exp", "sqrt", "max(", r"\frac{", "}{", "}", "1e9", "1,5"]
    rng = random.Random(0)
    for _ in range(1500):
        assert_survives(trial, "".join(rng.choices(pieces, k=rng.randint(1, 9))))


def test_typed_text_meets_no_interpreter():
    root = Path(question_bank.__file__).parent
    names = {
        node.attr if isinstance(node, ast.Attribute) else node.id
        for folder in ("reading", "marking")
        for path in (root / folder).glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute | ast.Name)
    }
    assert "Unreadable" in names
    assert not names & {"eval", "exec", "sympify", "parse_expr", "parse_latex", "simplify"}
