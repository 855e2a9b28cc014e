# %% [markdown]
# # Gaussian mixtures and the EM algorithm
#
# Data often comes in groups that nobody has labelled. A *mixture* explains it by a hidden cause:
# for each point, one of $c$ components $z$ is drawn, and then $x$ from that component's Gaussian.
# If we knew each point's component, fitting the Gaussians would be easy. If we knew the Gaussians,
# so would be guessing the components. *Expectation-maximisation* (EM) takes turns at the two. On
# this sheet you build it, see why it works and how it fails, and turn it into a classifier.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, and all logarithms are natural. Answers may use numpy, scipy and the standard
# library, and may call your earlier functions.

# %%
import numpy as np

from grader import demo

Mixture = tuple[np.ndarray, np.ndarray, np.ndarray]  # weights (c,), means (c, d), covs (c, d, d)

# %% [markdown]
# ## 1. A simplified mixture
#
# To begin with, let all components be equally likely, and round with one known variance
# $\sigma^2$. Only the means are learned. With $\gamma = 1 / (2\sigma^2)$, Bayes' rule gives the
# *responsibility* of component $k$ for the point $x_i$:
#
# $$q_{ik} = p(z = k \mid x_i)
#   = \frac{\exp(-\gamma \|x_i - \mu_k\|^2)}{\sum_l \exp(-\gamma \|x_i - \mu_l\|^2)}.$$
#
# This is the *E-step*. A float holds nothing below about $e^{-745}$, so for a point far from all
# means the formula as written gives $0/0$. The fraction itself is perfectly well defined.


# %% exercise="soft_assignments"
def soft_assignments(X: np.ndarray, means: np.ndarray, gamma: float) -> np.ndarray:
    """Each point's responsibilities, proportional to exp(-gamma * squared distance to the mean).

    X: shape (n, d). means: shape (c, d). gamma: positive.
    Returns shape (n, c), with rows that sum to 1. It must be right also for far-away points.
    """
    raise NotImplementedError


# %% [markdown]
# The *M-step* moves each mean to the average of the points, in which a point counts as much as the
# component is responsible for it:
#
# $$\mu_k = \frac{1}{n_k} \sum_i q_{ik}\, x_i, \qquad n_k = \sum_i q_{ik}.$$


# %% exercise="soft_means"
def soft_means(X: np.ndarray, responsibilities: np.ndarray) -> np.ndarray:
    """Each component's mean of the points, weighted by its responsibilities.

    X: shape (n, d). responsibilities: shape (n, c); each row sums to 1, and no column is all 0.
    Returns shape (c, d).
    """
    raise NotImplementedError


# %% [markdown]
# Here your two steps take turns, from one poor start. Each point's colour mixes those of the
# components by its responsibilities. With a small $\gamma$ all components share all points, and
# their means merge. With a large one the assignments become hard, and EM turns into k-means.


# %%
@demo
def soft_and_hard() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    X = rng.normal(np.repeat([[-2, -1], [2, -1], [0, 2.2]], 80, axis=0), 0.9)
    runs = {}
    for gamma in 0.05, 0.4, 10:
        path = [np.array([[-4.0, 2.0], [-2.5, 4.0], [-3.0, 3.5]])]
        for _ in range(30):
            q = np.asarray(soft_assignments(X, path[-1], gamma))
            path.append(np.asarray(soft_means(X, q)))
        runs[gamma] = np.array(path), q

    colours = np.array([[0.12, 0.47, 0.71], [1.0, 0.5, 0.05], [0.17, 0.63, 0.17]])
    _, axes = plt.subplots(1, 3, figsize=(11, 3.8), sharey=True, layout="constrained")
    for ax, (gamma, (steps, q)) in zip(axes, runs.items(), strict=True):
        ax.scatter(*X.T, color=np.clip(q @ colours, 0, 1), s=14)
        ax.plot(steps[..., 0], steps[..., 1], ".-", color="black", linewidth=0.8, markersize=4)
        ax.scatter(*steps[-1].T, color=colours, edgecolor="black", marker="*", s=260, zorder=3)
        ax.set(title=f"γ = {gamma}", aspect="equal")
    plt.show()


# %% [markdown]
# ## 2. The full model
#
# Now each component has its own *mixing weight* $\alpha_k$, the prior probability that a point
# comes from it, and its own covariance. With $\theta$ for all the parameters,
#
# $$p(x, z = k \mid \theta) = \alpha_k\, \mathcal{N}(x; \mu_k, \Sigma_k), \qquad
#   \mathcal{N}(x; \mu, \Sigma)
#   = \frac{\exp\left(-\tfrac12 (x - \mu)^\top \Sigma^{-1} (x - \mu)\right)}
#   {\sqrt{(2\pi)^d \det \Sigma}}.$$
#
# Everything below is built from the logarithm of this joint. You may use your Gaussian log-density
# from the sheet on Bayesian decisions (copy it here), or `scipy.stats.multivariate_normal`.


# %% exercise="gmm_log_joint"
def gmm_log_joint(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> np.ndarray:
    """log p(x_i, z = k) for each point i and component k.

    X: shape (n, d), with d >= 1. weights: shape (c,), positive, with sum 1. means: shape (c, d).
    covs: shape (c, d, d), positive definite.
    Returns shape (n, c). It must be right also for far-away points.
    """
    raise NotImplementedError


# %% [markdown]
# The component is hidden, so a point's density sums over it. The points are independent, so the
# *log-likelihood* of the data is
#
# $$L(\theta) = \sum_i \log \sum_k p(x_i, z = k \mid \theta).$$
#
# `scipy.special.logsumexp` takes the log of a sum of exponentials without underflow.


# %% exercise="gmm_log_likelihood"
def gmm_log_likelihood(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> float:
    """The sum of log p(x_i) over the rows of X. The arguments are as in `gmm_log_joint`.

    It must be right also for far-away points.
    """
    raise NotImplementedError


# %% [markdown]
# The E-step is Bayes' rule again:
#
# $$q_{ik} = \frac{p(x_i, z = k \mid \theta)}{\sum_l p(x_i, z = l \mid \theta)}.$$


# %% exercise="gmm_e_step"
def gmm_e_step(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray
) -> np.ndarray:
    """The responsibilities p(z = k | x_i). The arguments are as in `gmm_log_joint`.

    Returns shape (n, c), with rows that sum to 1. It must be right also for far-away points.
    """
    raise NotImplementedError


# %% [markdown]
# The M-step fits each Gaussian by maximum likelihood, as if it had seen the fraction $q_{ik}$ of
# each point. With $n_k$ and the new means $\mu_k$ as in the simplified mixture,
#
# $$\alpha_k = \frac{n_k}{n}, \qquad
#   \Sigma_k = \frac{1}{n_k} \sum_i q_{ik}\, (x_i - \mu_k)(x_i - \mu_k)^\top.$$


# %% exercise="gmm_m_step" needs="soft_means"
def gmm_m_step(X: np.ndarray, responsibilities: np.ndarray) -> Mixture:
    """The maximum-likelihood parameters for given responsibilities.

    X: shape (n, d), with d >= 1. responsibilities: shape (n, c); each row sums to 1, and no column
    is all 0.
    Returns (weights, means, covs), of shapes (c,), (c, d) and (c, d, d).
    """
    raise NotImplementedError


# %% [markdown]
# ## 3. Why it works
#
# The sum inside the logarithm makes $L$ hard to maximise. But take *any* guess $q$, one
# distribution over the components for each point. Then $L$ splits into two parts:
#
# $$L(\theta)
#   = \underbrace{\sum_{i, k} q_{ik} \log \frac{p(x_i, z = k \mid \theta)}{q_{ik}}}_{J(q, \theta)}
#   + \underbrace{\sum_{i, k} q_{ik} \log \frac{q_{ik}}{p(z = k \mid x_i, \theta)}}_{\text{gap}}.$$
#
# The gap is a sum of Kullback-Leibler divergences, which are never negative. So $J$ is a *lower
# bound* on $L$, and one in which the logarithm acts on each Gaussian directly. The E-step maximises
# $J$ over $q$, and the M-step maximises it over $\theta$.


# %% exercise="em_lower_bound" needs="gmm_log_likelihood"
def em_lower_bound(log_joint: np.ndarray, q: np.ndarray) -> float:
    """The lower bound J, summed over the points.

    log_joint: shape (n, c), log p(x_i, z = k); finite, but exp() of a whole row may be 0.
    q: shape (n, c), with rows that sum to 1. It may hold zeros, and 0 log 0 counts as 0.
    """
    raise NotImplementedError


# %% exercise="kl_gap"
def kl_gap(log_joint: np.ndarray, q: np.ndarray) -> float:
    """KL(q_i || p(z | x_i)), summed over the points i.

    The arguments are as in `em_lower_bound`: q may hold zeros, and exp() of a whole row of
    log_joint may be 0.
    """
    raise NotImplementedError


# %% [markdown]
# To make this visible, the mixture below has one free parameter, the mean $\mu$ of its second
# component. Each E-step builds a bound that touches $L$ at the current $\mu$ (dots), and each
# M-step jumps to the top of that bound (triangles). On the right, your gap is stacked on your
# bound: an M-step opens it, and the next E-step closes it.


# %%
@demo
def climbing_the_bounds() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    X = rng.normal(np.repeat([0.0, 3.0], 20), 1)[:, None]

    def model(mu: float) -> Mixture:
        return np.array([0.5, 0.5]), np.array([[0.0], [mu]]), np.ones((2, 1, 1))

    grid, path, bounds, parts = np.linspace(-1.5, 5, 80), [-0.5], [], []
    joints = [np.asarray(gmm_log_joint(X, *model(mu))) for mu in grid]
    likelihoods = [gmm_log_likelihood(X, *model(mu)) for mu in grid]
    for _ in range(3):
        q = np.asarray(gmm_e_step(X, *model(path[-1])))
        path.append(np.ravel(soft_means(X, q))[1])
        bounds.append([em_lower_bound(joint, q) for joint in joints])
        for mu in path[-2:]:
            joint = np.asarray(gmm_log_joint(X, *model(mu)))
            parts.append((em_lower_bound(joint, q), kl_gap(joint, q)))
    heights, gaps = np.transpose(parts)

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 4), sharey=True, layout="constrained")
    left.plot(grid, likelihoods, color="black", linewidth=2, label="log-likelihood L")
    for t, bound in enumerate(bounds):
        left.plot(grid, bound, color=f"C{t}", label=f"bound after E-step {t + 1}")
        left.plot(path[t], heights[2 * t], "o", path[t + 1], heights[2 * t + 1], "^", color=f"C{t}")
    floor = min(likelihoods) - 10
    left.set(xlabel="μ", ylim=(floor, max(likelihoods) + 8))
    steps = ["E 1", "M 1", "E 2", "M 2", "E 3", "M 3"]
    right.bar(steps, heights - floor, bottom=floor, color="lightgrey", label="bound J")
    right.bar(steps, gaps, bottom=heights, color="C3", label="gap")
    right.set(xlabel="after step")
    left.legend(loc="upper left", fontsize="small")
    right.legend(loc="upper left")
    plt.show()


# %% [markdown]
# ## 4. The algorithm
#
# EM repeats the two steps. It needs no gradient and no learning rate.


# %% exercise="run_em" needs="gmm_e_step gmm_m_step"
def run_em(
    X: np.ndarray, weights: np.ndarray, means: np.ndarray, covs: np.ndarray, n_steps: int
) -> Mixture:
    """The mixture after exactly n_steps >= 1 rounds, each an E-step and then an M-step.

    X: shape (n, d). weights, means, covs: the start. Do not stop early. No component collapses.
    Returns (weights, means, covs), with the components in the order of the start.
    """
    raise NotImplementedError


# %% [markdown]
# The ellipses below lie two standard deviations from each mean. In the plane, that encloses 86.5%
# of a component. The log-likelihood never falls, but it may slow down and then speed up again.


# %%
@demo
def ellipses_in_motion() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(1)
    shapes = np.array([[[1.4, 0.9], [0, 0.35]], [[0.9, -0.9], [0.3, 0.3]], [[0.45, 0], [0, 0.45]]])
    blobs = zip([150, 100, 50], shapes, [[-1, 1.5], [2, -1], [-2, -2]], strict=True)
    X = np.vstack([rng.normal(size=(n, 2)) @ shape + centre for n, shape, centre in blobs])
    fits = [(np.ones(3) / 3, np.array([[-4.0, 3], [-3, 4], [3, 3]]), np.array([np.eye(2)] * 3))]
    for _ in range(15):
        weights, means, covs = map(np.array, fits[-1])
        fits.append(run_em(X, weights, means, covs, 1))
    likelihoods = [gmm_log_likelihood(X, *fit) for fit in fits]
    u, v = np.meshgrid(np.linspace(-6.5, 6, 70), np.linspace(-5, 6.5, 70))
    grid = np.column_stack([u.ravel(), v.ravel()])
    shown = {t: np.asarray(gmm_log_joint(grid, *fits[t])) for t in (0, 2, 5, 15)}

    colours = np.array([[0.12, 0.47, 0.71], [1.0, 0.5, 0.05], [0.17, 0.63, 0.17]])
    _, axes = plt.subplot_mosaic(
        "ABCD;LLLL", figsize=(11, 5), height_ratios=[3, 2], layout="constrained"
    )
    for name, (t, joint) in zip("ABCD", shown.items(), strict=True):
        mixed = np.clip(gmm_e_step(X, *fits[t]) @ colours, 0, 1)
        axes[name].scatter(X[:, 0], X[:, 1], color=mixed, s=6)
        for column, colour in zip(joint.T, colours, strict=True):
            axes[name].contour(u, v, (column.max() - column).reshape(u.shape), [2], colors=[colour])
        axes[name].set(title=f"after {t} steps", xticks=[], yticks=[], aspect="equal")
    axes["L"].plot(range(1, 16), likelihoods[1:], ".-", color="black")
    axes["L"].set(xlabel="step", ylabel="log-likelihood")
    plt.show()


# %% [markdown]
# EM climbs to a stationary point of $L$, usually a local maximum, and the start decides which one.
# The common remedy is to run it from several starts, and to keep the best result.


# %% exercise="em_with_restarts"
def em_with_restarts(X: np.ndarray, starts: list[Mixture], n_steps: int) -> Mixture:
    """Run EM for n_steps rounds from each start, and keep the fit with the highest log-likelihood.

    X: shape (n, d). starts: a list of (weights, means, covs). There are no ties.
    Returns that fit's (weights, means, covs), as `run_em` gives them.
    """
    raise NotImplementedError


# %%
@demo
def local_maxima() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(9)
    X = rng.normal(np.repeat([[-5, -2], [-5, 2], [1, 0], [6, -2], [6, 2]], 50, axis=0), 0.7)
    covs = np.array([4 * np.eye(2)] * 5)
    starts = [(np.ones(5) / 5, rng.choice(X, 5, replace=False), covs.copy()) for _ in range(6)]
    fits = [run_em(X, w.copy(), means.copy(), covs.copy(), 15) for w, means, covs in starts]
    scores = [gmm_log_likelihood(X, *fit) for fit in fits]
    chosen = gmm_log_likelihood(X, *em_with_restarts(X, starts, 15))
    u, v = np.meshgrid(np.linspace(-8, 9, 70), np.linspace(-5, 5, 45))
    joints = [gmm_log_joint(np.column_stack([u.ravel(), v.ravel()]), *fit) for fit in fits]

    _, axes = plt.subplots(2, 3, figsize=(11, 4.8), layout="constrained")
    for ax, joint, score in zip(axes.flat, joints, scores, strict=True):
        ax.scatter(*X.T, color="grey", s=4)
        for k, column in enumerate(np.transpose(joint)):
            ax.contour(u, v, (column.max() - column).reshape(u.shape), [2], colors=f"C{k}")
        ax.set(title=f"L = {score:.1f}", xticks=[], yticks=[], aspect="equal")
        if np.isclose(score, chosen, rtol=1e-9):
            ax.set(title=f"L = {score:.1f}: your choice", facecolor="lightyellow")
    plt.show()


# %% [markdown]
# ## 5. Fewer parameters
#
# A full covariance has $d(d + 1)/2$ parameters, often more than a component's points can pin down.
# Three restrictions are common. Under each, the M-step's weights and means stay as they are, and
# its covariances follow from the full ones $S_k$:
#
# | Kind | Components are | $\Sigma_k$ |
# |---|---|---|
# | diagonal | aligned with the axes | $S_k$ with zeros off the diagonal |
# | isotropic | round, each of its own size | $\frac1d \operatorname{tr}(S_k)\, I$ |
# | tied | all of one shape | the covariance of all points around their components' means |
#
# For the last, start from $\frac1n \sum_{i, k} q_{ik} (x_i - \mu_k)(x_i - \mu_k)^\top$, and express
# it by the $S_k$ and $\alpha_k$.


# %% exercise="constrain_covariances"
def constrain_covariances(weights: np.ndarray, covs: np.ndarray, kind: str) -> np.ndarray:
    """The M-step's covariances of a restricted kind, from its full ones.

    weights: shape (c,), and covs: shape (c, d, d), as `gmm_m_step` returns them.
    kind: "diagonal", "isotropic" or "tied".
    Returns shape (c, d, d) for every kind. For "tied", that is the same matrix c times.
    """
    raise NotImplementedError


# %%
@demo
def kinds_on_iris() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_iris

    iris = load_iris()
    X = iris.data[:, [0, 2]]
    u, v = np.meshgrid(np.linspace(3.8, 8.4, 60), np.linspace(0.5, 7.5, 90))
    grid, results = np.column_stack([u.ravel(), v.ravel()]), {}
    for kind in "full", "tied", "diagonal", "isotropic":
        weights, means, covs = np.ones(3) / 3, X[[0, 50, 100]], np.array([np.eye(2) / 4] * 3)
        for _ in range(40):
            weights, means, covs = map(np.array, run_em(X, weights, means, covs, 1))
            if kind != "full":
                covs = np.array(constrain_covariances(weights, covs, kind))
        score = gmm_log_likelihood(X, weights, means, covs)
        results[f"{kind}: L = {score:.0f}"] = gmm_log_joint(grid, weights, means, covs)

    _, axes = plt.subplots(1, 4, figsize=(11, 4.2), sharey=True, layout="constrained")
    for ax, (title, joint) in zip(axes, results.items(), strict=True):
        ax.scatter(*X.T, color="grey", s=6)
        for k, column in enumerate(np.transpose(joint)):
            ax.contour(u, v, (column.max() - column).reshape(u.shape), [2], colors=f"C{k}")
        ax.set(title=title, xlabel=iris.feature_names[0], aspect="equal")
    axes[0].set_ylabel(iris.feature_names[2])
    plt.show()


# %% [markdown]
# ## 6. A mixture for each class
#
# With enough components, a mixture can follow almost any density. So fit one to each class
# $\omega_j$, and decide by Bayes' rule:
#
# $$\hat{y}(x) = \arg\max_j \; \log P(\omega_j)
#   + \log \sum_k \alpha_{jk}\, \mathcal{N}(x; \mu_{jk}, \Sigma_{jk}).$$


# %% exercise="gmm_classify" needs="gmm_log_joint"
def gmm_classify(X: np.ndarray, mixtures: list[Mixture], priors: np.ndarray) -> np.ndarray:
    """The most probable of m classes, for each row of X.

    X: shape (n, d). priors: shape (m,), positive. mixtures: a list with one (weights, means, covs)
    for each class; their numbers of components may differ.
    Returns shape (n,), class numbers from 0 to m - 1, right also for far-away points.
    """
    raise NotImplementedError


# %% [markdown]
# One Gaussian per class cannot follow two interlocking arcs. A few can.


# %%
@demo
def two_arcs() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_moons

    X, y = make_moons(400, noise=0.13, random_state=0)
    u, v = np.meshgrid(np.linspace(-1.6, 2.6, 120), np.linspace(-1.1, 1.6, 80))
    grid, priors, results = np.column_stack([u.ravel(), v.ravel()]), np.array([0.5, 0.5]), {}
    for c in 1, 2, 4:
        mixtures = []
        for points in X[y == 0], X[y == 1]:
            means = np.quantile(points, (np.arange(c) + 0.5) / c, axis=0)
            mixtures.append(
                run_em(points, np.ones(c) / c, means, np.array([np.eye(2) / 4] * c), 30)
            )
        accuracy = np.mean(np.ravel(gmm_classify(X, mixtures, priors)) == y)
        title = f"{c} per class: {accuracy:.1%} correct"
        results[title] = mixtures, np.reshape(gmm_classify(grid, mixtures, priors), u.shape)

    _, axes = plt.subplots(1, 3, figsize=(11, 2.8), layout="constrained")
    for ax, (title, (mixtures, decisions)) in zip(axes, results.items(), strict=True):
        ax.contourf(u, v, decisions, [-0.5, 0.5, 1.5], colors=["C0", "C1"], alpha=0.15)
        for j, mixture in enumerate(mixtures):
            ax.scatter(*X[y == j].T, color=f"C{j}", s=4)
            for column in np.transpose(gmm_log_joint(grid, *mixture)):
                ax.contour(u, v, (column.max() - column).reshape(u.shape), [2], colors=f"C{j}")
        ax.set(title=title, xticks=[], yticks=[], aspect="equal")
    plt.show()


# %% [markdown]
# ## 7. Experiment: handwritten digits
#
# Each digit gets a mixture over its 64 pixels, from only about 60 images. A pixel that is always
# blank would have the variance 0, so a small constant is added to all variances after each M-step.
# Which kinds of covariance gain from more components? The pictures show the means of four diagonal
# components per digit: without any label for them, EM has found styles of handwriting.


# %%
@demo
def digits_experiment() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    pixels, digits = load_digits(return_X_y=True)
    rng, kinds, counts = np.random.default_rng(0), ["full", "diagonal", "isotropic"], [1, 2, 4]
    train, test = np.split(rng.permutation(len(digits))[:1200], 2)

    def fit(X: np.ndarray, c: int, kind: str) -> Mixture:
        weights, means, covs = np.ones(c) / c, X[:c].copy(), np.array([25 * np.eye(64)] * c)
        for _ in range(3):
            weights, means, covs = map(np.array, run_em(X, weights, means, covs, 1))
            if kind != "full":
                covs = np.array(constrain_covariances(weights, covs, kind))
            covs = covs + 2 * np.eye(64)
        return weights, means, covs

    classes, priors = [pixels[train][digits[train] == j] for j in range(10)], np.ones(10) / 10
    models = {(kind, c): [fit(X, c, kind) for X in classes] for kind in kinds for c in counts}
    errors = {
        key: 100 * np.mean(np.ravel(gmm_classify(pixels[test], mixtures, priors)) != digits[test])
        for key, mixtures in models.items()
    }
    styles = np.array([means for _, means, _ in models["diagonal", 4]]).reshape(10, 4, 8, 8)

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 3.4), width_ratios=[2, 3], layout="tight")
    for kind in kinds:
        left.plot(counts, [errors[kind, c] for c in counts], "o-", label=kind)
    left.set(xlabel="components per class", ylabel="test error in %", xticks=counts, ylim=0)
    left.legend()
    framed = np.pad(styles, [(0, 0), (0, 0), (1, 1), (0, 0)])
    right.imshow(framed.transpose(1, 2, 0, 3).reshape(40, 80), cmap="Greys")
    right.set(title="The components' means", xticks=[], yticks=[])
    plt.show()


# %% [markdown]
# ## 8. In your own words
#
# Use the bound and its gap to show that a round of EM never lowers the log-likelihood. Why does it
# not follow that EM finds the best mixture?

# %% [markdown] written="why_em_climbs" needs="kl_gap"
# YOUR ANSWER HERE

# %% [markdown]
# Put the mean of one of several components on a data point, and let its variance shrink towards 0.
# What happens to the log-likelihood? Which of the three restricted kinds of covariance prevent
# this, and what else could you do?

# %% [markdown] written="collapsing_component" needs="constrain_covariances"
# YOUR ANSWER HERE
