import numpy as np
import sympy
from numpy.testing import assert_allclose

from question_bank import draw, mark
from question_bank.arithmetic.bounded import real
from question_bank.reading.reader import read
from reference import explanation

FEATURES = ("x_1", "x_2", "x_3")


def shown(latex):
    """The function that a student sees, read back from the question's own LaTeX."""
    formula = read(latex, (), FEATURES)
    return lambda z: float(*formula.at({n: real(int(v)) for n, v in zip(FEATURES, z, strict=True)}))


def test_shapley(variants):
    for given, key in variants("shapley", range(28)):
        values = explanation.shapley_values(shown(given.f), given.x, given.baseline)
        assert_allclose([key.a, key.b, key.c], values)


def test_misleading_occlusion(variants):
    for given, key in variants("misleading_occlusion"):
        f = sympy.lambdify([sympy.symbols(FEATURES[:2])], key.a)
        assert_allclose(explanation.shapley_values(f, given.x, np.zeros(2)), given.phi)
        removed = np.where(np.arange(1, 3) == given.feature, 0, given.x)
        assert_allclose(f(given.x) - f(removed), given.drop, atol=1e-12)


def test_misleading_occlusion_takes_other_functions():
    variant = draw("misleading_occlusion", 0)
    other = f"{variant.parts[0].key} + 5 + max(x_1, 0) (x_1 - {variant.given['x'][0]})"
    assert mark(variant, {"a": other})["a"].status == "right"
