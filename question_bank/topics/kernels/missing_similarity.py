"""The values that one entry of a Gram matrix can take, given all others."""

from sympy import Matrix, Symbol, sqrt

from question_bank import authoring as q


@q.template("calculation", minutes=9, difficulty=2)
def missing_similarity(rng: q.Random) -> q.Question:
    i, j, m = rng.rotate([(0, 2, 1), (0, 1, 2), (1, 2, 0)])
    a, c, p = rng.nonzero(-2, 2), rng.nonzero(-2, 2), rng.integer(1, 2)
    b, d = rng.integer(1, 3), rng.integer(1, 3)
    vectors = {i: (a, b), j: (c, d), m: (p, 0)}
    features = Matrix([vectors[row] for row in range(3)])
    K = features * features.T
    K[i, j] = K[j, i] = Symbol("t")
    low, high = a * c - b * d, a * c + b * d
    bound, lengths = sqrt(K[i, i] * K[j, j]), K[i, i] + K[j, j]
    determinant = q.linear((-p * p, "t^2"), (2 * p * p * a * c, "t"), (-p * p * low * high, ""))
    pair = q.quantity(
        f"Ignore document {m + 1} for now. What is the largest $t$ for which the similarity is a "
        "valid kernel on the other two?",
        bound,
        hint=r"A positive semi-definite $2 \times 2$ matrix has no negative determinant.",
        wrong=[(bound**2, "That is the bound on $t^2$.")],
        steps=[
            rf"Their Gram matrix needs ${K[i, i]} \cdot {K[j, j]} - t^2 \ge 0$, which is the "
            rf"Cauchy–Schwarz inequality. So $t$ is at most ${q.result(bound)}$."
        ],
    )
    interval = q.quantity(
        "On all three documents, the kernel is valid for an interval of $t$. Give its lower end, "
        "then its upper end.",
        [low, high],
        points=3,
        hint=r"Write $\det K$ as a polynomial in $t$.",
        wrong=[([-bound, bound], "Every pair can be valid while the three together are not.")],
        steps=[
            rf"Without document {j + 1}, the matrix is positive definite: its diagonal is "
            rf"positive, and its determinant is ${(p * b) ** 2}$. So $K$ has at least two positive "
            rf"eigenvalues, and the third has the sign of $$\det K = {determinant}$$",
            f"This parabola opens downwards, and is non-negative between its roots ${low}$ and "
            f"${high}$.",
        ],
    )
    distance = q.quantity(
        f"How large can the squared distance between documents {i + 1} and {j + 1} in feature "
        "space be, if the kernel is valid on all three?",
        lengths - 2 * low,
        points=2,
        follow=lambda b: lengths - 2 * min(b),
        wrong=[(lengths - 2 * high, "That is the least. More similar means closer.")],
        steps=[
            f"The squared distance is ${K[i, i]} + {K[j, j]} - 2 t$. It is largest at $t = {low}$, "
            f"where it is ${lengths - 2 * low}$."
        ],
    )
    return q.Question(
        f"An expert has rated the similarity of three documents, but left out one value. "
        f"$$K = {q.tex(K)}$$ A kernel is valid if its Gram matrix is positive semi-definite.",
        [pair, interval, distance],
        given={"K": K, "pair": [i, j]},
    )
