import numpy as np
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

from question_bank import draw, mark
from reference import networks

LOSSES = {
    r"\frac{1}{2} (y - t)^2": lambda error: error**2 / 2,
    "(y - t)^2": np.square,
    r"\lvert y - t \rvert": abs,
}
ACTIVATIONS = {
    r"\frac{1}{1 + e^{-z}}": expit,
    r"\tanh(z)": np.tanh,
    r"\ln(1 + e^z)": lambda z: np.logaddexp(0, z),
}


def slope(f, x):
    return networks.numerical_gradient(f, np.array(x), 1e-5)


def status(variant, part, rows):
    return mark(variant, {part: str(np.asarray(rows).tolist())})[part].status


def test_backpropagation_by_hand(variants):
    for given, key in variants("backpropagation_by_hand", range(9)):
        weights = [given.W.T, given.v[:, None]]
        layers = networks.mlp_forward(given.x[None], weights, [given.b, np.zeros(1)])
        delta = slope(LOSSES[given.loss], layers[2].item() - given.t).reshape(1, 1)
        (dW, dv), _ = networks.mlp_backward(layers, weights, delta)
        assert_allclose([*key.a, key.b], [*layers[1][0], layers[2].item()])
        assert_allclose(key.c, dv[:, 0])
        assert_allclose(key.d, dW.T)
        assert_allclose(key.e, given.v - given.rate * dv[:, 0], atol=1e-8)


def test_softmax_layer(variants):
    for given, key in variants("softmax_layer", range(8)):
        logits, y = np.log(given.odds), given.labels.astype(int) - 1
        factor = {"mean": 1, "sum": 2}[given.reduction]
        delta = factor * networks.cross_entropy_gradient(logits, y)
        assert_allclose(key.a, networks.class_probabilities(logits))
        assert_allclose(key.b, factor * networks.cross_entropy(logits, y))
        assert_allclose(key.c, delta)
        dW, _, _ = networks.dense_backward(given.A, np.zeros((2, 3)), delta)
        assert_allclose(key.d, dW, atol=1e-12)


def test_relu_pieces(variants):
    for given, key in variants("relu_pieces"):
        x = np.arange(-4.0, 5)
        layers = [given.w[None], given.v[:, None]], [given.b, np.zeros(1)]
        f = networks.mlp_forward(x[:, None], *layers)[-1][:, 0] + given.skip * x
        kinks = np.flatnonzero(np.diff(f, 2)) + 1
        assert_allclose([key.a, key.b], [x[kinks], f[kinks]])
        assert_allclose(key.c, np.diff(f)[[0, *kinks]])


def test_shared_weight_gradient(variants):
    for given, key in variants("shared_weight_gradient", range(9)):
        g = ACTIVATIONS[given.g]

        def forward(w, g=g, given=given):
            point = {"x": 0.6, "w": float(w), "h_1": g(given.k * w * 0.6)}
            point["h_2"] = g(float(given.z2.subs(point)))
            return point | {"y": float(given.y.subs(point))}

        point, above, below = forward(0.3), forward(0.3001), forward(0.2999)
        assert_allclose(float(key.a.subs("h", g(0.4))), slope(g, 0.4))
        for formula, name in [(key.b, "h_1"), (key.c, "h_2"), (key.d, "y")]:
            expected = (above[name] - below[name]) / 2e-4
            assert_allclose(float(formula.subs(point)), expected, atol=1e-5)


def test_network_for_region(variants):
    X = np.random.default_rng(0).uniform(-7, 8, (4000, 2))
    for given, key in variants("network_for_region", range(16)):
        firing = (X @ key.a[:, :2].T + key.a[:, 2] > 0).sum(axis=1)
        expected = len(key.a) if given.inward == 1 else 0
        assert_array_equal(firing == expected, Path(given.corners).contains_points(X))


@pytest.mark.parametrize("seed", [0, 5])
def test_region_takes_any_order_and_scale(seed):
    variant = draw("network_for_region", seed)
    rows = np.array(variant.parts[0].expects.value, dtype=int)
    assert status(variant, "a", 2.5 * rows[::-1]) == "right"
    for faulty in (-rows, 0 * rows, rows + np.array([0, 0, 1])):
        assert status(variant, "a", faulty) == "wrong"


def test_network_for_truth_table(variants):
    for given, key in variants("network_for_truth_table"):
        X = np.c_[given.X, np.ones(8)]
        z = X @ key.b[:3].T
        a = z > 0 if given.unit == "H(z)" else z.clip(min=0)
        assert_array_equal(X @ key.a > 0, (given.pattern == given.X).all(axis=1))
        assert_array_equal(np.c_[a, np.ones(8)] @ key.b[3] > 0, given.y)


@pytest.mark.parametrize("seed", [0, 3])
def test_truth_table_takes_other_networks(seed):
    variant = draw("network_for_truth_table", seed)
    neuron, rows = (np.array(part.expects.value, dtype=int) for part in variant.parts)
    assert status(variant, "a", neuron.ravel() - [0, 0, 0, 0.5]) == "right"
    assert status(variant, "a", neuron.ravel() - [0, 0, 0, 1]) == "wrong"
    assert status(variant, "b", 3 * rows[[2, 0, 1, 3]]) == "right"
    assert status(variant, "b", rows[[1, 1, 2, 3]]) == "wrong"


def test_backward_pass_bug(variants):
    for given, key in variants("backward_pass_bug", range(8)):
        run = {"np": np}
        exec(given.source, run)
        assert_allclose(key.a, run["dZ"])
        expected = slope(lambda Z, r=run: (Z.clip(min=0) @ r["W"] * r["D"]).sum(), run["Z"])
        assert_allclose(eval(key.b.strip("`"), run), expected, atol=1e-6)
