"""Fisher's discriminant of two small classes, against the line through their means."""

from sympy import Matrix

from question_bank import authoring as q


@q.template("calculation", minutes=12, difficulty=2)
def fisher_by_hand(rng: q.Random) -> q.Question:
    def deviations(size: int) -> list[q.Exact]:
        free = [
            Matrix(rng.shuffled([rng.nonzero(-1, 1), rng.integer(-2, 2)])) for _ in range(size - 1)
        ]
        return [*free, -sum(free, Matrix([0, 0]))]

    spreads = [deviations(size) for size in rng.rotate([(2, 2), (3, 2), (3, 3)])]
    mean, d = rng.vector(2, -2, 2), Matrix([rng.nonzero(-3, 3), rng.integer(-3, 3)])
    S1, S2 = (Matrix.hstack(*spread) * Matrix.hstack(*spread).T for spread in spreads)
    S = S1 + S2
    det = S[0, 0] * S[1, 1] - S[0, 1] ** 2
    q.require(0 < det <= 80)

    def direction(S: q.Exact) -> q.Exact:
        return Matrix([[S[1, 1], -S[0, 1]], [-S[1, 0], S[0, 0]]]) * d

    def criterion(S: q.Exact, w: q.Exact) -> q.Exact:
        return w.dot(d) ** 2 / w.dot(S * w)

    w = direction(S)
    best, plain = criterion(S, w), criterion(S, d)
    q.require(10 * best > 11 * plain)
    from_rounded = d.dot([q.round_to(entry / det, 3) for entry in w])
    q.require(q.round_to(from_rounded, 2) == q.round_to(best, 2))
    classes = [[m + e for e in spread] for m, spread in zip((mean, mean + d), spreads, strict=True)]
    first, second = (", ".join(f"${q.tex(x)}$" for x in points) for points in classes)
    scatter = q.quantity(
        "Compute $S_W$.",
        S,
        points=3,
        wrong=[(S1 / len(spreads[0]) + S2 / len(spreads[1]), "A scatter is a sum, not a mean.")],
        steps=[
            f"The means are $m_1 = {q.tex(mean)}$ and $m_2 = {q.tex(mean + d)}$. Add the outer "
            f"products of the deviations, class by class. "
            f"$$S_W = {q.tex(S1)} + {q.tex(S2)} = {q.tex(S)}$$"
        ],
    )
    naive = q.quantity(
        "Compute $J$ for the direction $d = m_2 - m_1$.",
        plain,
        follow=lambda a: criterion(a, d),
        wrong=[(plain / d.dot(d), "Square the numerator.")],
        steps=[
            rf"With $d = {q.tex(d)}$, we have $d^\top d = {d.dot(d)}$ and "
            rf"$d^\top S_W d = {d.dot(S * d)}$. So $J(d) = {q.tex(plain)}$."
        ],
    )
    optimum = q.quantity(
        "Find a direction $w$ that maximises $J$.",
        w,
        up_to="scale",
        points=2,
        hint="Setting the gradient to zero shows that $S_W w$ is parallel to $d$.",
        follow=lambda a: direction(a),
        wrong=[(d, "That ignores the scatter."), (S * d, "Multiply by the inverse of $S_W$.")],
        steps=[
            f"The maximum is at "
            f"$$w = S_W^{{-1}} d = {q.frac(1, det)} {q.tex(S.adjugate())} {q.grid(d)} = "
            f"{q.frac(1, det)} {q.grid(w)}$$ The factor does not matter."
        ],
    )
    maximum = q.quantity(
        "Compute the maximum of $J$.",
        best,
        decimals=2,
        follow=lambda a, c: criterion(a, c),
        steps=[
            rf"At $w = S_W^{{-1}} d$, the quotient reduces to "
            rf"$d^\top w = ({q.products(d, w)}) / {det} = {q.tex(best)}$, which is more than "
            "$J(d)$."
        ],
    )
    return q.Question(
        f"Class 1 consists of {first}, and class 2 of {second}. Their means are $m_1$ and $m_2$. "
        r"Fisher's criterion is $$J(w) = \frac{(w^\top (m_2 - m_1))^2}{w^\top S_W w}$$ where $S_W$ "
        r"is the sum of $(x - m)(x - m)^\top$ over all points $x$, each with the mean $m$ of its "
        "class.",
        [scatter, naive, optimum, maximum],
        given={"first": classes[0], "second": classes[1]},
    )
