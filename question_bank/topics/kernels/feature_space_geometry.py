"""Distances in feature space, from kernel values alone."""

from question_bank import authoring as q
from question_bank.topics.kernels._families import KERNELS


@q.template("calculation", minutes=10, difficulty=1)
def feature_space_geometry(rng: q.Random) -> q.Question:
    k = rng.rotate(KERNELS)
    *points, z = rng.sample(k.grid, 4)
    K, row = k.gram(points), [k(z, x) for x in points]
    apart = K[0, 0] - 2 * K[0, 1] + K[1, 1]
    q.require(apart and K[0, 1])
    length, overlap = sum(K) / 9, sum(row) / 3
    distance = k(z, z) - 2 * overlap + length
    gram = q.quantity(
        "Compute the Gram matrix $K$ of $x_1, x_2, x_3$.",
        K,
        points=2,
        steps=[f"Entry $(i, j)$ is $k(x_i, x_j)$, and the matrix is symmetric. $$K = {q.tex(K)}$$"],
    )
    pair = q.quantity(
        r"Compute $\lVert \phi(x_1) - \phi(x_2) \rVert^2$.",
        apart,
        hint="Multiply out the square. Each inner product is a kernel value.",
        follow=lambda a: a[0, 0] - 2 * a[0, 1] + a[1, 1],
        wrong=[(apart + K[0, 1], "The mixed term occurs twice.")],
        steps=[
            f"Multiply out. "
            f"$$K_{{11}} - 2 K_{{12}} + K_{{22}} = "
            f"{q.signed_sum([K[0, 0], -2 * K[0, 1], K[1, 1]])} = {q.tex(apart)}$$"
        ],
    )
    centre = q.quantity(
        r"Let $m$ be the mean of the three feature vectors. Compute $\lVert m \rVert^2$.",
        length,
        follow=lambda a: sum(a) / 9,
        wrong=[
            (3 * length, "Both factors of the inner product bring a third. Divide by 9."),
            (K.trace() / 3, "That is the mean squared length, not the mean's squared length."),
        ],
        steps=[
            rf"Both factors are means. "
            rf"$$m^\top m = \frac{{1}}{{9}} \sum_{{i,j}} K_{{ij}} = \frac{{1}}{{9}} \cdot "
            rf"{q.tex(sum(K))} = {q.tex(length)}$$"
        ],
    )
    novelty = q.quantity(
        rf"A new point $z = {q.tex(z)}$ has the novelty score $\lVert \phi(z) - m \rVert^2$. "
        "Compute it.",
        distance,
        points=2,
        follow=lambda c: k(z, z) - 2 * overlap + c,
        wrong=[(distance - length, r"The term $\lVert m \rVert^2$ is missing.")],
        steps=[
            rf"The values $k(z, x_i)$ are ${q.tex(row)}$. Their mean is "
            rf"$\phi(z)^\top m = {q.tex(overlap)}$.",
            rf"$$k(z, z) - 2 \phi(z)^\top m + \lVert m \rVert^2 = "
            rf"{q.signed_sum([k(z, z), -2 * overlap, length])} = {q.tex(distance)}$$",
        ],
    )
    return q.Question(
        rf"The kernel $k(x, z) = {k.formula}$ has a feature map $\phi$, which you will not need to "
        rf"find. The data are {q.listed('x', points)}.",
        [gram, pair, centre, novelty],
        given={"offset": k.offset, "points": points, "z": z},
    )
