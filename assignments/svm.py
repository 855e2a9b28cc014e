# %% [markdown]
# # Support vector machines
#
# If two classes can be separated by a hyperplane, they can be separated by many. A support vector
# machine (SVM) takes the one that stays farthest from the data. This is a convex problem, its
# solution rests on a few of the training points, and it needs the data only through inner products,
# so a kernel makes it nonlinear. You will build the classifier, and then its twin for regression.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, and the labels `y` of two classes are −1 and +1. Answers may use numpy, scipy
# and the standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Margins
#
# A linear classifier predicts the sign of $f(x) = w^\top x + b$. The distance of $x_i$ from the
# hyperplane $f = 0$ is $y_i f(x_i) / \lVert w \rVert$, counted as negative on the wrong side. The
# *margin* is the least of these distances.


# %% exercise="geometric_margin"
def geometric_margin(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    """The least signed distance from a training point to the hyperplane w @ x + b = 0.

    X: shape (n, d). y: shape (n,), -1 or +1. w: shape (d,), with any norm but 0.
    The result is negative if a point is misclassified.
    """
    raise NotImplementedError


# %% [markdown]
# Scale $(w, b)$ so that the nearest points have $y_i f(x_i) = 1$. The margin is then
# $1 / \lVert w \rVert$, and the *hard-margin* SVM minimises $\frac12 \lVert w \rVert^2$ subject to
# $y_i f(x_i) \ge 1$. If the classes overlap, no such $w$ exists. The *soft-margin* SVM lets each
# point fall short by a *slack* $\xi_i$, at the price $C$:
#
# $$\min_{w, b, \xi} \; \tfrac12 \lVert w \rVert^2 + C \sum_i \xi_i
#   \quad \text{subject to} \quad y_i f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0.$$


# %% exercise="soft_margin_objective"
def soft_margin_objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """The soft-margin objective at (w, b), with each slack as small as its constraints allow.

    X: shape (n, d). y: shape (n,), -1 or +1. w: shape (d,). C: positive.
    """
    raise NotImplementedError


# %% [markdown]
# ## 2. The dual
#
# Give each point's constraint a Lagrange multiplier $\alpha_i$, and eliminate $w$, $b$ and $\xi$.
# What remains involves the data only through $K_{ij} = x_i^\top x_j$, which any kernel
# $k(x_i, x_j)$ may replace:
#
# $$\max_\alpha \; \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j K_{ij}
#   \quad \text{subject to} \quad 0 \le \alpha_i \le C, \quad \sum_i \alpha_i y_i = 0.$$
#
# If $C$ is so large that no $\alpha_i$ reaches it, this is the hard margin. The dual is a
# *quadratic program*. Solvers expect its objective in a standard form, and they *minimise*.


# %% exercise="svm_quadratic_program" needs="soft_margin_objective"
def svm_quadratic_program(K: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The dual objective in standard form.

    K: shape (n, n), the Gram matrix. y: shape (n,), -1 or +1.
    Returns (P, q), with P symmetric of shape (n, n) and q of shape (n,), such that
    0.5 * alpha @ P @ alpha + q @ alpha is minus the dual objective, for every alpha.
    """
    raise NotImplementedError


# %% [markdown]
# Now solve it. The short way is `scipy.optimize.minimize` with `method="SLSQP"`, which takes
# `bounds` and `constraints`. Give it the gradient as `jac`, and the demos will run much faster.
#
# You may also write your own solver. Projected gradient steps must project onto both constraints at
# once. Sequential minimal optimisation (SMO) improves two multipliers at a time; it is finished
# only when *no* pair helps, which a few unlucky random pairs do not show. Either should stop once
# it has converged, since all twelve test problems, of under ten points each, share 30 seconds.


# %% exercise="svm_dual"
def svm_dual(K: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """Solve the dual of the soft-margin SVM.

    K: shape (n, n), positive semi-definite, and possibly singular.
    y: shape (n,), with both -1 and +1. C: positive and finite.
    Returns alpha, shape (n,). It need not be unique: any feasible point within 0.1% of the optimal
    objective is right. The bounds may be missed by 0.1% of the largest alpha, and the equality by
    0.1% of the alphas' sum. SMO with random pairs is sure to get that close only if it stops after
    100 passes in a row without a change. With the customary 5 or 10, it may stop short.
    """
    raise NotImplementedError


# %% [markdown]
# ## 3. Back to a classifier
#
# The elimination gave $w = \sum_i \alpha_i y_i x_i$. Only the points with $\alpha_i > 0$ count: the
# *support vectors*.


# %% exercise="primal_weights" needs="svm_quadratic_program"
def primal_weights(X: np.ndarray, alpha: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The weight vector of an SVM with the linear kernel.

    X: shape (n, d). alpha: shape (n,), a solution of the dual. y: shape (n,), -1 or +1.
    Returns w, shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# With another kernel, $w$ lies in a feature space, but $f$ can still be evaluated:
#
# $$f(x) = \sum_i \alpha_i y_i \, k(x, x_i) + b.$$


# %% exercise="svm_decision"
def svm_decision(K_test: np.ndarray, alpha: np.ndarray, y: np.ndarray, b: float) -> np.ndarray:
    """The decision value f(x) at each of m test points.

    K_test: shape (m, n), the kernel between test points (rows) and training points (columns).
    alpha, y: shape (n,). Returns shape (m,): real numbers, whose signs are the classes.
    """
    raise NotImplementedError


# %% [markdown]
# The offset $b$ has dropped out of the dual. The Karush–Kuhn–Tucker conditions bring it back:
#
# | Multiplier | The point is | Condition |
# |---|---|---|
# | $\alpha_i = 0$ | no support vector | $y_i f(x_i) \ge 1$ |
# | $0 < \alpha_i < C$ | a *free* support vector | $y_i f(x_i) = 1$ |
# | $\alpha_i = C$ | a *bounded* support vector | $y_i f(x_i) \le 1$ |
#
# One free support vector fixes $b$, and the mean over all of them is more accurate. With a small
# $C$ there may be none. Then only the inequalities are left, and they confine $b$ to an interval.


# %% exercise="svm_offset"
def svm_offset(alpha: np.ndarray, K: np.ndarray, y: np.ndarray, C: float) -> float:
    """An offset b with which every training point meets its condition in the table.

    alpha: shape (n,), optimal for (K, y, C). Rounding may leave an entry up to 1e-9 off 0 or C;
    a free entry is at least 0.01 from both. K: shape (n, n). y: shape (n,), -1 or +1.
    If no support vector is free, any b that meets all the conditions is right.
    """
    raise NotImplementedError


# %% [markdown]
# Below, the dashed lines are $f = \pm 1$, and the support vectors are circled. A small $C$ buys a
# wide band at the price of points inside it.


# %%
@demo
def hard_and_soft_margins() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(4)
    y = np.repeat([-1.0, 1.0], 20)
    X = rng.normal(np.outer(y, [1.3, 0.9]), 0.7)
    K, machines = X @ X.T, []
    for C in 100, 0.5, 0.03:
        alpha = np.ravel(svm_dual(K, y, C))
        w, b = np.ravel(primal_weights(X, alpha, y)), svm_offset(alpha, K, y, C)
        margin, cost = geometric_margin(X, y, w, b), soft_margin_objective(X, y, w, b, C)
        title = f"C = {C}: objective {cost:.2f}\nnearest point at {margin:.2f}"
        machines.append((alpha > 1e-3 * alpha.max(), w, b, title))

    grid = np.stack(np.meshgrid([-3.5, 3.5], [-3.5, 3.5]), axis=-1)
    _, axes = plt.subplots(1, 3, figsize=(11, 4), sharey=True)
    for ax, (support, w, b, title) in zip(axes, machines, strict=True):
        values = grid @ w + b
        ax.contour(*grid.T, values.T, [-1, 0, 1], colors="black", linestyles=["--", "-", "--"])
        ax.scatter(*X.T, c=y, cmap="coolwarm", s=20)
        ax.scatter(*X[support].T, s=90, facecolors="none", edgecolors="black")
        ax.set(title=title, aspect="equal", xlabel="$x_1$")
    axes[0].set_ylabel("$x_2$")
    plt.show()


# %% [markdown]
# With a Gaussian kernel, the same functions draw curved boundaries.


# %%
@demo
def two_moons() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_moons
    from sklearn.metrics.pairwise import rbf_kernel

    points, labels = make_moons(1060, noise=0.25, random_state=1)
    X, y, X_test, y_test = points[:60], 2.0 * labels[:60] - 1, points[60:], 2 * labels[60:] - 1
    u, v = np.meshgrid(np.linspace(-1.8, 2.8, 120), np.linspace(-1.4, 1.9, 90))
    grid = np.column_stack([u.ravel(), v.ravel()])
    K, K_test, K_grid = (rbf_kernel(rows, X, gamma=2) for rows in (X, X_test, grid))
    machines = []
    for C in 0.2, 3, 300:
        alpha = np.ravel(svm_dual(K, y, C))
        b = svm_offset(alpha, K, y, C)
        train = np.mean(np.ravel(svm_decision(K, alpha, y, b)) * y < 0)
        test = np.mean(np.ravel(svm_decision(K_test, alpha, y, b)) * y_test < 0)
        values = np.reshape(svm_decision(K_grid, alpha, y, b), u.shape)
        title = f"C = {C}\nerror {train:.0%} in training, {test:.0%} in test"
        machines.append((alpha > 1e-4 * alpha.max(), values, title))

    _, axes = plt.subplots(1, 3, figsize=(12, 3.4), sharey=True)
    for ax, (support, values, title) in zip(axes, machines, strict=True):
        ax.contourf(u, v, values > 0, [-0.5, 0.5, 1.5], colors=["#dde6fa", "#fadfda"])
        ax.contour(
            u,
            v,
            values,
            [-1, 0, 1],
            colors="black",
            linewidths=[0.6, 1.5, 0.6],
            linestyles=["--", "-", "--"],
        )
        ax.scatter(*X.T, c=y, cmap="coolwarm", s=16)
        ax.scatter(*X[support].T, s=70, facecolors="none", edgecolors="black", linewidths=0.7)
        ax.set(title=title, xticks=[], yticks=[])
    plt.show()


# %% [markdown]
# ## 4. More than two classes
#
# Train one machine per class, with the label $+1$ for that class and $-1$ for all the rest. A new
# point may be claimed by several machines, or by none. So the largest decision value wins, which
# takes all $c$ machines.


# %% exercise="one_against_rest" needs="svm_decision"
def one_against_rest(
    K_test: np.ndarray, alphas: np.ndarray, labels: np.ndarray, offsets: np.ndarray
) -> np.ndarray:
    """The winning class for each of m test points.

    K_test: shape (m, n). labels: shape (n,), the training points' classes, from 0 to c - 1.
    alphas: shape (c, n), and offsets: shape (c,). Machine k, for class k against the rest, has the
    multipliers alphas[k], which are not negative, and the offset offsets[k].
    Returns shape (m,), class numbers. There are no ties.
    """
    raise NotImplementedError


# %%
@demo
def three_species() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_iris
    from sklearn.metrics.pairwise import rbf_kernel

    iris = load_iris()
    points, species = iris.data[:, 2:], iris.target
    held_out = np.arange(len(points)) % 3 > 0
    X, labels = points[~held_out], species[~held_out]
    u, v = np.meshgrid(np.linspace(0.6, 7.2, 200), np.linspace(-0.2, 2.8, 120))
    grid = np.column_stack([u.ravel(), v.ravel()])
    K, K_test, K_grid = (rbf_kernel(rows, X, gamma=0.5) for rows in (X, points[held_out], grid))
    targets = [np.where(labels == k, 1.0, -1.0) for k in range(3)]
    alphas = np.array([np.ravel(svm_dual(K, y, 5)) for y in targets])
    offsets = np.ravel([svm_offset(alphas[k], K, targets[k], 5) for k in range(3)])
    regions = np.reshape(one_against_rest(K_grid, alphas, labels, offsets), u.shape)
    correct = np.ravel(one_against_rest(K_test, alphas, labels, offsets)) == species[held_out]

    _, ax = plt.subplots(figsize=(7, 4))
    for k, name in enumerate(iris.target_names):
        ax.contourf(u, v, regions == k, [0.5, 1.5], colors=f"C{k}", alpha=0.2)
        flowers = points[held_out & (species == k)]
        ax.scatter(flowers[:, 0], flowers[:, 1], s=16, label=name)
    ax.set(xlabel=iris.feature_names[2], ylabel=iris.feature_names[3])
    ax.set_title(f"One against the rest: {correct.mean():.0%} of these unseen flowers are right")
    ax.legend(loc="upper left")
    plt.show()


# %% [markdown]
# ## 5. Support vector regression
#
# For real targets $y_i$, the margin becomes a *tube* that reaches $\varepsilon$ above and below
# $f$. A point inside it costs nothing, and a point outside costs its vertical distance from the
# tube. Support vector regression (SVR) minimises $\frac12 \lVert w \rVert^2$ plus $C$ times the sum
# of these losses.


# %% exercise="tube_loss"
def tube_loss(y: np.ndarray, predictions: np.ndarray, epsilon: float) -> np.ndarray:
    """The epsilon-insensitive loss of each prediction.

    y, predictions: shape (n,). epsilon: the tube's half-width, 0 or more. Returns shape (n,).
    """
    raise NotImplementedError


# %% [markdown]
# The solution is $f(x) = \sum_i \beta_i \, k(x, x_i) + b$, where $\beta$ solves
#
# $$\max_\beta \; y^\top \beta - \varepsilon \sum_i |\beta_i| - \tfrac12 \beta^\top K \beta
#   \quad \text{subject to} \quad -C \le \beta_i \le C, \quad \sum_i \beta_i = 0.$$
#
# A solver for smooth functions can get stuck at the kinks of $|\beta_i|$. So write
# $\beta = \alpha - \alpha^*$, with one multiplier in $[0, C]$ for each edge of the tube. At the
# optimum $|\beta_i| = \alpha_i + \alpha_i^*$, and you have a quadratic program in $2n$ variables.


# %% exercise="svr_dual" needs="svm_quadratic_program"
def svr_dual(K: np.ndarray, y: np.ndarray, C: float, epsilon: float) -> np.ndarray:
    """Solve the dual of support vector regression.

    K: shape (n, n), positive semi-definite. y: shape (n,), real. C, epsilon: positive.
    Returns beta, shape (n,): any feasible point within 0.1% of the optimal objective, with the
    same allowances as in `svm_dual`.
    """
    raise NotImplementedError


# %% [markdown]
# A free support vector, with $0 < |\beta_i| < C$, lies exactly on an edge of the tube:
# $y_i - f(x_i) = \varepsilon \operatorname{sign} \beta_i$. If there is none, go back to the primal
# problem. Once $w$ is fixed, the best $b$ is one with the least total loss, and that is a piecewise
# linear function of $b$.


# %% exercise="svr_offset"
def svr_offset(beta: np.ndarray, K: np.ndarray, y: np.ndarray, C: float, epsilon: float) -> float:
    """An optimal offset b for support vector regression.

    beta: shape (n,), optimal for (K, y, C, epsilon). Rounding may leave an entry up to 1e-9 off
    -C, 0 or C; a free entry is at least 0.01 from all three. K: shape (n, n). y: shape (n,).
    If no support vector is free, any optimal b is right, to within 0.001.
    """
    raise NotImplementedError


# %% [markdown]
# The final experiment fits a noisy curve with two outliers. A wider tube needs fewer support
# vectors. The outliers hardly bend the fit, because no point can pull with more than $C$.


# %%
@demo
def tubes() -> None:
    import matplotlib.pyplot as plt
    from sklearn.metrics.pairwise import rbf_kernel

    rng = np.random.default_rng(0)
    x, grid = np.linspace(-4, 4, 36), np.linspace(-4, 4, 200)
    y = np.sinc(x / 1.5) + rng.normal(0, 0.08, len(x))
    y[[6, 25]] += 0.9
    K, K_grid = (rbf_kernel(rows[:, None], x[:, None], gamma=0.5) for rows in (x, grid))
    fits = []
    for epsilon in 0.03, 0.12, 0.3:
        beta = np.ravel(svr_dual(K, y, 1, epsilon))
        b = np.squeeze(svr_offset(beta, K, y, 1, epsilon))
        outside = np.ravel(tube_loss(y, K @ beta + b, epsilon)) > 5e-3
        fits.append((epsilon, K_grid @ beta + b, np.abs(beta) > 1e-3, outside))

    _, axes = plt.subplots(1, 3, figsize=(12, 3.4), sharey=True)
    for ax, (epsilon, curve, support, outside) in zip(axes, fits, strict=True):
        ax.fill_between(grid, curve - epsilon, curve + epsilon, alpha=0.25)
        ax.plot(grid, curve)
        ax.scatter(x, y, s=12, c=np.where(outside, "red", "black"))
        ax.scatter(x[support], y[support], s=70, facecolors="none", edgecolors="grey")
        ax.set(xlabel="x", title=f"ε = {epsilon}: {support.sum()} support vectors")
    axes[0].set_ylabel("y (red: outside the tube)")
    plt.show()


# %% [markdown]
# ## 6. In your own words
#
# You delete a training point that is no support vector, and train again. What changes, and why?
# What follows for the leave-one-out error?

# %% [markdown] written="removing_points"
# YOUR ANSWER HERE

# %% [markdown]
# Use the two moons to explain what $C$ does to the margin and to the number of support vectors.
# How would you choose $C$, and why not by the training error?

# %% [markdown] written="role_of_c" needs="two_moons"
# YOUR ANSWER HERE

# %% [markdown]
# ## 7. Optional: the relevance vector machine
#
# These exercises are extensions, and do not count towards the total.
#
# The relevance vector machine (RVM) finds a sparse kernel model by a Bayesian route, with no $C$
# and no $\varepsilon$. Let $y = \Phi w + \text{noise}$, where the noise has the variance
# $\sigma^2$, and each column of $\Phi$ is a kernel centred on one training point. Every weight has
# a prior $\mathcal{N}(0, 1 / a_j)$ with a precision of its own. The posterior is Gaussian, with
#
# $$\Sigma = \left(\Phi^\top \Phi / \sigma^2 + \operatorname{diag}(a)\right)^{-1},
#   \qquad \mu = \Sigma \Phi^\top y / \sigma^2.$$


# %% exercise="rvm_posterior"
def rvm_posterior(
    Phi: np.ndarray, y: np.ndarray, precisions: np.ndarray, noise_var: float
) -> tuple[np.ndarray, np.ndarray]:
    """The posterior of the weights.

    Phi: shape (n, m). y: shape (n,). precisions: shape (m,), positive. noise_var: sigma squared.
    Returns (mean, cov), of shapes (m,) and (m, m).
    """
    raise NotImplementedError


# %% [markdown]
# The precisions and the noise are chosen to maximise the marginal likelihood $p(y)$. Its
# derivatives vanish at the fixed points of the update
#
# $$\gamma_j = 1 - a_j \Sigma_{jj}, \qquad a_j^\text{new} = \frac{\gamma_j}{\mu_j^2}, \qquad
#   \sigma^2_\text{new} = \frac{\lVert y - \Phi \mu \rVert^2}{n - \sum_j \gamma_j},$$
#
# where $\gamma_j$ says how far the data, rather than the prior, determine $w_j$. Most precisions
# grow without bound, which switches their weights off. The rest belong to the *relevance vectors*.


# %% exercise="rvm_update"
def rvm_update(
    Phi: np.ndarray, y: np.ndarray, precisions: np.ndarray, mean: np.ndarray, cov: np.ndarray
) -> tuple[np.ndarray, float]:
    """One update of the precisions and the noise variance, both with the same gamma.

    Phi: shape (n, m). y: shape (n,). precisions: shape (m,), the old ones.
    mean, cov: the posterior that belongs to them. No entry of the mean is 0.
    Returns (new_precisions, new_noise_var).
    """
    raise NotImplementedError


# %%
@demo
def relevance_vectors() -> None:
    import matplotlib.pyplot as plt
    from sklearn.metrics.pairwise import rbf_kernel

    rng = np.random.default_rng(0)
    x, grid = np.linspace(-4, 4, 36), np.linspace(-4, 4, 200)
    y = np.sinc(x / 1.5) + rng.normal(0, 0.08, len(x))
    K, K_grid = (rbf_kernel(rows[:, None], x[:, None], gamma=0.5) for rows in (x, grid))
    kept, precisions, noise_var = np.arange(len(x)), np.ones(len(x)), 0.1
    for _ in range(300):
        mean, cov = rvm_posterior(K[:, kept], y, precisions, noise_var)
        precisions, noise_var = rvm_update(K[:, kept], y, precisions, mean, cov)
        relevant = np.ravel(precisions) < 1e6
        kept, precisions = kept[relevant], np.ravel(precisions)[relevant]
    mean, _ = rvm_posterior(K[:, kept], y, precisions, noise_var)

    _, ax = plt.subplots(figsize=(7, 3.6))
    ax.plot(grid, K_grid[:, kept] @ mean)
    ax.scatter(x, y, s=12, color="black")
    ax.scatter(x[kept], y[kept], s=90, facecolors="none", edgecolors="red")
    ax.set(xlabel="x", ylabel="y")
    ax.set_title(f"{len(kept)} relevance vectors, and an estimated σ of {noise_var**0.5:.2f}")
    plt.show()
