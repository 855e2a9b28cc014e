"""LaTeX for authors, Unicode for the terminal, and pictures."""

import pytest
from sympy import Matrix, Rational, Symbol, sqrt

from question_bank import authoring as q
from question_bank.display.unicode_maths import UnknownLatex, unicode_maths


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (q.linear((2, "x"), (-1, "y"), (0, "z"), (Rational(-1, 2), "")), "2x − y − 1/2"),
        (q.linear((0, "x")), "0"),
        (q.signed_sum([3, -2, 0]), "3 − 2 + 0"),
        (q.products([2, -1], [3, 4]), "2·3 + (−1)·4"),
        (q.power(-2, 2) + "+" + q.power(Rational(1, 2), 3), "(−2)² + (1/2)³"),
        (q.power(2 * Symbol("x"), 2), "(2x)²"),
        (q.result(sqrt(2)), "√2 ≈ 1.414"),
        (q.dec([Rational(1, 2), 10, Rational(2, 3)]), "(0.5, 10, 0.667)"),
        (q.tex(Matrix([[1, 2], [3, 4]])), "[1, 2; 3, 4]"),
        (q.grid([1, 2]), "[1; 2]"),
        (r"\frac{1}{2} x", "(1/2)x"),
        (r"\frac{a + b}{2 \sigma^2}", "(a + b)/(2σ²)"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"\frac{1}{n} \sum_{i=1}^n x_i", "(1/n) ∑ᵢ₌₁ⁿ xᵢ"),
        (r"e^{-\gamma d} y", "e^(−γd) y"),
        (r"\sqrt{2} x + \sqrt{2 x}", "√2 x + √(2x)"),
        (r"\lVert w \rVert^2 \le -1", "‖w‖² ≤ −1"),
        (r"\frac{1}{2} \lVert w \rVert^2", "(1/2)‖w‖²"),
        (r"w^\top x \in \mathbb{R}", "wᵀx ∈ ℝ"),
        (r"2 \frac{1}{3}", "2(1/3)"),
        (r"\frac{p_i (1 - q_i)}{q_i (1 - p_i)}", "pᵢ(1 − qᵢ)/(qᵢ(1 − pᵢ))"),
        (r"\frac{1}{2 (n + 1)}", "1/(2(n + 1))"),
        (r"\frac{1}{2 \lVert w \rVert}", "1/(2‖w‖)"),
        (r"\frac{1}{a \lVert w \rVert^2}", "1/(a‖w‖²)"),
        (r"\frac{1}{a b (x)}", "1/(ab(x))"),
        (r"\sqrt{p (1 - p)}", "√(p(1 − p))"),
        (r"\frac{p(x, y)}{p_1(x \mid y)}", "p(x, y)/p₁(x | y)"),
        (r"\frac{1}{\ln(1 + x)}", "1/ln(1 + x)"),
        (r"\frac{1}{(1 + x)^2}", "1/(1 + x)²"),
    ],
)
def test_maths_in_unicode(latex, shown):
    assert unicode_maths(latex) == shown


def test_displayed_matrices_take_several_lines():
    shown = unicode_maths(f"A = {q.tex([[1, -2], [30, 4]])}", display=True)
    assert shown.splitlines() == ["A = ⎡  1  −2 ⎤", "    ⎣ 30   4 ⎦"]


@pytest.mark.parametrize("latex", [r"\foo", "{x", "x}", r"\frac{1}", "x^12", r"\begin{cases} x"])
def test_what_cannot_be_shown_is_refused(latex):
    with pytest.raises(UnknownLatex):
        unicode_maths(latex)
