"""A soft update of the simplified Gaussian mixture, and its limit, which is k-means."""

from sympy import Matrix, Rational

from question_bank import authoring as q
from question_bank.topics.clustering import _lloyd as lloyd


@q.template("calculation", minutes=10, difficulty=2)
def kmeans_as_limit(rng: q.Random) -> q.Question:
    d, base = rng.rotate([1, 2]), rng.pick([2, 3])
    middle, half, side = rng.integer(2, 7), rng.integer(1, 2), rng.pick([-1, 1])
    # Offsets from the boundary, towards the second mean. Two points belong to the first.
    offsets = rng.shuffled([-1, -2, rng.integer(1, 2)])
    height = [rng.integer(0, 3)] * (d - 1)
    means = [(middle + side * offset, *height) for offset in (-half, half)]
    points = [(middle + side * t, *(rng.integer(0, 4) for _ in height)) for t in offsets]
    r = Matrix([1 / (1 + Rational(base) ** t) for t in offsets])
    hard = Matrix([int(t < 0) for t in offsets])

    def mean(r: q.Exact) -> q.Exact:
        return q.plain(Matrix(points).T * r / sum(r)) if sum(r) > 0 else None

    rows = [
        [f"$x_{n + 1}$", D1, D2, f"${q.power(base, offsets[n])}$", r[n]]
        for n, (D1, D2) in enumerate(lloyd.distances(points, means))
    ]
    weighted = q.products(r, map(q.plain, points))
    parts = [
        q.quantity(
            "Compute the responsibility of component 1 for each point, in order.",
            r,
            points=3,
            hint="Divide through by the first exponential. Only a difference of distances is left.",
            wrong=[
                (r.applyfunc(lambda p: 1 - p), "Those belong to component 2."),
                (r / sum(r), "Normalise over the components, not over the points."),
            ],
            steps=[
                r"With the squared distances $D_i$, the responsibility is $r = 1/(1 + u)$, where "
                r"$u = \exp(\gamma (D_1 - D_2))$."
                + q.table(["Point", "$D_1$", "$D_2$", "$u$", "$r$"], rows)
            ],
        ),
        q.quantity(
            r"Compute $\mu_1$ after the M-step.",
            mean(r),
            decimals=2,
            points=2,
            follow=lambda a: mean(a),
            wrong=[(mean(r) * sum(r) / 3, "Divide by the sum of the responsibilities, not by 3.")],
            steps=[
                rf"The responsibilities add up to ${q.tex(sum(r))}$. Divide the weighted sum "
                rf"$${weighted} = {q.tex(mean(r) * sum(r))}$$ by that: $\mu_1 = {q.tex(mean(r))}$."
            ],
        ),
        q.quantity(
            r"Start again from the given means. What does the new $\mu_1$ tend to as "
            r"$\gamma \to \infty$?",
            mean(hard),
            points=2,
            hint="What becomes of the responsibilities?",
            wrong=[(mean(Matrix([1, 1, 1])), r"That is the limit for $\gamma \to 0$.")],
            steps=[
                f"The nearer mean takes all: the responsibilities tend to ${q.tex(hard)}$. The "
                rf"M-step then averages those two points, as k-means does: $\mu_1 = "
                f"{q.tex(mean(hard))}$."
            ],
        ),
    ]
    q.require(all(abs(value) > Rational(1, 10) for value in Matrix([mean(r)])))
    return q.Question(
        r"A mixture has two equally likely components with $p(x \mid z = i) \propto \exp(-\gamma "
        rf"\lVert x - \mu_i \rVert^2)$, where $\gamma = \frac{{\ln {base}}}{{{4 * half}}}$ and "
        + q.listed(r"\mu", means)
        + f". The data are {q.listed('x', points)}.",
        parts,
        given={"points": points, "means": means, "base": base, "divisor": 4 * half},
    )
