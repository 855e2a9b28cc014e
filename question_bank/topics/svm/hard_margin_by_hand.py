"""The maximum-margin line of a few points in the plane, and its multipliers."""

from sympy import Matrix, Rational, sqrt

from question_bank import authoring as q


@q.template("calculation", minutes=13, difficulty=2)
def hard_margin_by_hand(rng: q.Random) -> q.Question:
    # The support vectors that face a lone one: their places along the margin, and their shares.
    half, third = Rational(1, 2), Rational(1, 3)
    facing = rng.rotate([{0: 1}, {-1: half, 1: half}, {-1: 2 * third, 2: third}])
    d = Matrix(rng.shuffled([rng.pick([-1, 1]), rng.integer(-2, 2)]))
    along, lone = Matrix([-d[1], d[0]]), rng.vector(2, -2, 2)
    s, width = rng.pick([-1, 1]), rng.integer(1, 2)
    foot, w = lone + width * d, 2 * s * d / (width * d.dot(d))
    b, total, margin = -s - w.dot(lone), w.dot(w) / 2, 1 / sqrt(w.dot(w))
    rows = [(lone, -s, total), *((foot + t * along, s, p * total) for t, p in facing.items())]
    rows += [
        (x + sign * d + rng.nonzero(-1, 1) * along, sign * s, 0)
        for x, sign in [(lone, -1), (foot, 1)]
    ]
    points, y, alpha = zip(*rng.shuffled(rows), strict=True)
    q.require(max(abs(entry) for x in points for entry in x) <= 6)
    names = [f"x{'₁₂₃₄₅'[i]}" for i in range(len(y))]
    support = ", ".join(f"$x_{i + 1}$" for i, a in enumerate(alpha) if a)
    normal = q.quantity(
        "Find $w$.",
        w,
        points=3,
        hint="Find the shortest segment between the convex hulls of the two classes.",
        wrong=[
            (-w, "$w$ points towards the class $+1$."),
            (w / 2, "From one margin to the other, the decision value changes by 2, not by 1."),
            (
                s * width * d,
                "The direction is right. Scale it so that the margins are at $\\pm 1$.",
            ),
        ],
        steps=[
            f"The convex hulls of the classes are closest at ${q.tex(lone)}$ and ${q.tex(foot)}$. "
            "The boundary bisects this segment at a right angle.",
            rf"From the negative to the positive end, it is $v = {q.tex(s * width * d)}$. Along it "
            rf"the decision value rises by 2, so $w = 2 v / \lVert v \rVert^2 = {q.tex(w)}$.",
        ],
    )
    offset = q.quantity(
        "Find $b$.",
        b,
        follow=lambda a: -a.dot(lone + foot) / 2,
        wrong=[(-b, r"The decision value is $w^\top x + b$, with a plus.")],
        steps=[
            rf"The point ${q.tex(lone)}$ lies on its margin, so "
            rf"$b = {-s} - w^\top x = {-s} - {q.paren(w.dot(lone))} = {q.tex(b)}$."
        ],
    )
    distance = q.quantity(
        "How far is the boundary from the nearest point?",
        margin,
        follow=lambda a: 1 / sqrt(a.dot(a)),
        wrong=[(2 * margin, "That is the width of the whole band. Take half of it.")],
        steps=[rf"The distance is $1 / \lVert w \rVert = {q.result(margin)}$."],
    )
    multipliers = q.quantity(
        r"Find the multipliers $\alpha_i$ of the dual, in the order of the table.",
        alpha,
        points=3,
        hint=r"Use $w = \sum_i \alpha_i y_i x_i$ and $\sum_i \alpha_i y_i = 0$.",
        wrong=[
            (
                [a * label for a, label in zip(alpha, y, strict=True)],
                "Multipliers are never negative. The labels carry the signs.",
            )
        ],
        steps=[
            f"Only {support} lie on a margin. All other multipliers are zero.",
            rf"By $\sum_i \alpha_i y_i = 0$, both classes have the same total $A$. Then "
            rf"$w = \sum_i \alpha_i y_i x_i = A v$ gives $A = {q.tex(total)}$.",
            rf"Each class shares $A$ so that the weighted mean of its points is its end of the "
            rf"segment. So $\alpha = {q.tex(alpha)}$.",
        ],
    )
    classes = {label: [i for i in range(len(y)) if y[i] == label] for label in (1, -1)}
    return q.Question(
        r"A hard-margin SVM minimises $\frac{1}{2} \lVert w \rVert^2$ subject to "
        r"$y_i (w^\top x_i + b) \ge 1$. Solve it from a sketch of these points."
        + q.table(["$i$", *range(1, len(y) + 1)], [["$x_i$", *points], ["$y_i$", *y]]),
        [normal, offset, distance, multipliers],
        given={"X": points, "y": y},
        figure=q.Plot(
            "The points of the table, marked by class.",
            [
                q.Points(
                    [tuple(points[i]) for i in members],
                    f"y = {label:+}",
                    [names[i] for i in members],
                )
                for label, members in classes.items()
            ],
            axes=("first coordinate", "second coordinate"),
        ),
    )
