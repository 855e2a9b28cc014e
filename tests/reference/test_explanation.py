from itertools import pairwise, permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import quad_vec
from scipy.optimize import approx_fprime, minimize
from scipy.stats import multivariate_normal, norm
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier

from reference import explanation
from reference.marking import draws
from reference.marking.explanation import models
from tests.reference.strategies import generators

a_few = settings(max_examples=15)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def output(x, weights, biases):
    for W, b in zip(weights[:-1], biases, strict=False):
        x = np.maximum(x @ W + b, 0)
    return x @ weights[-1] + biases[-1]


@pytest.mark.parametrize("draw", [models.linear, models.curved, models.saturating, models.kinked])
def test_the_models_of_the_cases_have_the_gradients_that_they_claim(rng, draw):
    (f, gradient), x = draw(rng, 4), rng.normal(size=4)
    assert_allclose(gradient(x), approx_fprime(x, f), atol=1e-5)
    with pytest.raises(ValueError, match="one point"):
        f(np.eye(4))


def test_activation_maximisation_reaches_the_worked_values():
    w, lam = np.array([1.0, -3.0]), 0.4
    assert_allclose(explanation.maximise_activation(lambda _: w, [5, 5], lam, 0.5, 60), w / 0.8)
    for start, best in ([0.2, 0.1], [1.25, 0]), ([0.1, 0.2], [0, 1.25]):
        x = explanation.maximise_activation(lambda x: np.eye(2)[x.argmax()], start, lam, 0.5, 60)
        assert_allclose(x, best, atol=1e-9)


def test_the_linear_prototype_is_the_numerical_maximum(rng):
    (w, mean), cov = rng.normal(size=(2, 3)), draws.covariance(rng, 3)
    density = multivariate_normal(mean, cov)
    best = minimize(lambda x: -w @ x - 0.7 * density.logpdf(x), mean).x
    assert_allclose(explanation.linear_prototype(w, mean, cov, 0.7), best, atol=1e-4)


@pytest.mark.parametrize(
    ("f", "values"), [(lambda x: x[0] * (x[1] + x[2]), [1, 0.5, 0.5]), (np.prod, [1 / 3] * 3)]
)
def test_worked_shapley_values(f, values):
    assert_allclose(explanation.shapley_values(f, [1, 1, 1], [0, 0, 0]), values)


@pytest.mark.parametrize("theta", [0, 0.7, 1.9])
def test_saturation_hides_from_the_gradient_but_not_from_shapley(theta):
    def f(x):
        return np.minimum(x, theta).sum()

    at_x = explanation.taylor_attribution(lambda x: approx_fprime(x, f), [0, 0], [2, 2])
    assert_allclose(at_x, [0, 0])
    assert_allclose(explanation.shapley_values(f, [2, 2], [0, 0]), [theta, theta])


@a_few
@given(generators, st.integers(2, 5))
def test_shapley_values_obey_their_axioms(rng, d):
    f, g, (x, baseline) = models.kinked(rng, d)[0], models.products(rng, d), rng.normal(size=(2, d))

    def values(model):
        return explanation.shapley_values(model, x, baseline)

    assert values(f).sum() == pytest.approx(f(x) - f(baseline))
    assert_allclose(values(lambda p: f(p) - 3 * g(p)), values(f) - 3 * values(g), atol=1e-9)
    assert values(lambda p: f(np.r_[1, p[1:]]))[0] == 0
    mirrored = explanation.shapley_values(lambda p: f(p[::-1]), x[::-1], baseline[::-1])
    assert_allclose(mirrored[::-1], values(f), atol=1e-9)


@a_few
@given(generators, st.integers(1, 4))
def test_shapley_values_are_the_mean_over_all_orders(rng, d):
    f, (x, baseline) = models.saturating(rng, d)[0], rng.normal(size=(2, d))
    sampled = explanation.sampled_shapley(f, x, baseline, list(permutations(range(d))))
    assert_allclose(explanation.shapley_values(f, x, baseline), sampled, atol=1e-12)


def test_gains_follow_the_given_order():
    assert_allclose(
        explanation.sampled_shapley(np.prod, [2, 3, 5], [1] * 3, [[2, 0, 1]]), [5, 20, 4]
    )


def test_the_root_on_a_sphere():
    assert_allclose(explanation.root_on_segment(lambda x: x @ x - 25, [6, 8], [0, 0]), [3, 4])


def test_all_methods_agree_on_a_linear_model(rng):
    (f, gradient), (x, baseline) = models.linear(rng, 4), rng.normal(size=(2, 4))
    masks = list(product([0, 1], repeat=4))
    for attribution in (
        explanation.shapley_values(f, x, baseline),
        explanation.taylor_attribution(gradient, x, baseline),
        explanation.integrated_gradients(gradient, x, baseline, 3),
        explanation.expected_gradients(gradient, x, [baseline + 1, baseline - 1], [0.2, 0.9]),
        explanation.lime_surrogate(f, x, baseline, masks, 1.5)[0],
    ):
        assert_allclose(attribution, gradient(x) * (x - baseline))


def test_the_worked_relevance_propagation():
    weights = [np.array([[1, 1, 0, 0], [0, 0, 1, 1]]), np.array([[1], [-1], [1], [-1]])]
    biases = [np.array([0, -1, 0, -1]), np.zeros(1)]
    assert_allclose(explanation.lrp_zero([2, 1, 2, 1], weights[1], [2]), [2, -1, 2, -1])
    assert_allclose(explanation.lrp_network([2, 2], weights, biases, 0, [0, 0]), [1, 1])


def test_the_rules_on_one_neuron():
    a, W = [1, 2], [[3], [-2]]
    assert_allclose(explanation.lrp_zero(a, W, [1]), [-3, 4])
    assert_allclose(explanation.lrp_epsilon(a, W, [1], 1), [-1.5, 2])
    assert_allclose(explanation.lrp_gamma(a, W, [1], 1), [3, -2])
    assert_allclose(explanation.lrp_zero([0, 1], [[3], [0]], [1]), [0, 0])


@a_few
@given(generators)
def test_relevance_is_conserved_and_without_biases_is_gradient_times_input(rng):
    weights = [rng.normal(size=shape) for shape in pairwise([4, 40, 40, 3])]
    biases, x = [rng.normal(size=W.shape[1]) for W in weights], rng.uniform(0.1, 1, 4)
    relevance = explanation.lrp_network(x, weights, biases, 1, rng.uniform(0, 2, 3))
    assert relevance.sum() == pytest.approx(output(x, weights, biases)[1])
    zeros = [0 * b for b in biases]
    slope = approx_fprime(x, lambda point: output(point, weights, zeros)[1])
    assert_allclose(explanation.lrp_network(x, weights, zeros, 1, [0] * 3), slope * x, atol=1e-4)


def test_flipping_removes_the_most_relevant_first():
    curve = explanation.flipping_curve(np.sum, [2, 11, 101], [1, 1, 1], [0.5, -3, 2])
    assert_allclose(curve, [114, 14, 13, 3])


def test_integrated_gradients_agree_with_quadrature_and_are_conservative(rng):
    (f, gradient), (x, baseline) = models.saturating(rng, 3), rng.normal(size=(2, 3))
    found = explanation.integrated_gradients(gradient, x, baseline, 400)
    integral = quad_vec(lambda t: gradient(t * x + (1 - t) * baseline), 0, 1)[0]
    assert_allclose(found, (x - baseline) * integral, atol=1e-5)
    assert found.sum() == pytest.approx(f(x) - f(baseline), abs=1e-5)


def test_expected_gradients_explain_the_difference_from_the_mean_prediction(rng):
    (f, gradient), x, baselines = models.curved(rng, 3), rng.normal(size=3), rng.normal(size=(4, 3))
    paired = np.repeat(baselines, 2, axis=0)
    found = explanation.expected_gradients(gradient, x, paired, [0.1, 0.9] * 4)
    assert found.sum() == pytest.approx(f(x) - np.mean([f(b) for b in baselines]))


def test_smoothgrad_turns_a_step_into_the_normal_distribution_function():
    noise, x = norm.ppf(np.linspace(0.0005, 0.9995, 1000))[:, None].repeat(2, axis=1), [0.3, -1]
    smoothed = explanation.smoothgrad(lambda point: point > 0, x, noise, 0.7)
    assert_allclose(smoothed, norm(scale=0.7).cdf(x), atol=1e-3)


def test_lime_agrees_with_weighted_regression(rng):
    f, (x, baseline) = models.saturating(rng, 4)[0], rng.normal(size=(2, 4))
    masks = rng.integers(2, size=(30, 4))
    values = [f(baseline + mask * (x - baseline)) for mask in masks]
    model = LinearRegression().fit(masks, values, np.exp((masks.sum(axis=1) - 4) / 1.5**2))
    slopes, intercept = explanation.lime_surrogate(f, x, baseline, masks, 1.5)
    assert_allclose([*slopes, intercept], [*model.coef_, model.intercept_])


def test_the_concept_direction_agrees_with_a_ridge_classifier(rng):
    concept, others = draws.points(rng, 7, 4), draws.points(rng, 12, 4)
    v = RidgeClassifier(2.5).fit(np.vstack([concept, others]), [1] * 7 + [0] * 12).coef_.ravel()
    assert_allclose(explanation.concept_direction(concept, others, 2.5), v / np.linalg.norm(v))


def test_the_tcav_score_counts_the_outputs_that_rise(rng):
    (f, gradient), A, v = models.curved(rng, 3), rng.normal(0, 2, (40, 3)), rng.normal(size=3)
    rises = np.mean([f(a + 1e-7 * v) > f(a) for a in A])
    assert 0 < explanation.tcav_score(gradient, A, v) == rises < 1


def test_influence_agrees_with_retraining(rng):
    X, y, x_test, n, lam = rng.normal(size=(8, 3)), np.arange(8) % 2, rng.normal(size=3), 8, 0.2
    model = LogisticRegression(C=1 / lam, fit_intercept=False, solver="newton-cholesky", tol=1e-12)

    def loss(shares):
        return -model.fit(X, y, shares).predict_log_proba([x_test])[0, 1]

    rates = [(loss(1 / n + e) - loss(1 / n - e)) / 2e-4 for e in 1e-4 * np.eye(n)]
    w = model.fit(X, y, np.full(n, 1 / n)).coef_[0]
    assert_allclose(explanation.logistic_influence(X, y, w, lam, x_test, 1), rates, atol=1e-5)


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (explanation.shapley_values, (np.sum, [1, 2], [0]), "baseline should have shape"),
        (explanation.shapley_values, (np.sum, [1] * 21, [0] * 21), "too many subsets"),
        (explanation.shapley_weight, (3, 3), "size should be below"),
        (explanation.sampled_shapley, (np.sum, [1, 2], [0, 0], [[0, 0]]), "every feature once"),
        (explanation.root_on_segment, (np.sum, [1], [2]), "opposite signs"),
        (explanation.linear_prototype, ([1], [0], [[-1]], 1), "positive definite"),
        (explanation.lrp_gamma, ([-1], [[1]], [1], 0.5), "a should not be negative"),
        (explanation.lrp_network, ([1], [np.eye(1)], [], 0, [0]), "one entry per layer"),
        (explanation.lrp_network, ([1], [np.eye(1)], [[0]], 1, [0]), "target should be below 1"),
        (explanation.lime_surrogate, (np.sum, [1], [0], [[1], [1]], 1), "do not determine"),
        (explanation.concept_direction, ([[1]], [[0], [2]], 1), "same mean"),
        (explanation.logistic_influence, ([[1]], [-1], [0], 1, [1], 1), "only 0 and 1"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
