"""Build a data set that has a given hard-margin solution."""

from sympy import Matrix, Rational

from question_bank import authoring as q


@q.template("construction", minutes=10, difficulty=3)
def place_support_vectors(rng: q.Random) -> q.Question:
    p, r = rng.rotate([(1, 1), (2, 1), (1, 0), (1, 3)])  # α_1 : α_2
    w = Matrix(rng.shuffled([rng.pick([-1, 1]), rng.integer(-3, 3)]))
    b, s = rng.integer(-4, 4), rng.pick([-1, 1])
    y, along = (s, s, -s), Matrix([-w[1], w[0]])
    axis = Matrix.eye(2).col(0 if abs(w[0]) == 1 else 1)
    lone = axis * (-s - b) / w.dot(axis)
    foot = lone + 2 * s * w / w.dot(w)
    first, second = foot + r * along, foot - p * along
    wanted = r"\alpha_2 = " + q.linear((Rational(r, p), r"\alpha_1"))

    def flaw(X: q.Exact) -> str | None:
        for i, label in enumerate(y):
            if not q.same(value := w.dot(X.row(i)) + b, label):
                return f"Point {i + 1} has the decision value ${q.dec(value)}$, not ${label}$."
        t1, t2, t3 = X * along
        if q.same(t1, t2):
            return "The first two points coincide."
        if (t1 - t3) * (t2 - t3) > 0 and not (q.same(t1, t3) or q.same(t2, t3)):
            return "All three lie on their margins, but a tilted line has a wider margin."
        if not q.same(p * t1 + r * t2, (p + r) * t3):
            return f"The line is optimal, but its multipliers do not have ${wanted}$."
        return None

    def rows(*points: q.Exact) -> q.Exact:
        return Matrix.hstack(*points).T

    data = q.construction(
        f"Give three distinct points $x_1, x_2, x_3$, as rows, that all lie on their margins and "
        f"lead to this solution, with ${wanted}$.",
        rows(first, second, lone),
        flaw=flaw,
        invalid=[
            rows(foot, foot, lone),
            rows(foot + along, foot + 2 * along, lone),
            rows(foot + 4 * along, foot - along, lone),
            rows(first, second, lone + w),
        ],
        points=4,
        hint=r"Lying on the margins is not enough: $w = \sum_i \alpha_i y_i x_i$ must hold too.",
        steps=[
            rf"Choose any $x_3$ with $w^\top x_3 + b = {-s}$, such as ${q.tex(lone)}$. Going along "
            rf"$w$, the point opposite it on the other margin is $m = {q.tex(foot)}$.",
            r"With $\alpha_3 = \alpha_1 + \alpha_2$, the sum $\sum_i \alpha_i y_i x_i$ is parallel "
            "to $w$ only if $m$ is the mean of $x_1$ and $x_2$, weighted by their multipliers.",
            f"The margin runs along $e = {q.tex(along)}$. So take "
            f"$x_1 = {q.linear((1, 'm'), (r, 'e'))} = {q.tex(first)}$ and "
            f"$x_2 = {q.linear((1, 'm'), (-p, 'e'))} = {q.tex(second)}$.",
        ],
    )
    multiplier = q.quantity(
        r"Find $\alpha_3$. It is the same for every valid answer.",
        Rational(w.dot(w), 2),
        points=2,
        wrong=[(w.dot(w), "That is the sum of all three multipliers.")],
        steps=[
            rf"On the margins, "
            rf"$\lVert w \rVert^2 = \sum_i \alpha_i y_i w^\top x_i = \sum_i \alpha_i (1 - y_i b) = "
            rf"\sum_i \alpha_i$. Each class has half of this, so $\alpha_3 = "
            rf"{q.tex(w.dot(w) / 2)}$."
        ],
    )
    return q.Question(
        rf"A hard-margin SVM minimises $\frac{{1}}{{2}} \lVert w \rVert^2$ subject to "
        rf"$y_i (w^\top x_i + b) \ge 1$, with multipliers $\alpha_i$. On three points in the plane "
        rf"with the labels $y = {q.tex(y)}$, it has found $w = {q.tex(w)}$ and $b = {b}$.",
        [data, multiplier],
        given={"w": w, "b": b, "y": y, "ratio": [p, r]},
    )
