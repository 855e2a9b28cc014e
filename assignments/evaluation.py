# %% [markdown]
# # Evaluation and model selection
#
# A model is useful only if it works on data that it has not seen, and its error on the training
# data says little about that. On this sheet you will build the tools that give an honest answer,
# and try them on the simplest learner there is.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, and rows, classes and folds are numbered from 0. Answers may use numpy, scipy
# and the standard library.

# %%
from collections.abc import Callable

import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Nearest neighbours
#
# To predict the target at $x$, look up the set $N_k(x)$ of the $k$ training points nearest to it,
# and average their targets:
#
# $$\hat{f}(x) = \frac{1}{k} \sum_{i \in N_k(x)} y_i.$$
#
# Nothing is fitted, but $k$ has to be chosen. Such a setting is called a *hyperparameter*.


# %% exercise="knn_regress"
def knn_regress(X: np.ndarray, y: np.ndarray, X_test: np.ndarray, k: int) -> np.ndarray:
    """The mean target of the k nearest training points, for each row of X_test.

    X: shape (n, d). y: shape (n,). X_test: shape (m, d). 1 <= k <= n.
    Distances are Euclidean, and you may break ties in any way. Returns shape (m,).
    """
    raise NotImplementedError


# %% [markdown]
# For classification, the neighbours vote.


# %% exercise="knn_classify"
def knn_classify(X: np.ndarray, y: np.ndarray, X_test: np.ndarray, k: int) -> np.ndarray:
    """The commonest class among the k nearest training points, for each row of X_test.

    X: shape (n, d). y: shape (n,), class numbers from 0 to c - 1, with c >= 2.
    X_test: shape (m, d). 1 <= k <= n. Distances are Euclidean. You may break ties in distances or
    votes in any way. Returns shape (m,).
    """
    raise NotImplementedError


# %% [markdown]
# ## 2. Training, validation and test
#
# A model that looks up the nearest training point has no training error, however badly it predicts.
# So the data are split three ways. The *training set* fits each model, the *validation set* chooses
# among the models, and the *test set* is used once, at the very end, to measure the winner. Data
# files are often sorted, so the split must be random.


# %% exercise="holdout_split"
def holdout_split(
    n: int, n_validation: int, n_test: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A random split of the row numbers from 0 to n - 1, drawn with rng.

    Returns (train, validation, test), three arrays of row numbers, each in any order. The last two
    have n_validation and n_test entries. Every row is in exactly one of the three.
    """
    raise NotImplementedError


# %%
@demo
def choosing_k() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import make_moons

    X, y = make_moons(1000, noise=0.4, random_state=0)
    train, validation, test = map(
        np.asarray, holdout_split(1000, 425, 425, np.random.default_rng(0))
    )

    def error(rows: np.ndarray, k: int) -> float:
        return np.mean(np.ravel(knn_classify(X[train], y[train], X[rows], k)) != y[rows])

    ks = [1, 3, 5, 9, 15, 25, 41, 65, 101]
    errors = np.array([[error(train, k), error(validation, k)] for k in ks])
    best = ks[errors[:, 1].argmin()]
    u, v = np.meshgrid(np.linspace(-2.2, 3.2, 80), np.linspace(-1.7, 2.2, 60))
    grid = np.column_stack([u.ravel(), v.ravel()])
    regions = {k: np.reshape(knn_classify(X[train], y[train], grid, k), u.shape) for k in (1, best)}

    _, (*maps, right) = plt.subplots(1, 3, figsize=(11, 3.3), layout="constrained")
    for ax, k in zip(maps, (1, best), strict=True):
        ax.contourf(u, v, regions[k], [-0.5, 0.5, 1.5], colors=["C0", "C1"], alpha=0.25)
        ax.scatter(*X[train].T, c=np.where(y[train], "C1", "C0"), s=10)
        ax.set(title=f"k = {k}", xticks=[], yticks=[])
    right.semilogx(ks, errors[:, 0], ".--", color="grey", label="training")
    right.semilogx(ks, errors[:, 1], ".-", color="black", label="validation")
    right.scatter(best, error(test, best), color="red", marker="*", s=90, label="test")
    right.set(xlabel="k", ylabel="error rate")
    right.legend()
    plt.show()


# %% [markdown]
# ## 3. Bias and variance
#
# Why is the best $k$ in the middle? Imagine training on many independent data sets, and call the
# average of the resulting models $\bar{f}$. At each $x$, the error against the true function $f$
# falls into two parts:
#
# $$\mathbb{E}\left[(\hat{f}(x) - f(x))^2\right]
#   = \underbrace{\left(\bar{f}(x) - f(x)\right)^2}_{\text{squared bias}}
#   + \underbrace{\mathbb{E}\left[(\hat{f}(x) - \bar{f}(x))^2\right]}_{\text{variance}}.$$
#
# Against noisy targets, the variance of the noise comes on top, and no model can remove it.


# %% exercise="bias_and_variance" needs="knn_regress"
def bias_and_variance(predictions: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The squared bias and the variance, each averaged over m test points.

    predictions: shape (r, m), one row for each of r models. truth: shape (m,), free of noise.
    Returns (squared_bias, variance). Expectations are plain means over the r models, so the
    variance divides by r.
    """
    raise NotImplementedError


# %%
@demo
def the_trade_off() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    grid = np.linspace(0, 1, 50)[:, None]
    truth, inputs = np.sin(2 * np.pi * grid[:, 0]), rng.random((30, 50, 1))
    data = [(X, np.sin(2 * np.pi * X[:, 0]) + rng.normal(0, 0.5, 50)) for X in inputs]
    ks = [1, 2, 3, 5, 8, 12, 18, 25]
    fits = {k: np.array([np.ravel(knn_regress(X, y, grid, k)) for X, y in data]) for k in ks}
    terms = np.array([bias_and_variance(fits[k].copy(), truth) for k in ks])

    _, (*curves, right) = plt.subplots(1, 3, figsize=(11, 3.3), layout="constrained")
    for ax, k in zip(curves, (1, 25), strict=True):
        ax.plot(grid, fits[k][:12].T, color="grey", linewidth=0.5, alpha=0.6)
        ax.plot(grid, fits[k].mean(axis=0), color="red", label="average model")
        ax.plot(grid, truth, color="black", linestyle="--", label="truth")
        ax.set(title=f"k = {k}", xlabel="x", ylim=(-2.3, 2.3))
    curves[1].legend()
    right.plot(ks, terms, ".-", label=["squared bias", "variance"])
    right.plot(ks, terms.sum(axis=1), ".-", color="black", label="their sum")
    right.set(xlabel="k")
    right.legend()
    plt.show()


# %% [markdown]
# ## 4. Beyond the error rate
#
# One number hides *which* errors a classifier makes. The *confusion matrix* counts each kind.


# %% exercise="confusion_counts"
def confusion_counts(y_true: np.ndarray, y_predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """The matrix whose entry [i, j] counts the points of true class i that were predicted as j.

    y_true, y_predicted: shape (n,), integers below n_classes. Some classes may never occur.
    Returns shape (n_classes, n_classes).
    """
    raise NotImplementedError


# %% [markdown]
# For one class, the *precision* $P$ is the share of its predictions that are right, and the
# *recall* $R$ is the share of its points that are found. Either is easy to raise at the cost of the
# other. Their harmonic mean
#
# $$F_1 = \frac{2 P R}{P + R}$$
#
# is high only if both are.


# %% exercise="class_scores"
def class_scores(confusion: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The precision, recall and F1 of each class.

    confusion: shape (c, c), counts indexed as confusion[true class, predicted class].
    Returns (precision, recall, f1), each of shape (c,). Wherever a formula gives 0/0, return 0.
    """
    raise NotImplementedError


# %%
@demo
def confused_digits() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    X, y = load_digits(return_X_y=True)
    predicted = np.ravel(knn_classify(X[:100], y[:100], X[1000:], 5)).astype(int)
    confusion = np.asarray(confusion_counts(y[1000:], predicted, 10))
    scores = class_scores(confusion.copy())

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 4), width_ratios=[1, 1.4])
    left.imshow(confusion, cmap="Blues", vmax=1.6 * confusion.max())
    for i, j in np.argwhere(confusion):
        left.text(j, i, f"{confusion[i, j]:.0f}", ha="center", va="center", fontsize="small")
    left.set(xlabel="predicted digit", ylabel="true digit", xticks=range(10), yticks=range(10))
    left.set_title("5 neighbours among 100 digits")
    for shift, name, values in zip((-1, 0, 1), ["precision", "recall", "F1"], scores, strict=True):
        right.bar(np.arange(10) + 0.27 * shift, np.ravel(values), 0.27, label=name)
    right.set(xlabel="digit", xticks=range(10), ylim=(0, 1.15))
    right.legend(ncols=3, loc="upper center")
    plt.show()


# %% [markdown]
# Many classifiers for two classes give a *score*, and predict class 1 where it is at least a
# threshold $t$. Each threshold has a *true positive rate*, the share of class 1 that reaches it,
# and a *false positive rate*, the share of class 0 that does. As $t$ falls, the two rates trace the
# *ROC curve* from $(0, 0)$ to $(1, 1)$.


# %% exercise="roc_points"
def roc_points(scores: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The false and true positive rates of the rule `score >= t`, for falling thresholds t.

    scores: shape (n,), any real numbers, of which some may be equal. y: shape (n,), of 0 and 1.
    Returns (fpr, tpr). Both start with 0, for a threshold above all scores, and then have one entry
    for each distinct score as the threshold, from the highest to the lowest.
    """
    raise NotImplementedError


# %% [markdown]
# The area under the curve sums it up. It is the probability that a random point of class 1 scores
# higher than a random point of class 0, with a tie counted as half. Guessing gives $1/2$.


# %% exercise="area_under_roc"
def area_under_roc(fpr: np.ndarray, tpr: np.ndarray) -> float:
    """The area under the straight lines that join the points (fpr[i], tpr[i]).

    fpr, tpr: of equal length, as from `roc_points`. Both run from 0 to 1, and never fall.
    """
    raise NotImplementedError


# %% [markdown]
# Here the score is the share of malignant tumours among a tumour's neighbours, judged by two
# features.


# %%
@demo
def tumours() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_breast_cancer
    from sklearn.preprocessing import StandardScaler

    table, benign = load_breast_cancer(return_X_y=True)
    X, y = StandardScaler().fit(table[::2, [1, 4]]).transform(table[:, [1, 4]]), 1 - benign
    curves = {}
    for k in 1, 5, 40:
        fpr, tpr = roc_points(np.ravel(knn_regress(X[::2], y[::2], X[1::2], k)), y[1::2])
        curves[f"k = {k}: area {area_under_roc(np.ravel(fpr), np.ravel(tpr)):.2f}"] = fpr, tpr

    _, ax = plt.subplots(figsize=(4.6, 4.4))
    for label, (fpr, tpr) in curves.items():
        ax.plot(fpr, tpr, ".-", label=label)
    ax.plot([0, 1], [0, 1], color="grey", linestyle=":", label="guessing")
    ax.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    ax.legend()
    plt.show()


# %% [markdown]
# ## 5. Cross-validation
#
# With few data, a single validation set is both wasteful and noisy. *Cross-validation* divides the
# rows into $k$ *folds* instead (this $k$ has nothing to do with neighbours), and holds out each
# fold in turn. So every row is used for validation exactly once.


# %% exercise="assign_folds"
def assign_folds(n: int, k: int) -> np.ndarray:
    """A fold number from 0 to k - 1 for each of n rows, where 2 <= k <= n.

    Any assignment will do in which the sizes of the k folds differ by at most one. k need not
    divide n. Returns shape (n,).
    """
    raise NotImplementedError


# %% [markdown]
# From here on, a *learner* is a function `learner(X_train, y_train, X_test)` that fits a model and
# returns its predictions for `X_test`. One example is nearest-neighbour regression with a fixed
# number of neighbours. Your code should work with any learner.


# %% exercise="fold_errors"
def fold_errors(
    learner: Callable[..., np.ndarray], X: np.ndarray, y: np.ndarray, folds: np.ndarray
) -> np.ndarray:
    """The mean squared error on each fold, when the learner is trained on all the other folds.

    learner(X_train, y_train, X_test) takes shapes (a, d), (a,) and (b, d), and returns shape (b,).
    X: shape (n, d). y: shape (n,). folds: shape (n,), the fold number of each row. The numbers may
    have gaps, such as 0, 1, 3.
    Returns one error for each number that occurs in `folds`, from the lowest number to the highest.
    """
    raise NotImplementedError


# %% [markdown]
# To choose a hyperparameter, make one learner for each value, and compare them on the same folds.


# %% exercise="select_learner"
def select_learner(
    learners: list[Callable[..., np.ndarray]], X: np.ndarray, y: np.ndarray, folds: np.ndarray
) -> tuple[int, np.ndarray]:
    """The learner with the least cross-validated error. The arguments are as in `fold_errors`.

    Returns (best, errors). errors[i] is the plain mean of the fold errors of learners[i], in which
    each fold counts the same whatever its size. `best` is the position of the least of them.
    """
    raise NotImplementedError


# %% [markdown]
# The winner's error is no longer an honest estimate, since the winner was picked for it. Selection
# is a part of training, and has to be cross-validated along with the rest. In *nested*
# cross-validation, each fold in turn is put aside as the test set, and then:
#
# 1. A learner is selected by cross-validation over the remaining folds.
# 2. It is trained on all the remaining folds together.
# 3. It is scored on the test fold.


# %% exercise="nested_errors"
def nested_errors(
    learners: list[Callable[..., np.ndarray]], X: np.ndarray, y: np.ndarray, folds: np.ndarray
) -> np.ndarray:
    """The mean squared error on each test fold, in nested cross-validation.

    folds: shape (n,), numbers from 0 to k - 1, with k >= 3. The inner cross-validation uses the
    other k - 1 folds as they are, and selects as `select_learner` does. Returns shape (k,).
    """
    raise NotImplementedError


# %% [markdown]
# The final experiment has two parts. On the left, you choose the number of neighbours for
# predicting the progress of diabetes. On the right, the targets are pure noise of variance 1, so no
# method can have an expected error below 1. Each learner looks at a different useless feature, and
# the more of them compete, the better the winner seems. In truth it gets no better.


# %%
@demo
def honest_and_flattering_errors() -> None:
    from functools import partial

    import matplotlib.pyplot as plt
    from sklearn.datasets import load_diabetes

    def neighbours(k: int, X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> np.ndarray:
        return np.ravel(knn_regress(X, y, X_test, k))

    X, y = load_diabetes(return_X_y=True)
    ks, folds = [1, 2, 4, 8, 16, 32, 64, 128, 256], np.ravel(assign_folds(len(y), 5))
    best, errors = select_learner([partial(neighbours, k) for k in ks], X, y, folds)

    def one_feature(j: int) -> Callable[..., np.ndarray]:
        return lambda X, y, X_test: neighbours(4, X[:, [j]], y, X_test[:, [j]])

    rng, counts, folds = np.random.default_rng(0), [1, 3, 9, 27], np.ravel(assign_folds(24, 3))
    trials = [(rng.normal(size=(24, 27)), rng.normal(size=24), folds) for _ in range(15)]
    flattering, honest = [], []
    for count in counts:
        learners = [one_feature(j) for j in range(count)]
        flattering.append(np.mean([min(select_learner(learners, *data)[1]) for data in trials]))
        honest.append(np.mean([nested_errors(learners, *data) for data in trials]))

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 3.6), layout="constrained")
    left.semilogx(ks, errors, ".-")
    left.set(xlabel="neighbours", ylabel="cross-validated squared error")
    left.set_title(f"Diabetes: {ks[int(best)]} neighbours are selected")
    right.semilogx(counts, honest, ".-", label="nested cross-validation")
    right.semilogx(counts, flattering, ".-", label="the winner's own error")
    right.axhline(1, color="grey", linestyle=":", label="the best possible")
    right.set(title="Pure noise", xlabel="learners to choose from", ylabel="mean squared error")
    right.legend()
    plt.show()


# %% [markdown]
# ## 6. In your own words
#
# A paper compares 200 models by cross-validation, and reports the error of the best. No model was
# ever trained on its validation fold. Why is the number still too low, and what should the paper
# report instead?

# %% [markdown] written="winners_error"
# YOUR ANSWER HERE

# %% [markdown]
# One person in 1,000 has a disease. A test has a true positive rate of 90% and a false positive
# rate of 5%. What is its precision? Why do neither the ROC curve nor the accuracy reveal this?

# %% [markdown] written="rare_disease"
# YOUR ANSWER HERE
