# %% [markdown]
# # Neural networks
#
# A linear model is only as good as its features. A *multi-layer perceptron* learns the features
# too, by stacking linear maps with a simple nonlinearity in between. On this sheet you build one
# from nothing but numpy, work out its gradient, and train it to read handwritten digits.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples, and classes are numbered from 0. Later functions may call earlier ones. Answers
# may use numpy, scipy and the standard library.

# %%
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from grader import demo

# %% [markdown]
# ## 1. The forward pass
#
# A network with $L$ layers starts from $A_0 = X$, and computes for $l = 0, \dots, L - 1$
#
# $$Z_l = A_l W_l + b_l, \qquad A_{l+1} = \max(Z_l, 0).$$
#
# The maximum is taken entry by entry, and is called the *rectifier*. The last layer goes without
# it: $A_L = Z_{L-1}$. Keep all the *activations* $A_l$, because the gradient will need them.


# %% exercise="mlp_forward"
def mlp_forward(
    X: np.ndarray, weights: list[np.ndarray], biases: list[np.ndarray]
) -> list[np.ndarray]:
    """The L + 1 activations [A_0, ..., A_L] of a network with L >= 1 layers.

    X: shape (n, d). weights[l]: shape (inputs, outputs) of layer l. biases[l]: shape (outputs,).
    The list begins with X, and ends with the network's outputs, which are not rectified.
    """
    raise NotImplementedError


# %% [markdown]
# Training starts from random weights, and their scale matters. A unit adds up $n_\text{in}$ terms,
# and the rectifier then removes half of the mean square. So weights of variance $2 / n_\text{in}$
# pass a signal on at the size at which it came. This is *He initialisation*.


# %% exercise="he_weights"
def he_weights(n_in: int, n_out: int, rng: np.random.Generator) -> np.ndarray:
    """Independent Gaussian weights with mean 0 and variance 2 / n_in, of shape (n_in, n_out).

    Only their distribution is checked, so it does not matter how you use the generator.
    """
    raise NotImplementedError


# %%
@demo
def signal_through_depth() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    X, biases = rng.normal(size=(100, 200)), [np.zeros(200)] * 20
    weights = [np.asarray(he_weights(200, 200, rng)) for _ in biases]
    passes = {s: mlp_forward(X.copy(), [s * W for W in weights], biases) for s in (1.5, 1, 0.5)}

    _, ax = plt.subplots(figsize=(7, 3.6))
    for scale, activations in passes.items():
        sizes = [np.sqrt(np.mean(np.square(A))) for A in activations]
        ax.semilogy(sizes, marker=".", label=f"{scale} × your weights")
    ax.set(xlabel="layer", ylabel="root mean square activation", xticks=range(0, 21, 5))
    ax.legend()
    plt.show()


# %% [markdown]
# ## 2. Losses
#
# For classification, the outputs $z$ are called *logits*, and the *softmax* turns them into
# probabilities:
#
# $$p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}.$$
#
# A float cannot hold $e^{1000}$. What happens to $p$ if one number is subtracted from all logits?


# %% exercise="class_probabilities"
def class_probabilities(logits: np.ndarray) -> np.ndarray:
    """The softmax of each row.

    logits: shape (n, c). Returns shape (n, c). It must be right also for logits around ±1000.
    """
    raise NotImplementedError


# %% [markdown]
# The *cross-entropy* is the mean negative log-probability of the true classes $y_i$:
#
# $$E = -\frac1n \sum_{i=1}^n \log p_{i, y_i}.$$


# %% exercise="cross_entropy"
def cross_entropy(logits: np.ndarray, y: np.ndarray) -> float:
    """The cross-entropy E, with natural logarithms.

    logits: shape (n, c). y: shape (n,), integers from 0 to c - 1; not every class need occur.
    It must be right also for logits around ±1000, and where a true class's probability is too small
    for a float. So do not clip or pad the probabilities.
    """
    raise NotImplementedError


# %% [markdown]
# Write $\log p_{i, y_i}$ in terms of the logits, and differentiate it with respect to $z_{ik}$,
# once for $k = y_i$ and once for the other classes. The result is remarkably short.


# %% exercise="cross_entropy_gradient"
def cross_entropy_gradient(logits: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The derivative of E, the mean over all n samples, with respect to each logit.

    The arguments are as in `cross_entropy`. Returns shape (n, c).
    """
    raise NotImplementedError


# %% [markdown]
# For regression, the outputs $o_i$ are compared with target vectors $t_i$ directly:
#
# $$E = \frac{1}{2n} \sum_{i=1}^n \lVert o_i - t_i \rVert^2.$$


# %% exercise="squared_loss"
def squared_loss(outputs: np.ndarray, targets: np.ndarray) -> tuple[float, np.ndarray]:
    """This loss E, and its derivative with respect to each output.

    outputs, targets: shape (n, m). Returns (E, gradient), with the gradient of shape (n, m).
    """
    raise NotImplementedError


# %% [markdown]
# ## 3. Backpropagation
#
# Take a single layer, $Z_{ik} = \sum_j A_{ij} W_{jk} + b_k$, and suppose that you know
# $\Delta_{ik} = \partial E / \partial Z_{ik}$. The chain rule adds up over every $Z_{ik}$ that a
# quantity affects. For example,
#
# $$\frac{\partial E}{\partial W_{jk}} = \sum_i A_{ij}\, \Delta_{ik}.$$
#
# Work out $\partial E / \partial b_k$ and $\partial E / \partial A_{ij}$ in the same way.


# %% exercise="dense_backward"
def dense_backward(
    A: np.ndarray, W: np.ndarray, delta: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradients (dW, db, dA) of a loss E, for the layer Z = A @ W + b.

    A: shape (n, d). W: shape (d, m). delta: shape (n, m), the gradient of E with respect to Z.
    Returns shapes (d, m), (m,) and (n, d). No rectifier is involved here.
    """
    raise NotImplementedError


# %% [markdown]
# The loss supplies $\Delta$ for the last layer. Each layer then hands a gradient to the one before
# it, through the rectifier, whose slope is 1 where the unit is on and 0 where it is off:
#
# $$\Delta_{l-1} = \frac{\partial E}{\partial A_l} \odot [A_l > 0].$$


# %% exercise="mlp_backward"
def mlp_backward(
    activations: list[np.ndarray], weights: list[np.ndarray], delta: np.ndarray
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The gradients of a loss E with respect to all weights and biases.

    activations: the L + 1 arrays from `mlp_forward`. weights: the L >= 1 matrices.
    delta: the gradient of E with respect to the outputs, activations[-1].
    Returns (dWs, dbs), two lists in the order and the shapes of the weights and the biases.
    """
    raise NotImplementedError


# %% [markdown]
# ## 4. Checking the gradient
#
# A network with a slightly wrong gradient often still learns, only worse. So test the gradient
# against *central differences*. With the step $\epsilon$, and the unit vector $e_i$ of entry $i$,
#
# $$\frac{\partial f}{\partial x_i} \approx
#   \frac{f(x + \epsilon e_i) - f(x - \epsilon e_i)}{2 \epsilon}.$$


# %% exercise="numerical_gradient"
def numerical_gradient(f: Callable[[np.ndarray], float], x: np.ndarray, step: float) -> np.ndarray:
    """The central differences of f at x, with exactly the given step.

    x: a vector or a matrix of floats. f maps an array of that shape to a number.
    Returns an array in the shape of x.
    """
    raise NotImplementedError


# %%
@demo
def gradient_check() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(10, 4)), rng.integers(3, size=10)
    first, *later = (rng.normal(0, 0.7, shape) for shape in pairwise([4, 6, 5, 3]))
    biases = [rng.normal(size=width) for width in (6, 5, 3)]

    def loss(W: np.ndarray) -> float:
        return cross_entropy(mlp_forward(X, [W, *later], biases)[-1], y)

    activations = mlp_forward(X, [first, *later], biases)
    dWs, _ = mlp_backward(activations, [first, *later], cross_entropy_gradient(activations[-1], y))
    steps = np.logspace(-12, 0, 25)
    gaps = [np.abs(numerical_gradient(loss, first.copy(), step) - dWs[0]).max() for step in steps]

    _, ax = plt.subplots(figsize=(7, 3.6))
    ax.loglog(steps, gaps, marker=".")
    ax.set(xlabel="step (rounding spoils small ones, and curvature large ones)")
    ax.set(ylabel="largest disagreement", title="A right gradient gets below $10^{-8}$")
    plt.show()


# %% [markdown]
# ## 5. Training
#
# *Stochastic gradient descent* cuts the data into small batches. After each one it moves every
# parameter against the gradient of that batch's loss, $\theta \leftarrow \theta - \text{rate} \cdot
# \nabla E$. One pass through the data is an *epoch*.


# %% exercise="sgd_epoch"
def sgd_epoch(
    X: np.ndarray,
    y: np.ndarray,
    weights: list[np.ndarray],
    biases: list[np.ndarray],
    rate: float,
    batch_size: int,
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The (weights, biases) after one epoch, with each batch's mean cross-entropy as its loss.

    X: shape (n, d). y: shape (n,), integer classes. The network is as in `mlp_forward`.
    Do not shuffle: the batches are runs of batch_size consecutive rows, from the first row on. Any
    rows that are left over form a last, smaller batch.
    """
    raise NotImplementedError


# %% [markdown]
# Only the loss differs between regression and classification. On the left, a network with one
# hidden layer fits a curve from straight pieces. On the right, a deeper one separates spirals.


# %%
@demo
def curve_and_spirals() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    x, line = rng.uniform(-2, 2, (80, 1)), np.linspace(-2, 2, 300)[:, None]
    targets = np.sin(2.5 * x) + rng.normal(0, 0.1, x.shape)
    weights = [np.asarray(he_weights(*shape, rng)) for shape in pairwise([1, 20, 1])]
    biases = [rng.normal(size=20), np.zeros(1)]
    for _ in range(2000):
        activations = mlp_forward(x, weights, biases)
        loss, delta = squared_loss(activations[-1], targets)
        dWs, dbs = mlp_backward(activations, weights, delta)
        weights = [W - 0.03 * np.asarray(dW) for W, dW in zip(weights, dWs, strict=True)]
        biases = [b - 0.03 * np.ravel(db) for b, db in zip(biases, dbs, strict=True)]
    curve = mlp_forward(line, weights, biases)[-1]

    y, radius = rng.integers(3, size=300), rng.uniform(0.2, 2, 300)
    angle = 2 * np.pi * y / 3 + 2.2 * radius + rng.normal(0, 0.2, 300)
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    weights = [np.asarray(he_weights(*shape, rng)) for shape in pairwise([2, 32, 32, 3])]
    biases = [np.zeros(W.shape[1]) for W in weights]
    for _ in range(150):
        weights, biases = sgd_epoch(X, y, weights, biases, 0.1, 32)
    u, v = np.meshgrid(np.linspace(-2.2, 2.2, 150), np.linspace(-2.2, 2.2, 150))
    logits = mlp_forward(np.column_stack([u.ravel(), v.ravel()]), weights, biases)[-1]
    p = np.asarray(class_probabilities(logits))

    colours = np.array([[0.12, 0.47, 0.71], [1.0, 0.5, 0.05], [0.17, 0.63, 0.17]])
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4.2))
    left.scatter(x, targets, s=10, color="grey")
    left.plot(line, curve, linewidth=2)
    left.set(title=f"Squared loss: {loss:.3f}", xlabel="x", ylabel="target")
    right.pcolormesh(u, v, (0.65 + 0.35 * p @ colours).reshape(*u.shape, 3))
    right.scatter(X[:, 0], X[:, 1], color=colours[y], s=10)
    right.set(title="Class probabilities", xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    plt.show()


# %% [markdown]
# ## 6. Handwritten digits
#
# Your network now learns from 1,200 images of 8 × 8 pixels, and is tested on 597 others.


# %%
@demo
def reading_digits() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits

    rng = np.random.default_rng(0)
    pixels, y = load_digits(return_X_y=True)
    X, (train, test) = pixels / 16, np.split(rng.permutation(len(y)), [1200])
    weights = [np.asarray(he_weights(*shape, rng)) for shape in pairwise([64, 64, 10])]
    biases, losses = [np.zeros(64), np.zeros(10)], []
    for _ in range(60):
        order = rng.permutation(train)
        weights, biases = sgd_epoch(X[order], y[order], weights, biases, 0.2, 32)
        logits = np.asarray(mlp_forward(X, weights, biases)[-1])
        losses.append([cross_entropy(logits[rows], y[rows]) for rows in (train, test)])
    guesses = logits.argmax(axis=1)
    wrong = test[guesses[test] != y[test]]

    figure = plt.figure(figsize=(10, 3.8), layout="constrained")
    left, right = figure.subfigures(1, 2, squeeze=False)[0]
    ax = left.subplots()
    ax.semilogy(range(1, 61), losses, label=["training", "test"])
    ax.set(xlabel="epoch", ylabel="cross-entropy")
    ax.legend()
    right.suptitle(f"{1 - len(wrong) / len(test):.1%} of the test digits are right. Some errors:")
    for place, i in enumerate(wrong[:8], start=1):
        ax = right.add_subplot(2, 4, place, xticks=[], yticks=[])
        ax.imshow(X[i].reshape(8, 8), cmap="Greys")
        ax.set_title(f"{y[i]} read as {guesses[i]}", fontsize="medium")
    plt.show()


# %% [markdown]
# ## 7. In your own words
#
# What would go wrong if all weights started at one and the same value? And why does the variance of
# random weights matter more in a deep network than in a shallow one?

# %% [markdown] written="why_random_weights"
# YOUR ANSWER HERE

# %% [markdown]
# A network has $p$ parameters. How does the cost of its gradient grow with $p$ for central
# differences, and how for backpropagation? Why are the differences worth having all the same?

# %% [markdown] written="why_backpropagation" needs="mlp_backward numerical_gradient"
# YOUR ANSWER HERE
