import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import log_softmax, softmax
from scipy.stats import kstest, norm
from sklearn.datasets import load_digits, load_iris
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.neural_network import MLPClassifier

from reference import networks
from reference.marking.networks.layers import network, widths
from tests.reference.strategies import generators

IRIS, SPECIES = load_iris(return_X_y=True)


def test_initial_weights_are_gaussian():
    W = networks.he_weights(50, 200, np.random.default_rng(0))
    assert W.shape == (50, 200)
    assert kstest(W.ravel(), norm(0, 0.2).cdf).pvalue > 1e-3


def test_forward_pass_loss_and_an_epoch_agree_with_scikit_learn():
    options = {"momentum": 0, "alpha": 0, "shuffle": False, "learning_rate_init": 0.05}
    model = MLPClassifier((7, 5), solver="sgd", batch_size=32, random_state=0, **options)
    model.partial_fit(IRIS, SPECIES, classes=[0, 1, 2])
    logits = networks.mlp_forward(IRIS, model.coefs_, model.intercepts_)[-1]
    expected = model.predict_proba(IRIS)
    assert_allclose(networks.class_probabilities(logits), expected)
    assert networks.cross_entropy(logits, SPECIES) == pytest.approx(log_loss(SPECIES, expected))

    weights, biases = networks.sgd_epoch(IRIS, SPECIES, model.coefs_, model.intercepts_, 0.05, 32)
    model.partial_fit(IRIS, SPECIES)
    for ours, theirs in zip(weights + biases, model.coefs_ + model.intercepts_, strict=True):
        assert_allclose(ours, theirs, atol=1e-10)


def test_huge_logits_agree_with_scipy():
    logits = np.array([[1000.0, -1000.0, 999.0], [-2000.0, -2001.0, -2003.0]])
    assert_allclose(networks.class_probabilities(logits), softmax(logits, axis=1))
    expected = -log_softmax(logits, axis=1)[:, 1].mean()
    assert networks.cross_entropy(logits, [1, 1]) == pytest.approx(expected)


def test_squared_loss_agrees_with_scikit_learn():
    loss, _ = networks.squared_loss(IRIS, IRIS[::-1])
    assert loss == pytest.approx(mean_squared_error(IRIS, IRIS[::-1]) * 4 / 2)


@given(generators)
def test_central_differences_are_exact_for_a_quadratic(rng):
    x = rng.normal(size=(2, 3))
    assert_allclose(networks.numerical_gradient(lambda v: (v**2).sum(), x, 0.3), 2 * x)


@given(generators, st.integers(0, 2), st.booleans())
def test_backpropagation_agrees_with_finite_differences(rng, depth, classify):
    X, weights, biases = network(rng, 4, widths(rng, depth))
    y, targets = rng.integers(len(biases[-1]), size=4), rng.normal(size=(4, len(biases[-1])))

    def loss_and_delta(outputs):
        if classify:
            return networks.cross_entropy(outputs, y), networks.cross_entropy_gradient(outputs, y)
        return networks.squared_loss(outputs, targets)

    parameters, layers = weights + biases, len(weights)
    directions = [rng.normal(size=parameter.shape) for parameter in parameters]

    def loss(t):
        moved = [p + t * direction for p, direction in zip(parameters, directions, strict=True)]
        return loss_and_delta(networks.mlp_forward(X, moved[:layers], moved[layers:])[-1])[0]

    activations = networks.mlp_forward(X, weights, biases)
    dWs, dbs = networks.mlp_backward(activations, weights, loss_and_delta(activations[-1])[1])
    slope = sum(map(np.vdot, dWs + dbs, directions))
    assert slope == pytest.approx((loss(1e-6) - loss(-1e-6)) / 2e-6, rel=1e-5, abs=1e-6)


def test_a_fitted_network_reads_unseen_digits():
    pixels, y = load_digits(return_X_y=True)
    X = pixels / 16
    fitted = networks.fit_mlp(X[::2], y[::2], [40], np.random.default_rng(0), epochs=15, rate=0.2)
    assert np.mean(networks.mlp_classify(X[1::2], *fitted) == y[1::2]) > 0.92


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (networks.he_weights, (0, 3, None), "n_in should be an integer from 1 up"),
        (networks.mlp_forward, ([[1, 2]], [[[1], [2], [3]]], [[0]]), "W should have shape"),
        (networks.mlp_forward, ([[1]], [[[1]]], []), "1 weight matrices, but 0 biases"),
        (networks.class_probabilities, ([[np.nan]],), "logits should be finite"),
        (networks.cross_entropy, ([[0, 0]], [2]), "y holds class 2"),
        (networks.squared_loss, ([[0], [1]], [0, 1]), "targets should have shape"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
