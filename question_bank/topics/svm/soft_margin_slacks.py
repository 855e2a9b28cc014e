"""From the primal solution of a soft-margin SVM to its slacks and multipliers."""

from sympy import Rational

from question_bank import authoring as q


@q.template("calculation", minutes=12, difficulty=2)
def soft_margin_slacks(rng: q.Random) -> q.Question:
    sides = rng.rotate([(1, -1), (1, 1), (-1, -1)])  # right or wrong, for the two violators
    reach, middle, s = rng.integer(2, 4), rng.integer(-3, 3), rng.pick([-1, 1])
    depths = [side * rng.integer(1, reach - 1) for side in sides]
    C, w = Rational(1, rng.pick([2, 4, 5, 10])), Rational(s, reach)
    free = (abs(w) - C * sum(depths)) / (2 * reach)
    q.require(Rational(1, 100) <= free < C and sum(depths))
    rows = sorted(
        (middle + s * label * depth, label, multiplier)
        for label, inside in zip(rng.shuffled([1, -1]), depths, strict=True)
        for depth, multiplier in [(inside, C), (reach, free), (reach + rng.integer(1, 3), 0)]
    )
    x, y, alpha = zip(*rows, strict=True)
    b = -w * middle
    margins = [label * (w * point + b) for point, label, _ in rows]
    xi = [max(1 - margin, 0) for margin in margins]
    objective = w**2 / 2 + C * sum(xi)
    slacks = q.quantity(
        r"Compute the slacks $\xi_i$, in the order of the table.",
        xi,
        points=2,
        wrong=[
            ([1 - margin for margin in margins], "A slack is never negative."),
            (
                [max(-margin, 0) for margin in margins],
                "Slack begins at the margin, not at the boundary.",
            ),
        ],
        steps=[
            rf"The values $y_i (w x_i + b)$ are ${q.tex(margins)}$. A slack is what such a value "
            rf"lacks to reach 1, so $\xi = {q.tex(xi)}$."
        ],
    )
    primal = q.quantity(
        "Compute the optimal value of the objective.",
        objective,
        follow=lambda a: w**2 / 2 + C * sum(a),
        wrong=[(objective + w**2 / 2, "The first term has the factor one half.")],
        steps=[
            rf"Add both terms. "
            rf"$$\frac{{1}}{{2}} \cdot {q.tex(w**2)} + {q.tex(C)} \cdot {q.tex(sum(xi))} = "
            rf"{q.tex(objective)}$$"
        ],
    )
    multipliers = q.quantity(
        r"Find the multipliers $\alpha_i$ of the margin constraints, in the order of the table.",
        alpha,
        points=4,
        hint=r"Complementary slackness fixes four of them. Then use $\sum_i \alpha_i y_i = 0$ and "
        r"$w = \sum_i \alpha_i y_i x_i$.",
        wrong=[([C if slack else 0 for slack in xi], "Points on the margin carry weight too.")],
        steps=[
            rf"Points beyond their margin have $\alpha_i = 0$, and points with slack have "
            rf"$\alpha_i = C = {q.tex(C)}$.",
            rf"The two with slack cancel in $\sum_i \alpha_i y_i = 0$, so the two on the margins "
            rf"have one multiplier $a$. Then $w = \sum_i \alpha_i y_i x_i$ reads "
            rf"$${q.tex(w)} = {q.linear((2 * s * reach, 'a'), (s * C * sum(depths), ''))}$$",
            rf"So $a = {q.tex(free)}$, and $\alpha = {q.tex(alpha)}$.",
        ],
    )
    return q.Question(
        rf"A soft-margin SVM on the line minimises $\frac{{1}}{{2}} w^2 + C \sum_i \xi_i$ subject "
        rf"to $y_i (w x_i + b) \ge 1 - \xi_i$ and $\xi_i \ge 0$. With $C = {q.tex(C)}$, the "
        rf"optimum for these data is $w = {q.tex(w)}$, $b = {q.tex(b)}$."
        + q.table(["$i$", *range(1, 7)], [["$x_i$", *x], ["$y_i$", *y]]),
        [slacks, primal, multipliers],
        given={"x": x, "y": y, "C": C, "w": w, "b": b},
    )
