import numpy as np
import sympy
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize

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


def test_activation_maximisation(variants):
    arguments = [sympy.symbols(FEATURES[:2]), sympy.Symbol("lambda")]
    for given, key in variants("activation_maximisation", range(9)):
        loss = sympy.lambdify(arguments, -given.f - given.omega, "math")
        runs = [minimize(loss, start, args=(0.7,)) for start in [(9, 0), (-9, 0), (0, 9), (0, -9)]]
        best = min(runs, key=lambda run: run.fun).x
        assert_allclose(np.array(key.a.subs(arguments[1], 0.7), float).ravel(), best, atol=1e-3)
        output = given.f.subs(dict(zip(arguments[0], best, strict=True)))
        assert_allclose(float(key.b.subs(arguments[1], 0.7)), float(output), atol=1e-2)


def test_taylor_at_root(variants):
    for given, key in variants("taylor_at_root"):
        f = sympy.lambdify([sympy.symbols(FEATURES)], given.f, "math")
        root = explanation.root_on_segment(f, given.x, np.zeros(3))
        phi = explanation.taylor_attribution(lambda z, f=f: approx_fprime(z, f), given.x, root)
        assert_allclose(key.a, approx_fprime(given.x, f) * given.x, atol=1e-4)
        assert_allclose(key.b, root)
        assert_allclose([*key.c, key.d], [*phi, f(given.x) - phi.sum()], atol=1e-4)


def test_saturation(variants):
    W = np.repeat(np.eye(2), 2, axis=1)
    for given, key in variants("saturation"):
        b, v = np.kron(given.caps, [0, -1]), np.kron(given.c, [1, -1])

        def f(x, b=b, v=v):
            return (x @ W + b).clip(min=0) @ v

        hidden = explanation.lrp_zero((given.x @ W + b).clip(min=0), v[:, None], f(given.x)[None])
        assert_allclose(key.a, approx_fprime(given.x, f) * given.x, atol=1e-4)
        assert_allclose(key.b, explanation.shapley_values(f, given.x, np.zeros(2)))
        assert_allclose(key.c, hidden)
        assert_allclose(key.d, explanation.lrp_zero(given.x, W, hidden))


def test_lrp_by_hand(variants):
    for given, key in variants("lrp_by_hand"):
        x, W, V = given.x, given.W, given.v[:, None]
        a = (x @ W + given.b).clip(min=0)
        hidden = explanation.lrp_zero(a, V, a @ V)
        assert_allclose([key.a, key.b], [a, hidden])
        assert_allclose(key.c, explanation.lrp_zero(x, W, hidden))
        rule = explanation.lrp_gamma if given.gamma else explanation.lrp_epsilon
        assert_allclose(key.d, rule(x, W, hidden, given.gamma or given.epsilon))
