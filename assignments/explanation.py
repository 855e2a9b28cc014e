# %% [markdown]
# # Explaining a model
#
# A model can be right for the wrong reason: it may tell horses from cars by a watermark that only
# the horse photographs carry. No test error shows that, as long as the test set has the same flaw.
# An *explanation* can. This sheet asks two questions of a trained model $f$. What input does it
# respond to most? And how much did each feature contribute to one prediction $f(x)$?
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Some arguments are functions of *one* point of shape `(d,)`: `f` returns a number, and `gradient`
# an array of shape `(d,)`. Answers may use numpy, scipy and the standard library, and may call your
# earlier functions.

# %%
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from grader import demo

Model = Callable[[np.ndarray], float]
Gradient = Callable[[np.ndarray], np.ndarray]

# %% [markdown]
# Most demos explain the network below. It has two hidden layers, and gives a score for each digit
# to an image of 8 × 8 pixels, from 0 (blank) to 1 (ink). In a map, red speaks for the digit and
# blue against it.


# %%
class DigitNetwork:
    def __init__(self) -> None:
        from sklearn.datasets import load_digits
        from sklearn.neural_network import MLPClassifier

        pixels, self.digits = load_digits(return_X_y=True)
        self.images = pixels / 16
        model = MLPClassifier(
            (48, 24), alpha=0.1, learning_rate_init=0.01, tol=0.01, random_state=0
        )
        model.fit(self.images[100:], self.digits[100:])  # the demos explain the first 100
        self.weights, self.biases = model.coefs_, model.intercepts_

    def parameters(self) -> tuple[list[np.ndarray], list[np.ndarray]]:
        return [W.copy() for W in self.weights], [b.copy() for b in self.biases]

    def first_layer(self, x: np.ndarray) -> np.ndarray:
        return (x @ self.weights[0] + self.biases[0]).clip(0)

    def head(self, digit: int, a: np.ndarray) -> float:
        second = (a @ self.weights[1] + self.biases[1]).clip(0)
        return second @ self.weights[2][:, digit] + self.biases[2][digit]

    def score(self, digit: int, x: np.ndarray) -> float:
        return self.head(digit, self.first_layer(x))


digit_network = cache(DigitNetwork)


def slope_of(f: Model) -> Gradient:
    """The numerical gradient of a model that also takes many points at once."""
    return lambda x: (np.asarray(f(x + 1e-6 * np.eye(len(x)))) - f(x)) / 1e-6


def show_maps(images: np.ndarray, maps: dict[str, list[np.ndarray]]) -> None:
    """A row of images, and below it a row of maps for each method."""
    import matplotlib.pyplot as plt

    rows, columns = len(maps) + 1, len(images)
    _, axes = plt.subplots(rows, columns, figsize=(1 + 0.9 * columns, 0.9 * rows), layout="tight")
    for row, (name, pictures) in zip(axes, {"image": list(images), **maps}.items(), strict=True):
        row[0].set_ylabel(name, rotation=0, ha="right", va="center")
        for ax, picture in zip(row, pictures, strict=True):
            top = np.abs(picture).max()
            colours, low = ("Greys", 0) if name == "image" else ("RdBu_r", -top)
            ax.imshow(np.reshape(picture, (8, 8)), cmap=colours, vmin=low, vmax=top)
            ax.set(xticks=[], yticks=[])
    plt.show()


# %% [markdown]
# ## 1. Prototypes
#
# *Activation maximisation* looks for the input to which an output responds most. Most models keep
# growing in some direction, so a penalty keeps the search in bounds:
#
# $$x^\star = \arg\max_x \; f(x) - \lambda \|x\|^2.$$
#
# Gradient ascent finds a local maximum. Each step adds `step_size` times the gradient of this whole
# objective to $x$, while the model stays fixed. For $f(x) = w^\top x + b$, it approaches
# $w / (2\lambda)$.


# %% exercise="maximise_activation"
def maximise_activation(
    gradient: Gradient, start: np.ndarray, lam: float, step_size: float, n_steps: int
) -> np.ndarray:
    """The point after exactly n_steps of plain gradient ascent on f(x) - lam * ||x||^2.

    gradient: that of f alone. start: shape (d,). lam, step_size: positive.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# A small input need not be a plausible one. A better penalty is the log-density of the data. If
# $f(x) = \log P(\omega \mid x)$, then $f(x) + \log p(x)$ is $\log p(x \mid \omega)$ up to a
# constant, and its maximum is the most typical member of the class.
#
# For a linear model and Gaussian data, you can set the gradient to zero on paper:
#
# $$x^\star = \arg\max_x \; w^\top x + \lambda \log \mathcal{N}(x; \mu, \Sigma).$$


# %% exercise="linear_prototype"
def linear_prototype(w: np.ndarray, mean: np.ndarray, cov: np.ndarray, lam: float) -> np.ndarray:
    """The x that maximises w @ x + lam * log N(x; mean, cov).

    w, mean: shape (d,). cov: shape (d, d), positive definite. lam: positive.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# The first penalty yields patterns that tell the digits apart, but that nobody would write. The
# second, applied to the network's average slope, yields digits.


# %%
@demo
def prototypes() -> None:
    import matplotlib.pyplot as plt

    net = digit_network()
    mean, cov = net.images.mean(axis=0), np.cov(net.images.T) + 1e-4 * np.eye(64)
    gradients = [slope_of(partial(net.score, digit)) for digit in range(10)]
    small = [maximise_activation(g, mean.copy(), 2.0, 0.02, 50) for g in gradients]
    slopes = [np.mean([g(x) for x in net.images[:50]], axis=0) for g in gradients]
    typical = [linear_prototype(w, mean.copy(), cov.copy(), 2.0) for w in slopes]

    _, axes = plt.subplots(2, 10, figsize=(10, 2.1), layout="tight")
    for digit, (top, bottom) in enumerate(axes.T):
        top.imshow(np.reshape(small[digit], (8, 8)), cmap="RdBu_r", vmin=-0.7, vmax=0.7)
        bottom.imshow(np.reshape(typical[digit], (8, 8)), cmap="Greys", vmin=0, vmax=1)
        top.set(title=str(digit), xticks=[], yticks=[])
        bottom.set(xticks=[], yticks=[])
    axes[0, 0].set_ylabel("small")
    axes[1, 0].set_ylabel("typical")
    plt.show()


# %% [markdown]
# ## 2. Shapley values
#
# An *attribution* splits one prediction into a share $\phi_i$ for each feature. To ask what $f$
# would say without a feature, we need a value to put in its place: a *baseline* $\tilde{x}$, such
# as a blank image or the average patient. Let $x_S$ take the features in the set $S$ from $x$, and
# all others from $\tilde{x}$.
#
# Start at the baseline, and let the features arrive one by one. Each changes $f$ by some gain,
# which depends on those that came before it. Its *Shapley value* is its mean gain over all $d!$
# orders. Collecting the orders in which the same set $S$ comes before $i$ gives
#
# $$\phi_i = \sum_{S \not\ni i} \frac{|S|!\,(d - |S| - 1)!}{d!}
#   \left(f(x_{S \cup \{i\}}) - f(x_S)\right).$$
#
# This is the only attribution that is linear in $f$, treats interchangeable features alike, gives
# nothing to a feature without effect, and is *conservative*: $\sum_i \phi_i = f(x) - f(\tilde{x})$.


# %% exercise="shapley_weight"
def shapley_weight(size: int, d: int) -> float:
    """The weight of one subset S with `size` members, when there are d features in all.

    0 <= size < d. Over all subsets of the d - 1 other features, the weights sum to 1.
    """
    raise NotImplementedError


# %% [markdown]
# Two tests, both at $x = (1, 1, 1)$ with a zero baseline: $x_1 (x_2 + x_3)$ should give
# $(1, \frac12, \frac12)$, and $x_1 x_2 x_3$ should give $\frac13$ to each. The module `itertools`
# can list subsets for you.


# %% exercise="shapley_values"
def shapley_values(f: Model, x: np.ndarray, baseline: np.ndarray) -> np.ndarray:
    """The exact Shapley value of each feature for the prediction f(x).

    f: maps an array of shape (d,) to a number. x, baseline: shape (d,), with 1 <= d <= 6.
    An absent feature takes the baseline's value.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# The 64 pixels of a tiny image already have $2^{64}$ subsets. But a mean over all orders can be
# estimated from a few random ones, at $d + 1$ calls of $f$ each. The estimate is still
# conservative, since the gains along any one order add up to $f(x) - f(\tilde{x})$.


# %% exercise="sampled_shapley"
def sampled_shapley(
    f: Model, x: np.ndarray, baseline: np.ndarray, orders: np.ndarray
) -> np.ndarray:
    """Each feature's gain on arrival, averaged over the given orders.

    x, baseline: shape (d,). orders: integers of shape (m, d), each row a permutation of 0 to d - 1.
    The row [2, 0, 1] starts at the baseline and gives x's values to feature 2, then 0, then 1.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# A kernel machine predicts the progress of diabetes from six measurements. Your Shapley values lead
# from its prediction for the average patient to that for one particular patient.


# %%
@demo
def one_patient() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_diabetes
    from sklearn.svm import SVR

    data, progress = load_diabetes(return_X_y=True)
    names = ["age", "body mass", "blood pressure", "HDL", "triglycerides", "blood sugar"]
    X = data[:, [0, 2, 3, 6, 8, 9]]
    model = SVR(C=100).fit(X, progress)
    predict = cache(lambda point: model.predict([point])[0])

    def f(point: np.ndarray) -> float:
        return predict(tuple(point))

    x, average, rng = X[8], X.mean(axis=0), np.random.default_rng(0)
    values = np.ravel(shapley_values(f, x.copy(), average.copy()))
    counts, errors = [1, 4, 16, 64, 256], []
    for m in counts:
        orders = rng.permuted(np.tile(np.arange(6), (10, m, 1)), axis=2)
        estimates = [np.ravel(sampled_shapley(f, x.copy(), average.copy(), o)) for o in orders]
        errors.append(np.abs(estimates - values).mean())

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), width_ratios=[3, 2], layout="tight")
    starts = f(average) + np.cumsum(values) - values
    labels = [f"{name}: {value:+.1f}" for name, value in zip(names, values, strict=True)]
    left.barh(labels, values, left=starts, color=np.where(values > 0, "C3", "C0").tolist())
    left.axvline(f(average), color="grey", linestyle=":", label="average patient")
    left.axvline(f(x), color="black", linestyle="--", label="this patient")
    left.use_sticky_edges = False
    left.margins(x=0.05)
    left.invert_yaxis()
    left.set_xlabel("predicted progress")
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    right.loglog(counts, errors, "o-", label="your estimate")
    right.loglog(counts, errors[0] / np.sqrt(counts), ":", color="grey", label=r"$1 / \sqrt{m}$")
    right.minorticks_off()
    right.set(xlabel="number of orders m", xticks=counts, xticklabels=counts)
    right.set(ylabel="mean error", yticks=[0.3, 1, 3, 10], yticklabels=[0.3, 1, 3, 10])
    right.legend()
    plt.show()


# %% [markdown]
# ## 3. Taylor attribution
#
# A cheaper idea is to treat $f$ as linear. Expand it at a *root point* $\tilde{x}$, where
# $f(\tilde{x}) = 0$ and the model is undecided. The first-order terms are the attribution:
#
# $$f(x) = \sum_i \underbrace{[\nabla f(\tilde{x})]_i \, (x_i - \tilde{x}_i)}_{\phi_i}
#   + \text{higher-order terms}.$$
#
# There are many roots, and the explanation depends on the choice. One is found on the way from $x$
# to a baseline of the other class, by bisection or with `scipy.optimize`.


# %% exercise="root_on_segment"
def root_on_segment(f: Model, x: np.ndarray, baseline: np.ndarray) -> np.ndarray:
    """The point on the straight line between `baseline` and x at which f is 0.

    x, baseline: shape (d,). f is continuous, with exactly one root between them. It is positive at
    one of the two and negative at the other, either way round.
    Returns shape (d,), with each entry right to within 1e-4.
    """
    raise NotImplementedError


# %% exercise="taylor_attribution"
def taylor_attribution(gradient: Gradient, x: np.ndarray, root: np.ndarray) -> np.ndarray:
    """Each feature's first-order term in the Taylor expansion of f at `root`, evaluated at x.

    gradient: that of f. x, root: shape (d,).
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# This is exact for a linear model. The model below *saturates*, and the further $x$ moves along the
# arrow, the less of $f(x)$ a single gradient explains. The one at the root promises too much. The
# one at $x$ itself, in the popular *gradient × input*, fades to nothing.


# %%
@demo
def a_gradient_is_local() -> None:
    import matplotlib.pyplot as plt

    def f(x: np.ndarray) -> float:
        return np.tanh(x) @ [1.0, 1.5] - 1.2

    distances = np.linspace(0.75, 3.5, 30)
    points = np.outer(distances, [0.8, 0.6])
    root = np.ravel(root_on_segment(f, points[-1].copy(), np.zeros(2)))
    sums = [np.sum(taylor_attribution(slope_of(f), x.copy(), root.copy())) for x in points]

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), layout="tight")
    grid = np.stack(np.meshgrid(np.linspace(-0.3, 3.2, 80), np.linspace(-0.3, 2.5, 80)), axis=-1)
    heights = np.transpose(f(grid))
    left.contourf(*grid.T, heights, np.linspace(-2, 2, 21), cmap="RdBu_r", alpha=0.7)
    left.contour(*grid.T, heights, [0], colors="black", linestyles="--")
    left.annotate("", points[-1], (0, 0), arrowprops={"arrowstyle": "->"})
    left.plot(*root, "o", color="gold", markeredgecolor="black", markersize=9, label="your root")
    left.set(xlabel="$x_1$", ylabel="$x_2$", title="f, and where it is 0")
    right.plot(distances, f(points), color="black", label="f(x)")
    right.plot(distances, sums, label="sum of your Taylor terms")
    right.plot(distances, [slope_of(f)(x) @ x for x in points], label="sum of gradient × input")
    right.set(xlabel="distance of x along the arrow")
    left.legend(loc="upper left")
    right.legend()
    plt.show()


# %% [markdown]
# ## 4. Layer-wise relevance propagation
#
# A network is far from linear, but each of its layers is simple. *Layer-wise relevance propagation*
# (LRP) hands the output back, one layer at a time. Neuron $k$ splits its relevance $R_k$ among its
# inputs $j$, in proportion to what each of them contributed to it. The basic rule is *LRP-0*:
#
# $$R_j = \sum_k \frac{a_j w_{jk}}{z_k}\, R_k, \qquad z_k = \sum_j a_j w_{jk}.$$
#
# In this course $z_k$ holds no bias, unlike in most libraries. So each neuron's shares sum to one,
# and relevance is conserved.


# %% exercise="lrp_zero"
def lrp_zero(a: np.ndarray, W: np.ndarray, relevance: np.ndarray) -> np.ndarray:
    """The relevance of a layer's inputs, by LRP-0.

    a: shape (d,), the inputs. W: shape (d, h). relevance: shape (h,), that of the outputs.
    z_k may be negative. It is 0 only if all its terms are, and that neuron then passes on nothing.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# Where contributions nearly cancel, $z_k$ is tiny and the shares are huge. *LRP-ε* moves the
# denominator away from zero, and so lets such a neuron absorb most of its relevance:
#
# $$R_j = \sum_k \frac{a_j w_{jk}}{z_k + \varepsilon \operatorname{sign}(z_k)}\, R_k.$$


# %% exercise="lrp_epsilon"
def lrp_epsilon(a: np.ndarray, W: np.ndarray, relevance: np.ndarray, epsilon: float) -> np.ndarray:
    """The relevance of a layer's inputs, by LRP-epsilon.

    a, W, relevance: as in `lrp_zero`. epsilon: positive. Here sign(0) is +1.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# *LRP-γ* tames the shares without losing relevance. It favours positive contributions, with
# $w^+ = \max(0, w)$:
#
# $$R_j = \sum_k \frac{a_j (w_{jk} + \gamma w_{jk}^+)}
#   {\sum_{j'} a_{j'} (w_{j'k} + \gamma w_{j'k}^+)}\, R_k.$$


# %% exercise="lrp_gamma"
def lrp_gamma(a: np.ndarray, W: np.ndarray, relevance: np.ndarray, gamma: float) -> np.ndarray:
    """The relevance of a layer's inputs, by LRP-gamma.

    a: shape (d,), not negative. W: shape (d, h). relevance: shape (h,). gamma: not negative.
    A denominator may be negative, but is not 0.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# Here one neuron has a relevance of 1 to share, and five contributions that nearly cancel.


# %%
@demo
def three_rules() -> None:
    import matplotlib.pyplot as plt

    a, w = np.array([1.0, 2.0, 0.5, 1.0, 1.5]), np.array([[1.5], [-0.9], [1.2], [-0.7], [0.4]])
    results = {
        "LRP-0": lrp_zero(a.copy(), w.copy(), np.ones(1)),
        "LRP-ε, ε = 0.5": lrp_epsilon(a.copy(), w.copy(), np.ones(1), 0.5),
        "LRP-γ, γ = 0.5": lrp_gamma(a.copy(), w.copy(), np.ones(1), 0.5),
    }

    _, axes = plt.subplots(1, 3, figsize=(10, 3), sharey=True, layout="tight")
    for ax, (name, result) in zip(axes, results.items(), strict=True):
        shares = np.ravel(result)
        ax.bar(range(5), shares, color=np.where(shares > 0, "C3", "C0").tolist())
        ax.axhline(0, color="black", linewidth=0.8)
        ax.set(title=f"{name}: sum {shares.sum():.2f}", xlabel="input j")
    axes[0].set_ylabel("relevance")
    plt.show()


# %% [markdown]
# For a whole network, first run it forward, and keep each layer's input. Then give the output to be
# explained its own value as its relevance, give 0 to all other outputs, and apply a rule to each
# layer from the last to the first. Relevance passes through a ReLU unchanged.


# %% exercise="lrp_network"
def lrp_network(
    x: np.ndarray,
    weights: list[np.ndarray],
    biases: list[np.ndarray],
    target: int,
    gammas: np.ndarray,
) -> np.ndarray:
    """The relevance of each input for output number `target`, by LRP-gamma in every layer.

    x: shape (d,), not negative. Layer l computes a @ weights[l] + biases[l], and a ReLU follows
    every layer but the last. The biases act in the forward pass only.
    gammas: one for each layer, in the order of `weights`. No denominator is 0.
    Returns shape (d,). It sums to the target's output, which may be negative.
    """
    raise NotImplementedError


# %% [markdown]
# The first three rows of maps explain the score of the true digit. As $\gamma$ grows, they become
# calmer, and lose their negative evidence. The last row asks instead what speaks for an 8.


# %%
@demo
def relevance_maps() -> None:
    net = digit_network()
    images, maps = net.images[10:20], {}
    for gamma in 0.0, 0.25, 2.0:
        maps[f"γ = {gamma:g}"] = [
            lrp_network(x.copy(), *net.parameters(), digit, np.full(3, gamma))
            for digit, x in enumerate(images)
        ]
    maps["γ = 0, for\nthe digit 8"] = [
        lrp_network(x.copy(), *net.parameters(), 8, np.zeros(3)) for x in images
    ]
    show_maps(images, maps)


# %% [markdown]
# ## 5. Experiment: which explanation is faithful?
#
# A map may look convincing and still say nothing about the model. *Pixel flipping* puts it to the
# test: remove the features in the order of their relevance, and watch the output. The faster it
# falls, the better the map has found what the model relies on.


# %% exercise="flipping_curve"
def flipping_curve(
    f: Model, x: np.ndarray, baseline: np.ndarray, relevance: np.ndarray
) -> np.ndarray:
    """The output as more and more features of x are replaced by the baseline's values.

    x, baseline, relevance: shape (d,). The highest relevance goes first, and the most negative
    last. Ties may be broken in any way.
    Returns shape (d + 1,): entry k is f with k features replaced, from f(x) to f(baseline).
    """
    raise NotImplementedError


# %% [markdown]
# The dashed orders know nothing about the model, so an explanation has to beat them. Why do the
# best curves fall below the score of a blank image, and rise again at the end?


# %%
@demo
def pixel_flipping() -> None:
    import matplotlib.pyplot as plt

    net, rng = digit_network(), np.random.default_rng(0)
    curves: dict[str, list[np.ndarray]] = {}
    for x, digit in zip(net.images[:30], net.digits, strict=False):
        f, orders = partial(net.score, digit), np.array([rng.permutation(64) for _ in range(5)])
        maps = {
            "inked pixels at random": rng.random(64) * (x > 0),
            "darkest pixels first": x,
            "LRP-γ, γ = 2": lrp_network(x.copy(), *net.parameters(), digit, np.full(3, 2.0)),
            "LRP-0": lrp_network(x.copy(), *net.parameters(), digit, np.zeros(3)),
            "Shapley, 5 orders": sampled_shapley(f, x.copy(), np.zeros(64), orders),
        }
        for name, relevance in maps.items():
            curve = flipping_curve(f, x.copy(), np.zeros(64), np.ravel(relevance).copy())
            curves.setdefault(name, []).append(np.ravel(curve))

    _, ax = plt.subplots(figsize=(8, 4))
    for name, rows in curves.items():
        ax.plot(np.mean(rows, axis=0), "--" if "pixels" in name else "-", label=name)
    ax.set(xlabel="pixels removed", ylabel="score of the true digit", title="Mean of 30 images")
    ax.legend()
    plt.show()


# %% [markdown]
# ## 6. In your own words
#
# Let $f(x) = \min(x_1, \theta) + \min(x_2, \theta)$ with $0 < \theta < 2$. At $x = (2, 2)$, work
# out gradient × input, and the Shapley values for a zero baseline. Which of them is conservative,
# and why do they differ?

# %% [markdown] written="saturation"
# YOUR ANSWER HERE

# %% [markdown]
# You have to explain a deep network's decision on a photograph of a million pixels. What would
# Shapley values and LRP each cost? What do you give up by taking the cheaper one?

# %% [markdown] written="shapley_or_lrp"
# YOUR ANSWER HERE

# %% [markdown]
# ## 7. Optional extensions
#
# These exercises are optional, and do not count towards the sheet's total.
#
# ### More than one gradient
#
# *Integrated gradients* cure saturation by collecting the gradient along the whole way from the
# baseline to $x$. By the fundamental theorem of calculus, the result is conservative:
#
# $$\phi_i = (x_i - \tilde{x}_i) \int_0^1 [\nabla f(\tilde{x} + t\,(x - \tilde{x}))]_i \, dt.$$


# %% exercise="integrated_gradients"
def integrated_gradients(
    gradient: Gradient, x: np.ndarray, baseline: np.ndarray, n_steps: int
) -> np.ndarray:
    """Integrated gradients, by the midpoint rule.

    x, baseline: shape (d,). Cut [0, 1] into n_steps >= 1 equal pieces, and take the gradient in the
    middle of each.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# With a blank baseline, a blank pixel can never be relevant, though a missing stroke may be what
# makes a 3 a 3. *Expected gradients* draw the baseline from the data, and $t$ uniformly:
#
# $$\phi_i = \mathbb{E}_{\tilde{x}, t}
#   \left[(x_i - \tilde{x}_i)\, [\nabla f(\tilde{x} + t\,(x - \tilde{x}))]_i\right].$$


# %% exercise="expected_gradients"
def expected_gradients(
    gradient: Gradient, x: np.ndarray, baselines: np.ndarray, fractions: np.ndarray
) -> np.ndarray:
    """Expected gradients, as the mean over m given draws.

    x: shape (d,). Draw j consists of baselines[j], of shape (d,), and the number t = fractions[j].
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# The gradient of a ReLU network jumps whenever a neuron switches. *SmoothGrad* averages it over
# noisy copies of the input: $\mathbb{E}[\nabla f(x + \sigma \xi)]$, with $\xi$ standard normal.


# %% exercise="smoothgrad"
def smoothgrad(gradient: Gradient, x: np.ndarray, noise: np.ndarray, sigma: float) -> np.ndarray:
    """The mean gradient over m noisy copies of x. It is not multiplied by x.

    x: shape (d,). noise: shape (m, d), standard normal draws, to be scaled by sigma.
    Returns shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# ### LIME
#
# *LIME* needs no gradient. It switches features off at random, and fits a linear model to what $f$
# then says. A mask $s \in \{0, 1\}^d$ keeps the features with $s_i = 1$. Its weight falls with the
# number $r(s)$ of features that it removes:
#
# $$\min_{\phi, b} \; \sum_s e^{-r(s) / \text{width}^2} \left(f(x_s) - \phi^\top s - b\right)^2.$$


# %% exercise="lime_surrogate"
def lime_surrogate(
    f: Model, x: np.ndarray, baseline: np.ndarray, masks: np.ndarray, width: float
) -> tuple[np.ndarray, float]:
    """The weighted least-squares fit above, with no penalty. Its solution is unique.

    x, baseline: shape (d,). masks: booleans of shape (m, d); True keeps x's value, and False takes
    the baseline's. width: positive.
    Returns (phi, b), with phi of shape (d,).
    """
    raise NotImplementedError


# %% [markdown]
# Look at the hole in the 0. Expected gradients count its emptiness as evidence, and SmoothGrad says
# that ink there would lower the score. The two methods with a blank baseline cannot see it.


# %%
@demo
def four_more_maps() -> None:
    net, rng = digit_network(), np.random.default_rng(0)
    images = net.images[10:20]
    maps: dict[str, list[np.ndarray]] = {}
    for digit, x in enumerate(images):
        f, masks = partial(net.score, digit), rng.random((300, 64)) < 0.8
        gradient, others = slope_of(f), rng.choice(net.images, 60)
        results = {
            "integrated": integrated_gradients(gradient, x.copy(), np.zeros(64), 20),
            "expected": expected_gradients(gradient, x.copy(), others, rng.random(60)),
            "SmoothGrad": smoothgrad(gradient, x.copy(), rng.normal(size=(30, 64)), 0.3),
            "LIME": lime_surrogate(f, x.copy(), np.zeros(64), masks, 4.0)[0],
        }
        for name, result in results.items():
            maps.setdefault(name, []).append(result)
    show_maps(images, maps)


# %% [markdown]
# ### Concepts
#
# People think in strokes and stripes, not in pixels. *Testing with concept activation vectors*
# (TCAV) defines a concept by examples. In a hidden layer, a linear classifier separates their
# activations from those of other inputs, and its normal $v$ points towards "more of the concept".


# %% exercise="concept_direction"
def concept_direction(concept: np.ndarray, others: np.ndarray, lam: float) -> np.ndarray:
    """The concept activation vector, from a ridge classifier.

    concept: shape (n, h), and others: shape (m, h), are activations. Fit v @ a + b to the targets
    +1 for the concept and -1 for the others: minimise the sum of the squared errors plus
    lam * ||v||^2, where lam is positive. The offset b has no penalty.
    Returns v, scaled to length 1, shape (h,).
    """
    raise NotImplementedError


# %% [markdown]
# Let $g$ be the *head* of the network, which maps that layer's activations $a$ to a class's score.
# The *TCAV score* is the share of the class's inputs for which $\nabla g(a)^\top v > 0$.


# %% exercise="tcav_score"
def tcav_score(gradient: Gradient, activations: np.ndarray, direction: np.ndarray) -> float:
    """The share of the inputs for which a small step along `direction` raises the score.

    gradient: that of the head, at one activation of shape (h,). activations: shape (n, h).
    direction: shape (h,). Returns a number from 0 to 1.
    """
    raise NotImplementedError


# %% [markdown]
# Each concept below is a stroke, drawn into otherwise ordinary digits. Which digits does it help?


# %%
@demo
def strokes_as_concepts() -> None:
    import matplotlib.pyplot as plt

    net, strokes = digit_network(), np.zeros((3, 8, 8))
    strokes[0, 7, 2:7] = strokes[1, 1:7, 3:5] = strokes[2, 4, 1:7] = 1
    plain, scores = net.first_layer(net.images[:400]), np.zeros((3, 10))
    for row, stroke in zip(scores, strokes, strict=True):
        marked = net.first_layer(np.maximum(net.images[:400], stroke.ravel()))
        v = np.ravel(concept_direction(marked, plain.copy(), 1000.0))
        for digit in range(10):
            members = plain[net.digits[:400] == digit]
            row[digit] = tcav_score(slope_of(partial(net.head, digit)), members, v.copy())

    _, axes = plt.subplots(3, 2, figsize=(7, 4), width_ratios=[1, 5], layout="tight")
    for (left, right), stroke, row in zip(axes, strokes, scores, strict=True):
        left.imshow(stroke, cmap="Greys")
        left.set(xticks=[], yticks=[])
        right.bar(range(10), row)
        right.set(xticks=range(10), ylim=(0, 1.05), ylabel="TCAV")
    axes[-1, 1].set_xlabel("digit")
    plt.show()


# %% [markdown]
# ### Influence functions
#
# A prediction can also be traced to the *training points*. Logistic regression, with
# $p = 1 / (1 + e^{-w^\top x})$ and the loss $\ell = -y \log p - (1 - y) \log(1 - p)$, minimises
#
# $$J(w) = \frac1n \sum_i \ell_i(w) + \frac{\lambda}{2} \|w\|^2.$$
#
# Add $\epsilon\, \ell_i$ to $J$, and the minimum moves. With $H$ the Hessian of $J$, a test point's
# loss then changes at the rate
#
# $$I_i = \frac{d \ell_\text{test}}{d \epsilon}
#   = -\nabla \ell_\text{test}^\top H^{-1} \nabla \ell_i,
#   \qquad \nabla \ell = (p - y)\, x, \qquad \nabla^2 \ell = p (1 - p)\, x x^\top.$$
#
# Leaving the point out is $\epsilon = -1/n$, so its effect is estimated without any retraining.


# %% exercise="logistic_influence"
def logistic_influence(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, lam: float, x_test: np.ndarray, y_test: int
) -> np.ndarray:
    """The influence I_i of each training point on the test point's loss.

    X: shape (n, d). y: shape (n,), and y_test, are 0 or 1. w: shape (d,), the minimum of J; there
    is no offset. lam: positive. x_test: shape (d,).
    Returns shape (n,), negative where more weight on the point would lower the test loss.
    """
    raise NotImplementedError


# %% [markdown]
# A classifier tells threes from eights, and one of its training labels has been made wrong. Your
# estimates are checked by really retraining it 80 times. Is the wrong label among the harmful ones?


# %%
@demo
def helpful_and_harmful() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits
    from sklearn.linear_model import LogisticRegression

    pixels, digits = load_digits(return_X_y=True)
    keep, n, lam = np.isin(digits, [3, 8]), 80, 0.1
    images, labels = pixels[keep] / 16, (digits[keep] == 8).astype(int)
    X, y, x_test, y_test = images[:n], labels[:n], images[n + 3], labels[n + 3]
    y[5] = 1 - y[5]  # one label is wrong
    model = LogisticRegression(fit_intercept=False, tol=1e-8)
    weight = 1 / (n * lam)  # of each point, beside scikit-learn's penalty of 1
    w = model.fit(X, y, weight).coef_[0]
    influences = np.ravel(logistic_influence(X.copy(), y.copy(), w, lam, x_test.copy(), y_test))
    subsets = [np.arange(n) != i for i in range(-1, n)]
    fits = (model.fit(X[s], y[s], weight) for s in subsets)
    losses = [-fit.predict_log_proba([x_test])[0, y_test] for fit in fits]

    _, axes = plt.subplot_mosaic("LLTAB;LLTCD", figsize=(10, 3.6), layout="constrained")
    axes["L"].axline((0, 0), slope=1, color="grey", linestyle=":")
    axes["L"].scatter(-influences / n, np.subtract(losses[1:], losses[0]), s=14)
    axes["L"].set(xlabel="your estimate, −I / n", ylabel="after retraining")
    axes["L"].set_title("Change in test loss without one point")
    order = np.argsort(influences)
    shown = [("test image", x_test, y_test)]
    shown += [("helpful", X[i], y[i]) for i in order[:2]]
    shown += [("harmful", X[i], y[i]) for i in order[:-3:-1]]
    for name, (title, image, label) in zip("TABCD", shown, strict=True):
        axes[name].imshow(image.reshape(8, 8), cmap="Greys")
        axes[name].set(title=f"{title}, label {8 if label else 3}", xticks=[], yticks=[])
    plt.show()
