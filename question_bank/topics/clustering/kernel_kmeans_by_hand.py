"""One step of kernel k-means, from the Gram matrix alone."""

from collections.abc import Callable, Sequence
from itertools import product

from sympy import Matrix, Rational

from question_bank import authoring as q
from question_bank.topics.clustering import _lloyd as lloyd

Kernel = Callable[[lloyd.Point, lloyd.Point], int]
KERNELS: list[tuple[str, Kernel, Sequence[lloyd.Point]]] = [
    ("(1 + x x')^2", lambda x, y: (1 + x[0] * y[0]) ** 2, [(i,) for i in range(-2, 4)]),
    (
        r"(x^\top x')^2",
        lambda x, y: (x[0] * y[0] + x[1] * y[1]) ** 2,
        [x for x in product(range(-2, 3), repeat=2) if any(x) and max(x) - min(x) < 4],
    ),
    (r"\min(x, x')", lambda x, y: min(x[0], y[0]), [(i,) for i in range(1, 10)]),
]


@q.template("calculation", minutes=15, difficulty=2)
def kernel_kmeans_by_hand(rng: q.Random) -> q.Question:
    name, kernel, places = rng.rotate(KERNELS)
    points, labels, n = rng.sample(places, 4), rng.shuffled([1, 1, 2, 2]), rng.integer(0, 3)
    K = Matrix([[kernel(x, y) for y in points] for x in points])
    clusters = [[j for j in range(4) if labels[j] == i] for i in (1, 2)]

    def norms(K: q.Exact) -> q.Exact:
        return Matrix([sum(K[i, j] for i in C for j in C) for C in clusters]) / 4

    def inner(K: q.Exact, n: int) -> q.Exact:
        return Matrix([sum(K[n, j] for j in C) for C in clusters]) / 2

    def squared(K: q.Exact, lengths: q.Exact, n: int) -> list[q.Exact]:
        return [K[n, n] - 2 * mixed + lengths[i] for i, mixed in enumerate(inner(K, n))]

    def assigned(K: q.Exact, lengths: q.Exact) -> list[int] | None:
        found = lloyd.nearest([squared(K, lengths, n) for n in range(4)])
        return found if lloyd.is_partition(found, 2) else None

    lengths = norms(K)
    moved, D = assigned(K, lengths), [squared(K, lengths, n) for n in range(4)]
    q.require(moved not in (None, labels))
    blocks = [q.frac(q.signed_sum(K[i, j] for i in C for j in C), 4) for C in clusters]
    sums = [q.signed_sum([K[n, n], -2 * inner(K, n)[i], lengths[i]]) for i in (0, 1)]
    parts = [
        q.quantity(
            "Compute the Gram matrix $K$.",
            K,
            points=2,
            steps=[f"Entry $(n, m)$ is $k(x_n, x_m)$. $$K = {q.tex(K)}$$"],
        ),
        q.quantity(
            r"Compute $\lVert \mu_1 \rVert^2$ and $\lVert \mu_2 \rVert^2$.",
            lengths,
            points=2,
            hint=r"Write $\mu_i = \sum_j \beta_{ij} \phi(x_j)$, and multiply out.",
            follow=lambda a: norms(a),
            wrong=[
                (2 * lengths, "Divide by the square of the cluster's size."),
                (
                    [Rational(sum(K[j, j] for j in C), 4) for C in clusters],
                    "The products between different members count too.",
                ),
            ],
            steps=[
                r"With $\beta_{ij} = 1/2$ for the members and 0 otherwise, $\beta_i^\top K "
                r"\beta_i$ is the mean of the cluster's block of $K$. "
                rf"$$\left({', '.join(blocks)}\right) = {q.tex(lengths)}$$"
            ],
        ),
        q.quantity(
            rf"Compute $\lVert \phi(x_{n + 1}) - \mu_i \rVert^2$ for $i = 1$ and $i = 2$.",
            D[n],
            points=2,
            follow=lambda a, b: squared(a, b, n),
            wrong=[
                ([value - K[n, n] for value in D[n]], "The distance includes $k(x, x)$."),
                (Matrix(D[n]) + inner(K, n), "The mixed term has the factor 2."),
                (Matrix(D[n]) - lengths, r"The term $\lVert \mu_i \rVert^2$ is missing."),
            ],
            steps=[
                r"The squared distance is $k(x, x) - 2 \sum_j \beta_{ij} k(x, x_j) + \lVert \mu_i "
                rf"\rVert^2$. $$\left({', '.join(sums)}\right) = {q.tex(D[n])}$$"
            ],
        ),
        q.quantity(
            "Reassign all four points, with the centroids held fixed. Give their clusters.",
            moved,
            decimals=None,
            points=2,
            follow=lambda a, b: assigned(a, b),
            steps=[
                "Each point goes to the smaller squared distance."
                + q.table(
                    ["Point", r"To $\mu_1$", r"To $\mu_2$", "Cluster"],
                    [[f"$x_{j + 1}$", *D[j], i] for j, i in enumerate(lloyd.nearest(D))],
                )
            ],
        ),
    ]
    first, second = (" and ".join(f"$x_{j + 1}$" for j in C) for C in clusters)
    return q.Question(
        f"Kernel k-means with $k(x, x') = {name}$ runs on {q.listed('x', points)}. Cluster 1 "
        rf"holds {first}, and cluster 2 holds {second}. The centroid $\mu_i$ is the mean of the "
        r"feature vectors $\phi(x)$ in cluster $i$.",
        parts,
        given={"kernel": name, "points": points, "labels": labels, "n": n},
    )
