"""Derive a weak classifier's weight from the exponential loss."""

from sympy import Rational, exp, log, sqrt, symbols

from question_bank import authoring as q

alpha, m = symbols("alpha m")


@q.template("derivation", minutes=12, difficulty=3)
def boosting_weight(rng: q.Random) -> q.Question:
    total, idle, c = rng.integer(10, 99), 0, 1
    match rng.rotate(["plain", "abstaining", "scaled"]):
        case "plain":
            outputs = r"outputs $\pm 1$"
        case "abstaining":
            idle = rng.integer(1, total // 3)
            outputs = rf"outputs $0$ on points of total weight ${idle}$, and $\pm 1$ on the rest"
        case _:
            c = rng.pick([Rational(1, 2), Rational(1, 3), 2, 3])
            outputs = rf"outputs $\pm {q.tex(c)}$"
    good, step = total - idle - m, q.linear((c, r"\alpha"))
    over = {m: q.Domain(0, Rational(total - idle, 2))}
    loss = good * exp(-c * alpha) + m * exp(c * alpha) + idle
    best, least = log(good / m) / (2 * c), 2 * sqrt(m * good) + idle
    factor = q.linear((Rational(1, 2) / c, r"\ln"))
    rest = f" + {idle}" if idle else ""
    parts = [
        q.formula(
            r"Write $Z$ as a function of $\alpha$ and $m$.",
            loss,
            over={alpha: q.REAL, **over},
            points=2,
            hint="Group the points by the value of $y_i h(x_i)$.",
            wrong=[(loss.subs(alpha, -alpha), "A mistake has $y h < 0$, so its term grows.")],
            steps=[
                f"The points with the right sign weigh ${q.tex(good)}$. Grouping the terms gives "
                rf"$$Z = ({q.tex(good)}) \exp(-{step}) + m \exp({step}){rest}$$"
            ],
        ),
        q.formula(
            r"Derive the $\alpha^*$ that minimises $Z$.",
            best,
            over=over,
            points=3,
            wrong=[
                (2 * best, "Dividing the two exponentials doubles the exponent."),
                (-best, "The ratio is upside down: fewer mistakes must give a larger weight."),
            ],
            steps=[
                rf"$Z$ is convex. Its derivative vanishes where $m \exp({step}) = ({q.tex(good)}) "
                rf"\exp(-{step})$, so $$\alpha^* = {factor} "
                f"{q.frac(good, m)}$$"
            ],
        ),
        q.formula(
            r"Derive the least loss $Z(\alpha^*)$.",
            least,
            over=over,
            points=2,
            follow=lambda a, b: a.subs(alpha, b),
            steps=[
                rf"At $\alpha^*$, $\exp({step}) = \sqrt{{{q.frac(good, m)}}}$, and both "
                rf"exponential terms are equal. $$Z = 2 \sqrt{{m ({q.tex(good)})}}{rest}$$"
            ],
        ),
        q.formula(
            r"The terms of $Z(\alpha^*)$ become the new weights. What share of them lies on the "
            "points with the wrong sign?",
            sqrt(m * good) / least,
            over=over,
            wrong=[(m / total, "That is their share before the update.")],
            steps=[
                rf"They weigh $\sqrt{{m ({q.tex(good)})}}$, as much as the points with the right "
                f"sign. Dividing by $Z$ gives ${q.tex(sqrt(m * good) / least)}$. So $h$ is no "
                "better than chance in the next round."
            ],
        ),
    ]
    return q.Question(
        r"A round of boosting adds $\alpha h(x)$ to the score so as to minimise $$Z = \sum_i w_i "
        r"\exp(-\alpha y_i h(x_i))$$ The labels are $y_i = \pm 1$, and the weights $w_i$ add up to "
        f"${total}$. The weak classifier $h$ {outputs}. The points with $y_i h(x_i) < 0$ have the "
        "total weight $m$.",
        parts,
        given={"total": total, "idle": idle, "size": c},
    )
