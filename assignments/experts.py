# %% [markdown]
# # Products of experts
#
# A mixture adds simple densities. A *product of experts* multiplies them:
#
# $$p(x) = \frac{1}{Z} \prod_j g_j(x).$$
#
# Any one expert can rule a point out, so each may look after a single aspect of the data and leave
# the rest to the others. The difficulty is the normaliser $Z$. You will start with products that
# can be worked out on paper, and then build a restricted Boltzmann machine (RBM) that learns to
# repair handwritten digits.
#
# Replace each `raise NotImplementedError` with your code. The docstrings are the specification.
# Rows are samples. Answers may use numpy, scipy and the standard library.

# %%
from collections.abc import Callable

import numpy as np

from grader import demo

# %% [markdown]
# ## 1. Three kinds of expert
#
# **Gaussians.** Their exponents are quadratic, and so is the sum of these. So a product of
# Gaussians $\mathcal{N}(\mu_j, \Sigma_j)$ is, once normalised, another Gaussian, with
#
# $$\Sigma^{-1} = \sum_j \Sigma_j^{-1}, \qquad \Sigma^{-1} \mu = \sum_j \Sigma_j^{-1} \mu_j.$$


# %% exercise="gaussian_product"
def gaussian_product(means: np.ndarray, covs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The Gaussian that is proportional to the product of c >= 2 Gaussian densities.

    means: shape (c, d). covs: shape (c, d, d), each positive definite.
    Returns (mean, cov), of shapes (d,) and (d, d).
    """
    raise NotImplementedError


# %% [markdown]
# **Mixtures.** Gaussians gain nothing from being multiplied, but mixtures do. Let expert $i$ see
# only the coordinate $x_i$, and model it with $c$ components of one common variance:
#
# $$p(x) = \prod_{i=1}^d \sum_{k=1}^c \pi_{ik}\, \mathcal{N}(x_i;\, \mu_{ik}, \sigma^2).$$
#
# Multiply out the brackets. Each term takes one component from every expert, and is a round
# Gaussian in $d$ dimensions. So $d \cdot c$ means describe a mixture with $c^d$ components.


# %% exercise="mixture_product"
def mixture_product(weights: np.ndarray, means: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The product of d >= 1 mixtures, one per coordinate, written as a single mixture.

    weights, means: shape (d, c). Row i describes expert i, and its weights sum to 1.
    Returns the product's (weights, means), of shapes (c**d,) and (c**d, d). The components may come
    in any order, as long as it is the same for both.
    """
    raise NotImplementedError


# %% [markdown]
# **Student-t experts** each watch one projection, and have heavy tails:
#
# $$g_j(x) = \frac{1}{\alpha_j + (w_j^\top x)^2}.$$
#
# Their product favours points at which most projections are near zero, while a few may be large.
# Filter responses to photographs behave like that. A finite $Z$ exists only if every $\alpha_j > 0$
# and the $w_j$ span the space, because the product is constant along a direction that no expert
# watches. Without $Z$ we can still compute the *score* $f(x) = \log p(x) + \log Z$.


# %% exercise="student_t_score"
def student_t_score(X: np.ndarray, W: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """The natural logarithm of the product of the h experts g_j, at each row of X.

    X: shape (n, d). W: shape (d, h), with the unit vector w_j in column j.
    alphas: shape (h,), positive. Returns shape (n,).
    """
    raise NotImplementedError


# %%
@demo
def three_products() -> None:
    import matplotlib.pyplot as plt
    from scipy.stats import multivariate_normal

    u, v = np.meshgrid(np.linspace(-4, 4, 150), np.linspace(-4, 4, 150))
    grid = np.column_stack([u.ravel(), v.ravel()])

    def bump(mean: np.ndarray, cov: np.ndarray) -> np.ndarray:
        return np.reshape(multivariate_normal(np.ravel(mean), cov).pdf(grid), u.shape)

    means = np.array([[-1.0, 0.0], [1.5, -0.5]])
    covs = np.array([[[3.0, 1.5], [1.5, 1.0]], [[0.6, -0.8], [-0.8, 3.0]]])
    gaussian = bump(*gaussian_product(means.copy(), covs.copy()))
    weights, centres = mixture_product(
        np.array([[0.3, 0.45, 0.25], [0.4, 0.25, 0.35]]), np.array([[-2.5, 0, 2], [-2, 0.5, 2.5]])
    )
    mixture = np.tensordot(np.ravel(weights), [bump(c, 0.15 * np.eye(2)) for c in centres], axes=1)
    W = np.array([np.cos([0.3, 1.4, 2.4]), np.sin([0.3, 1.4, 2.4])])
    star = np.reshape(student_t_score(grid, W, np.full(3, 0.1)), u.shape)

    _, axes = plt.subplots(1, 3, figsize=(11, 3.8), sharey=True)
    titles = ["Product of two Gaussians", "Two mixtures of three", "Student-t: the score"]
    for ax, values, title in zip(axes, [gaussian, mixture, star], titles, strict=True):
        ax.contourf(u, v, values, 14, cmap="Blues")
        ax.set(title=title, xlabel="$x_1$", aspect="equal")
    for mean, cov in zip(means, covs, strict=True):
        axes[0].contour(u, v, bump(mean, cov), 3, colors="tab:orange", linewidths=0.8)
    axes[0].set_ylabel("$x_2$")
    plt.show()


# %% [markdown]
# ## 2. The restricted Boltzmann machine
#
# An RBM joins $d$ visible units $x \in \{0, 1\}^d$ to $H$ hidden units $h \in \{0, 1\}^H$:
#
# $$p(x, h) = \frac{1}{Z} \exp\left(x^\top W h + b^\top h\right).$$
#
# There is no visible bias on this sheet, and the docstrings write `h` for the number of hidden
# units. No two hidden units are connected, so the sum over all $2^H$ hidden states factorises.
# What remains is a product with one expert per hidden unit, and the score is
#
# $$f(x) = \sum_j \log\left(1 + \exp(w_j^\top x + b_j)\right),$$
#
# where $w_j$ is column $j$ of $W$.


# %% exercise="rbm_score"
def rbm_score(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The score f(x) of each row of X.

    X: shape (n, d), zeros and ones. W: shape (d, h). b: shape (h,).
    Returns shape (n,). It must be right also where a hidden unit's input is as large as ±1000.
    """
    raise NotImplementedError


# %% [markdown]
# To get from scores to probabilities takes $Z = \sum_x \exp f(x)$, a sum over all $2^d$ visible
# states. For a small machine you can list them, with `itertools.product` for example.


# %% exercise="rbm_log_partition"
def rbm_log_partition(W: np.ndarray, b: np.ndarray) -> float:
    """The natural logarithm of Z.

    W: shape (d, h), with d <= 6. b: shape (h,).
    It must be right also where Z itself is too large for a float.
    """
    raise NotImplementedError


# %% [markdown]
# ## 3. Up and down
#
# Given one layer, the units of the other are independent. With
# $\operatorname{sigm}(z) = 1 / (1 + e^{-z})$,
#
# $$P(h_j = 1 \mid x) = \operatorname{sigm}(w_j^\top x + b_j), \qquad
#   P(x_i = 1 \mid h) = \operatorname{sigm}\big((W h)_i\big).$$
#
# The first formula is also one layer of a neural network. So an RBM that was trained without labels
# supplies *features* for a classifier, or a starting point for its weights. This is *pre-training*.


# %% exercise="rbm_hidden" needs="rbm_score"
def rbm_hidden(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The probability that each hidden unit is on, given each row of X.

    X: shape (n, d). W: shape (d, h). b: shape (h,). Returns shape (n, h).
    """
    raise NotImplementedError


# %% exercise="rbm_visible"
def rbm_visible(H: np.ndarray, W: np.ndarray) -> np.ndarray:
    """The probability that each visible unit is on, given each row of H.

    H: shape (n, h), with values from 0 to 1. W: shape (d, h). Returns shape (n, d).
    """
    raise NotImplementedError


# %% [markdown]
# The hidden units respond to patterns that were common in the training data, and hardly to noise.
# So a trip up and down again cleans an image.


# %% exercise="rbm_denoise"
def rbm_denoise(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The visible probabilities that result from the hidden probabilities of each row of X.

    X: shape (n, d), with values from 0 to 1. W: shape (d, h). b: shape (h,).
    Returns shape (n, d). Nothing is sampled or rounded.
    """
    raise NotImplementedError


# %% [markdown]
# ## 4. Block Gibbs sampling
#
# One *step* draws all hidden units given $x$, and then a new $x$ given those hidden states. As the
# steps go on, the chain forgets its start, and its distribution approaches $p(x)$. At no point does
# it need $Z$.
#
# Your sampler is checked by how often its chains end in each state, so it does not matter in which
# order you draw the random numbers.


# %% exercise="rbm_gibbs" needs="rbm_visible"
def rbm_gibbs(
    X: np.ndarray, W: np.ndarray, b: np.ndarray, k: int, rng: np.random.Generator
) -> np.ndarray:
    """The visible states after k >= 1 block-Gibbs steps, with one independent chain per row of X.

    X: shape (n, d), zeros and ones. W: shape (d, h). b: shape (h,).
    Returns shape (n, d), zeros and ones. Row i is where the chain that starts at X[i] ends.
    Draw with rng and set no seed: each call must give a new sample.
    """
    raise NotImplementedError


# %%
@demo
def chains_converge() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    W, b = np.array([[3.5, -2.5], [3.0, -2.0], [-2.5, 3.5]]), np.array([-3.0, 0.5])
    names = [f"{number:03b}" for number in range(8)]
    states = np.array([list(name) for name in names]).astype(float)
    exact = np.exp(np.ravel(rbm_score(states, W, b)) - rbm_log_partition(W, b))
    ends = {k: rbm_gibbs(np.tile(states[1], (3000, 1)), W, b, k, rng) for k in (1, 5, 40)}

    _, axes = plt.subplots(1, 3, figsize=(11, 3.2), sharey=True)
    for ax, (k, X) in zip(axes, ends.items(), strict=True):
        counts = np.bincount(np.asarray(X, dtype=int) @ [4, 2, 1], minlength=8)
        ax.bar(names, counts / len(X), label="your chains, from 001")
        ax.plot(names, exact, "k_", markersize=20, markeredgewidth=2, label="exact p(x)")
        ax.set(title=f"k = {k}", xlabel="state")
        ax.tick_params(axis="x", labelsize="small")
    axes[0].set_ylabel("probability")
    axes[2].legend()
    plt.show()


# %% [markdown]
# ## 5. Learning
#
# The mean log-likelihood of the data is $\frac1n \sum_i f(x_i) - \log Z$. Its gradient is the
# difference between two averages of the same thing:
#
# $$\underbrace{\frac1n \sum_i \nabla f(x_i)}_{\text{the data's term}}
#   - \underbrace{\sum_x p(x)\, \nabla f(x)}_{\text{the model's term}}.$$
#
# Differentiate $f$ with respect to $W_{ij}$ and $b_j$ on paper. You will meet the hidden units'
# probabilities again. One function with weights then serves for both terms.


# %% exercise="score_gradient" needs="rbm_score rbm_hidden"
def score_gradient(
    X: np.ndarray, weights: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of the sum of weights[i] * f(X[i]), with respect to W and b.

    X: shape (n, d). weights: shape (n,), with sum 1. W: shape (d, h). b: shape (h,).
    Returns (dW, db), in the shapes of W and b.
    """
    raise NotImplementedError


# %% exercise="rbm_exact_gradient"
def rbm_exact_gradient(
    X: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of the mean log-likelihood of the rows of X, with respect to W and b.

    X: shape (n, d), zeros and ones, with d <= 6. W: shape (d, h). b: shape (h,).
    Returns (dW, db), in the shapes of W and b.
    """
    raise NotImplementedError


# %% [markdown]
# An image of 8 × 8 pixels has $2^{64}$ states, so the model's term has to be estimated, as an
# average over samples. *Contrastive divergence* (CD-$k$) starts one chain at each row of the batch,
# and stops after only $k$ steps. Then it climbs, for $\theta = (W, b)$:
#
# $$\theta \leftarrow \theta + \text{rate} \cdot \left(
#   \operatorname{mean}_{x \in \text{batch}} \nabla f(x)
#   - \operatorname{mean}_{x \in \text{samples}} \nabla f(x) \right).$$
#
# The next two functions get their sampler as an argument. The demos pass your `rbm_gibbs`. The
# checks pass a stand-in without randomness, so that there is exactly one right result.


# %% exercise="train_cd"
def train_cd(
    batches: list[np.ndarray],
    W: np.ndarray,
    b: np.ndarray,
    rate: float,
    k: int,
    gibbs: Callable[..., np.ndarray],
) -> tuple[np.ndarray, np.ndarray]:
    """The parameters (W, b) after one CD-k update for each batch, in the order given.

    batches: arrays of shape (n, d), where n may vary. W: shape (d, h). b: shape (h,).
    gibbs(X, W, b, k) returns the states k steps after X. Get all samples from it, with the current
    parameters. Compute both gradients before you change either parameter.
    """
    raise NotImplementedError


# %% [markdown]
# *Persistent* contrastive divergence (PCD) never restarts its chains. Before each update they take
# one more step from where they were, and then serve as the samples.


# %% exercise="train_pcd"
def train_pcd(
    batches: list[np.ndarray],
    chains: np.ndarray,
    W: np.ndarray,
    b: np.ndarray,
    rate: float,
    gibbs: Callable[..., np.ndarray],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(W, b, chains) after one PCD update for each batch, in the order given.

    chains: shape (m, d), where m need not be the size of a batch. The rest is as in `train_cd`.
    For each batch, first advance the chains by one step of `gibbs`, and then update W and b.
    """
    raise NotImplementedError


# %% [markdown]
# With six visible units, the exact likelihood can be followed during training. The data are three
# patterns, in which 3% of the bits have been flipped.


# %%
@demo
def three_ways_to_climb() -> None:
    import matplotlib.pyplot as plt

    rng = np.random.default_rng(0)
    patterns = np.array([[1, 1, 1, 0, 0, 0], [0, 0, 1, 1, 1, 0], [1, 0, 0, 0, 1, 1]])
    X = (patterns[rng.choice(3, 60, p=[0.6, 0.3, 0.1])] ^ (rng.random((60, 6)) < 0.03)) * 1.0
    start, rate, curves = rng.normal(0, 0.1, (6, 4)), 0.3, {}

    def gibbs(X: np.ndarray, W: np.ndarray, b: np.ndarray, k: int) -> np.ndarray:
        return np.asarray(rbm_gibbs(X.copy(), W, b, k, rng), dtype=float)

    for method in "exact gradient", "CD-1", "PCD":
        W, b, chains, curve = start.copy(), np.zeros(4), X.copy(), []
        for _ in range(40):
            curve.append(np.mean(rbm_score(X, W, b)) - rbm_log_partition(W, b))
            if method == "CD-1":
                W, b = train_cd([X] * 15, W, b, rate, 1, gibbs)
            elif method == "PCD":
                W, b, chains = train_pcd([X] * 15, chains, W, b, rate, gibbs)
            else:
                for _ in range(15):
                    dW, db = rbm_exact_gradient(X, W, b)
                    W, b = W + rate * np.asarray(dW), b + rate * np.ravel(db)
        curves[method] = curve

    shares = np.unique(X, axis=0, return_counts=True)[1] / len(X)
    limit = float(shares @ np.log(shares))
    _, ax = plt.subplots(figsize=(7, 3.6))
    for method, curve in curves.items():
        ax.plot(15 * np.arange(40), curve, label=method)
    ax.axhline(limit, color="grey", linestyle=":", label="limit for any model")
    ax.set(xlabel="updates", ylabel="mean log-likelihood")
    ax.legend(loc="lower right")
    plt.show()


# %% [markdown]
# ## 6. Handwritten digits
#
# Now your machine learns from 1,500 digits, without their labels. It then gets digits that it has
# never seen, with a tenth of their pixels flipped. Last, a linear classifier gets only 100
# labels to learn from, once with the pixels as features and once with your hidden units. Training
# takes seconds if `rbm_gibbs` moves all its chains at once, and far longer with loops.


# %%
@demo
def repairing_digits() -> None:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_digits
    from sklearn.linear_model import LogisticRegression

    rng = np.random.default_rng(0)
    pixels, labels = load_digits(return_X_y=True)
    order = rng.permutation(len(pixels))
    train, clean = np.split((pixels[order] > 7).astype(float), [1500])
    known, unknown = np.split(labels[order], [1500])
    noisy = np.abs(clean - (rng.random(clean.shape) < 0.1))

    def gibbs(X: np.ndarray, W: np.ndarray, b: np.ndarray, k: int) -> np.ndarray:
        return np.asarray(rbm_gibbs(X.copy(), W, b, k, rng), dtype=float)

    batches = [batch for _ in range(40) for batch in np.split(rng.permutation(train), 50)]
    W, b = rng.normal(0, 0.1, (64, 100)), np.zeros(100)
    W, b, _ = train_pcd(batches, train[:30].copy(), W, b, 0.2, gibbs)
    repaired = np.asarray(rbm_denoise(noisy.copy(), W, b))
    features = rbm_hidden(train[:100], W, b), rbm_hidden(clean, W, b)
    for name, (seen, unseen) in {"pixels": (train[:100], clean), "hidden units": features}.items():
        model = LogisticRegression().fit(seen, known[:100], sample_weight=10)  # a weak penalty
        accuracy = model.score(unseen, unknown)
        print(f"New digits read correctly from the {name}: {accuracy:.0%}")

    rows = {
        "clean": clean,
        f"noisy\n{np.mean(noisy != clean):.1%} wrong": noisy,
        f"denoised\n{np.mean(repaired.round() != clean):.1%} wrong": repaired,
    }
    _, axes = plt.subplots(4, 10, figsize=(10, 4.2), subplot_kw={"xticks": [], "yticks": []})
    for row, (name, images) in zip(axes, rows.items(), strict=False):
        row[0].set_ylabel(name, rotation=0, ha="right", va="center")
        for digit, ax in enumerate(row):
            ax.imshow(images[unknown == digit][0].reshape(8, 8), cmap="Greys", vmin=0, vmax=1)
    axes[3, 0].set_ylabel("ten experts\n(red: positive)", rotation=0, ha="right", va="center")
    for ax, w in zip(axes[3], np.transpose(W), strict=False):
        ax.imshow(w.reshape(8, 8), cmap="RdBu_r", vmin=-np.abs(w).max(), vmax=np.abs(w).max())
    plt.show()


# %% [markdown]
# ## 7. In your own words
#
# What can a product of experts express more cheaply than a mixture can, and why? What is the price?

# %% [markdown] written="product_or_mixture"
# YOUR ANSWER HERE

# %% [markdown]
# Why does CD-1 not follow the gradient of the likelihood, even on average? Under what condition
# does PCD do better, at the same cost per update?

# %% [markdown] written="cd_against_pcd" needs="train_pcd"
# YOUR ANSWER HERE
