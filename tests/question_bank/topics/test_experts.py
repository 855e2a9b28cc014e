import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit, logsumexp

from question_bank import draw, mark
from reference import experts


def parameters(given):
    return np.log(given.base) * given.W, np.log(given.base) * given.b


def lead(units, corners):
    """The smallest ratio between the probability of a favoured state and that of another."""
    states = experts.binary_states(corners.shape[1])
    scores = experts.rbm_score(states, units[:, :-1].T, units[:, -1])
    favoured = (states[:, None] == corners).all(axis=2).any(axis=1)
    return np.exp(scores[favoured].min() - scores[~favoured].max())


def test_gaussian_experts(variants):
    line = np.linspace(-30, 30, 601)
    for given, key in variants("gaussian_experts"):
        means, variances = given.means[:, None], given.variances[:, None, None]
        groups = [given.features == i for i in np.unique(given.features)]
        products = [experts.gaussian_product(means[group], variances[group]) for group in groups]
        assert_allclose(key.a, np.diag([cov.item() for _, cov in products]))
        assert_allclose(key.b, [mean.item() for mean, _ in products], atol=1e-12)
        mixture = stats.norm.pdf(line, means[:2], variances[:2, 0] ** 0.5).mean(axis=0)
        assert_allclose(key.c, np.cov(line, aweights=mixture, ddof=0))


def test_mixture_experts(variants):
    line = np.linspace(-12, 12, 241)

    def bump(u):
        return np.exp(-(u**2)) / np.sqrt(np.pi)

    for given, key in variants("mixture_experts"):
        pairs = zip(given.weights, given.means, strict=True)
        Z = np.prod([np.trapezoid(c @ bump(line - mu[:, None]), line) for c, mu in pairs])
        weights, means = experts.mixture_product(
            np.array([np.pad(c / c.sum(), (0, 3 - len(c))) for c in given.weights]),
            np.array([np.pad(mu, (0, 3 - len(mu))) for mu in given.means]),
        )
        assert_allclose([key.a, key.b, key.d], [np.count_nonzero(weights), Z, weights.max()])
        assert_allclose(key.c, means[weights.argmax()])
        assert_allclose(key.e, np.cov(line, aweights=bump(line), ddof=0))


def test_student_t_experts(variants):
    # Nodes at sinh(t) reach far into the heavy tails, and polar angles resolve the ridges.
    t, step = np.linspace(0, 7, 200, retstep=True)
    radii, angles = np.sinh(t + step / 2), np.linspace(0, np.pi, 3000, endpoint=False)
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    for given, key in variants("student_t_experts", range(3)):
        W, alphas = given.directions.T / np.linalg.norm(given.directions, axis=1), given.alphas
        alone = [experts.student_t_score(given.x[None], W[:, [j]], alphas[[j]]) for j in (0, 1)]
        at_x, at_y = experts.student_t_score(np.array([given.x, given.y]), W, alphas)
        assert_allclose(key.a, np.exp(alone).ravel())
        assert_allclose(key.b, np.exp(at_x - at_y))
        rings = [np.exp(experts.student_t_score(r * rays, W, alphas)).mean() for r in radii]
        Z = 2 * np.pi * step * (radii * np.cosh(t + step / 2)) @ rings
        assert_allclose(key.c, Z, rtol=0.02)


def test_rbm_probabilities(variants):
    for given, key in variants("rbm_probabilities"):
        (W, b), X = parameters(given), given.x[None]
        score, log_Z = experts.rbm_score(X, W, b)[0], experts.rbm_log_partition(W, b)
        assert_allclose(key.a, 1 / (1 - experts.rbm_hidden(X, W, b)[0]))
        assert_allclose([key.b, key.c, key.d], [score, np.exp(log_Z), np.exp(score - log_Z)])


def test_rbm_contrastive_step(variants):
    for given, key in variants("rbm_contrastive_step"):
        (W, b), X = parameters(given), given.x[None]
        trained, _ = experts.train_cd([X], W, b, 1, 1, lambda *_, x=given.sample: x[None])
        assert_allclose(key.a, experts.rbm_hidden(X, W, b)[0])
        assert_allclose(key.b, experts.rbm_visible(given.h[None], W)[0])
        assert_allclose(key.c, trained - W, atol=1e-12)
        assert_allclose(key.d, experts.rbm_denoise(X, W, b)[0, given.i])


def test_rbm_marginal(variants):
    states, symbols = experts.binary_states(2), sympy.symbols("x_1 x_2 theta")

    def log_joint(given, x, theta):
        return states @ ([*x, 1] @ np.array(given.parameters.subs(symbols[2], theta), dtype=float))

    for given, key in variants("rbm_marginal", range(6)):
        formulas = sympy.lambdify(symbols, [key.a, key.b, key.c], "math")
        for x in states:
            below, joint, above = (log_joint(given, x, 0.7 + step) for step in (-1e-5, 0, 1e-5))
            score, slope = logsumexp(joint), (logsumexp(above) - logsumexp(below)) / 2e-5
            on = np.exp(joint - score) @ states[:, given.j]
            assert_allclose(formulas(*x, 0.7), [score, on, slope], atol=1e-7)


def test_rbm_favoured_corners(variants):
    for given, key in variants("rbm_favoured_corners"):
        assert lead(np.atleast_2d(key.a), given.corners) >= given.ratio


@pytest.mark.parametrize("seed", range(4))
def test_rbm_favoured_corners_judges_any_weights(seed):
    variant = draw("rbm_favoured_corners", seed)
    corners, statuses = np.array(variant.given["corners"]), set()
    for scale in (0.5, 2, 3, 4, 6, 9, 20):
        units = scale * np.column_stack([2 * corners - 1, 0.75 - corners.sum(axis=1)])
        status = mark(variant, {"a": str(units.squeeze().tolist())})["a"].status
        assert (status == "right") == (lead(units, corners) >= variant.given["ratio"])
        statuses.add(status)
    assert statuses == {"right", "wrong"}


def test_gibbs_bug(variants):
    for given, key in variants("gibbs_bug"):
        run = {"np": np, "sigm": expit, "rand": lambda size: np.full(size, 0.5)}
        exec(given.source, run)
        assert_allclose(key.a, run["z"])


def test_gibbs_bug_model_code():
    answer = draw("gibbs_bug", 0).parts[2].expects.model_answer
    X, W, b = experts.binary_states(3), 400 * np.arange(-2.0, 4).reshape(3, 2), np.array([1.0, -2])
    run = {"np": np, "X": X, "W": W, "b": b}
    exec(answer.split("```")[1].removeprefix("python"), run)
    assert_allclose(run["f"], logsumexp((X @ W + b) @ experts.binary_states(2).T, axis=1))
