from textwrap import dedent

import numpy as np
from numpy.testing import assert_allclose
from scipy import stats
from sympy import lambdify

from reference import probability


def midpoints(end, count):
    return (np.arange(count) + 0.5) * end / count, end / count


def test_joint_density(variants):
    for given, key in variants("joint_density"):
        f = lambdify(["x", "y"], given.f)
        xs, step_x = np.linspace(0, given.width, 200 * given.width + 1, retstep=True)
        ys, step_y = midpoints(given.height, 200)
        joint, at = key.a * f(xs[:, None], ys), 200 * given.t
        marginal, _ = probability.marginal_densities(joint, step_x, step_y)
        cumulative = probability.distribution_function(marginal, step_x)
        assert_allclose(cumulative[[at, -1]], [key.c, 1], rtol=1e-4)
        assert_allclose(lambdify("x", key.b)(xs), marginal, rtol=1e-4)
        conditional = probability.conditional_density(joint, at, step_y)
        assert_allclose(key.d, conditional @ ys * step_y, rtol=1e-4)


def test_gaussian_conditioning(variants):
    for given, key in variants("gaussian_conditioning"):
        observed, gaussian = np.array([given.observed]), (given.mean, given.cov)
        marginal = probability.gaussian_marginal(*gaussian, 1 - observed)
        conditional = probability.gaussian_conditional(*gaussian, observed, np.array([given.value]))
        assert_allclose(key.a, [moment.item() for moment in marginal])
        assert_allclose(key.b, [moment.item() for moment in conditional], atol=1e-12)
        axes = probability.ellipse_axes(given.cov, given.radius)
        assert_allclose(key.c, np.linalg.norm(axes, axis=1))
        assert_allclose(axes[1] @ key.d, 0, atol=1e-9)


def test_coin_posterior(variants):
    for given, key in variants("coin_posterior"):
        counts = given.data.astype(int)
        if "first heads" in given.meaning:
            flips = np.concatenate([np.arange(x) == x - 1 for x in counts]).astype(int)
        else:
            tosses = 3 if "three" in given.meaning else 1
            flips = (np.arange(tosses) < counts[:, None]).ravel().astype(int)
        assert_allclose(key.a, probability.coin_map(flips, 1, 1))
        assert_allclose(key.b, given.exponents + np.bincount(1 - flips))
        assert_allclose(key.c, probability.coin_map(flips, *(given.exponents + 1)))
        assert_allclose(key.d, stats.beta.moment(2, *(key.b + 1)))


def test_gaussian_mean_posterior(variants):
    for given, key in variants("gaussian_mean_posterior"):
        model = (given.noise, given.guess, given.spread)
        mean, variance = probability.posterior_of_mean(given.data, *model)
        assert_allclose(key.a, [mean, variance])
        xs = np.array([5.0, 7.0, 9.0])
        density = probability.predictive_density(xs, mean, variance, given.noise)
        assert_allclose(stats.norm.pdf(xs, key.b[0], np.sqrt(key.b[1])), density)
        before, after = (
            probability.posterior_of_mean(np.zeros(int(n)), *model)[1] for n in (key.c - 1, key.c)
        )
        assert after <= given.target + 1e-12 < before


def test_maximum_likelihood(variants):
    # The log-density, and one point's share of s.
    families = {
        "Erlang": lambda x, k, t: (stats.gamma.logpdf(x, k, scale=1 / t), x),
        "Pareto": lambda x, k, t: (stats.pareto.logpdf(x, t, scale=k), np.log(x / k)),
        "Laplace": lambda x, k, t: (stats.laplace.logpdf(x, k, t), abs(x - k)),
        "Gaussian": lambda x, k, t: (stats.norm.logpdf(x, k, np.sqrt(t)), (x - k) ** 2),
        "negative binomial": lambda x, k, t: (stats.nbinom.logpmf(x, k, t), x),
    }
    for given, key in variants("maximum_likelihood"):
        thetas = np.array([[0.3 - 1e-6], [0.3 + 1e-6], [0.999 * key.c], [key.c], [1.001 * key.c]])
        log_densities, shares = families[given.family](given.data, given.k, thetas)
        ell, sample = log_densities.sum(axis=1), {"n": len(shares), "s": shares.sum()}
        slope = float(key.a.subs(sample | {"theta": 0.3}))
        assert_allclose(slope, (ell[1] - ell[0]) / 2e-6, atol=1e-5)
        assert ell[2] < ell[3] > ell[4]
        assert_allclose(float(key.b.subs(sample)), key.c)


def test_rate_posterior(variants):
    laws = {
        "exponential": lambda x, rate: stats.expon.pdf(x, scale=1 / rate),
        "Poisson": stats.poisson.pmf,
        "Rayleigh": lambda x, rate: stats.rayleigh.pdf(x, scale=(2 * rate) ** -0.5),
    }
    data, (thetas, step) = np.array([1, 2, 2]), midpoints(20, 20_000)
    for given, key in variants("rate_posterior"):
        law, new = laws[given.family], 0 if given.family == "Poisson" else 0.7
        joint = law(data[:, None], given.k * thetas).prod(axis=0)
        joint *= thetas**given.power * np.exp(-given.rate * thetas)
        posterior = probability.normalised_density(joint, step)
        at = {"n": 3, "s": (data**2 if given.family == "Rayleigh" else data).sum(), "x": new}
        u, v = map(float, key.a.subs(at))
        assert_allclose(stats.gamma.pdf(thetas, u + 1, scale=1 / v), posterior, atol=1e-5)
        assert_allclose(float(key.b.subs(at)), thetas[posterior.argmax()], atol=step)
        predictive = law(new, given.k * thetas) @ posterior * step
        assert_allclose(float(key.c.subs(at)), predictive, rtol=1e-5)


def test_grid_posterior_bug(variants):
    for given, key in variants("grid_posterior_bug"):
        exec(dedent(given.source), run := {"np": np})
        assert_allclose(key.a, run["post"])
        likelihood = stats.binom.pmf(run["x"].sum(), len(run["x"]), run["theta"])
        mended = eval(key.b.strip("`"), run)
        assert_allclose(
            mended / mended.sum(), probability.normalised_density(run["prior"] * likelihood, 1)
        )
