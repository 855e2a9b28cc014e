# %% [markdown]
# # Linear projections
#
# Data with many features often vary in only a few ways that matter. A projection $z = w^\top x$
# keeps one such direction, and the methods on this sheet differ in what they take to matter:
# variance (PCA), the separation of two classes (Fisher's discriminant), or agreement between two
# views of the same objects (CCA). Each of them comes down to an eigenvalue problem.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples. An eigenvector is as good as its negative, so either sign is accepted. Answers
# may use numpy, scipy and the standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Principal components
#
# For $n$ points with the mean $\bar{x}$, the variance of $w^\top x$ is $w^\top C w$, where
#
# $$C = \frac{1}{n - 1} \sum_{i=1}^n (x_i - \bar{x})(x_i - \bar{x})^\top$$
#
# is the *sample covariance*.


# %% exercise="covariance_matrix"
def covariance_matrix(X: np.ndarray) -> np.ndarray:
    """The sample covariance of the features, divided by n - 1.

    X: shape (n, d), with n >= 2 and d >= 2. Returns shape (d, d).
    """
    raise NotImplementedError


# %% [markdown]
# Maximise $w^\top C w$ subject to $\|w\| = 1$. With a Lagrange multiplier $\lambda$, the gradient
# vanishes where
#
# $$C w = \lambda w,$$
#
# and the variance there is $\lambda$. So the first *principal component* is the eigenvector with
# the largest eigenvalue. The next eigenvector has the most variance among the directions orthogonal
# to it, and so on. Use `np.linalg.eigh` on $C$, or `np.linalg.svd` on the centred data, and look up
# in which order and along which axis they return their vectors.


# %% exercise="pca"
def pca(X: np.ndarray, n_components: int) -> tuple[np.ndarray, np.ndarray]:
    """The k = n_components leading principal components of X, and the variance along each.

    X: shape (n, d), not centred. 1 <= k <= min(n - 1, d).
    Returns (components, variances), of shapes (k, d) and (k,), largest variance first. Each row of
    `components` has length 1. The variances divide by n - 1.
    """
    raise NotImplementedError


# %% [markdown]
# ## 2. There and back
#
# With the components as the rows of $U$, a point has the coordinates $z = U (x - \bar{x})$. The
# mean is part of the fitted model, just as $U$ is: it comes from the training data, also when $x$
# is new.


# %% exercise="pca_project" needs="pca"
def pca_project(X_train: np.ndarray, X_test: np.ndarray, components: np.ndarray) -> np.ndarray:
    """The coordinates of the rows of X_test, in the model that was fitted to X_train.

    X_train: shape (n, d). X_test: shape (m, d), with m >= 1. Neither is centred.
    components: shape (k, d), with orthonormal rows. Returns shape (m, k).
    """
    raise NotImplementedError


# %% [markdown]
# The way back is $\hat{x} = \bar{x} + \sum_j z_j u_j$. Of all points that the $k$ components can
# reach from the mean, this is the nearest to $x$.


# %% exercise="pca_reconstruct"
def pca_reconstruct(Z: np.ndarray, mean: np.ndarray, components: np.ndarray) -> np.ndarray:
    """The points in the original space that have the coordinates Z.

    Z: shape (m, k). mean: shape (d,). components: shape (k, d), with orthonormal rows.
    Returns shape (m, d).
    """
    raise NotImplementedError


# %% [markdown]
# What is lost on the way is the *reconstruction error*
#
# $$E = \frac{1}{n} \sum_{i=1}^n \|x_i - \hat{x}_i\|^2.$$
#
# By Pythagoras, what is kept and what is lost add up to a constant. So the subspace with the most
# variance is also the one with the least error, and that error is $(n - 1) / n$ times the sum of
# the discarded eigenvalues.


# %% exercise="pca_error"
def pca_error(X: np.ndarray, components: np.ndarray) -> float:
    """The squared distance between a row of X and its reconstruction, averaged over the n rows.

    X: shape (n, d), not centred. The reconstruction uses the mean of X.
    components: shape (k, d), any orthonormal rows, not necessarily the principal ones.
    """
    raise NotImplementedError


# %%
@demo
def compressed_digits() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    pixels = load_digits().data
    train, new = pixels[10:], pixels[:10]
    leading = np.asarray(pca(train.copy(), 40)[0])
    arbitrary = np.linalg.qr(np.random.default_rng(0).normal(size=(64, 40))).Q.T
    errors = [[pca_error(train.copy(), U[:k]) for U in (leading, arbitrary)] for k in range(1, 41)]
    rows = {}
    for k in 2, 8, 24:
        Z = np.asarray(pca_project(train.copy(), new.copy(), leading[:k]))
        rows[f"k = {k}"] = pca_reconstruct(Z, train.mean(axis=0), leading[:k])
    rows["original"] = new

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 3.4), width_ratios=[1, 1.6])
    left.plot(range(1, 41), errors, label=["principal components", "random directions"])
    left.set(xlabel="number of directions k", ylabel="reconstruction error", ylim=(0, None))
    left.legend()
    tiles = [[np.pad(x, 1) for x in np.reshape(row, (10, 8, 8))] for row in rows.values()]
    right.imshow(np.block(tiles), cmap="Greys", vmin=0, vmax=16)
    right.set(title="New digits, from k numbers each", xticks=[])
    right.set_yticks(np.arange(4) * 10 + 4.5, list(rows))
    plt.show()


# %% [markdown]
# ## 3. Power iteration
#
# A full eigendecomposition costs $O(d^3)$, which is wasteful if one component is all you need.
# Instead, repeat
#
# $$w \leftarrow \frac{C w}{\|C w\|}.$$
#
# Each step multiplies the part of $w$ along the $j$-th eigenvector by $\lambda_j$. Relative to the
# first part, all others shrink by at least $\lambda_2 / \lambda_1$ per step.


# %% exercise="power_iteration" needs="pca"
def power_iteration(C: np.ndarray, start: np.ndarray, n_steps: int) -> tuple[np.ndarray, float]:
    """Exactly n_steps >= 1 steps of power iteration, whether or not they reach the limit.

    C: shape (d, d), a covariance. start: shape (d,), of any length but zero.
    Returns (w, variance): the last vector, of length 1, and the variance w @ C @ w along it. It
    must be right also after hundreds of steps.
    """
    raise NotImplementedError


# %% [markdown]
# To find the next component, remove the one that you have. Since
# $C = \sum_j \lambda_j u_j u_j^\top$, that means taking away one term of the sum. This is called
# *deflation*.


# %% exercise="deflate"
def deflate(C: np.ndarray, w: np.ndarray) -> np.ndarray:
    """The matrix that has the eigenvalue 0 for w, and is otherwise like C.

    C: shape (d, d), symmetric. w: shape (d,), any eigenvector of C, with length 1.
    Returns shape (d, d).
    """
    raise NotImplementedError


# %%
@demo
def convergence() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    pixels = load_digits().data
    components, variances = map(np.asarray, pca(pixels.copy(), 4))
    C, start = np.asarray(covariance_matrix(pixels)), np.random.default_rng(0).normal(size=64)
    steps, curves = range(1, 101, 3), {}
    for j in range(3):
        found = np.array([np.ravel(power_iteration(C, start.copy(), t)[0]) for t in steps])
        label = f"component {j + 1}: eigenvalue ratio {variances[j + 1] / variances[j]:.2f}"
        curves[label] = np.linalg.norm(found[:, None] - [components[j], -components[j]], axis=2)
        C = np.asarray(deflate(C, components[j]))

    _, ax = plt.subplots(figsize=(7, 3.6))
    for label, distances in curves.items():
        ax.semilogy(steps, distances.min(axis=1), label=label)
    ax.set(xlabel="steps", ylabel="distance from the eigenvector")
    ax.set_title("The closer the next eigenvalue, the slower the iteration")
    ax.legend()
    plt.show()


# %% [markdown]
# ## 4. Fisher's discriminant
#
# With labels, a good direction is one on which the class means $m_k$ lie far apart while each class
# stays compact. Compactness is measured by the *within-class scatter*
#
# $$S_W = \sum_k \sum_{i:\, y_i = k} (x_i - m_k)(x_i - m_k)^\top.$$


# %% exercise="within_class_scatter"
def within_class_scatter(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The matrix S_W: a plain sum over all points, not divided by anything.

    X: shape (n, d). y: shape (n,), class numbers from 0 to c - 1, with c >= 2. Each class has at
    least two points. Returns shape (d, d).
    """
    raise NotImplementedError


# %% [markdown]
# For two classes, *Fisher's criterion* sets one aim against the other:
#
# $$J(w) = \frac{\left(w^\top m_1 - w^\top m_0\right)^2}{w^\top S_W w}.$$


# %% exercise="fisher_criterion"
def fisher_criterion(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> float:
    """J(w), with the scatter as in `within_class_scatter`.

    X: shape (n, d). y: shape (n,), of 0 and 1. w: shape (d,), of any length but zero.
    """
    raise NotImplementedError


# %% [markdown]
# Setting the gradient of $J$ to zero gives $S_B w = J(w)\, S_W w$, with
# $S_B = (m_1 - m_0)(m_1 - m_0)^\top$. You can solve this without an eigenvalue routine: in which
# direction does $S_B w$ point, whatever $w$ is?


# %% exercise="fisher_direction"
def fisher_direction(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A vector w that maximises `fisher_criterion`, of any sign and any length but zero.

    X: shape (n, d). y: shape (n,), of 0 and 1. The classes may differ in size, and S_W is
    invertible. Returns shape (d,).
    """
    raise NotImplementedError


# %%
@demo
def variance_or_separation() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    y = np.arange(300) % 2
    X = rng.multivariate_normal([0, 0], [[3, 2.3], [2.3, 2]], 300) + np.outer(y - 0.5, [0, 2])
    principal, fisher = pca(X.copy(), 1)[0], fisher_direction(X.copy(), y)
    found = {"PCA": np.ravel(principal), "Fisher": np.ravel(fisher)}
    criteria = {name: fisher_criterion(X.copy(), y, w) for name, w in found.items()}

    _, (plane, *lines) = plt.subplots(1, 3, figsize=(11, 3.4), layout="constrained")
    for k in 0, 1:
        plane.scatter(*X[y == k].T, s=6)
    for ax, (name, w), style in zip(lines, found.items(), ["--", "-"], strict=True):
        unit = w / np.linalg.norm(w)
        plane.plot(*np.outer(unit, [-5, 5]), color="black", linestyle=style, label=name)
        ax.hist([X[y == k] @ unit for k in (0, 1)], 25, histtype="stepfilled", alpha=0.6)
        ax.set(title=f"{name}: J = {criteria[name]:.4f}", xlabel="projection", yticks=[])
    plane.set(aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    plane.legend(loc="upper left", fontsize="small")
    plt.show()


# %% [markdown]
# ## 5. Canonical correlation analysis
#
# Now each object is seen in two *views* $x$ and $y$, such as the sound and the picture of a video.
# CCA looks for one direction in each, such that the projections have the largest correlation
#
# $$\rho = \frac{w_x^\top C_{xy} w_y}{\sqrt{w_x^\top C_{xx} w_x}\, \sqrt{w_y^\top C_{yy} w_y}}.$$
#
# Here $C_{xx}$, $C_{xy}$ and $C_{yy}$ are the blocks of the joint covariance. Fix both variances at
# 1 with Lagrange multipliers, and you get the generalised eigenvalue problem
#
# $$\begin{pmatrix} 0 & C_{xy} \\ C_{xy}^\top & 0 \end{pmatrix}
#   \begin{pmatrix} w_x \\ w_y \end{pmatrix}
#   = \rho \begin{pmatrix} C_{xx} & 0 \\ 0 & C_{yy} \end{pmatrix}
#   \begin{pmatrix} w_x \\ w_y \end{pmatrix},$$
#
# of a kind that `scipy.linalg.eigh` solves when you give it two matrices.


# %% exercise="cca"
def cca(X: np.ndarray, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """The first pair of canonical directions, and their correlation.

    X: shape (n, p). Y: shape (n, q). Neither is centred, p, q >= 1, and the covariance of each view
    is invertible.
    Returns (wx, wy, correlation), with wx of shape (p,) and wy of shape (q,), each of any length
    but zero. X @ wx and Y @ wy must correlate positively.
    """
    raise NotImplementedError


# %% [markdown]
# In the final experiment, two arrays of sensors pick up the same faint signal, and each has loud
# noise of its own. PCA follows the noise. CCA finds what the two have in common.


# %%
@demo
def a_shared_signal() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(1)
    t = np.linspace(0, 3, 400)
    signal = np.sin(2 * np.pi * t)
    X, Y = (
        np.column_stack([signal, rng.normal(0, 3, (400, d - 1))]) @ rng.normal(size=(d, d))
        + rng.normal(0, 0.1, (400, d))
        for d in (5, 4)
    )
    wx, wy, correlation = cca(X.copy(), Y.copy())
    principal = [view @ np.ravel(pca(view.copy(), 1)[0]) for view in (X, Y)]
    canonical = [X @ np.ravel(wx), Y @ np.ravel(wy)]
    panels = {
        "First principal component of each view": principal,
        f"First canonical pair: correlation {correlation:.2f}": canonical,
    }

    _, axes = plt.subplots(2, 1, figsize=(9, 4.6), sharex=True, layout="constrained")
    for ax, (title, projections) in zip(axes, panels.items(), strict=True):
        for name, z in zip("XY", projections, strict=True):
            ax.plot(t, (z - z.mean()) / z.std(), linewidth=0.9, label=f"view {name}")
        ax.set(title=title, ylabel="standardised")
    axes[0].legend(loc="upper right", ncols=2)
    axes[1].set_xlabel("time")
    plt.show()


# %% [markdown]
# ## 6. In your own words
#
# Why can the first principal component be useless for telling two classes apart? And why is PCA
# nevertheless often run before Fisher's discriminant when there are more features than samples?

# %% [markdown] written="pca_or_fisher"
# YOUR ANSWER HERE

# %% [markdown]
# One feature of $X$ is converted from metres to millimetres. What happens to the first principal
# component of $X$, and what to its canonical correlation with $Y$? Give reasons.

# %% [markdown] written="change_of_units"
# YOUR ANSWER HERE

# %% [markdown]
# ## 7. Optional extensions
#
# ### Incremental PCA
#
# When the data arrive in batches and cannot be stored, keep only a summary of the $n$ points so
# far: their mean $\mu$ and $k$ eigenpairs $(\lambda_j, u_j)$. A batch of $m$ points with the mean
# $\bar{b}$ brings the scatter of all points to about
#
# $$S = (n - 1) \sum_{j=1}^k \lambda_j u_j u_j^\top
#   + \sum_{i=1}^m (b_i - \bar{b})(b_i - \bar{b})^\top
#   + \frac{n m}{n + m} (\bar{b} - \mu)(\bar{b} - \mu)^\top.$$
#
# This is exact if no variance has been discarded. The new summary is the mean of all points, with
# the $k$ leading eigenpairs of $S / (n + m - 1)$.


# %% exercise="incremental_pca_step"
def incremental_pca_step(
    mean: np.ndarray, components: np.ndarray, variances: np.ndarray, n_seen: int, batch: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The summary of n_seen points, updated with one batch.

    mean: shape (d,). components, variances: shapes (k, d) and (k,), as from `pca`.
    batch: shape (m, d), with m >= 1.
    Returns the new (mean, components, variances), with the same shapes and conventions.
    """
    raise NotImplementedError


# %%
@demo
def digits_in_batches() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    pixels = load_digits().data
    mean, (components, variances) = pixels[:20].mean(axis=0), pca(pixels[:20].copy(), 10)
    seen, errors = range(20, len(pixels), 20), []
    for n in seen:
        errors.append(pca_error(pixels.copy(), np.asarray(components)))
        summary = np.ravel(mean), np.asarray(components), np.ravel(variances)
        mean, components, variances = incremental_pca_step(*summary, n, pixels[n : n + 20].copy())
    least = pca_error(pixels.copy(), np.asarray(pca(pixels.copy(), 10)[0]))

    _, ax = plt.subplots(figsize=(7, 3.4))
    ax.plot(seen, errors, label="incremental, 20 digits at a time")
    ax.axhline(least, color="black", linestyle="--", label="PCA of all digits at once")
    ax.set(xlabel="digits seen", ylabel="error on all digits, with k = 10")
    ax.legend()
    plt.show()


# %% [markdown]
# ### Probabilistic PCA and missing values
#
# Let $x = \mu + W z + \varepsilon$, with $z \sim \mathcal{N}(0, I_k)$ and
# $\varepsilon \sim \mathcal{N}(0, \sigma^2 I_d)$. Then $x$ is Gaussian, with the covariance
# $W W^\top + \sigma^2 I$. For data whose covariance has the eigenpairs $(\lambda_j, u_j)$, largest
# first, the likelihood is highest when $\sigma^2$ is the mean of the $d - k$ smallest eigenvalues,
# and column $j$ of $W$ is $\sqrt{\lambda_j - \sigma^2}\, u_j$.


# %% exercise="ppca_parameters"
def ppca_parameters(C: np.ndarray, n_components: int) -> tuple[np.ndarray, float]:
    """The maximum-likelihood model with k = n_components, for data with the covariance C.

    C: shape (d, d), positive definite. 1 <= k < d.
    Returns (W, noise_var), with W of shape (d, k). Only W @ W.T is determined, and is compared.
    """
    raise NotImplementedError


# %% [markdown]
# A density can answer questions that a subspace cannot. If only the entries $o$ of a point were
# observed, keep just those rows of $W$ and $\mu$:
#
# $$\mathbb{E}[z \mid x_o] = \left(W_o^\top W_o + \sigma^2 I\right)^{-1} W_o^\top (x_o - \mu_o).$$
#
# The model then gives the expectation of the other entries.


# %% exercise="ppca_impute"
def ppca_impute(X: np.ndarray, mean: np.ndarray, W: np.ndarray, noise_var: float) -> np.ndarray:
    """X with each NaN replaced by its expectation, given the observed entries of its row.

    X: shape (n, d). A row may be complete, or missing altogether. Observed entries stay unchanged.
    mean: shape (d,). W: shape (d, k). noise_var: the variance of the noise, positive.
    Returns shape (n, d).
    """
    raise NotImplementedError


# %%
@demo
def missing_pixels() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    pixels = load_digits().data
    train, new = pixels[10:], pixels[:10]
    damaged = np.where(np.random.default_rng(0).random(new.shape) < 0.4, np.nan, new)
    W, noise_var = ppca_parameters(np.asarray(covariance_matrix(train.copy())), 20)
    filled = ppca_impute(damaged.copy(), train.mean(axis=0), np.asarray(W), noise_var)
    rows = {"40% missing": damaged, "filled in": filled, "original": new}

    _, ax = plt.subplots(figsize=(9, 3))
    tiles = [[np.pad(x, 1) for x in np.reshape(row, (10, 8, 8))] for row in rows.values()]
    ax.imshow(np.block(tiles), cmap="Greys", vmin=0, vmax=16)
    ax.set(xticks=[], facecolor="lightsalmon")
    ax.set_yticks(np.arange(3) * 10 + 4.5, list(rows))
    plt.show()


# %% [markdown]
# ### Independent components
#
# Principal components are uncorrelated, which is less than independent. ICA recovers independent
# sources from their linear mixtures, provided that at most one of them is Gaussian. It begins by
# *whitening*: $z = C^{-1/2} (x - \bar{x})$, where
# $C^{-1/2} = \sum_j \lambda_j^{-1/2} u_j u_j^\top$ comes from the eigenvalues $\lambda_j$ and the
# eigenvectors $u_j$ of the covariance $C$. After that, only a rotation is left to find.


# %% exercise="whiten_symmetrically"
def whiten_symmetrically(X: np.ndarray) -> np.ndarray:
    """The centred rows of X, multiplied by the symmetric inverse root of their covariance.

    X: shape (n, d), with d >= 2. The covariance divides by n - 1, and is invertible.
    Returns shape (n, d).
    """
    raise NotImplementedError


# %% [markdown]
# A mixture looks more Gaussian than its sources, so *FastICA* seeks the least Gaussian directions.
# With $g = \tanh$, it replaces each row $w$ of $W$ by
#
# $$\tilde{w} = \frac{1}{n} \sum_i g(w^\top z_i)\, z_i - \frac{1}{n} \sum_i g'(w^\top z_i)\, w,$$
#
# and then makes the rows orthonormal again:
# $W \leftarrow (\tilde{W} \tilde{W}^\top)^{-1/2}\, \tilde{W}$.


# %% exercise="fastica_step"
def fastica_step(Z: np.ndarray, W: np.ndarray) -> np.ndarray:
    """One step of FastICA: the update of every row, and then the symmetric orthonormalisation.

    Z: shape (n, d), whitened. W: shape (k, d), with orthonormal rows and 1 <= k <= d.
    Returns the new W, of shape (k, d).
    """
    raise NotImplementedError


# %%
@demo
def unmixing() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    t = np.linspace(0, 4, 600)
    sources = np.column_stack([np.sin(7 * t), np.sign(np.sin(11 * t)), 2 * (2.7 * t % 1) - 1])
    X = sources @ np.array([[1, 0.6, 1.2], [0.7, 1, -0.6], [0.8, -1.3, 1]])
    Z, W = np.asarray(whiten_symmetrically(X.copy())), np.linalg.qr(rng.normal(size=(3, 3))).Q
    for _ in range(30):
        W = np.asarray(fastica_step(Z, W))
    principal = X @ np.transpose(pca(X.copy(), 3)[0])
    panels = {"Mixtures": X, "Principal components": principal, "Independent components": Z @ W.T}

    _, axes = plt.subplots(1, 3, figsize=(11, 3.4), layout="constrained")
    for ax, (title, signals) in zip(axes, panels.items(), strict=True):
        ax.plot(t, signals / signals.std(axis=0) + [0, 5, 10], linewidth=1)
        ax.set(title=title, xlabel="time", yticks=[])
    plt.show()
