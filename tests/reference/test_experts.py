from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from scipy.stats import cauchy, chisquare, multivariate_normal, norm
from sklearn.datasets import load_digits
from sklearn.neural_network import BernoulliRBM

from reference import experts
from reference.marking import draws
from reference.marking.experts.machines import bits, machine
from reference.marking.experts.sampling import gibbs
from tests.reference.strategies import generators

sizes = st.integers(1, 4)


def joint_table(W, b):
    """The visible states, the hidden states, and exp(x W h + b h) for each pair."""
    X, H = (np.array(list(product([0, 1], repeat=size))) for size in W.shape)
    return X, H, np.array([[np.exp(x @ W @ h + b @ h) for h in H] for x in X])


def log_likelihood(X, W, b):
    return experts.rbm_score(X, W, b).mean() - experts.rbm_log_partition(W, b)


@given(generators, sizes, sizes)
def test_a_product_of_gaussians_is_proportional_to_the_result(rng, c, d):
    _, means, covs = draws.gaussians(rng, c, d)
    X = draws.points(rng, 20, d)
    logs = sum(multivariate_normal(*expert).logpdf(X) for expert in zip(means, covs, strict=True))
    assert (
        np.ptp(logs - multivariate_normal(*experts.gaussian_product(means, covs)).logpdf(X)) < 1e-8
    )


@given(generators, sizes, sizes)
def test_a_product_of_mixtures_has_the_density_of_the_result(rng, c, d):
    weights, means, x = rng.dirichlet(np.ones(c), d), rng.normal(size=(d, c)), rng.normal(size=d)
    shares, centres = experts.mixture_product(weights, means)
    density = (weights * norm(means).pdf(x[:, None])).sum(axis=1).prod()
    assert shares @ norm(centres).pdf(x).prod(axis=1) == pytest.approx(density)


@given(generators, sizes)
def test_orthogonal_student_t_experts_are_independent_cauchy_variables(rng, d):
    X, W, scales = draws.points(rng, 5, d), draws.rotation(rng, d), rng.uniform(0.3, 2, d)
    log_partition = np.log(np.pi / scales).sum()
    assert_allclose(
        experts.student_t_score(X, W, scales**2) - log_partition,
        cauchy(scale=scales).logpdf(X @ W).sum(axis=1),
    )


@given(generators, sizes, sizes)
def test_score_partition_and_conditionals_agree_with_enumeration(rng, d, h):
    W, b = machine(rng, d, h)
    X, H, joint = joint_table(W, b)
    assert_allclose(experts.rbm_score(X, W, b), np.log(joint.sum(axis=1)))
    assert experts.rbm_log_partition(W, b) == pytest.approx(np.log(joint.sum()))
    assert_allclose(experts.rbm_hidden(X, W, b), joint @ H / joint.sum(axis=1)[:, None])
    assert_allclose(experts.rbm_visible(H, W), joint.T @ X / joint.sum(axis=0)[:, None])


def test_large_inputs_do_not_overflow():
    assert experts.rbm_score([[1]], [[2000, -2000]], [0, 0]) == pytest.approx([2000])
    assert experts.rbm_log_partition([[2000]], [0]) == pytest.approx(2000)


def test_features_agree_with_scikit_learn():
    X = bits(np.random.default_rng(0), 30, 6)
    model = BernoulliRBM(4, random_state=0).fit(X)
    features = experts.rbm_hidden(X, model.components_.T, model.intercept_hidden_)
    assert_allclose(features, model.transform(X))


@pytest.mark.parametrize("k", [1, 2, 40])
def test_chains_and_the_mark_scheme_follow_the_enumerated_transitions(k):
    rng = np.random.default_rng(k)
    W, b = machine(rng, 3, 2)
    X, _, joint = joint_table(W, b)
    step = (joint / joint.sum(axis=1)[:, None]) @ (joint / joint.sum(axis=0)).T
    exact = np.linalg.matrix_power(step, k)
    ends = experts.rbm_gibbs(np.tile(X[1], (5000, 1)), W, b, k, rng)
    counts = np.bincount(ends.astype(int) @ [4, 2, 1])
    assert chisquare(counts, exact[1] * len(ends)).pvalue > 1e-4
    assert_allclose(gibbs.evidence(X, W, b, k, rng), exact)


@given(generators, sizes, sizes)
def test_the_exact_gradient_agrees_with_finite_differences(rng, d, h):
    X, (W, b) = bits(rng, 7, d), machine(rng, d, h)
    numerical = approx_fprime(
        np.r_[W.ravel(), b], lambda theta: log_likelihood(X, theta[:-h].reshape(d, h), theta[-h:])
    )
    dW, db = experts.rbm_exact_gradient(X, W, b)
    assert_allclose(np.r_[dW.ravel(), db], numerical, atol=1e-5)


def test_long_chains_make_contrastive_divergence_exact():
    rng = np.random.default_rng(0)
    X, (W, b) = np.tile(bits(rng, 5, 3), (4000, 1)), machine(rng, 3, 2)
    new_W, new_b = experts.train_cd([X], W, b, 1, 20, lambda *args: experts.rbm_gibbs(*args, rng))
    dW, db = experts.rbm_exact_gradient(X, W, b)
    assert_allclose(new_W - W, dW, atol=0.015)
    assert_allclose(new_b - b, db, atol=0.015)


@pytest.mark.parametrize("k", [None, 2])
def test_training_reaches_the_likelihood_of_the_true_machine(k):
    rng = np.random.default_rng(0)
    true = np.array([[2.0, -1.0], [2.0, -1.0], [-2.0, -1.0], [0.0, 2.0]]), np.array([-1.0, 1.0])
    X = experts.rbm_gibbs(np.zeros((500, 4)), *true, 50, rng)
    fitted = experts.fit_rbm(X, 3, rng, epochs=60, batch_size=100, rate=0.4, k=k)
    assert log_likelihood(X, *fitted) == pytest.approx(log_likelihood(X, *true), abs=0.05)
    assert log_likelihood(X, *true) > 0.2 - 4 * np.log(2)


def test_a_trained_machine_denoises_unseen_digits():
    rng = np.random.default_rng(0)
    train, clean = np.split(load_digits().data > 7, [1500])
    noisy = clean ^ (rng.random(clean.shape) < 0.15)
    W, b = experts.fit_rbm(train, 50, rng, epochs=15, rate=0.3, k=1)
    assert np.mean(experts.rbm_denoise(noisy, W, b).round() != clean) < 0.12


def test_no_step_leaves_the_states_as_they_are():
    assert_array_equal(experts.rbm_gibbs([[1, 0]], [[1], [2]], [0], 0, None), [[1, 0]])


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (experts.gaussian_product, ([[0]], [[[-1]]]), "positive definite"),
        (experts.mixture_product, ([[0.5, 0.6]], [[0, 1]]), "sum to 1"),
        (experts.student_t_score, ([[1]], [[1]], [0]), "alphas should be positive"),
        (experts.rbm_score, ([[1, 0]], [[1, 2]], [0]), "W should have shape"),
        (experts.rbm_gibbs, ([[0.5]], [[1]], [0], 1, None), "only 0 and 1"),
        (experts.rbm_log_partition, (np.ones((64, 1)), [0]), "too many states"),
    ],
)
def test_invalid_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
