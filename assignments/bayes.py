# %% [markdown]
# # Bayesian decision theory
#
# Suppose that you knew exactly how each class generates its data. What would be the best possible
# decision for a new observation $x$, and how often would even that decision be wrong? This sheet
# answers both questions. Every classifier later in the course tries to come close to this ideal
# without knowing the distributions.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, and classes are numbered from 0, except where two of them are called 1 and 2.
# Answers may use numpy, scipy and the standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Bayes' rule
#
# A class $\omega_j$ has a *prior* $P(\omega_j)$ and a *likelihood* $p(x \mid \omega_j)$. Once $x$
# has been seen, its probability is the *posterior*
#
# $$P(\omega_j \mid x) = \frac{p(x \mid \omega_j)\, P(\omega_j)}
#   {\sum_k p(x \mid \omega_k)\, P(\omega_k)}.$$
#
# With a few hundred features, likelihoods such as $e^{-2000}$ are normal, and a float cannot hold
# them. So they are passed around as logarithms. Note that the fraction does not change when all
# likelihoods of one point are multiplied by the same number.


# %% exercise="posterior"
def posterior(log_likelihoods: np.ndarray, priors: np.ndarray) -> np.ndarray:
    """The posterior probability of each class, for each point.

    log_likelihoods: shape (n, c), log p(x_i | class j).
    priors: shape (c,), positive, with sum 1.
    Returns shape (n, c). It must be right also where exp() of every entry in a row is 0.
    """
    raise NotImplementedError


# %% [markdown]
# ## 2. Gaussian classes
#
# The usual model for real-valued features in $d$ dimensions is the Gaussian:
#
# $$p(x) = \frac{1}{\sqrt{(2\pi)^d \det \Sigma}}
#   \exp\left(-\tfrac12 (x - \mu)^\top \Sigma^{-1} (x - \mu)\right).$$
#
# Take the logarithm on paper first. `np.linalg.solve` and `np.linalg.slogdet` are more accurate
# than an explicit inverse and determinant.


# %% exercise="gaussian_log_density"
def gaussian_log_density(X: np.ndarray, mean: np.ndarray, cov: np.ndarray) -> np.ndarray:
    """The natural logarithm of the Gaussian density at each row of X.

    X: shape (n, d), with d >= 1. mean: shape (d,). cov: shape (d, d), positive definite.
    Returns shape (n,). It must be right also for points far from the mean.
    """
    raise NotImplementedError


# %% [markdown]
# Deciding for the class with the largest posterior makes the fewest errors. This holds for any
# number of classes. The denominator of Bayes' rule is the same for all of them, so
#
# $$\hat{y}(x) = \arg\max_j \; \log p(x \mid \omega_j) + \log P(\omega_j).$$


# %% exercise="gaussian_classify" needs="posterior"
def gaussian_classify(
    X: np.ndarray, means: np.ndarray, covs: np.ndarray, priors: np.ndarray
) -> np.ndarray:
    """The most probable of c Gaussian classes, for each row of X.

    X: shape (n, d). means: shape (c, d). covs: shape (c, d, d). priors: shape (c,), positive.
    Returns shape (n,), class numbers from 0 to c - 1, right also for far-away points.
    """
    raise NotImplementedError


# %% [markdown]
# Below, one Gaussian is fitted to each species in Fisher's iris data. The colours show your
# posteriors, and the black lines your decisions.


# %%
@demo
def iris_regions() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_iris

    iris = load_iris()
    X, y = iris.data[:, :2], iris.target
    means = np.array([X[y == k].mean(axis=0) for k in range(3)])
    covs = np.array([np.cov(X[y == k].T) for k in range(3)])
    priors = np.bincount(y) / len(y)

    u, v = np.meshgrid(np.linspace(4, 8.2, 200), np.linspace(1.8, 4.6, 150))
    grid = np.column_stack([u.ravel(), v.ravel()])
    log_likelihoods = [gaussian_log_density(grid, means[k], covs[k]) for k in range(3)]
    posteriors = np.asarray(posterior(np.column_stack(log_likelihoods), priors))
    decisions = np.reshape(gaussian_classify(grid, means, covs, priors), u.shape)
    accuracy = np.mean(np.ravel(gaussian_classify(X, means, covs, priors)) == y)

    colours = np.array([[0.12, 0.47, 0.71], [1.0, 0.5, 0.05], [0.17, 0.63, 0.17]])
    _, ax = plt.subplots(figsize=(7, 4.5))
    ax.pcolormesh(u, v, (0.65 + 0.35 * posteriors @ colours).reshape(*u.shape, 3))
    for k, name in enumerate(iris.target_names):
        ax.contour(u, v, decisions == k, [0.5], colors="black", linewidths=0.8)
        ax.scatter(X[y == k, 0], X[y == k, 1], color=colours[k], s=18, label=name)
    ax.set(xlabel=iris.feature_names[0], ylabel=iris.feature_names[1])
    ax.set_title(f"Gaussian classes: {accuracy:.0%} of the flowers are classified correctly")
    ax.legend(loc="upper right")
    plt.show()


# %% [markdown]
# ## 3. The shape of the boundary
#
# For two classes, everything follows from the *log odds*
#
# $$g(x) = \log \frac{P(\omega_1 \mid x)}{P(\omega_2 \mid x)}
#   = \log p(x \mid \omega_1) - \log p(x \mid \omega_2) + \log \frac{P(\omega_1)}{P(\omega_2)}.$$
#
# The boundary is where $g(x) = 0$. Insert two Gaussians with the *same* covariance, and multiply
# out $(x - \mu)^\top \Sigma^{-1} (x - \mu)$. You will be left with $g(x) = w^\top x + b$.


# %% exercise="linear_boundary" needs="gaussian_log_density"
def linear_boundary(
    mean1: np.ndarray, mean2: np.ndarray, cov: np.ndarray, prior1: float
) -> tuple[np.ndarray, float]:
    """The log odds of class 1 against class 2, for two Gaussians with one covariance.

    mean1, mean2: shape (d,). cov: shape (d, d). prior1: P(class 1), strictly between 0 and 1.
    Returns (w, b), with w of shape (d,), such that the log odds at x equal w @ x + b.
    """
    raise NotImplementedError


# %% [markdown]
# Now give each class its own covariance. Less cancels, and $g(x) = x^\top A x + w^\top x + b$. In
# the plane, the boundary is then a conic section, such as an ellipse or a hyperbola.


# %% exercise="quadratic_boundary"
def quadratic_boundary(
    mean1: np.ndarray, mean2: np.ndarray, cov1: np.ndarray, cov2: np.ndarray, prior1: float
) -> tuple[np.ndarray, np.ndarray, float]:
    """The log odds of class 1 against class 2, for two Gaussians with their own covariances.

    mean1, mean2: shape (d,). cov1, cov2: shape (d, d). prior1: P(class 1).
    Returns (A, w, b), with A symmetric of shape (d, d) and w of shape (d,), such that the log odds
    at x equal x @ A @ x + w @ x + b.
    """
    raise NotImplementedError


# %%
@demo
def boundaries() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    mean1, mean2 = np.array([-1.0, 0.0]), np.array([1.5, 0.5])
    wide, narrow = np.array([[2.0, 0.9], [0.9, 1.5]]), np.array([[0.3, -0.1], [-0.1, 0.5]])
    grid = np.stack(np.meshgrid(np.linspace(-5, 6, 200), np.linspace(-4, 4, 200)), axis=-1)
    styles = {0.1: ":", 0.5: "-", 0.9: "--"}
    lines = {prior: linear_boundary(mean1, mean2, wide, prior) for prior in styles}
    conics = {prior: quadratic_boundary(mean1, mean2, wide, narrow, prior) for prior in styles}

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), sharey=True)
    for prior, style in styles.items():
        w, b = lines[prior]
        odds = grid @ np.ravel(w) + b
        left.contour(*grid.T, odds.T, [0], colors="black", linestyles=style)
        left.plot([], [], color="black", linestyle=style, label=f"prior1 = {prior}")
        A, w, b = conics[prior]
        odds = (grid @ A * grid).sum(axis=-1) + grid @ np.ravel(w) + b
        right.contour(*grid.T, odds.T, [0], colors="black", linestyles=style)
    for ax, cov2, title in (left, wide, "One covariance"), (right, narrow, "Two covariances"):
        ax.scatter(*rng.multivariate_normal(mean1, wide, 150).T, s=8, label="class 1")
        ax.scatter(*rng.multivariate_normal(mean2, cov2, 150).T, s=8, label="class 2")
        ax.set(title=title, xlim=(-5, 6), ylim=(-4, 4), xlabel="$x_1$")
    left.set_ylabel("$x_2$")
    left.legend(loc="upper left", fontsize="small")
    plt.show()


# %% [markdown]
# ## 4. Binary features
#
# Let $x \in \{0, 1\}^d$ say which of $d$ words occur in an email. Within a class the features are
# taken to be independent, with $P(x_i = 1 \mid \omega_1) = p_i$ and
# $P(x_i = 1 \mid \omega_2) = q_i$. Written with exponents,
#
# $$P(x \mid \omega_1) = \prod_{i=1}^d p_i^{x_i} (1 - p_i)^{1 - x_i},$$
#
# the likelihood has a logarithm that is linear in $x$. So the log odds are linear once more.


# %% exercise="bernoulli_boundary" needs="linear_boundary"
def bernoulli_boundary(p: np.ndarray, q: np.ndarray, prior1: float) -> tuple[np.ndarray, float]:
    """The log odds of class 1 against class 2, for independent binary features.

    p, q: shape (d,), the probability that each feature is 1 in class 1 and in class 2.
    prior1: P(class 1). All probabilities lie strictly between 0 and 1.
    Returns (w, b), with w of shape (d,), such that the log odds at x equal w @ x + b.
    """
    raise NotImplementedError


# %% [markdown]
# The weights can be read: each says how strongly one feature speaks for class 1. Here the features
# are the pixels of handwritten threes and eights.


# %%
@demo
def threes_against_eights() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    pixels, digits = load_digits(return_X_y=True)
    threes, eights = pixels[digits == 3] > 7, pixels[digits == 8] > 7
    p, q = ((ink.sum(axis=0) + 1) / (len(ink) + 2) for ink in (threes, eights))
    w, b = bernoulli_boundary(p, q, 0.5)
    accuracy = np.mean(np.r_[threes @ w + b > 0, eights @ w + b < 0])

    figure, axes = plt.subplots(1, 3, figsize=(10, 3.2))
    axes[0].imshow(p.reshape(8, 8), cmap="Greys")
    axes[1].imshow(q.reshape(8, 8), cmap="Greys")
    weights = axes[2].imshow(np.reshape(w, (8, 8)), cmap="RdBu_r", vmin=-5, vmax=5)
    titles = ["p: threes", "q: eights", f"w: {accuracy:.0%} correct"]
    for ax, title in zip(axes, titles, strict=True):
        ax.set(title=title, xticks=[], yticks=[])
    figure.colorbar(weights, ax=axes, label="evidence for a three")
    plt.show()


# %% [markdown]
# ## 5. Costs
#
# Often the aim is an action, and errors differ in price. If action $\alpha_a$ costs
# $\lambda(\alpha_a \mid \omega_k)$ when the class is $\omega_k$, then its expected cost, or *risk*,
# is
#
# $$R(\alpha_a \mid x) = \sum_k \lambda(\alpha_a \mid \omega_k)\, P(\omega_k \mid x),$$
#
# and the best action is the one with the least risk. A gain is a negative cost. There may be more
# actions than classes, such as "ask an expert".


# %% exercise="min_risk_action"
def min_risk_action(posteriors: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """The action with the least expected cost, for each point.

    posteriors: shape (n, c). cost: shape (a, c), indexed as cost[action, class]; may be negative.
    Returns shape (n,), action numbers from 0 to a - 1. There are no ties.
    """
    raise NotImplementedError


# %% [markdown]
# With two actions and two classes, let $t$ be the posterior of the first class and $1 - t$ that of
# the second. Both risks are then straight lines in $t$, and the best action changes where they
# cross.
#
# Say a used car loses you 100 if it is defective (the first class) and gains you 20 if it is sound,
# while walking away costs nothing. Then `cost = [[100, -20], [0, 0]]`, and buying stops paying at
# $t = 1/6$.


# %% exercise="cost_threshold"
def cost_threshold(cost: np.ndarray) -> float:
    """The posterior of the first class (column 0) at which both actions cost the same.

    cost: shape (2, 2), indexed as cost[action, class]. Any entry may be negative or not zero. Each
    action is the better one for one of the classes.
    """
    raise NotImplementedError


# %% [markdown]
# So costs only change the threshold on the posterior. For a linear classifier, the condition
# $P(\omega_1 \mid x) > t$ is again linear, with the same $w$: the boundary shifts, and does not
# turn. Find the log odds that belong to $t$.


# %% exercise="shifted_offset" needs="linear_boundary"
def shifted_offset(b: float, threshold: float) -> float:
    """The offset of the boundary at which the posterior of class 1 equals `threshold`.

    b: the offset in the log odds w @ x + b of class 1. threshold: strictly between 0 and 1.
    Returns the number s such that w @ x + s > 0 exactly where P(class 1 | x) > threshold.
    """
    raise NotImplementedError


# %%
@demo
def screening() -> None:
    import matplotlib.pyplot as plt

    cost = np.array([[1.0, 2.0], [12.0, 0.0]])  # treat or wait, when ill or healthy
    ill, healthy, cov, prior = np.array([2.0]), np.array([0.0]), np.eye(1), 0.3
    t = np.linspace(0, 1, 400)
    posteriors = np.column_stack([t, 1 - t])
    least = (posteriors * cost[np.ravel(min_risk_action(posteriors, cost)).astype(int)]).sum(axis=1)
    threshold = cost_threshold(cost)
    w, b = linear_boundary(ill, healthy, cov, prior)
    shifted = shifted_offset(b, threshold)

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6))
    left.plot(t, least, color="gold", linewidth=7, label="your action")
    left.plot(t, posteriors @ cost.T, label=["treat", "wait"])
    left.axvline(threshold, color="black", linestyle="--")
    left.set(xlabel="P(ill | x)", ylabel="risk", ylim=(0, 6), title="The risks cross")
    x = np.linspace(-3.5, 5.5, 400)
    for name, mean, weight in ("ill", ill, prior), ("healthy", healthy, 1 - prior):
        right.plot(x, weight * np.exp(gaussian_log_density(x[:, None], mean, cov)), label=name)
    right.axvline(-b / w[0], color="black", label="fewest errors")
    right.axvline(-shifted / w[0], color="black", linestyle="--", label="least cost")
    right.set(xlabel="test result x", ylabel="p(x, class)", title="The boundary shifts")
    left.legend()
    right.legend(fontsize="small")
    plt.show()


# %% [markdown]
# ## 6. The Bayes error
#
# Where classes overlap, even the best classifier errs: at $x$, whenever the truth is not the
# likeliest class. Averaged over all $x$, that is the *Bayes error*
#
# $$P(\text{error}) = \int \left(1 - \max_j P(\omega_j \mid x)\right) p(x)\, dx,
#   \qquad p(x) = \sum_j p(x \mid \omega_j)\, P(\omega_j).$$
#
# No classifier can do better, however much data it sees. The integral rarely has a closed form, but
# in one dimension a sum over a grid does the job.


# %% exercise="bayes_error"
def bayes_error(densities: np.ndarray, priors: np.ndarray, step: float) -> float:
    """The Bayes error of c >= 2 classes with one feature.

    densities: shape (m, c), p(x | class j) at m grid points that lie `step` apart. Each density is
    positive, integrates to 1 over the grid, and is negligible at both of its ends.
    priors: shape (c,). Integrate as a plain sum, in which each grid point has the width `step`.
    """
    raise NotImplementedError


# %% [markdown]
# For two classes the integrand is $\min_j \, p(x \mid \omega_j) P(\omega_j)$, and bounds are easy.
# Always guessing the commoner class shows that the error is at most the smaller prior, and so at
# most $1/2$. The inequality $\min(a, b) \le \sqrt{ab}$ gives the *Bhattacharyya bound*
#
# $$P(\text{error}) \le \sqrt{P(\omega_1) P(\omega_2)}
#   \int \sqrt{p(x \mid \omega_1)\, p(x \mid \omega_2)}\, dx,$$
#
# which, unlike those two, falls as the classes move apart.


# %% exercise="bhattacharyya_bound"
def bhattacharyya_bound(densities: np.ndarray, priors: np.ndarray, step: float) -> float:
    """The Bhattacharyya bound on the Bayes error of two classes.

    densities: shape (m, 2). priors: shape (2,). The grid and `step` are as in `bayes_error`.
    """
    raise NotImplementedError


# %%
@demo
def error_and_bounds() -> None:
    import matplotlib.pyplot as plt

    grid, step = np.linspace(-8, 14, 500, retstep=True)
    priors, gaps = np.array([0.7, 0.3]), np.linspace(0, 6, 40)
    errors, bounds = [], []
    for gap in gaps:
        densities = np.exp(-((grid[:, None] - [0, gap]) ** 2) / 2) / np.sqrt(2 * np.pi)
        errors.append(bayes_error(densities, priors, float(step)))
        bounds.append(bhattacharyya_bound(densities, priors, float(step)))

    _, ax = plt.subplots(figsize=(7, 3.6))
    ax.plot(gaps, errors, label="Bayes error")
    ax.plot(gaps, bounds, label="Bhattacharyya bound")
    ax.axhline(priors.min(), color="grey", linestyle=":", label="smaller prior")
    ax.set(xlabel="distance between the means, in standard deviations", ylabel="error rate")
    ax.legend()
    plt.show()


# %% [markdown]
# ## 7. In your own words
#
# Why is the boundary between two Gaussians with one covariance a hyperplane? What happens to it
# when one class becomes more common?

# %% [markdown] written="why_linear"
# YOUR ANSWER HERE

# %% [markdown]
# In the screening demo, the costs move the boundary. What does that do to the error rate, and why
# might a doctor still prefer the new boundary?

# %% [markdown] written="costs_and_errors" needs="screening"
# YOUR ANSWER HERE
