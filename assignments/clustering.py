# %% [markdown]
# # Clustering
#
# Clustering finds groups in data that have no labels. *k-means* is the usual first try: it is fast,
# and has one parameter. On this sheet you build it, see where it fails, and mend two of its
# failures: poor starts with better seeds, and curved clusters with a kernel.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, clusters are numbered from 0, and distances are Euclidean. You need not handle
# ties. Answers may use numpy, scipy and the standard library.

# %%
import numpy as np

from grader import demo

# %% [markdown]
# ## 1. k-means
#
# Each of $c$ clusters has a *centroid* $\mu_k$, and each point $x_i$ has a *label* $z_i$ that names
# its cluster. k-means looks for the centroids and labels that minimise
#
# $$J = \sum_{i=1}^n \lVert x_i - \mu_{z_i} \rVert^2.$$


# %% exercise="kmeans_objective"
def kmeans_objective(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> float:
    """The objective J, for exactly these labels and centroids.

    X: shape (n, d). labels: shape (n,), integers from 0 to c - 1. centroids: shape (c, d).
    A label need not name the nearest centroid, and a cluster may be empty.
    """
    raise NotImplementedError


# %% [markdown]
# Finding the global minimum is NP-hard, but each half of the problem is easy when the other is held
# fixed. For fixed centroids, the best labels are
#
# $$z_i = \arg\min_k \lVert x_i - \mu_k \rVert^2.$$


# %% exercise="nearest_centroid"
def nearest_centroid(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """The index of the nearest centroid, for each row of X.

    X: shape (n, d). centroids: shape (c, d). Returns shape (n,), integers from 0 to c - 1.
    """
    raise NotImplementedError


# %% [markdown]
# For fixed labels, the best centroid of the cluster $C_k = \{i : z_i = k\}$ is its mean,
#
# $$\mu_k = \frac{1}{|C_k|} \sum_{i \in C_k} x_i.$$
#
# One *step* does both, in this order. It is the step of EM for a mixture of round Gaussians, in the
# limit where their variance goes to 0 and the soft assignments become hard.


# %% exercise="kmeans_step"
def kmeans_step(X: np.ndarray, centroids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Assign each point to its nearest centroid, and then move each centroid to its points' mean.

    X: shape (n, d). centroids: shape (c, d). Both may hold integers, but means need not be whole.
    Returns (labels, new_centroids), of shapes (n,) and (c, d). An empty cluster keeps its centroid.
    """
    raise NotImplementedError


# %% [markdown]
# Repeating the step until nothing changes is *Lloyd's algorithm*. If your step works in place, take
# care that you do not compare an array with itself.


# %% exercise="run_kmeans"
def run_kmeans(X: np.ndarray, centroids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Repeat `kmeans_step` from the given centroids, until they no longer move.

    X: shape (n, d). centroids: shape (c, d). If you limit the steps, allow at least 50.
    Returns the final (labels, centroids).
    """
    raise NotImplementedError


# %%
@demo
def step_by_step() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    X = rng.normal(np.repeat([[0, 0], [4, 1], [1.5, 4]], 60, axis=0), 0.8)
    path = [np.array([[-1.5, 0.0], [-1.0, 2.0], [-1.0, -1.5]])]
    for _ in range(8):
        path.append(np.array(kmeans_step(X, path[-1].copy())[1]))
    labels = [np.ravel(nearest_centroid(X, centroids)).astype(int) for centroids in path]
    objectives = [kmeans_objective(X, *state) for state in zip(labels, path, strict=True)]

    _, axes = plt.subplots(1, 4, figsize=(12, 3.1), layout="constrained")
    for ax, t in zip(axes, (0, 1, 8), strict=False):
        ax.scatter(*X.T, c=labels[t], cmap="tab10", vmin=0, vmax=9, s=8)
        ax.plot(*np.transpose(path[: t + 1], (2, 0, 1)), color="black", linewidth=0.8)
        ax.scatter(*path[t].T, color="black", marker="X", s=70)
        ax.set(title=f"After step {t}" if t else "The start", xticks=[], yticks=[])
    axes[3].plot(objectives, marker="o")
    axes[3].set(xlabel="step", ylabel="J", title="J never rises")
    plt.show()


# %% [markdown]
# ## 2. Where to start
#
# Where Lloyd's algorithm ends depends on where it starts. *k-means++* spreads the first centroids
# out. It picks one point at random, and each further one with the probability
#
# $$P(x_i) = \frac{D(x_i)^2}{\sum_j D(x_j)^2},$$
#
# where $D(x)$ is the distance from $x$ to the nearest centroid picked so far.


# %% exercise="seeding_probabilities" needs="run_kmeans"
def seeding_probabilities(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """The probability with which k-means++ picks each row of X as the next centroid.

    X: shape (n, d). centroids: shape (c, d), the c >= 1 rows picked so far. Returns shape (n,).
    """
    raise NotImplementedError


# %% [markdown]
# ## 3. How many clusters?
#
# The best $J$ falls with every further centroid, so its minimum cannot choose $c$. The *silhouette*
# can. For one point, let $a$ be its mean distance to the other members of its own cluster. Take
# also its mean distance to the members of each other cluster, and let $b$ be the least of these.
# Then
#
# $$s = \frac{b - a}{\max(a, b)}$$
#
# is near 1 for a well-placed point, and negative for one that would fit better elsewhere.


# %% exercise="silhouettes" needs="kmeans_objective"
def silhouettes(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The silhouette of each point, from plain (not squared) distances.

    X: shape (n, d). labels: shape (n,), integers from 0 to c - 1, with c >= 2. Every cluster has at
    least two members. Returns shape (n,).
    """
    raise NotImplementedError


# %%
@demo
def starts_and_sizes() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    centres = [[0, 0], [5, 0], [11, 1], [1, 6], [7, 6], [13, 8]]
    X = rng.normal(np.repeat(centres, [60, 40, 20, 20, 25, 15], axis=0), 0.6)

    def attempt(c: int, careful: bool) -> tuple[float, np.ndarray]:
        seeds = [rng.choice(len(X))]
        while len(seeds) < c:
            p = np.ravel(seeding_probabilities(X, X[seeds])).clip(0) if careful else None
            seeds.append(rng.choice(len(X), p=p))
        labels, centroids = run_kmeans(X, X[seeds])
        labels = np.ravel(labels).astype(int)
        return kmeans_objective(X, labels, np.asarray(centroids)), labels

    ends = [[attempt(6, careful) for _ in range(40)] for careful in (False, True)]
    sizes = range(2, 9)
    best = [min((attempt(c, True) for _ in range(5)), key=lambda end: end[0]) for c in sizes]
    scores = [np.mean(silhouettes(X, labels)) for _, labels in best]

    _, (left, middle, right) = plt.subplots(1, 3, figsize=(12, 3.4), layout="constrained")
    left.scatter(*X.T, c=max(ends[0], key=lambda end: end[0])[1], cmap="tab10", vmax=9, s=8)
    left.set(title="The worst of 40 random starts", xticks=[], yticks=[])
    for name, runs, marker in zip(["random points", "k-means++"], ends, "o.", strict=True):
        middle.plot(sorted(J for J, _ in runs), marker, label=name)
    middle.set(xlabel="runs, from best to worst", ylabel="final J", title="The start matters")
    middle.legend()
    right.plot(sizes, scores, marker="o")
    right.set(xlabel="number of clusters", ylabel="mean silhouette", title="Six clusters fit best")
    plt.show()


# %% [markdown]
# ## 4. Kernel k-means
#
# For curved clusters, run k-means on features $\phi(x)$ that are known only through their inner
# products $K_{ij} = \phi(x_i)^\top \phi(x_j)$. A centroid can then no longer be written down, but
# it is still the mean of its members' features, and that is enough to measure distances:
#
# $$\lVert \phi(x_i) - \mu_k \rVert^2 = K_{ii} - \frac{2}{|C_k|} \sum_{j \in C_k} K_{ij}
#   + \frac{1}{|C_k|^2} \sum_{j \in C_k} \sum_{l \in C_k} K_{jl}.$$
#
# You may see the centroid's coefficients written with $K^{-1}$. They simplify to $1 / |C_k|$ for
# members and 0 for all others, so there is no need to invert $K$, which is often singular.


# %% exercise="kernel_centroid_distances" needs="kmeans_step"
def kernel_centroid_distances(K: np.ndarray, labels: np.ndarray, n_clusters: int) -> np.ndarray:
    """The squared distance in feature space from each point to the mean of each cluster.

    K: shape (n, n), the matrix of any kernel. labels: shape (n,), integers from 0 to
    n_clusters - 1. Every cluster has a member. Returns shape (n, n_clusters).
    """
    raise NotImplementedError


# %% [markdown]
# The labels now stand in for the centroids, so a step leads from labels to labels.


# %% exercise="kernel_kmeans_step"
def kernel_kmeans_step(K: np.ndarray, labels: np.ndarray, n_clusters: int) -> np.ndarray:
    """Move all points at once, each to the cluster whose mean in feature space is nearest.

    The arguments are as in `kernel_centroid_distances`: every given cluster has a member.
    Returns the new labels, of shape (n,).
    """
    raise NotImplementedError


# %% [markdown]
# Kernel k-means gets stuck even more easily than k-means. To pick the best of several runs, you
# need $J$ in feature space.


# %% exercise="kernel_kmeans_objective"
def kernel_kmeans_objective(K: np.ndarray, labels: np.ndarray, n_clusters: int) -> float:
    """The sum of squared distances in feature space from each point to its own cluster's mean.

    The arguments are as in `kernel_centroid_distances`.
    """
    raise NotImplementedError


# %% [markdown]
# The final experiment gives two bananas to k-means, and to kernel k-means with Gaussian kernels of
# three widths $\sigma$. For each width it shows the best of the same eight random starts.


# %%
@demo
def bananas() -> None:
    import matplotlib.pyplot as plt
    from sklearn.metrics.pairwise import rbf_kernel

    rng = np.random.default_rng(0)
    angles = np.r_[np.linspace(-1.9, 1.9, 60), np.linspace(-1.3, 1.3, 60)]
    radii = np.repeat([[1.2], [0.4]], 60, axis=0)
    X = rng.normal(radii * np.column_stack([np.sin(angles), -np.cos(angles)]), 0.06)
    starts = [rng.permutation(len(X)) % 2 for _ in range(8)]
    results = {"k-means": run_kmeans(X, X[[0, 59]])[0]}
    for sigma in 0.01, 0.4, 5:
        K, ends = rbf_kernel(X, gamma=1 / (2 * sigma**2)), []
        for labels in starts:
            for _ in range(30):
                labels = np.ravel(kernel_kmeans_step(K, labels.copy(), 2)).astype(int)
            ends.append((kernel_kmeans_objective(K, labels, 2), labels))
        results[f"kernel k-means, σ = {sigma}"] = min(ends, key=lambda end: end[0])[1]

    _, axes = plt.subplots(1, 4, figsize=(12, 2.8), layout="constrained")
    for ax, (title, labels) in zip(axes, results.items(), strict=True):
        ax.scatter(*X.T, c=labels, cmap="tab10", vmax=9, s=12)
        ax.set(title=title, xticks=[], yticks=[], aspect="equal")
    plt.show()


# %% [markdown]
# ## 5. In your own words
#
# Why does Lloyd's algorithm always stop? Why need it not stop at the best clustering?

# %% [markdown] written="why_it_stops" needs="run_kmeans"
# YOUR ANSWER HERE

# %% [markdown]
# Why can k-means not separate the bananas, from any start, while kernel k-means can? Explain what
# goes wrong with the widest kernel, and with the narrowest.

# %% [markdown] written="why_bananas" needs="bananas"
# YOUR ANSWER HERE

# %% [markdown]
# ## 6. Optional extensions
#
# The rest of the sheet is optional. You can take its parts in any order.
#
# ### Hierarchies
#
# *Agglomerative* clustering starts with every point alone, and merges the two nearest clusters
# again and again. The *linkage* says how near two clusters are. Among all distances between a point
# of one and a point of the other, *single* linkage takes the least, *complete* linkage the
# greatest, and *average* linkage the mean.


# %% exercise="agglomerative_clustering"
def agglomerative_clustering(X: np.ndarray, n_clusters: int, linkage: str) -> np.ndarray:
    """Merge the two nearest clusters until n_clusters remain.

    X: shape (n, d). linkage: "single", "complete" or "average", on plain (not squared) distances.
    Returns labels of shape (n,). You may number the clusters as you like.
    """
    raise NotImplementedError


# %% [markdown]
# *Divisive* clustering goes the other way: it starts with one cluster, and splits. There are too
# many possible splits to try them all, so k-means with two centroids proposes one.


# %% exercise="divisive_clustering"
def divisive_clustering(X: np.ndarray, n_clusters: int) -> np.ndarray:
    """Split one cluster in two, again and again, until there are n_clusters.

    Always split the cluster with the largest sum of squared distances to its own mean. To split it,
    run k-means on its points to the end, from two of them: the one that is farthest from the mean,
    and the one that is farthest from that point.
    X: shape (n, d). Returns labels of shape (n,). You may number the clusters as you like.
    """
    raise NotImplementedError


# %% [markdown]
# ### DBSCAN
#
# DBSCAN takes clusters to be dense regions, and finds their number by itself. A *core point* has at
# least `min_points` points within the distance `eps`. Core points within `eps` of each other belong
# to the same cluster. Any other point is a *border point* if it has a core point within `eps`, and
# joins that point's cluster. All remaining points are *noise*.


# %% exercise="dbscan_labels"
def dbscan_labels(X: np.ndarray, eps: float, min_points: int) -> np.ndarray:
    """DBSCAN's clusters. A point counts as one of the points within `eps` of itself.

    X: shape (n, d). A border point within `eps` of core points from two clusters may join either.
    Returns labels of shape (n,): -1 for noise, and numbers of your choice from 0 up for clusters.
    """
    raise NotImplementedError


# %%
@demo
def other_shapes() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_moons

    moons, _ = make_moons(70, noise=0.04, random_state=0)
    X = np.vstack([moons, [[-0.9, -0.6], [2.0, 1.2], [2.5, -0.6]]])
    results = {
        "single linkage, 5 clusters": agglomerative_clustering(X, 5, "single"),
        "complete linkage, 5 clusters": agglomerative_clustering(X, 5, "complete"),
        "divisive, 5 clusters": divisive_clustering(X, 5),
        "DBSCAN (× is noise)": dbscan_labels(X, 0.3, 3),
    }

    _, axes = plt.subplots(1, 4, figsize=(12, 2.4), layout="constrained")
    for ax, (title, labels) in zip(axes, results.items(), strict=True):
        for k in np.unique(labels):
            points = X[np.ravel(labels) == k]
            ax.scatter(*points.T, s=18, marker="x" if k < 0 else "o", c="black" if k < 0 else None)
        ax.set(title=title, xticks=[], yticks=[], aspect="equal")
    plt.show()


# %% [markdown]
# ### Affinity propagation
#
# Here the points elect *exemplars* among themselves. $S_{ik}$ says how well $k$ would represent
# $i$, and the diagonal says how readily each point becomes an exemplar. Two kinds of message go
# back and forth. The *responsibility* tells candidate $k$ how much point $i$ prefers it to the best
# rival:
#
# $$R_{ik} = S_{ik} - \max_{l \ne k} \left(A_{il} + S_{il}\right).$$


# %% exercise="affinity_responsibilities"
def affinity_responsibilities(S: np.ndarray, A: np.ndarray) -> np.ndarray:
    """The new responsibilities R, without damping.

    S, A: shape (n, n), with n >= 2; neither need be symmetric. Returns shape (n, n).
    """
    raise NotImplementedError


# %% [markdown]
# The *availability* tells point $i$ how much support candidate $k$ has from the others:
#
# $$A_{ik} = \min\Big(0,\; R_{kk} + \sum_{j \notin \{i, k\}} \max(0, R_{jk})\Big)
#   \quad \text{for } i \ne k, \qquad A_{kk} = \sum_{j \ne k} \max(0, R_{jk}).$$


# %% exercise="affinity_availabilities"
def affinity_availabilities(R: np.ndarray) -> np.ndarray:
    """The new availabilities A, without damping.

    R: shape (n, n). Returns shape (n, n).
    """
    raise NotImplementedError


# %% [markdown]
# The demo *damps* both messages, by mixing each with its last value, so that they do not oscillate.
# In the end, each point $i$ follows the $k$ with the largest $A_{ik} + R_{ik}$.


# %%
@demo
def electing_exemplars() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    X = rng.normal(np.repeat([[0, 0], [4, 0], [9, 1], [10, 5]], 8, axis=0), 0.8)
    S, choices = -((X[:, None] - X) ** 2).sum(axis=2), {}
    for preference in -2, -25, -200:
        np.fill_diagonal(S, preference)
        R, A = np.zeros_like(S), np.zeros_like(S)
        for _ in range(80):
            R = 0.7 * R + 0.3 * np.asarray(affinity_responsibilities(S.copy(), A.copy()))
            A = 0.7 * A + 0.3 * np.asarray(affinity_availabilities(R.copy()))
        choices[preference] = (A + R).argmax(axis=1)

    _, axes = plt.subplots(1, 3, figsize=(11, 2.8), layout="constrained")
    for ax, (preference, exemplars) in zip(axes, choices.items(), strict=True):
        ax.plot(*np.transpose([X, X[exemplars]], (2, 0, 1)), color="grey", linewidth=0.7, zorder=0)
        ax.scatter(*X.T, s=12)
        ax.scatter(*X[exemplars].T, s=40, color="C3")
        title = f"diagonal {preference}: {len(set(exemplars))} exemplars"
        ax.set(title=title, xticks=[], yticks=[], aspect="equal")
    plt.show()


# %% [markdown]
# ### Deep k-means
#
# A kernel fixes the features in advance. *Deep k-means* learns them. An encoder turns each point
# into a short code, and a decoder has to rebuild the point from it, while k-means pulls the codes
# together. Real encoders have many layers. Ours has one, $u_i = \tanh(W^\top x_i)$, and the loss is
#
# $$L = \frac1n \sum_{i=1}^n \left(\lVert V^\top u_i - x_i \rVert^2
#   + \lambda \min_k \lVert u_i - \mu_k \rVert^2\right).$$


# %% exercise="deep_kmeans_loss" needs="kmeans_objective"
def deep_kmeans_loss(
    X: np.ndarray, W: np.ndarray, V: np.ndarray, centroids: np.ndarray, lam: float
) -> float:
    """The loss L of deep k-means.

    X: shape (n, d). W: shape (d, h). V: shape (h, d). centroids: shape (c, h). lam: at least 0.
    """
    raise NotImplementedError


# %% [markdown]
# Training alternates between a gradient step on $W$ and $V$, and a k-means step on the codes. A
# small change of $W$ leaves each code with the same nearest centroid, so the minimum is no obstacle
# to the chain rule. Recall that $\tanh' = 1 - \tanh^2$.


# %% exercise="deep_kmeans_gradients"
def deep_kmeans_gradients(
    X: np.ndarray, W: np.ndarray, V: np.ndarray, centroids: np.ndarray, lam: float
) -> tuple[np.ndarray, np.ndarray]:
    """The gradients of `deep_kmeans_loss` in W and in V, for fixed centroids.

    Returns (dW, dV), in the shapes of W and V.
    """
    raise NotImplementedError


# %%
@demo
def codes_of_digits() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    pixels, digits = load_digits(return_X_y=True)
    chosen = np.flatnonzero(np.isin(digits, [0, 3, 4]))[:240]
    X, digits = (pixels[chosen] - pixels[chosen].mean(axis=0)) / 16, digits[chosen]
    W = np.random.default_rng(0).normal(0, 0.1, (64, 2))
    V, centroids, stages = W.T.copy(), np.array([[0.1, 0], [-0.1, 0.1], [-0.1, -0.1]]), []
    for lam in 0, 5:
        for _ in range(150):
            by_W, by_V = deep_kmeans_gradients(X, W, V, centroids, lam)
            W, V = W - 0.05 * np.asarray(by_W), V - 0.05 * np.asarray(by_V)
            centroids = np.array(kmeans_step(np.tanh(X @ W), centroids.copy())[1])
        stages.append((lam, np.tanh(X @ W), centroids, deep_kmeans_loss(X, W, V, centroids, 0)))

    _, axes = plt.subplots(1, 2, figsize=(9, 4), sharex=True, sharey=True, layout="constrained")
    for ax, (lam, codes, centroids, error) in zip(axes, stages, strict=True):
        for digit in np.unique(digits):
            ax.scatter(*codes[digits == digit].T, s=8, label=f"digit {digit}")
        ax.scatter(*centroids.T, color="black", marker="X", s=70)
        ax.set(title=f"λ = {lam}: reconstruction error {error:.2f}", xlabel="$u_1$")
    axes[0].set_ylabel("$u_2$")
    axes[1].legend()
    plt.show()
