# %% [markdown]
# # Probabilistic regression
#
# A prediction is worth more when it comes with an error bar. This sheet builds two methods that
# predict a whole distribution $p(y \mid x)$. A *Gaussian process* (GP) puts a prior on the unknown
# function. *Gaussian mixture regression* (GMR) models the joint density of $x$ and $y$. Both get
# their predictions by conditioning a Gaussian, yet their error bars mean different things.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, also where there is only one feature. Answers may use numpy, scipy and the
# standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. A prior over functions
#
# A Gaussian process says that the values of $f$ at any finite set of inputs are jointly Gaussian.
# Here their mean is 0, and their covariance is the kernel
#
# $$k(x, x') = \exp\left(-\frac{\lVert x - x' \rVert^2}{2 \ell^2}\right).$$
#
# Inputs much closer than the *length scale* $\ell$ have nearly the same value. We observe
# $y_i = f(x_i) + \varepsilon_i$, with independent noise of standard deviation $\sigma$. So the
# targets have the covariance $C = K + \sigma^2 I$, where $K_{ij} = k(x_i, x_j)$.
#
# You will need the kernel between two sets of points several times. A function of your own for it,
# which takes $\ell$ as an argument, will save work.


# %% exercise="gp_target_covariance"
def gp_target_covariance(X: np.ndarray, length_scale: float, noise_std: float) -> np.ndarray:
    """The prior covariance C of the noisy targets at the rows of X.

    X: shape (n, d); rows may repeat. The kernel is exp(-|x - x'|^2 / (2 length_scale^2)).
    noise_std: the noise's standard deviation. Returns shape (n, n).
    """
    raise NotImplementedError


# %% [markdown]
# To see what the prior believes, draw from it. If $z$ holds independent standard normal numbers and
# $\Sigma = L L^\top$, then $\mu + L z$ has the mean $\mu$ and the covariance $\Sigma$.


# %% exercise="gp_sample_paths"
def gp_sample_paths(mean: np.ndarray, cov: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """Turn standard normal numbers into draws from N(mean, cov).

    mean: shape (m,). cov: shape (m, m), positive definite. Z: shape (s, m).
    Returns shape (s, m): mean + L z for each row z of Z. L must be the lower triangular Cholesky
    factor of cov, and no other square root. Draw no random numbers yourself.
    """
    raise NotImplementedError


# %%
@demo
def prior_draws() -> None:
    import matplotlib.pyplot as plt

    grid = np.linspace(-5, 5, 200)[:, None]
    Z = np.random.default_rng(0).normal(size=(4, len(grid)))
    covs = {scale: gp_target_covariance(grid, scale, 0.001) for scale in (0.3, 1.0, 3.0)}
    paths = {scale: gp_sample_paths(np.zeros(len(grid)), cov, Z) for scale, cov in covs.items()}

    _, axes = plt.subplots(1, 3, figsize=(11, 3), sharey=True, layout="constrained")
    for ax, (scale, values) in zip(axes, paths.items(), strict=True):
        ax.plot(grid, np.transpose(values))
        ax.set(title=f"length scale {scale}", xlabel="x")
    axes[0].set_ylabel("f(x)")
    plt.show()


# %% [markdown]
# ## 2. The posterior
#
# The targets $y$ and the value $f(x_*)$ at a new input are jointly Gaussian. Let $k_*$ be the
# vector of all $k(x_i, x_*)$. Conditioning on $y$ gives
#
# $$\mathbb{E}[f(x_*) \mid y] = k_*^\top C^{-1} y, \qquad
#   \operatorname{Var}[f(x_*) \mid y] = k(x_*, x_*) - k_*^\top C^{-1} k_*.$$
#
# The mean is that of kernel ridge regression with $\lambda = \sigma^2$; the variance is new.
# Solving a linear system is more accurate than inverting $C$.


# %% exercise="gp_predict" needs="gp_target_covariance"
def gp_predict(
    X: np.ndarray, y: np.ndarray, X_test: np.ndarray, length_scale: float, noise_std: float
) -> tuple[np.ndarray, np.ndarray]:
    """The posterior of the noise-free function at each row of X_test.

    X: shape (n, d). y: shape (n,). X_test: shape (m, d). noise_std: positive.
    The prior has the mean 0 and the kernel exp(-|x - x'|^2 / (2 length_scale^2)).
    Returns (mean, variance), each of shape (m,).
    """
    raise NotImplementedError


# %% [markdown]
# To draw whole functions from the posterior, you also need to know how the values at two new inputs
# vary together. With $K_*$ as the $n \times m$ kernel matrix between training and test inputs, and
# $K_{**}$ as that among the test inputs, their covariance is $K_{**} - K_*^\top C^{-1} K_*$. Note
# that the targets do not appear in it.


# %% exercise="gp_posterior_covariance"
def gp_posterior_covariance(
    X: np.ndarray, X_test: np.ndarray, length_scale: float, noise_std: float
) -> np.ndarray:
    """The posterior covariance of the noise-free function between the rows of X_test.

    The arguments are as in `gp_predict`. Returns shape (m, m).
    """
    raise NotImplementedError


# %%
@demo
def posterior_bands() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(1)
    X = np.array([-3, 0.5, -1.8, 1.2, 3.8, -3.8, -0.6, 2.2, -2.4, 3.0])[:, None]
    y = rng.normal(np.sin(1.3 * X[:, 0]), 0.1)
    grid, results = np.linspace(-5, 5, 150)[:, None], {}
    for n in 2, 5, 10:
        mean, variance = map(np.ravel, gp_predict(X[:n], y[:n], grid, 1.0, 0.1))
        cov = gp_posterior_covariance(X[:n], grid, 1.0, 0.1) + 1e-6 * np.eye(len(grid))
        paths = gp_sample_paths(mean, cov, rng.normal(size=(3, len(grid))))
        results[n] = mean, 2 * np.sqrt(variance), paths

    _, axes = plt.subplots(1, 3, figsize=(11, 3.3), sharey=True, layout="constrained")
    for ax, (n, (mean, width, paths)) in zip(axes, results.items(), strict=True):
        ax.fill_between(grid[:, 0], mean - width, mean + width, alpha=0.2, label="± 2 std")
        ax.plot(grid, np.transpose(paths), color="grey", linewidth=0.7)
        ax.plot(grid, mean, label="mean")
        ax.scatter(X[:n], y[:n], color="black", s=18, zorder=3)
        ax.set(title=f"{n} observations, and three draws", xlabel="x")
    axes[0].set_ylabel("f(x)")
    axes[2].legend(fontsize="small", loc="upper center", ncols=2)
    plt.show()


# %% [markdown]
# ## 3. Choosing the hyperparameters
#
# Which $\ell$ and $\sigma$ suit the data? Under the prior, $y \sim \mathcal{N}(0, C)$. This density
# at the observed targets is the *marginal likelihood*, or *evidence*:
#
# $$\log p(y \mid X) = -\tfrac12 y^\top C^{-1} y - \tfrac12 \log \det C - \tfrac{n}{2} \log 2\pi.$$
#
# With a few hundred points and little noise, $\det C$ is too small for a float, though its
# logarithm is harmless.


# %% exercise="gp_log_evidence"
def gp_log_evidence(X: np.ndarray, y: np.ndarray, length_scale: float, noise_std: float) -> float:
    """The natural logarithm of the marginal likelihood, with all three terms.

    The arguments are as in `gp_predict`. It must be right also where det(C) underflows to 0.
    """
    raise NotImplementedError


# %% [markdown]
# The evidence needs no validation set, but it can have several local maxima. So start with a coarse
# search.


# %% exercise="gp_grid_search"
def gp_grid_search(
    X: np.ndarray, y: np.ndarray, length_scales: np.ndarray, noise_stds: np.ndarray
) -> tuple[float, float]:
    """The combination of a length scale and a noise level that has the largest evidence.

    length_scales: shape (a,). noise_stds: shape (b,). Both are unsorted. There are no ties.
    Returns the values (length_scale, noise_std).
    """
    raise NotImplementedError


# %% [markdown]
# Then climb. With $\alpha = C^{-1} y$, the derivative in any parameter $\theta$ of $C$ is
#
# $$\frac{\partial \log p(y \mid X)}{\partial \theta} = \tfrac12 \operatorname{tr}\left(
#   \left(\alpha \alpha^\top - C^{-1}\right) \frac{\partial C}{\partial \theta}\right).$$
#
# Use $\log \ell$ and $\log \sigma$ as the parameters, so that no step can make $\ell$ or $\sigma$
# negative. Work out the two matrices $\partial C / \partial \theta$ entry by entry.


# %% exercise="gp_evidence_gradient"
def gp_evidence_gradient(
    X: np.ndarray, y: np.ndarray, length_scale: float, noise_std: float
) -> np.ndarray:
    """The gradient of `gp_log_evidence` in the natural logarithms of its two parameters.

    The arguments are as in `gp_predict`, and are not logarithms themselves.
    Returns shape (2,): the derivative in log(length_scale), then that in log(noise_std).
    """
    raise NotImplementedError


# %%
@demo
def climbing_the_evidence() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(3)
    X = rng.uniform(-5, 5, (30, 1))
    y = rng.normal(np.sin(1.5 * X[:, 0]), 0.2)
    scales, noises = np.geomspace(0.1, 10, 30), np.geomspace(0.05, 2, 30)
    heights = np.reshape([gp_log_evidence(X, y, a, b) for b in noises for a in scales], (30, 30))
    path = [np.ravel(gp_grid_search(X, y, np.array([0.2, 0.4, 4]), np.array([0.5, 1, 1.5])))]
    for _ in range(60):
        path.append(path[-1] * np.exp(0.01 * np.ravel(gp_evidence_gradient(X, y, *path[-1]))))
    grid = np.linspace(-5, 5, 300)[:, None]
    settings = {
        "too short": (0.15, 0.07),
        "too long": (4, 0.7),
        "largest evidence": tuple(path[-1]),
    }
    fits = {name: gp_predict(X, y, grid, a, b)[0] for name, (a, b) in settings.items()}

    figure, (left, right) = plt.subplots(1, 2, figsize=(11, 3.8), layout="constrained")
    levels = heights.max() + np.linspace(-30, 0, 16)
    filled = left.contourf(scales, noises, heights, levels, cmap="Blues", extend="min")
    figure.colorbar(filled, label="log evidence", format="%.0f")
    left.plot(*np.transpose(path), ".-", color="gold")
    left.set(xscale="log", yscale="log", xlabel="length scale", ylabel="noise std")
    left.set_title("Gradient ascent from the best of nine pairs")
    for (name, mean), colour in zip(fits.items(), ["C1", "C2", "C3"], strict=True):
        left.scatter(*settings[name], color=colour, edgecolor="white", s=70, zorder=3)
        right.plot(grid, mean, color=colour, label=name)
    right.scatter(X, y, color="black", s=12, zorder=3)
    right.set(xlabel="x", ylabel="y", ylim=(-1.7, 2), title="The posterior means")
    right.legend(fontsize="small", loc="upper center", ncols=3)
    plt.show()


# %% [markdown]
# ## 4. Gaussian mixture regression
#
# A GP keeps all its data, and costs $O(n^3)$. GMR first condenses the data into a mixture of $c$
# Gaussians over inputs and output together, fitted by EM:
#
# $$p(x, y) = \sum_k \pi_k\, \mathcal{N}\left(\begin{pmatrix} x \\ y \end{pmatrix};
#   \begin{pmatrix} \mu_k^x \\ \mu_k^y \end{pmatrix},
#   \begin{pmatrix} \Sigma_k^{xx} & \Sigma_k^{xy} \\ \Sigma_k^{yx} & \Sigma_k^{yy} \end{pmatrix}
#   \right).$$
#
# The conditional $p(y \mid x)$ is again a mixture. Its weights follow from Bayes' rule, with only
# $x$ observed:
#
# $$\beta_k(x) = \frac{\pi_k\, \mathcal{N}(x; \mu_k^x, \Sigma_k^{xx})}
#   {\sum_j \pi_j\, \mathcal{N}(x; \mu_j^x, \Sigma_j^{xx})}.$$


# %% exercise="gmr_weights"
def gmr_weights(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> np.ndarray:
    """The probability of each component, given each row of inputs.

    X: shape (n, d). weights: shape (c,), positive. means: shape (c, d + 1). covs: shape
    (c, d + 1, d + 1). The joint's last coordinate is the output.
    Returns shape (n, c). It must be right also far away, where every density underflows to 0.
    """
    raise NotImplementedError


# %% [markdown]
# Each component, conditioned on $x$, is a linear regression with a constant variance:
#
# $$m_k(x) = \mu_k^y + \Sigma_k^{yx} (\Sigma_k^{xx})^{-1} (x - \mu_k^x), \qquad
#   v_k = \Sigma_k^{yy} - \Sigma_k^{yx} (\Sigma_k^{xx})^{-1} \Sigma_k^{xy}.$$


# %% exercise="gmr_conditionals"
def gmr_conditionals(
    X: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each component's mean and variance of the output, given each row of inputs.

    The arguments are as in `gmr_weights`, with c >= 1.
    Returns (local_means, local_variances), of shapes (n, c) and (c,).
    """
    raise NotImplementedError


# %% [markdown]
# The prediction is the mean of this mixture. By the *law of total variance*, its variance has two
# parts: the scatter within the components, and the disagreement between them.
#
# $$m(x) = \sum_k \beta_k(x)\, m_k(x), \qquad
#   v(x) = \sum_k \beta_k(x)\, v_k + \sum_k \beta_k(x) \left(m_k(x) - m(x)\right)^2.$$


# %% exercise="mixture_moments"
def mixture_moments(
    betas: np.ndarray, local_means: np.ndarray, local_variances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance of n mixtures on the line, one for each row.

    betas: shape (n, c), with rows that sum to 1. local_means: shape (n, c).
    local_variances: shape (c,). Returns (mean, variance), each of shape (n,).
    """
    raise NotImplementedError


# %% [markdown]
# Now put the three steps together.


# %% exercise="gmr_predict"
def gmr_predict(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mean and variance of the output given each row of inputs, under a Gaussian mixture.

    X: shape (n, d). weights: shape (c,), with c >= 1. means: shape (c, d + 1). covs: shape
    (c, d + 1, d + 1). The joint's last coordinate is the output.
    Returns (mean, variance), each of shape (n,).
    """
    raise NotImplementedError


# %%
@demo
def blending_lines() -> None:
    import matplotlib.pyplot as plt
    from sklearn.mixture import GaussianMixture

    rng = np.random.default_rng(0)
    x, grid = rng.uniform(-4.5, 4.5, 300), np.linspace(-4.5, 4.5, 300)
    y = rng.normal(np.sin(x), 0.15)
    fit = GaussianMixture(3, random_state=0, tol=1e-5).fit(np.column_stack([x, y]))
    betas = gmr_weights(grid[:, None], fit.weights_, fit.means_, fit.covariances_)
    lines, variances = gmr_conditionals(grid[:, None], fit.means_, fit.covariances_)
    mean, variance = map(np.ravel, mixture_moments(betas, lines, variances))
    width = 2 * np.sqrt(variance)

    _, (top, bottom) = plt.subplots(2, figsize=(7, 5), sharex=True, height_ratios=[3, 1])
    top.scatter(x, y, s=6, color="grey")
    top.plot(grid, lines, linestyle="--", linewidth=1)
    top.plot(grid, mean, color="black")
    top.fill_between(grid, mean - width, mean + width, color="black", alpha=0.1)
    top.set(ylabel="y", ylim=(-2, 2), title="Three lines, blended by their weights")
    bottom.plot(grid, betas)
    bottom.set(xlabel="x", ylabel=r"$\beta_k(x)$")
    plt.show()


# %% [markdown]
# ## 5. Two kinds of error bar
#
# In the final experiment, both methods meet two data sets. The first has a gap, and noise that
# grows from left to right. The second is real: the progress of diabetes in 200 patients against
# their body mass index, both standardised. Each band is meant to hold about 95% of new
# measurements, so the GP's includes the noise.


# %%
@demo
def gp_against_gmr() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_diabetes
    from sklearn.mixture import GaussianMixture

    rng = np.random.default_rng(0)
    x = np.r_[rng.uniform(-4, -1, 80), rng.uniform(1.5, 4, 80)]
    wave = np.column_stack([x, rng.normal(np.sin(1.5 * x), 0.04 * (x + 5))])
    features, progress = load_diabetes(return_X_y=True)
    patients = np.column_stack([features[:200, 2], progress[:200]])
    patients = (patients - patients.mean(axis=0)) / patients.std(axis=0)
    scales, noises, panels = np.geomspace(0.5, 6, 7), np.geomspace(0.1, 1, 12), []
    for data, c, name in (wave, 4, "x"), (patients, 2, "body mass index"):
        X, y = data[:, :1], data[:, 1]
        grid = np.linspace(X.min() - 2, X.max() + 2, 300)[:, None]
        scale, noise = gp_grid_search(X, y, scales, noises)
        mean, variance = map(np.ravel, gp_predict(X, y, grid, scale, noise))
        panels.append(("GP", name, data, grid, mean, variance + noise**2))
        fit = GaussianMixture(c, random_state=0).fit(data)
        mean, variance = map(
            np.ravel, gmr_predict(grid, fit.weights_, fit.means_, fit.covariances_)
        )
        panels.append((f"GMR, {c} components", name, data, grid, mean, variance))

    _, axes = plt.subplots(2, 2, figsize=(10, 6.5), sharey="row", layout="constrained")
    for ax, (title, name, data, grid, mean, variance) in zip(axes.flat, panels, strict=True):
        width = 2 * np.sqrt(variance)
        ax.fill_between(grid[:, 0], mean - width, mean + width, alpha=0.2)
        ax.plot(grid, mean)
        ax.scatter(*data.T, s=6, color="black")
        ax.set(title=title, xlabel=name)
    axes[0, 0].set(ylabel="y", ylim=(-3, 3))
    axes[1, 0].set_ylabel("progress after one year")
    plt.show()


# %% [markdown]
# ## 6. In your own words
#
# A tiny length scale with little noise fits the training targets almost exactly. Why does the
# evidence still not choose it? Refer to the terms of its formula.

# %% [markdown] written="why_no_overfitting" needs="gp_log_evidence"
# YOUR ANSWER HERE

# %% [markdown]
# Compare the two bands in the upper row of the final experiment. What does each method's variance
# measure, and what does each miss?

# %% [markdown] written="two_kinds_of_variance" needs="gp_against_gmr"
# YOUR ANSWER HERE
