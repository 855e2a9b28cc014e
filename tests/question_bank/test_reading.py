"""Every way in which people type an answer, and what must be sent back to them."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from question_bank.arithmetic.bounded import rational, real
from question_bank.reading.limits import Unreadable
from question_bank.reading.names import read_named
from question_bank.reading.reader import read

VARIABLES = {"x": 3, "y": 5, "x_1": 2, "x_2": 7, "mu": 11, "sigma": 13, "lambda": 17, "n": 4}


def value(text):
    [result] = read(text, (), tuple(VARIABLES)).at({k: real(v) for k, v in VARIABLES.items()})
    return result


def entries(text, shape, any_size=False):
    return [rational(x) for x in read(text, shape, (), any_size).at({})]


@pytest.mark.parametrize(
    "text",
    [
        "0,25", "1/4", ".25", "25%", "2.5e-1", "¼", r"\frac{1}{4}", r"\frac14", r"$\dfrac{1}{4}$",
        "0{,}25", "25 %", r"25\%", "2,5E-1", "25e-2", " 1 / 4 \n", "+0.25", "(1/4)", "0,250",
        "2**-2", "2⁻²", "1÷4", "p = 1/4", "φ₁=0.25", "P(a | x) ≈ 0.25", r"\phi_1 = .25", "p* = ¼",
        "max(0,25; 0)", "min(1,2)/4", "|-1/4|", r"\left(\frac{1}{2}\right)^{2}", "1/2/2", "1/2*1/2",
        "2^-2",
    ],
)  # fmt: skip
def test_spellings_of_a_quarter(text):
    assert rational(value(text)) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("−3", -3), ("2²", 4), ("2^3^2", 512), ("1½", 1.5), ("-1½", -1.5), ("-2^2", -4),
        ("1/2 ln(4)", math.log(2)), ("3/2 ln 4 - 1", 1.5 * math.log(4) - 1),
        ("ln 2", math.log(2)), ("log2", math.log(2)), ("log2(8)", 3), ("log_10 100", 2),
        ("sqrt2", 2**0.5), ("√2/2", 0.5**0.5), ("2√3", 12**0.5), ("ln(0,5)", -math.log(2)),
        ("2x", 6), ("e^-1/(1+e^-1)", 1 / (math.e + 1)), ("ln3/2", math.log(3) / 2),
        ("np.exp(1)", math.e), ("2e^-1", 2 / math.e), ("(-2)^3", -8), ("3!/n!", 0.25),
        ("x1x2", 14), ("x₁ x_{2}", 14), ("x^2y", 45), ("x^2/2", 4.5), ("x(y+1)", 18),
        (r"\mu σ lambda", 2431), ("2mux", 66), ("λ/(2σ²)", 17 / 338), ("x ln x", 3 * math.log(3)),
        ("ln x^2", math.log(9)), ("ln(x)^2", math.log(3) ** 2), ("2|x-y|", 4), ("binom(n, 2)", 6),
        ("sin(pi)", 0), ("EXP(0)", 1), ("relu(-x)+sigmoid(0)", 0.5), ("(10^40+1)-10^40", 1),
        ("sqrt(0.3-0.1-0.2)", 0), ("1234,567", 1234.567), ("x/-y", -0.6),
    ],
)  # fmt: skip
def test_reads_as_a_person_does(text, expected):
    assert float(value(text)) == pytest.approx(expected, abs=1e-30, rel=1e-12)


@pytest.mark.parametrize(
    "text",
    [
        "(1,2)", "(1; 2)", "[1 2]", "1, 2", "1 2", "[[1],[2]]", "(1, 2)^T", "w = (1,0; 2,0)",
        "(1,0, 2,0)", "1,0 2,0", "[3 - 2  2]", "np.array([1., 2.])", "1\n2",
        r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}", "(max(0,1), 2)",
    ],
)  # fmt: skip
def test_vectors(text):
    assert entries(text, (2,)) == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "[[1,2],[3,-4]]", "[1 2; 3 -4]", "1, 2; 3, -4", "((1, 2), (3, -4))", "[[1 2]\n [3 -4]]",
        "[[1, 2],\n [3, -4]]", "1 2\n3 -4", "[1,0 2,0; 3,0 -4,0]", "[[1; 2], [3; -4]]",
        r"\begin{bmatrix} 1 & 2 \\ 3 & -4 \end{bmatrix}", "[[1 2] [3 -4]]",
    ],
)  # fmt: skip
def test_matrices(text):
    assert entries(text, (2, 2)) == [1, 2, 3, -4]


@pytest.mark.parametrize(
    "text",
    [
        "1/2 (2,4)", "(2,4)/2", "0.5*[2; 4]", "-(-1, -2)", r"\frac{1}{3} (3, 6)^T",
        "(2, 4)/sqrt4", "(1/2)(2, 4)", "1/sqrt(4) (1 + 1, 4)", "2 (1; 2)/2", "(4, 8)/(1 + 3)",
    ],
)  # fmt: skip
def test_a_common_factor_scales_every_entry(text):
    assert entries(text, (2,)) == [1, 2]


def test_a_common_factor_scales_a_matrix():
    assert entries("1/2 [[2, 4], [6, -8]]", (2, 2)) == [1, 2, 3, -4]
    assert entries("[2 4; 6 -8]/2", (2, 2)) == [1, 2, 3, -4]


def test_a_function_of_a_decimal_is_no_list():
    assert entries("2 sqrt(0,25)", (2,)) == [2, Fraction(1, 2)]


@pytest.mark.parametrize("text", ["1 + 2(1, 2)", "(1, 2)/2 + 1", "2/(1, 2)", "(1, 2)^2", "2(1, )"])
def test_other_arithmetic_on_a_vector_is_refused(text):
    with pytest.raises(Unreadable):
        entries(text, (2,))


def test_names_are_sent_back_where_the_entries_have_none():
    with pytest.raises(Unreadable, match="cannot be matched to an entry"):
        entries("w = 1, b = 2", (2,))


@pytest.mark.parametrize(
    "text",
    [
        "w=0.8, b=-1.8", "b=-1.8, w=0.8", "b=-1,8,w=0,8", "b = -9/5; w = 4/5", "w=0.8 b=-1.8",
        "(b = -(9/5), w = (4/5))", "$w = .8$, $b ≈ -1.8$", "b=-1.8\nw=0.8", "(w, b) = (0.8, -1.8)",
        "(b,w)=(-9, 4)/5",
    ],
)  # fmt: skip
def test_named_entries_go_to_their_places(text):
    assert [rational(x * 5) for x in read_named(text, ("w", "b")).at({})] == [4, -9]


@pytest.mark.parametrize(
    ("text", "reason", "position"),
    [
        ("b=1, 2", "called w, b", None), ("1, b=2", "called w, b", None),
        ("w=1, w=2", "called w, b", None), ("w=1, c=2", "called w, b", None),
        ("3, w=1, b=2", "called w, b", None), ("-(w=1, b=2)", "called w, b", None),
        ("(b, c) = (1, 2)", "called w, b", None), ("w = b = 1", "empty", None),
        ("w=1, b= c=2", "one value", 9), ("(b, w) = x = (1, 2)", "one value", 11),
        ("w=1, b=2, 3", "one value", 8), ("b=1, w=1,000", "1000 or 1.000", 7),
    ],
)  # fmt: skip
def test_unclear_names_are_sent_back(text, reason, position):
    with pytest.raises(Unreadable, match=reason) as refusal:
        read_named(text, ("w", "b"))
    assert refusal.value.position == position


def test_lists_of_any_size():
    assert entries("{1,2,3}", (2,), any_size=True) == [1, 2, 3]
    assert entries("4", (2,), any_size=True) == [4]
    assert entries("[[1, 2]]", (3, 2), any_size=True) == [1, 2]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("1,000", "1000", "1.000"),
        ("1/2x", "(1/2)*x", "1/(2*x)"),
        ("1/-2 ln(4)", "(1/-2)*ln(4)", "1/(-2*ln(4))"),
        ("1/2σ²", "(1/2)*sigma^2", "1/(2*sigma^2)"),
        ("ln 2x", "ln(2)*x", "ln(2*x)"),
        ("ln 3/2", "ln(3)/2", "ln(3/2)"),
        ("e^2x", "e^2*x", "e^(2*x)"),
        ("x^1/2", "(x^1)/2", "x^(1/2)"),
        ("e^-x/2", "(e^(-x))/2", "e^(-x/2)"),
        (r"2\frac{1}{2}", "2 + 1/2", "2*(1/2)"),
        ("1/(2e+1)", "2*10^(+1)", "2*e + 1"),
    ],
)
def test_ambiguous_text_names_both_readings(text, first, second):
    with pytest.raises(Unreadable) as refusal:
        value(text)
    assert f"{first} or {second}" in str(refusal.value)
    assert value(first) != value(second)


@pytest.mark.parametrize(
    ("text", "reason", "position"),
    [
        ("9^9^9^9", "out of range", 2), ("1e999999999", "out of range", 0),
        ("1e-999999999", "out of range", 0), ("exp(exp(exp(9)))", "out of range", 4),
        ("99999!", "out of range", 0), ("0.5^(10^40)", "out of range", 0),
        ("1 + 1/0", "no real value", 4), ("sqrt(-1)", "no real value", 0),
        ("(1 + 2", "needs closing", 0), ("1 + 2]", "no partner", 5), ("1 +", "must follow", 2),
        ("1 1/2", "operator between", 2), ("2 + foo", "'foo' is not a known name", 4),
        ("1/4 = 0.25", "equals sign", 4), ("1; 2", "one value", 1), ("2 @ 3", "'@'", 2),
        (r"\sqrt[3]{8}", "higher root", 5), ("max(0,5, 1)", "decimal point", 5),
        ("__import__('os')", "not a known name", 0), (" ", "empty", None),
        ("1" * 501, "500 characters", None), ("1+" * 130 + "1", "250 numbers and signs", None),
        ("-" * 60 + "1", "40 deep", 20),
    ],
)  # fmt: skip
def test_refusals_say_what_and_where(text, reason, position):
    with pytest.raises(Unreadable, match=reason) as refusal:
        value(text)
    assert refusal.value.position == position


@pytest.mark.parametrize(
    ("text", "shape", "reason"),
    [
        ("(1, 2, 3)", (2,), "needs 2 entries, not 3"),
        ("(0,5 -1)", (2,), "with semicolons"),
        ("(1, )", (2,), "Entry 2 is empty"),
        ("[1 2; 3]", (2, 2), "2 rows of 2 entries"),
        ("[1 2; 3 4]^T", (2, 2), "without a transpose"),
    ],
)
def test_wrong_shapes_are_sent_back(text, shape, reason):
    with pytest.raises(Unreadable, match=reason):
        read(text, shape)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("0,25", "0.25"), ("¼", "1/4"), ("2^3^2", "2^(3^2) = 512"), ("ln 2", "ln(2) ≈ 0.693147")],
)
def test_shows_how_it_read(text, shown):
    assert str(read(text)) == shown


def _combined(terms):
    return st.one_of(
        st.builds("{} {} {}".format, terms, st.sampled_from("+-*/"), terms),
        st.builds("({})".format, terms),
        st.builds("-{}".format, terms),
        st.builds("({})**2".format, terms),
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.recursive(st.sampled_from(["x", "y", "n"]), _combined, max_leaves=8))
def test_agrees_with_python_and_with_its_own_echo(text):
    try:
        expected = eval(text, {name: Fraction(v) for name, v in VARIABLES.items()})
        result = value(text)
    except ArithmeticError:
        return
    assert float(result) == pytest.approx(float(expected), rel=1e-14)
    assert float(value(str(read(text, (), tuple(VARIABLES))))) == pytest.approx(float(expected))
