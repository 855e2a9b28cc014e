# %% [markdown]
# # Trees and ensembles
#
# A decision tree classifies by asking about one feature at a time. It is quick and easy to read,
# but a small tree is crude, and a large one changes with every new sample. Both faults can be
# mended by letting many trees vote. You will grow a tree, and then build the two classic ensembles
# from it: a random forest and AdaBoost.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples. `labels` are integers from 0 up, and `y` holds −1 and +1. Answers may use numpy,
# scipy and the standard library.

# %%
from collections.abc import Callable

import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Impurity
#
# A node of a tree holds some of the training points. Its *impurity* says how mixed their labels
# are. If $p_k$ is the share of class $k$, the two usual measures are Gini's and the entropy:
#
# $$G = 1 - \sum_k p_k^2, \qquad H = -\sum_k p_k \log_2 p_k, \quad \text{with } 0 \log 0 = 0.$$


# %% exercise="gini_impurity"
def gini_impurity(labels: np.ndarray) -> float:
    """The Gini impurity of a node.

    labels: shape (n,), with n >= 1. There may be any number of classes, and some may be absent.
    """
    raise NotImplementedError


# %% exercise="entropy_impurity"
def entropy_impurity(labels: np.ndarray) -> float:
    """The entropy of a node's labels, in bits.

    labels: shape (n,), with n >= 1. There may be any number of classes, and some may be absent.
    """
    raise NotImplementedError


# %% [markdown]
# The two nearly always prefer the same splits, and from here on we use Gini's. A *split* sends the
# $n_L$ points with $x_j \le t$ to the left, and the other $n_R$ to the right. What remains is
#
# $$\frac{n_L}{n}\, G_L + \frac{n_R}{n}\, G_R.$$


# %% exercise="split_impurity"
def split_impurity(x: np.ndarray, labels: np.ndarray, threshold: float) -> float:
    """The Gini impurity that remains after a split.

    x: shape (n,), one feature. labels: shape (n,). Points with x <= threshold go left.
    A side may be empty, and then adds nothing.
    """
    raise NotImplementedError


# %% [markdown]
# This changes only when $t$ passes a data point, so few thresholds need to be tried. Halfway
# between two neighbouring values is the usual choice.


# %% exercise="best_split"
def best_split(X: np.ndarray, labels: np.ndarray) -> tuple[int, float]:
    """A split that leaves the least Gini impurity, and has points on both sides.

    X: shape (n, d). Values may repeat, and some features may be constant, but not all.
    labels: shape (n,). Returns (feature, threshold): points with X[:, feature] <= threshold go
    left. Every split that reaches the least impurity is right.
    """
    raise NotImplementedError


# %%
@demo
def the_first_question() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_iris

    nodes = [(np.arange(50) < k).astype(int) for k in range(51)]
    gini, entropy = (
        [measure(node) for node in nodes] for measure in (gini_impurity, entropy_impurity)
    )
    iris = load_iris()
    X, labels = iris.data[50:], iris.target[50:]
    thresholds = np.linspace(0.8, 8, 300)
    curves = [[split_impurity(x, labels, t) for t in thresholds] for x in X.T]
    feature, threshold = best_split(X, labels)
    lowest = split_impurity(X[:, int(feature)], labels, threshold)

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 3.6), width_ratios=[2, 3])
    left.plot(np.linspace(0, 1, 51), np.column_stack([gini, entropy]), label=["Gini", "entropy"])
    left.set(xlabel="share of class 1", ylabel="impurity", title="Two classes")
    for curve, name in zip(curves, iris.feature_names, strict=True):
        right.plot(thresholds, curve, label=name.removesuffix(" (cm)"))
    right.plot(threshold, lowest, "k*", markersize=12, label="your split")
    right.set(xlabel="threshold (cm)", ylabel="Gini impurity", title="Versicolor or virginica?")
    left.legend()
    right.legend(fontsize="small", loc="lower right")
    plt.show()


# %% [markdown]
# ## 2. Growing a tree
#
# Split the training points, and treat each side in the same way. A node that is not split is a
# *leaf*, and predicts its commonest class. You need not store the tree: a recursive function can
# send the test points down along with the training points.
#
# The rule that chooses a split is an argument. Later you will get a forest by passing another one.


# %% exercise="tree_classify"
def tree_classify(
    X: np.ndarray,
    labels: np.ndarray,
    X_test: np.ndarray,
    max_depth: int,
    choose_split: Callable[[np.ndarray, np.ndarray], tuple[int, float]],
) -> np.ndarray:
    """Grow a tree on (X, labels), and return its class for each row of X_test.

    X: shape (n, d). labels: shape (n,). X_test: shape (m, d). Returns shape (m,).
    A node is a leaf if its labels are all equal, or its points are all equal, or `max_depth` splits
    lie above it. If classes tie in a leaf, take any of them.
    For every other node, choose_split(its X, its labels) returns (feature, threshold), as
    `best_split` does. Training and test points with x[feature] <= threshold go left.
    """
    raise NotImplementedError


# %%
@demo
def deeper_and_deeper() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_moons

    points, classes = make_moons(1120, noise=0.35, random_state=2)
    X, labels = points[:120], classes[:120]
    u, v = np.meshgrid(np.linspace(-1.9, 2.9, 120), np.linspace(-1.4, 1.9, 90))
    queries = np.vstack([points, np.column_stack([u.ravel(), v.ravel()])])
    trees = {d: np.ravel(tree_classify(X, labels, queries, d, best_split)) for d in (1, 2, 20)}

    _, axes = plt.subplots(1, 3, figsize=(12, 3.4))
    for ax, (depth, found) in zip(axes, trees.items(), strict=True):
        wrong, regions = found[: len(points)] != classes, found[len(points) :].reshape(u.shape)
        ax.pcolormesh(u, v, regions, cmap="coolwarm", alpha=0.25)
        ax.scatter(*X.T, c=labels, cmap="coolwarm", s=14)
        errors = f"error {wrong[:120].mean():.0%} in training, {wrong[120:].mean():.0%} in test"
        ax.set(title=f"max_depth = {depth}\n{errors}", xticks=[], yticks=[])
    plt.show()


# %% [markdown]
# ## 3. Bagging and random forests
#
# The deep tree has learnt the noise. Trees from other training sets would err in other places, and
# could outvote each other's errors. *Bagging* imitates new training sets by the *bootstrap*: each
# *bag* is $n$ points, drawn from the $n$ given ones uniformly and with replacement.


# %% exercise="draw_bags"
def draw_bags(n: int, n_bags: int, rng: np.random.Generator) -> np.ndarray:
    """Independent bootstrap samples.

    Returns shape (n_bags, n). Each row is one bag, as indices from 0 to n - 1, in any order.
    """
    raise NotImplementedError


# %% exercise="majority_vote"
def majority_vote(votes: np.ndarray) -> np.ndarray:
    """The class with the most votes, for each of m points.

    votes: shape (t, m), the class that each of t models gives each point. There may be many
    classes. Returns shape (m,). In a tie, take any of the leaders.
    """
    raise NotImplementedError


# %% [markdown]
# A bag misses a given point with probability $(1 - 1/n)^n \approx 37\%$. So every training point is
# a test point for some of the models, and their vote estimates the test error at no extra cost.


# %% exercise="out_of_bag_error"
def out_of_bag_error(votes: np.ndarray, bags: np.ndarray, labels: np.ndarray) -> float:
    """The error rate when each training point is voted on only by the models that never saw it.

    votes: shape (t, n), each model's class for each training point, in their original order.
    bags: shape (t, n), the indices that each model was trained on. labels: shape (n,).
    A point that is in every bag is left out altogether. In a tie, take any of the leaders.
    """
    raise NotImplementedError


# %% [markdown]
# Bagged trees still resemble each other, since a strong feature wins the first split in most of
# them. A *random forest* draws a few candidate features anew at every node, and allows only those.


# %% exercise="forest_split"
def forest_split(X: np.ndarray, labels: np.ndarray, candidates: np.ndarray) -> tuple[int, float]:
    """Like `best_split`, but only on the features in `candidates`.

    X: shape (n, d). labels: shape (n,). candidates: shape (k,), column numbers in any order.
    Returns (feature, threshold), where feature is a column number of X.
    """
    raise NotImplementedError


# %% [markdown]
# This forest tells three kinds of wine apart by 13 chemical measurements. With plain loops in
# `best_split`, it may take some seconds to grow.


# %%
@demo
def a_forest_of_wines() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_wine

    rng = np.random.default_rng(0)
    points, classes = load_wine(return_X_y=True)
    X, labels, X_test, truth = points[::2], classes[::2], points[1::2], classes[1::2]

    def random_split(X: np.ndarray, labels: np.ndarray) -> tuple[int, float]:
        return forest_split(X, labels, rng.permutation(np.flatnonzero(np.ptp(X, axis=0)))[:3])

    bags, queries = np.asarray(draw_bags(len(X), 40, rng), dtype=int), np.vstack([X, X_test])
    found = [
        np.ravel(tree_classify(X[bag], labels[bag], queries, 20, random_split)) for bag in bags
    ]
    seen, unseen = np.hsplit(np.array(found, dtype=int), [len(X)])
    sizes = range(1, len(bags) + 1)
    test = [np.mean(np.ravel(majority_vote(unseen[:t])) != truth) for t in sizes]
    estimate = [out_of_bag_error(seen[:t], bags[:t], labels) for t in sizes]

    _, ax = plt.subplots(figsize=(7, 3.6))
    ax.axhline(np.mean(unseen != truth), color="grey", linestyle=":", label="a single tree, test")
    ax.plot(sizes, test, label="the forest, test")
    ax.plot(sizes, estimate, label="the forest, out of bag")
    ax.set(xlabel="number of trees", ylabel="error rate", ylim=(0, None))
    ax.legend()
    plt.show()


# %% [markdown]
# ## 4. AdaBoost
#
# *Boosting* trains weak classifiers one after another, each with most weight on the points that the
# others got wrong. The classic weak classifier is a *stump*, a tree with one split:
# $h(x) = s$ if $x_j > t$, and $-s$ otherwise, with a sign $s = \pm 1$. Given weights $w_i$ that sum
# to 1, its *weighted error* $\epsilon$ is the total weight of the points with $h(x_i) \ne y_i$.


# %% exercise="best_stump"
def best_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> tuple[int, float, float]:
    """A stump with the least weighted error.

    X: shape (n, d); values may repeat. y: shape (n,), -1 or +1. weights: shape (n,), with sum 1.
    Returns (feature, threshold, sign). The stump predicts `sign` where X[:, feature] > threshold,
    and `-sign` elsewhere. Every stump with the least error is right. You need not try thresholds
    that leave one side empty.
    """
    raise NotImplementedError


# %% [markdown]
# The new stump gets a say $\alpha$, and the points get new weights:
#
# $$\alpha = \frac12 \ln \frac{1 - \epsilon}{\epsilon}, \qquad
#   w_i^\text{new} \propto w_i \exp\left(-\alpha\, y_i\, h(x_i)\right).$$
#
# Under the new weights, this stump's error is exactly $\frac12$, so the next one must be different.


# %% exercise="adaboost_step"
def adaboost_step(
    weights: np.ndarray, y: np.ndarray, predictions: np.ndarray
) -> tuple[float, np.ndarray]:
    """One round of AdaBoost, for a weak classifier that has made these predictions.

    weights: shape (n,), with sum 1. y, predictions: shape (n,), -1 or +1. The weighted error lies
    strictly between 0 and 1; above 1/2, the same formulas hold.
    Returns (alpha, new_weights), where the new weights sum to 1.
    """
    raise NotImplementedError


# %% [markdown]
# The ensemble predicts the sign of $F(x) = \sum_r \alpha_r h_r(x)$. Each round is a greedy step on
# the loss $\frac1n \sum_i \exp(-y_i F(x_i))$, which bounds the training error from above.


# %% exercise="boosted_score"
def boosted_score(
    X: np.ndarray,
    features: np.ndarray,
    thresholds: np.ndarray,
    signs: np.ndarray,
    alphas: np.ndarray,
) -> np.ndarray:
    """The score F(x) for each row of X.

    X: shape (m, d). The others have shape (t,), and describe t stumps as in `best_stump`, with
    their say. Returns shape (m,): real numbers, whose signs are the classes.
    """
    raise NotImplementedError


# %% [markdown]
# In the final experiment, stumps learn a wavy boundary, although each can only draw one straight
# line. The size of a point shows its weight after the last round.


# %%
@demo
def boosting_a_wave() -> None:
    import matplotlib.pyplot as plt

    points = np.random.default_rng(0).uniform(-3, 3, (1150, 2))
    truth = np.where(points[:, 1] > 2 * np.sin(points[:, 0]), 1.0, -1.0)
    X, y, weights, rounds = points[:150], truth[:150], np.full(150, 1 / 150), []
    for _ in range(60):
        stump = best_stump(X, y, weights)
        j, t, s = np.reshape(stump, (3, 1))
        predictions = np.ravel(boosted_score(X, j.astype(int), t, s, np.ones(1)))
        alpha, weights = adaboost_step(weights, y, predictions)
        rounds.append(np.r_[j, t, s, alpha])

    def score(queries: np.ndarray, n_rounds: int) -> np.ndarray:
        j, t, s, alphas = np.transpose(rounds[:n_rounds])
        return np.ravel(boosted_score(queries, j.astype(int), t, s, alphas))

    u, v = np.meshgrid(np.linspace(-3, 3, 100), np.linspace(-3, 3, 100))
    scores = score(np.column_stack([u.ravel(), v.ravel()]), 60).reshape(u.shape)
    counts = range(1, 61)
    margins = np.array([truth * score(points, r) for r in counts])

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), width_ratios=[2, 3])
    reach = np.abs(scores).max()
    left.pcolormesh(u, v, scores, cmap="coolwarm", vmin=-reach, vmax=reach, alpha=0.5)
    left.contour(u, v, scores, [0], colors="black", linewidths=1)
    left.scatter(*X.T, c=y, cmap="coolwarm", s=4 + 1500 * weights)
    left.set(title="F after 60 rounds", aspect="equal", xlim=(-3, 3), ylim=(-3, 3))
    right.plot(counts, np.exp(-margins[:, :150]).mean(axis=1), label="exponential loss")
    right.plot(counts, (margins[:, :150] <= 0).mean(axis=1), label="training error")
    right.plot(counts, (margins[:, 150:] <= 0).mean(axis=1), label="test error")
    right.set(xlabel="round")
    right.legend()
    plt.show()


# %% [markdown]
# ## 5. In your own words
#
# Forests are made of deep trees, and AdaBoost of stumps. Explain both choices in terms of bias and
# variance.

# %% [markdown] written="deep_or_shallow"
# YOUR ANSWER HERE

# %% [markdown]
# A few of your training labels are wrong. Which of the two ensembles suffers more, and why?

# %% [markdown] written="wrong_labels" needs="forest_split boosted_score"
# YOUR ANSWER HERE

# %% [markdown]
# ## 6. Optional: RANSAC
#
# These exercises are extensions, and do not count towards the total.
#
# Gross outliers spoil a least-squares fit, and they spoil nearly every bag too. *Random sample
# consensus* (RANSAC) makes its samples as small as possible, in the hope that one has no outlier.
# And it keeps the best model instead of averaging. If a share $q$ of the points are inliers, a
# sample of $s$ points is clean with probability $q^s$. How many independent samples does it take?


# %% exercise="ransac_trials"
def ransac_trials(inlier_share: float, sample_size: int, confidence: float) -> int:
    """The fewest samples for which P(at least one is clean) >= confidence.

    inlier_share, confidence: strictly between 0 and 1. sample_size: 1 or more.
    """
    raise NotImplementedError


# %% [markdown]
# Fit a model $w^\top x + b$ exactly through each sample. Its *consensus set* is all points whose
# residual is small. The largest set wins, and a last least-squares fit to it averages out the
# noise.


# %% exercise="ransac_fit"
def ransac_fit(
    X: np.ndarray, y: np.ndarray, samples: np.ndarray, tolerance: float
) -> tuple[np.ndarray, float]:
    """RANSAC for a linear model, on samples that have already been drawn.

    X: shape (n, d). y: shape (n,), real targets. samples: shape (t, d + 1), indices; each row
    determines one model. A point is in a model's consensus set if
    |w @ x + b - y| <= tolerance. One set is larger than all others.
    Returns (w, b), with w of shape (d,): the least-squares fit to that set, made once.
    """
    raise NotImplementedError


# %%
@demo
def a_line_among_outliers() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    x = np.r_[rng.uniform(0, 10, 60), rng.normal(8, 1, 40)]
    y = np.r_[1 + 0.8 * x[:60] + rng.normal(0, 0.3, 60), rng.normal(1, 1.5, 40)]
    n_trials = int(ransac_trials(0.6, 2, 0.999))
    samples = np.array([rng.choice(len(x), 2, replace=False) for _ in range(n_trials)])
    w, b = ransac_fit(x[:, None], y, samples, 0.8)

    ends = np.array([0, 10.5])
    _, ax = plt.subplots(figsize=(7, 3.6))
    ax.scatter(x, y, color="black", s=12)
    ax.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), label="least squares")
    ax.plot(ends, np.ravel(w) * ends + b, label=f"RANSAC, {n_trials} samples")
    ax.set(xlabel="x", ylabel="y")
    ax.legend()
    plt.show()
