# %% [markdown]
# # Regression
#
# Regression predicts a real number $y$ from an input $x$. This sheet starts with the best straight
# line, and makes it more flexible step by step: with features, then with kernels. Flexible models
# can fit the noise, so each step comes with a way to hold them back, and to find out how much.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples. Answers may use numpy, scipy and the standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Least squares and ridge regression
#
# The model $f(x) = w^\top x + b$ is fitted by minimising $\sum_i (f(x_i) - y_i)^2$. Setting the
# derivative by $b$ to zero shows that the fit passes through the means: $f(\bar x) = \bar y$. With
# the means subtracted from $X$ and $y$, the derivative by $w$ gives the *normal equations*
#
# $$X_c^\top X_c \, w = X_c^\top y_c.$$
#
# Solve such systems with `np.linalg.solve` or `np.linalg.lstsq`, rather than with an inverse.


# %% exercise="least_squares_fit"
def least_squares_fit(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """The linear model with the least squared error.

    X: shape (n, d), not centred, with enough points for the solution to be unique. y: shape (n,).
    Returns (w, b), with w of shape (d,), such that X @ w + b is the fit.
    """
    raise NotImplementedError


# %% [markdown]
# If features are strongly correlated, or outnumber the points, many $w$ fit almost equally well,
# and noise decides among them. *Ridge regression* prefers a short one:
#
# $$\min_{w, b} \; \sum_i (w^\top x_i + b - y_i)^2 + \lambda \lVert w \rVert^2.$$
#
# Work out how the normal equations change. The offset is not penalised, so that adding a constant
# to all targets just adds it to all predictions.


# %% exercise="ridge_fit"
def ridge_fit(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The (w, b) that minimise the sum of squared errors plus lam * |w|^2.

    X: shape (n, d), not centred; d may exceed n. y: shape (n,). lam: positive.
    Returns (w, b), with w of shape (d,). Do not rescale the features.
    """
    raise NotImplementedError


# %% [markdown]
# Here ten measurements predict how diabetes progresses, from only 30 patients. The rest are the
# test set.


# %%
@demo
def shrinking_weights() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_diabetes

    X, y = load_diabetes(return_X_y=True)
    X, lams = X / X.std(axis=0), np.logspace(-3, 4, 50)
    fits = [least_squares_fit(X[:30], y[:30]), *(ridge_fit(X[:30], y[:30], lam) for lam in lams)]
    errors = [np.mean((X[30:] @ np.ravel(w) + b - y[30:]) ** 2) for w, b in fits]

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
    left.semilogx(lams, [np.ravel(w) for w, _ in fits[1:]])
    left.set(xlabel="λ", ylabel="weight", title="The ten weights")
    right.semilogx(lams, errors[1:], label="ridge")
    right.axhline(errors[0], color="grey", linestyle=":", label="least squares")
    right.set(xlabel="λ", ylabel="mean squared error", title="The test error")
    right.legend()
    plt.show()


# %% [markdown]
# ## 2. Feature maps
#
# Nothing above needs $f$ to be linear in $x$, only in $w$. Replace $x$ by a vector of features
# $\phi(x)$, and the same code fits curves. Powers give polynomials. For a quantity that repeats
# with a period $T$, such as the seasons, take $\cos(2\pi k x / T)$ and $\sin(2\pi k x / T)$.


# %% exercise="power_features" needs="least_squares_fit"
def power_features(x: np.ndarray, degree: int) -> np.ndarray:
    """The powers x, x^2, ..., x^degree, as columns in this order.

    x: shape (n,). degree: 1 or more. Returns shape (n, degree), with no constant column.
    """
    raise NotImplementedError


# %% exercise="wave_features"
def wave_features(x: np.ndarray, n_waves: int, period: float) -> np.ndarray:
    """The cosines for k = 1, ..., n_waves, followed by the sines for k = 1, ..., n_waves.

    x: shape (n,). n_waves: 1 or more. period: T, positive. Returns shape (n, 2 * n_waves).
    """
    raise NotImplementedError


# %% [markdown]
# Many features need the penalty. A few that suit the problem do well without it.


# %%
@demo
def curves() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(1)
    x, grid = rng.normal(np.linspace(-0.95, 0.95, 16), 0.04), np.linspace(-1.1, 1.1, 300)
    y = np.exp(np.sin(np.pi * x)) + rng.normal(0, 0.25, len(x))
    both = np.r_[x, grid]
    maps = {"12 powers": power_features(both, 12), "2 waves": wave_features(both, 2, 2)}
    panels = {}
    for name, features in maps.items():
        Phi, Phi_grid = np.split(np.asarray(features), [len(x)])
        fits = least_squares_fit(Phi, y), ridge_fit(Phi, y, 0.02)
        panels[name] = [Phi_grid @ np.ravel(w) + b for w, b in fits]

    _, axes = plt.subplots(1, 2, figsize=(10, 3.6), sharey=True)
    for ax, (name, (plain, shrunk)) in zip(axes, panels.items(), strict=True):
        ax.plot(grid, np.exp(np.sin(np.pi * grid)), color="grey", linestyle=":", label="truth")
        ax.plot(grid, plain, label="least squares")
        ax.plot(grid, shrunk, linestyle="--", label="ridge")
        ax.scatter(x, y, color="black", s=14, zorder=3)
        ax.set(title=name, xlabel="x", ylim=(-1, 4))
    axes[0].set_ylabel("y")
    axes[1].legend(loc="upper left", fontsize="small")
    plt.show()


# %% [markdown]
# ## 3. Kernel ridge regression
#
# Drop the offset. The ridge solution is then a combination of the training points' features,
# $w = \sum_i \alpha_i \phi(x_i)$, since any other part of $w$ would only add to the penalty. With
# the kernel $k(x, x') = \phi(x)^\top \phi(x')$ and its Gram matrix $K$,
#
# $$f(x) = \sum_i \alpha_i \, k(x, x_i), \qquad (K + \lambda I)\, \alpha = y.$$
#
# The system has one equation per point, however many features there are: even infinitely many.


# %% exercise="kernel_ridge_predict" needs="ridge_fit"
def kernel_ridge_predict(
    K: np.ndarray, K_test: np.ndarray, y: np.ndarray, lam: float
) -> np.ndarray:
    """The predictions of kernel ridge regression at m test points.

    K: shape (n, n), positive semi-definite. y: shape (n,).
    K_test: shape (m, n), the kernel between test points (rows) and training points (columns).
    lam: positive, and not scaled by n. There is no offset. Returns shape (m,).
    """
    raise NotImplementedError


# %% [markdown]
# The fitted values at the training points are linear in the targets: $\hat y = H y$. The *hat
# matrix* $H$ does not depend on $y$, and $H_{ij}$ says how far target $j$ moves the fit at point
# $i$.


# %% exercise="hat_matrix"
def hat_matrix(K: np.ndarray, lam: float) -> np.ndarray:
    """The matrix H for which H @ y is kernel ridge regression's fit at the training points.

    K: shape (n, n), positive semi-definite. lam: positive. Returns shape (n, n).
    """
    raise NotImplementedError


# %% [markdown]
# The training error cannot choose $\lambda$, as it always favours the smallest. *Leave-one-out*
# predicts each point from all the others, which seems to need $n$ fits. But if you replace $y_i$ by
# its leave-one-out prediction $\hat y_{-i}$, the fit to all points equals the fit without point
# $i$. Hence $\hat y_{-i} = \hat y_i + H_{ii} (\hat y_{-i} - y_i)$, and one fit is enough:
#
# $$y_i - \hat y_{-i} = \frac{y_i - \hat y_i}{1 - H_{ii}}.$$


# %% exercise="leave_one_out_mse"
def leave_one_out_mse(H: np.ndarray, y: np.ndarray) -> float:
    """The mean of the n squared leave-one-out errors.

    H: shape (n, n), the hat matrix of a ridge model. y: shape (n,).
    """
    raise NotImplementedError


# %% [markdown]
# ## 4. Kernel-weighted averages
#
# A kernel can also be used with no fitting at all. The *Nadaraya–Watson* estimate averages the
# targets, and gives near points more weight:
#
# $$f(x) = \frac{\sum_i k(x, x_i)\, y_i}{\sum_i k(x, x_i)}, \qquad
#   k(x, x') = \exp\left(-\frac{\lVert x - x' \rVert^2}{2\sigma^2}\right).$$
#
# Far from the data, a float turns this into $0/0$, although the fraction has a perfectly good
# value.


# %% exercise="kernel_weighted_average"
def kernel_weighted_average(
    X: np.ndarray, y: np.ndarray, X_test: np.ndarray, sigma: float
) -> np.ndarray:
    """The Nadaraya-Watson estimate at each row of X_test.

    X: shape (n, d). y: shape (n,). X_test: shape (m, d). sigma: positive.
    Returns shape (m,). It must be right also where every kernel value underflows to 0.
    """
    raise NotImplementedError


# %% [markdown]
# Below, leave-one-out picks $\lambda$ without seeing the true curve. Watch what the two kernel
# methods do beyond the data.


# %%
@demo
def choosing_the_penalty() -> None:
    import matplotlib.pyplot as plt
    from sklearn.metrics.pairwise import rbf_kernel

    rng = np.random.default_rng(2)
    X, grid = rng.uniform(-3, 3, (45, 1)), np.linspace(-5, 5, 300)[:, None]
    y = 1.5 + np.sin(2 * X[:, 0]) + rng.normal(0, 0.3, len(X))
    K, K_grid = (rbf_kernel(rows, X, gamma=2) for rows in (X, grid))
    lams = np.logspace(-5, 1, 40)
    hats = [np.asarray(hat_matrix(K, lam)) for lam in lams]
    left_out = [leave_one_out_mse(H, y) for H in hats]
    best = lams[np.argmin(left_out)]
    ridge = kernel_ridge_predict(K, K_grid, y, best)
    average = kernel_weighted_average(X, y, grid, 0.25)

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 3.6), width_ratios=[2, 3])
    left.loglog(lams, [np.mean((H @ y - y) ** 2) for H in hats], label="training")
    left.loglog(lams, left_out, label="leave-one-out")
    left.axvline(best, color="black", linestyle="--")
    left.set(xlabel="λ", ylabel="mean squared error")
    right.plot(grid, 1.5 + np.sin(2 * grid), color="grey", linestyle=":", label="truth")
    right.plot(grid, ridge, color="C2", label=f"kernel ridge, λ = {best:.2g}")
    right.plot(grid, average, color="C4", label="weighted average")
    right.scatter(X, y, color="black", s=12)
    right.set(xlabel="x", ylabel="y", ylim=(-0.3, 3.7))
    left.legend()
    right.legend(loc="upper center", ncols=3, fontsize="small")
    plt.show()


# %% [markdown]
# ## 5. Bayesian linear regression
#
# Instead of one best $w$, keep every $w$ with its probability. Let $y = \Phi w + \text{noise}$,
# where the rows of $\Phi$ are the features, the noise is $\mathcal{N}(0, \sigma^2)$ at each point,
# and the prior is $w \sim \mathcal{N}(0, \tau^2 I)$. Then the posterior is Gaussian too, with
#
# $$\Sigma^{-1} = \frac{\Phi^\top \Phi}{\sigma^2} + \frac{I}{\tau^2}, \qquad
#   \mu = \frac{\Sigma\, \Phi^\top y}{\sigma^2}.$$


# %% exercise="weight_posterior"
def weight_posterior(
    Phi: np.ndarray, y: np.ndarray, prior_std: float, noise_std: float
) -> tuple[np.ndarray, np.ndarray]:
    """The posterior of the weights. There is no separate offset.

    Phi: shape (n, d), with n >= 1. y: shape (n,). prior_std: tau. noise_std: sigma.
    Returns (mean, cov), of shapes (d,) and (d, d).
    """
    raise NotImplementedError


# %% [markdown]
# A new target is $\phi(x)^\top w$ plus fresh noise. That is a linear function of a Gaussian, plus
# an independent Gaussian, so you can write down its mean and its variance.


# %% exercise="bayesian_linear_predict"
def bayesian_linear_predict(
    Phi_test: np.ndarray, mean: np.ndarray, cov: np.ndarray, noise_std: float
) -> tuple[np.ndarray, np.ndarray]:
    """The predictive distribution of a new target, noise included, at each test point.

    Phi_test: shape (m, d). mean: shape (d,), and cov: shape (d, d), the posterior of the weights.
    Returns (means, variances), each of shape (m,).
    """
    raise NotImplementedError


# %% [markdown]
# In the final experiment the data arrive bit by bit. The band reaches two standard deviations to
# each side, and the thin curves are drawn from your posterior. The band narrows where there are
# data, but never below the noise.


# %%
@demo
def learning_with_error_bars() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(3)
    x, grid = rng.uniform(0, 6, 40), np.linspace(0, 6, 200)
    y = np.sin(x) + 0.5 * np.cos(2 * x) + rng.normal(0, 0.2, len(x))
    Phi, Phi_grid = (np.asarray(wave_features(inputs, 5, 9)) for inputs in (x, grid))
    stages = []
    for n in 2, 7, 40:
        mean, cov = weight_posterior(Phi[:n], y[:n], 0.5, 0.2)
        means, variances = map(np.ravel, bayesian_linear_predict(Phi_grid, mean, cov, 0.2))
        drawn = Phi_grid @ rng.multivariate_normal(np.ravel(mean), cov, 5).T
        stages.append((n, means, 2 * np.sqrt(variances), drawn))

    _, axes = plt.subplots(1, 3, figsize=(12, 3.4), sharey=True)
    for ax, (n, means, reach, drawn) in zip(axes, stages, strict=True):
        ax.fill_between(grid, means - reach, means + reach, alpha=0.2)
        ax.plot(grid, drawn, color="C0", linewidth=0.5)
        ax.plot(grid, means, color="C3")
        ax.scatter(x[:n], y[:n], color="black", s=14, zorder=3)
        ax.set(title=f"{n} points", xlabel="x")
    axes[0].set_ylabel("y")
    plt.show()


# %% [markdown]
# ## 6. In your own words
#
# For which $\lambda$ is the posterior mean a ridge solution, and why? What does the Bayesian model
# give you that ridge regression does not?

# %% [markdown] written="ridge_as_a_prior" needs="ridge_fit weight_posterior"
# YOUR ANSWER HERE

# %% [markdown]
# Kernel ridge regression and the kernel-weighted average can use the same Gaussian kernel. What
# does each predict far from all data, and why?

# %% [markdown] written="far_from_the_data" needs="kernel_ridge_predict kernel_weighted_average"
# YOUR ANSWER HERE
