# %% [markdown]
# # Kernels
#
# A linear method becomes non-linear if you first send the data through a *feature map* $\phi$. Many
# methods need only inner products of the data, and a *kernel*
#
# $$k(x, y) = \phi(x)^\top \phi(y)$$
#
# gives those directly, even where $\phi$ has infinitely many entries. On this sheet you will
# measure distances, subtract means and run PCA in a space that you never visit.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples. Answers may use numpy, scipy and the standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Three kernels
#
# The *linear* kernel $k(x, y) = x^\top y$ has $\phi(x) = x$. With it, every kernel method turns
# back into its linear original, which makes it a good test.


# %% exercise="linear_kernel"
def linear_kernel(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """The linear kernel between each row of X and each row of Y.

    X: shape (n, d). Y: shape (m, d). Returns shape (n, m).
    """
    raise NotImplementedError


# %% [markdown]
# The *polynomial* kernel of degree $p$, with an offset $c \ge 0$, is
#
# $$k(x, y) = (x^\top y + c)^p.$$


# %% exercise="polynomial_kernel"
def polynomial_kernel(X: np.ndarray, Y: np.ndarray, degree: int, offset: float) -> np.ndarray:
    """The polynomial kernel between each row of X and each row of Y.

    X: shape (n, d). Y: shape (m, d). degree: p >= 1. offset: c >= 0. Returns shape (n, m).
    """
    raise NotImplementedError


# %% [markdown]
# The *Gaussian* kernel, also called RBF, counts two points as similar when they lie within about
# $\sigma$ of each other:
#
# $$k(x, y) = \exp\left(-\frac{\|x - y\|^2}{2 \sigma^2}\right).$$
#
# Loops will pass, but the demos run faster with broadcasting or `scipy.spatial.distance.cdist`.


# %% exercise="gaussian_kernel"
def gaussian_kernel(X: np.ndarray, Y: np.ndarray, sigma: float) -> np.ndarray:
    """The Gaussian kernel of width sigma between each row of X and each row of Y.

    X: shape (n, d). Y: shape (m, d). sigma: positive. Returns shape (n, m).
    """
    raise NotImplementedError


# %%
@demo
def similarity_to_one_point() -> None:
    import matplotlib.pyplot as plt

    u, v = np.meshgrid(np.linspace(-3, 3, 60), np.linspace(-3, 3, 60))
    grid, point = np.column_stack([u.ravel(), v.ravel()]), np.array([[1.0, 0.5]])
    panels = {
        "Linear": linear_kernel(grid, point),
        "Polynomial, p = 2, c = 1": polynomial_kernel(grid, point, 2, 1.0),
        "Gaussian, σ = 1": gaussian_kernel(grid, point, 1.0),
    }

    figure, axes = plt.subplots(1, 3, figsize=(11, 3), layout="constrained")
    for ax, (title, values) in zip(axes, panels.items(), strict=True):
        figure.colorbar(ax.contourf(u, v, np.reshape(values, u.shape), 14), label="k(x, y)")
        ax.scatter(*point.T, color="red", edgecolors="white", label="y")
        ax.set(title=title, aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    axes[0].legend(loc="upper left")
    plt.show()


# %% [markdown]
# ## 2. Feature maps
#
# For one feature, $(x y + c)^2 = x^2 y^2 + 2 c\, x y + c^2$, so
# $\phi(x) = (x^2, \sqrt{2 c}\, x, c)$. Do the same for $d$ features. You will need one entry for
# each monomial of degree at most 2. For degree $p$ there are $\binom{d + p}{p}$ of them, while the
# kernel still costs only $d$ multiplications and one power.


# %% exercise="quadratic_features" needs="polynomial_kernel"
def quadratic_features(X: np.ndarray, offset: float) -> np.ndarray:
    """A feature map whose inner products are the polynomial kernel of degree 2.

    X: shape (n, d), with d >= 1. offset: c > 0.
    Returns shape (n, (d + 1) * (d + 2) // 2). Each column is one of the monomials 1, x_i and
    x_i * x_j with i <= j, times a constant factor. The columns may come in any order.
    """
    raise NotImplementedError


# %% [markdown]
# No line separates a disc from a ring around it. In feature space a plane does, and seen from the
# original space that plane is an ellipse.


# %%
@demo
def a_plane_in_feature_space() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_circles
    from sklearn.linear_model import LogisticRegression

    X, y = make_circles(200, noise=0.08, factor=0.4, random_state=0)
    u, v = np.meshgrid(np.linspace(-1.4, 1.4, 60), np.linspace(-1.4, 1.4, 60))
    features = np.asarray(quadratic_features(X, 1.0))
    gap = np.abs(features @ features.T - polynomial_kernel(X, X, 2, 1.0)).max()
    model = LogisticRegression().fit(features, y)
    scores = model.decision_function(quadratic_features(np.c_[u.ravel(), v.ravel()], 1.0))

    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained")
    for k in 0, 1:
        left.scatter(*X[y == k].T, s=10)
        right.scatter(*X[y == k].T ** 2, s=10)
    left.contour(u, v, scores.reshape(u.shape), [0], colors="black")
    left.set(title="A linear classifier on your features", xlabel="$x_1$", ylabel="$x_2$")
    right.set(title="Two of the six features", xlabel="$x_1^2$", ylabel="$x_2^2$")
    plt.show()
    print(f"Your features' inner products differ from your kernel by at most {gap:.1e}.")


# %% [markdown]
# ## 3. Which functions are kernels?
#
# The *Gram matrix* of $n$ points has the entries $K_{ij} = k(x_i, x_j)$. A function is a kernel
# exactly if all its Gram matrices are symmetric and *positive semi-definite*:
#
# $$c^\top K c \ge 0 \quad \text{for all } c \in \mathbb{R}^n.$$
#
# For a symmetric matrix, this says that no eigenvalue is negative. Gram matrices often have the
# eigenvalue 0, which rounding turns into something like $-10^{-16}$, so a test needs a tolerance.


# %% exercise="are_gram_matrices"
def are_gram_matrices(matrices: np.ndarray, tolerance: float) -> np.ndarray:
    """For each of m square matrices, whether it could be a Gram matrix.

    matrices: shape (m, n, n). tolerance: positive. A matrix counts if no entry differs from its
    mirror image by more than `tolerance`, and no eigenvalue lies below -tolerance.
    Returns m booleans.
    """
    raise NotImplementedError


# %% [markdown]
# To prove that a function is *not* a kernel, one set of points and one vector $c$ are enough. What
# is $c^\top K c$ when $c$ is an eigenvector?


# %% exercise="negative_direction"
def negative_direction(K: np.ndarray) -> np.ndarray:
    """Any vector c with c @ K @ c < 0.

    K: shape (n, n), symmetric but not positive semi-definite. Returns shape (n,).
    """
    raise NotImplementedError


# %% [markdown]
# "1 if the points are close, and 0 otherwise" sounds as good a similarity as the Gaussian. But it
# is no kernel.


# %%
@demo
def a_similarity_that_is_no_kernel() -> None:
    import matplotlib.pyplot as plt

    x = np.linspace(0, 6, 40)[:, None]
    bell, box = np.asarray(gaussian_kernel(x, x, 0.7)), 1.0 * (np.abs(x - x.T) < 1)
    verdicts = np.ravel(are_gram_matrices(np.array([bell, box]), 1e-8))
    c = np.ravel(negative_direction(box.copy()))

    _, (*images, right) = plt.subplots(1, 3, figsize=(11, 3.2), layout="constrained")
    for ax, name, K, valid in zip(images, ["Gaussian", "Box"], [bell, box], verdicts, strict=True):
        ax.imshow(K, cmap="Blues", extent=(0, 6, 6, 0))
        ax.set(title=f"{name}: {'a' if valid else 'no'} Gram matrix", xlabel="y", ylabel="x")
    right.stem(x, c, basefmt="grey")
    right.set(title=f"Your proof: $c^T K c$ = {c @ box @ c:.2f}", xlabel="$x_i$", ylabel="$c_i$")
    plt.show()


# %% [markdown]
# ## 4. Distances in feature space
#
# Whatever can be written with inner products can be computed from the kernel. Multiply out
#
# $$\|\phi(x_i) - \phi(x_j)\|^2
#   = \left(\phi(x_i) - \phi(x_j)\right)^\top \left(\phi(x_i) - \phi(x_j)\right).$$


# %% exercise="feature_distances"
def feature_distances(K: np.ndarray) -> np.ndarray:
    """The squared distance in feature space between each pair of points.

    K: shape (n, n), the Gram matrix of any kernel. Returns shape (n, n).
    """
    raise NotImplementedError


# %% [markdown]
# The mean $\mu = \frac1n \sum_i \phi(x_i)$ of the training points is usually not the image of any
# point. Still, you can multiply out $\|\phi(x) - \mu\|^2$ in the same way. A new point $x$ that
# lies far from $\mu$ is unlike the training data, so this is a simple detector of outliers.


# %% exercise="distances_to_centre"
def distances_to_centre(K: np.ndarray, K_test: np.ndarray, k_self: np.ndarray) -> np.ndarray:
    """The squared distance in feature space from each of m new points to the training mean.

    K: shape (n, n), the Gram matrix of the training points.
    K_test: shape (m, n), the kernel between new and training points.
    k_self: shape (m,), the kernel between each new point and itself. Returns shape (m,).
    """
    raise NotImplementedError


# %%
@demo
def near_and_far() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_moons

    line = np.linspace(0, 4, 60)[:, None]
    curves = {
        sigma: np.asarray(feature_distances(np.asarray(gaussian_kernel(line, line, sigma))))[0]
        for sigma in (0.25, 0.5, 1.0, 2.0)
    }
    X, _ = make_moons(80, noise=0.06, random_state=0)
    u, v = np.meshgrid(np.linspace(-1.7, 2.7, 55), np.linspace(-1.2, 1.7, 40))
    grid = np.column_stack([u.ravel(), v.ravel()])
    K, K_test = (np.asarray(gaussian_kernel(points, X, 0.25)) for points in (X, grid))
    novelty = np.reshape(distances_to_centre(K, K_test, np.ones(len(grid))), u.shape)

    figure, (left, right) = plt.subplots(1, 2, figsize=(11, 3.6), layout="constrained")
    for sigma, curve in curves.items():
        left.plot(line, curve, label=f"σ = {sigma}")
    left.set(xlabel="distance between x and y", ylabel="squared distance in feature space")
    left.set_title("Under a Gaussian kernel, nothing is very far")
    left.legend()
    figure.colorbar(right.contourf(u, v, novelty, 12, cmap="YlOrBr"))
    right.scatter(*X.T, color="black", s=6)
    right.set(title="Squared distance from the mean, σ = 0.25", xlabel="$x_1$", ylabel="$x_2$")
    plt.show()


# %% [markdown]
# ## 5. Centring
#
# PCA needs centred data, and centring the $x_i$ does not centre the $\phi(x_i)$. You cannot
# subtract $\mu$ from vectors that you do not have, but you can work out what that would do to their
# inner products:
#
# $$\tilde{K}_{ij} = \left(\phi(x_i) - \mu\right)^\top \left(\phi(x_j) - \mu\right).$$
#
# Each of the four terms is an entry of $K$, or a mean of entries.


# %% exercise="centre_gram" needs="distances_to_centre"
def centre_gram(K: np.ndarray) -> np.ndarray:
    """The Gram matrix of the feature vectors, after their mean has been subtracted from each.

    K: shape (n, n), a Gram matrix. Returns shape (n, n).
    """
    raise NotImplementedError


# %% [markdown]
# A new point $x$ must be moved by the same $\mu$, the mean of the *training* points:
#
# $$\tilde{k}(x, x_j) = \left(\phi(x) - \mu\right)^\top \left(\phi(x_j) - \mu\right).$$


# %% exercise="centre_test_kernel"
def centre_test_kernel(K: np.ndarray, K_test: np.ndarray) -> np.ndarray:
    """The kernel between new and training points, with the training mean subtracted from both.

    K: shape (n, n), the Gram matrix of the training points.
    K_test: shape (m, n), with m >= 1. Neither is centred. Returns shape (m, n).
    """
    raise NotImplementedError


# %% [markdown]
# ## 6. Kernel PCA
#
# An eigenvector of the covariance with a positive eigenvalue lies in the span of the centred data.
# So a principal component in feature space is $v = \sum_i \alpha_i \left(\phi(x_i) - \mu\right)$.
# Insert this into the eigenvalue problem of the covariance, and what remains is one of size $n$:
#
# $$\tilde{K} \alpha = \lambda \alpha.$$
#
# The variance along $v$ is $\lambda / (n - 1)$. The length of $\alpha$ follows from
# $\|v\|^2 = \alpha^\top \tilde{K} \alpha = 1$. Any point $x$ then has the coordinate
# $\sum_j \alpha_j\, \tilde{k}(x, x_j)$.


# %% exercise="kernel_pca" needs="centre_gram"
def kernel_pca(K: np.ndarray, n_components: int) -> tuple[np.ndarray, np.ndarray]:
    """The k = n_components leading principal components in feature space.

    K: shape (n, n), a Gram matrix, not centred. The k leading variances are positive.
    Returns (alphas, variances), of shapes (k, n) and (k,), largest variance first. Each row of
    `alphas` is an eigenvector of the centred K, of either sign, scaled so that its component v has
    length 1. The variances divide by n - 1.
    """
    raise NotImplementedError


# %% [markdown]
# The final experiment runs kernel PCA on two rings. Above, the shading is the first coordinate of
# every point in the plane. Below are the data in their first two coordinates. The linear kernel
# only rotates them. A Gaussian kernel of the right width tells the rings apart, without any labels.


# %%
@demo
def two_rings() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_circles

    X, y = make_circles(120, noise=0.05, factor=0.3, random_state=0)
    u, v = np.meshgrid(np.linspace(-1.4, 1.4, 35), np.linspace(-1.4, 1.4, 35))
    points, n = np.vstack([X, np.column_stack([u.ravel(), v.ravel()])]), len(X)
    matrices = {"Linear": linear_kernel(points, X)}
    matrices |= {f"Gaussian, σ = {s}": gaussian_kernel(points, X, s) for s in (5.0, 0.35, 0.03)}
    coordinates = {}
    for title, values in matrices.items():
        K_test = np.asarray(values)
        alphas, _ = kernel_pca(K_test[:n].copy(), 2)
        coordinates[title] = centre_test_kernel(K_test[:n].copy(), K_test) @ np.transpose(alphas)

    _, axes = plt.subplots(2, 4, figsize=(11, 5.4), layout="constrained")
    for (above, below), (title, Z) in zip(axes.T, coordinates.items(), strict=True):
        above.contourf(u, v, Z[n:, 0].reshape(u.shape), 12, cmap="Greys", alpha=0.6)
        for k in 0, 1:
            above.scatter(*X[y == k].T, s=8)
            below.scatter(*Z[:n][y == k].T, s=8)
        above.set(title=title, xticks=[], yticks=[])
        below.set_xlabel("first coordinate")
    axes[1, 0].set_ylabel("second coordinate")
    plt.show()


# %% [markdown]
# ## 7. In your own words
#
# Why must the Gram matrix of a kernel be positive semi-definite? A colleague's new similarity
# passes `are_gram_matrices` on their data set. Is it a kernel, and how could they find out?

# %% [markdown] written="why_semidefinite"
# YOUR ANSWER HERE

# %% [markdown]
# What becomes of the Gaussian Gram matrix, and of kernel PCA, as $\sigma \to 0$? And why does a
# very large $\sigma$ give the same picture as the linear kernel?

# %% [markdown] written="extreme_widths" needs="two_rings"
# YOUR ANSWER HERE

# %% [markdown]
# ## 8. Optional extension: kernel CCA
#
# Given two views of the same $n$ objects, kernel CCA looks for one direction in each feature space
# such that the projections $\tilde{K}_x \alpha$ and $\tilde{K}_y \beta$ correlate. With a Gaussian
# kernel, any centred vector is such a projection, and even unrelated views reach a correlation
# of 1. So a regulariser $\kappa > 0$ is needed:
#
# $$\rho = \frac{\alpha^\top \tilde{K}_x \tilde{K}_y \beta}
#   {\|(\tilde{K}_x + \kappa I) \alpha\| \; \|(\tilde{K}_y + \kappa I) \beta\|}.$$
#
# This has the form of linear CCA, with $\tilde{K}_x \tilde{K}_y$ for the covariance between the
# views, and $(\tilde{K} + \kappa I)^2$ for that within each.


# %% exercise="kernel_cca" needs="centre_gram"
def kernel_cca(Kx: np.ndarray, Ky: np.ndarray, reg: float) -> tuple[np.ndarray, np.ndarray, float]:
    """The coefficients that maximise the regularised correlation rho, and that maximum.

    Kx, Ky: shape (n, n), Gram matrices, not centred. reg: kappa, positive.
    Returns (alpha, beta, rho), with vectors of shape (n,), each of any length but zero.
    """
    raise NotImplementedError


# %%
@demo
def a_hidden_dependence() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, (150, 1))
    x, y = (wave(angles) + rng.normal(0, 0.04, (150, 1)) for wave in (np.cos, np.sin))
    Kx, Ky = (np.asarray(gaussian_kernel(view, view, 0.7)) for view in (x, y))
    alpha, beta, rho = kernel_cca(Kx.copy(), Ky.copy(), 0.5)
    f, g = centre_gram(Kx) @ np.ravel(alpha), centre_gram(Ky) @ np.ravel(beta)
    f, g = f / f.std(), g / g.std()

    _, (left, middle, right) = plt.subplots(1, 3, figsize=(11, 3.4), layout="constrained")
    left.scatter(x, y, s=8, color="grey")
    left.set(title=f"Correlation {np.corrcoef(x.T, y.T)[0, 1]:.2f}", xlabel="x", ylabel="y")
    middle.scatter(x, f, s=8, label="f(x)")
    middle.scatter(y, g, s=8, label="g(y)")
    middle.set(title="The two projections", xlabel="x or y")
    middle.legend()
    right.scatter(f, g, s=8, color="grey")
    right.set(title=f"ρ = {rho:.2f}", xlabel="f(x)", ylabel="g(y)")
    plt.show()
