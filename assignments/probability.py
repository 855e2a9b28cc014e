# %% [markdown]
# # Probability
#
# Most methods in this course describe data by a probability distribution, and then ask it
# questions. What do I expect of $y$ if I ignore $x$? What if I know $x$? Which parameters explain
# my data, and how sure can I be of them? This sheet answers them on a grid, where every integral is
# a sum, and for the Gaussian, where every integral has a closed form.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, and coordinates are numbered from 0. Answers may use numpy, scipy and the
# standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Densities
#
# A *density* is a function $p(x) \ge 0$ with $\int p(x)\, dx = 1$. Probabilities are areas under
# it, so its height may exceed 1. On a grid whose points lie $\Delta$ apart,
#
# $$\int f(x)\, dx \approx \sum_i f(x_i)\, \Delta.$$
#
# Often only the shape of a density is known, and the constant in front has to be found.


# %% exercise="normalised_density"
def normalised_density(values: np.ndarray, step: float) -> np.ndarray:
    """The density that is proportional to `values`.

    values: shape (m,), not negative, at grid points that lie `step` apart; 0 at both ends.
    Returns shape (m,). Integrate as a plain sum, in which each grid point has the width `step`.
    """
    raise NotImplementedError


# %% [markdown]
# The *distribution function* $F(x) = \int_{-\infty}^x p(t)\, dt$ is the probability of a value up
# to $x$. Here the integral stops where the density is not small, and the *trapezoidal rule* is more
# accurate than a plain sum: the interval from $x_i$ to $x_{i+1}$ has the area
# $\tfrac12 \left(p(x_i) + p(x_{i+1})\right) \Delta$.


# %% exercise="distribution_function"
def distribution_function(density: np.ndarray, step: float) -> np.ndarray:
    """The integral of the density from the first grid point to each, by the trapezoidal rule.

    density: shape (m,), at grid points that lie `step` apart.
    Returns shape (m,), which starts with 0. The grid may cover only part of the distribution, so do
    not rescale the result to end at 1.
    """
    raise NotImplementedError


# %%
@demo
def areas_are_probabilities() -> None:
    import matplotlib.pyplot as plt

    x, step = np.linspace(-1, 2, 301, retstep=True)
    shape = np.exp(-(x**2) / 0.03) + 0.4 * np.exp(-((x - 0.9) ** 2) / 0.15)
    p = np.ravel(normalised_density(shape, float(step)))
    F = np.ravel(distribution_function(p, float(step)))
    a, b = 150, 220

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.4))
    left.plot(x, p)
    left.fill_between(x[a : b + 1], p[a : b + 1], alpha=0.3)
    left.set(xlabel="x", ylabel="p(x)", title="The shaded area ...")
    right.plot(x, F)
    right.hlines(F[[a, b]], x[0], x[[a, b]], colors="grey", linestyles=":")
    right.vlines(x[[a, b]], 0, F[[a, b]], colors="grey", linestyles=":")
    right.set(xlabel="x", ylabel="F(x)", title=f"... is a rise of F by {F[b] - F[a]:.2f}")
    plt.show()


# %% [markdown]
# ## 2. Two variables
#
# A *joint* density $p(x, y)$ holds all there is to know about two variables. To ignore one of them,
# integrate it out. That gives the *marginals*
#
# $$p(x) = \int p(x, y)\, dy, \qquad p(y) = \int p(x, y)\, dx.$$


# %% exercise="marginal_densities"
def marginal_densities(
    joint: np.ndarray, step_x: float, step_y: float
) -> tuple[np.ndarray, np.ndarray]:
    """Both marginals of a joint density on a grid.

    joint: shape (m, k), with joint[i, j] = p(x_i, y_j); 0 all along its edge. The x_i lie `step_x`
    apart, and the y_j lie `step_y` apart. Integrate as a plain sum.
    Returns (p(x), p(y)), of shapes (m,) and (k,).
    """
    raise NotImplementedError


# %% [markdown]
# To use what you know about $x$, cut the joint there, and scale the slice to the area 1. That gives
# the *conditional*
#
# $$p(y \mid x) = \frac{p(x, y)}{p(x)}.$$


# %% exercise="conditional_density"
def conditional_density(joint: np.ndarray, i: int, step_y: float) -> np.ndarray:
    """The density of y, given that x is the grid point x_i.

    joint: shape (m, k), as in `marginal_densities`. i: an index with p(x_i) > 0.
    Returns shape (k,).
    """
    raise NotImplementedError


# %%
@demo
def slices_and_shadows() -> None:
    import matplotlib.pyplot as plt

    x, y = np.linspace(-4, 4, 161), np.linspace(-5, 5, 101)
    joint = np.exp(-((np.hypot(x[:, None], y / 1.3) - 2) ** 2) / 0.25 + 0.2 * (x[:, None] + y))
    joint = np.reshape(normalised_density(joint.ravel(), 0.05 * 0.1), joint.shape)
    p_x, p_y = marginal_densities(joint, 0.05, 0.1)
    slices = {i: conditional_density(joint, i, 0.1) for i in (80, 124)}

    _, (left, middle, right) = plt.subplots(1, 3, figsize=(11, 3.5), layout="constrained")
    left.contourf(x, y, joint.T, cmap="Greys")
    left.set(xlabel="x", ylabel="y", title="The joint")
    middle.plot(x, p_x, color="black")
    middle.set(xlabel="x", title="p(x)")
    right.plot(y, p_y, color="black", label="p(y)")
    for (i, p), colour in zip(slices.items(), ["C0", "C1"], strict=True):
        left.axvline(x[i], color=colour)
        right.plot(y, p, color=colour, label=f"p(y | x = {x[i]:.1f})")
    right.set(xlabel="y", title="Knowing x changes y", ylim=(0, 0.9))
    right.legend(fontsize="small", loc="upper left")
    plt.show()


# %% [markdown]
# ## 3. The Gaussian
#
# A grid with 100 points per axis has $100^d$ cells, so in many dimensions we need formulas. Split
# the coordinates of a Gaussian into two groups, $a$ and $b$:
#
# $$\begin{pmatrix} x_a \\ x_b \end{pmatrix} \sim \mathcal{N}\left(
#   \begin{pmatrix} \mu_a \\ \mu_b \end{pmatrix},
#   \begin{pmatrix} \Sigma_{aa} & \Sigma_{ab} \\ \Sigma_{ba} & \Sigma_{bb} \end{pmatrix}\right).$$
#
# The marginal is Gaussian again, and needs no arithmetic:
# $x_a \sim \mathcal{N}(\mu_a, \Sigma_{aa})$.


# %% exercise="gaussian_marginal"
def gaussian_marginal(
    mean: np.ndarray, cov: np.ndarray, keep: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The distribution of some coordinates of a Gaussian.

    mean: shape (d,). cov: shape (d, d). keep: shape (k,), different integer indices in any order.
    Returns (mean, cov), of shapes (k,) and (k, k), with the coordinates in the order of `keep`.
    """
    raise NotImplementedError


# %% [markdown]
# The conditional $p(x_a \mid x_b)$ is Gaussian too, with
#
# $$\mu_{a \mid b} = \mu_a + \Sigma_{ab} \Sigma_{bb}^{-1} (x_b - \mu_b), \qquad
#   \Sigma_{a \mid b} = \Sigma_{aa} - \Sigma_{ab} \Sigma_{bb}^{-1} \Sigma_{ba}.$$
#
# You will meet this pair again: it is the core of Gaussian process regression.


# %% exercise="gaussian_conditional"
def gaussian_conditional(
    mean: np.ndarray, cov: np.ndarray, observed: np.ndarray, values: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The distribution of the other coordinates, given that x[observed] equals `values`.

    mean: shape (d,). cov: shape (d, d), positive definite.
    observed: shape (k,), different integer indices in any order, 0 < k < d. values: shape (k,).
    Returns (mean, cov), of shapes (d - k,) and (d - k, d - k), in the coordinates' original order.
    """
    raise NotImplementedError


# %% [markdown]
# The density is constant where $(x - \mu)^\top \Sigma^{-1} (x - \mu) = r^2$. This *contour at $r$
# standard deviations* is an ellipse. Its axes point along the eigenvectors of $\Sigma$, and each
# eigenvalue is the variance in its direction. So along each axis, the contour lies $r$ times that
# direction's standard deviation from the centre.


# %% exercise="ellipse_axes"
def ellipse_axes(cov: np.ndarray, radius: float) -> np.ndarray:
    """The semi-axes of a Gaussian's contour at `radius` standard deviations.

    cov: shape (d, d), with d >= 2, positive definite, and with different eigenvalues.
    Returns shape (d, d). Each row is a vector from the centre to the contour, along one axis. The
    longest comes first. Either sign of a row is right.
    """
    raise NotImplementedError


# %% [markdown]
# On the line, 95.4% of the mass lies within two standard deviations. In the plane there are more
# ways to be far out. The ellipse of radius $r$ holds the mass $1 - e^{-r^2/2}$, which for $r = 2$
# is only 86.5%.


# %% exercise="ellipse_radius"
def ellipse_radius(mass: float) -> float:
    """The radius, in standard deviations, of the ellipse that holds `mass` of a 2-D Gaussian.

    mass: a probability strictly between 0 and 1.
    """
    raise NotImplementedError


# %% [markdown]
# ## 4. Maximum likelihood
#
# The *likelihood* of parameters $\theta$ is the density that they give to the data. For independent
# samples it is $L(\theta) = \prod_i p(x_i \mid \theta)$. Setting the gradient of $\log L$ to zero
# gives, for a Gaussian,
#
# $$\hat\mu = \frac1n \sum_i x_i, \qquad
#   \hat\Sigma = \frac1n \sum_i (x_i - \hat\mu)(x_i - \hat\mu)^\top.$$


# %% exercise="gaussian_mle"
def gaussian_mle(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The maximum-likelihood Gaussian, whose covariance divides by n.

    X: shape (n, d), with n > d >= 1. Returns (mean, cov), of shapes (d,) and (d, d).
    """
    raise NotImplementedError


# %% [markdown]
# Below, your Gaussian is fitted to four measurements of 50 irises of one species. The left plot
# shows its marginal for two of them. The right one shows how the expected petal length sharpens as
# more of one flower is measured.


# %%
@demo
def iris_gaussian() -> None:
    import matplotlib.pyplot as plt
    from scipy.stats import norm
    from sklearn.datasets import load_iris

    iris = load_iris()
    X = iris.data[iris.target == 1]
    mean, cov = (np.asarray(part) for part in gaussian_mle(X))
    centre, plane = (np.asarray(part) for part in gaussian_marginal(mean, cov, np.array([0, 2])))
    contours = {mass: ellipse_axes(plane, ellipse_radius(mass)) for mass in (0.5, 0.95)}
    flower, beliefs = X[2], {"nothing": gaussian_marginal(mean, cov, np.array([2]))}
    beliefs["sepal length"] = gaussian_conditional(centre, plane, np.array([0]), flower[:1])
    others = np.array([0, 1, 3])
    beliefs["all three others"] = gaussian_conditional(mean, cov, others, flower[others])

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    left.scatter(X[:, 0], X[:, 2], s=12, color="grey")
    angles = np.linspace(0, 2 * np.pi, 200)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for mass, axes in contours.items():
        left.plot(*(centre + circle @ axes).T, label=f"{mass:.0%} of the mass")
    for axis in contours[0.95]:
        left.plot(*np.array([centre, centre + axis]).T, color="black")
    left.set(xlabel=iris.feature_names[0], ylabel=iris.feature_names[2], aspect="equal")
    left.legend(fontsize="small", loc="upper left")
    lengths = np.linspace(2.8, 6, 300)
    for known, (m, variance) in beliefs.items():
        curve = norm.pdf(lengths, np.ravel(m), np.sqrt(np.ravel(variance)))
        right.plot(lengths, curve, label=f"given {known}")
    right.axvline(flower[2], color="black", linestyle=":", label="true length")
    right.set(xlabel=iris.feature_names[2], ylabel="density")
    right.legend(fontsize="small", loc="upper left")
    plt.show()


# %% [markdown]
# ## 5. Priors
#
# After three heads in three flips, maximum likelihood declares tails impossible. A *prior*
# $p(\theta)$ tempers that. The *maximum a posteriori* (MAP) estimate maximises the posterior
# $p(\theta \mid \text{data}) \propto L(\theta)\, p(\theta)$.
#
# For a coin that shows heads with probability $\theta$, $h$ heads and $t$ tails have the likelihood
# $\theta^h (1 - \theta)^t$. Take the Beta prior
# $p(\theta) \propto \theta^{a-1} (1 - \theta)^{b-1}$, and find the maximum of the log posterior on
# paper.


# %% exercise="coin_map"
def coin_map(flips: np.ndarray, a: float, b: float) -> float:
    """The MAP estimate of the probability of heads, under a Beta(a, b) prior.

    flips: shape (n,), with n >= 1; 1 for heads and 0 for tails. a, b: at least 1.
    """
    raise NotImplementedError


# %%
@demo
def learning_a_coin() -> None:
    import matplotlib.pyplot as plt

    flips = np.r_[1, 1, 1, np.random.default_rng(1).random(997) < 0.65]
    counts = np.arange(1, len(flips) + 1)
    priors = {
        "flat prior (maximum likelihood)": (1, 1),
        "Beta(4, 4)": (4, 4),
        "Beta(3, 15)": (3, 15),
    }
    estimates = {name: [coin_map(flips[:n], *ab) for n in counts] for name, ab in priors.items()}

    _, ax = plt.subplots(figsize=(7, 3.6))
    for name, estimate in estimates.items():
        ax.semilogx(counts, estimate, label=name)
    ax.axhline(0.65, color="black", linestyle=":", label="truth")
    ax.set(xlabel="number of flips", ylabel="MAP estimate", ylim=(0, 1.05))
    ax.legend(fontsize="small", loc="lower right")
    plt.show()


# %% [markdown]
# ## 6. The whole posterior
#
# An estimate does not say how sure it is; the posterior does. Let $x_1, \dots, x_n$ measure an
# unknown $\mu$, with Gaussian noise of known standard deviation $\sigma$. With the prior
# $\mu \sim \mathcal{N}(\mu_0, \sigma_0^2)$, the posterior is $\mathcal{N}(\mu_n, \sigma_n^2)$, with
#
# $$\frac{1}{\sigma_n^2} = \frac{1}{\sigma_0^2} + \frac{n}{\sigma^2}, \qquad
#   \frac{\mu_n}{\sigma_n^2} = \frac{\mu_0}{\sigma_0^2} + \frac{\sum_i x_i}{\sigma^2}.$$
#
# A Gaussian peaks at its mean, so $\mu_n$ is also the MAP estimate.


# %% exercise="posterior_of_mean"
def posterior_of_mean(
    x: np.ndarray, noise_std: float, prior_mean: float, prior_std: float
) -> tuple[float, float]:
    """The posterior of a Gaussian's unknown mean.

    x: shape (n,), with n >= 1. noise_std and prior_std are standard deviations.
    Returns the posterior's (mean, variance).
    """
    raise NotImplementedError


# %% [markdown]
# To predict the next measurement, let every $\mu$ vote, with its posterior as the weight. This is
# the *posterior predictive*
#
# $$p(x \mid \text{data}) = \int p(x \mid \mu)\, p(\mu \mid \text{data})\, d\mu.$$
#
# You need not integrate. The next measurement is $\mu$ plus noise, and so a sum of two independent
# Gaussians.


# %% exercise="predictive_density"
def predictive_density(
    x_new: np.ndarray, mean: float, variance: float, noise_std: float
) -> np.ndarray:
    """The posterior predictive density (not its logarithm) at each value in x_new.

    x_new: shape (m,). mean, variance: the posterior, as `posterior_of_mean` returns it.
    Returns shape (m,).
    """
    raise NotImplementedError


# %% [markdown]
# Does the averaging pay? The final experiment draws 1,000 values of $\mu$ from the prior, and
# measures each $n$ times. Three methods then predict one more measurement. A lower negative
# log-density means that the method was less surprised by it.


# %%
@demo
def three_predictions() -> None:
    import matplotlib.pyplot as plt
    from scipy.stats import norm

    rng, noise_std, prior_std = np.random.default_rng(0), 1.5, 2.0
    trials = rng.normal(rng.normal(0, prior_std, (1000, 1)), noise_std, (1000, 21))
    new, counts = trials[:, -1], [1, 2, 3, 5, 10, 20]
    surprise = []
    for n in counts:
        beliefs = [posterior_of_mean(x[:n], noise_std, 0.0, prior_std) for x in trials]
        densities = [
            norm.pdf(new, trials[:, :n].mean(axis=1), noise_std),
            norm.pdf(new, np.ravel([mean for mean, _ in beliefs]), noise_std),
            np.ravel([predictive_density(new[[i]], *b, noise_std) for i, b in enumerate(beliefs)]),
        ]
        surprise.append(-np.log(densities).mean(axis=1))
    x, grid = np.array([3.0]), np.linspace(-4, 9, 300)
    mean, variance = posterior_of_mean(x, noise_std, 0.0, prior_std)
    curves = [norm.pdf(grid, centre, noise_std) for centre in (x[0], mean)]
    curves.append(np.ravel(predictive_density(grid, mean, variance, noise_std)))

    names = ["maximum likelihood, plugged in", "MAP, plugged in", "posterior predictive"]
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6))
    left.plot(grid, np.transpose(curves))
    left.set(xlabel="next measurement", ylabel="density", title="After one measurement, x = 3")
    right.plot(counts, surprise, marker="o", label=names)
    right.set(xlabel="measurements n", ylabel="mean negative log-density", xticks=counts)
    right.set_title("Surprise at the next measurement")
    right.legend(fontsize="small")
    plt.show()


# %% [markdown]
# ## 7. In your own words
#
# In the iris demo, each conditional is narrower than the marginal. Can a Gaussian's conditional
# ever be the wider one? When are the two the same?

# %% [markdown] written="marginal_and_conditional" needs="iris_gaussian"
# YOUR ANSWER HERE

# %% [markdown]
# In the final experiment, why do the plugged-in estimates predict worse than the posterior
# predictive when $n$ is small? Why does the difference vanish as $n$ grows?

# %% [markdown] written="plug_in_or_average" needs="three_predictions"
# YOUR ANSWER HERE
