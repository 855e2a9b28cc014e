"""Two rounds of AdaBoost with stumps on a line."""

from itertools import product

from sympy import Matrix, Rational, exp, log

from question_bank import authoring as q


def _best_stump(y: list[int], counts: list[int]) -> tuple[list[int], str]:
    """The predictions and the rule of the only best stump, for weights in the ratio `counts`."""
    stumps = [
        ([s if i >= cut else -s for i in range(len(y))], f"${s:+}$ for $x > {cut}.5$")
        for cut, s in product(range(1, len(y)), (1, -1))
    ]
    errors = [sum(c for c, a, b in zip(counts, h, y, strict=True) if a != b) for h, _ in stumps]
    q.require(min(errors) > 0 and errors.count(min(errors)) == 1)
    return stumps[errors.index(min(errors))]


def _say(error: q.Exact) -> q.Exact:
    return log((1 - error) / error) / 2


@q.template("calculation", minutes=14, difficulty=2)
def adaboost_by_hand(rng: q.Random) -> q.Question:
    n, heaviest = rng.rotate([(8, 1), (5, 3), (6, 2), (6, 3)])
    y, counts = [rng.pick([1, -1]) for _ in range(n)], [rng.integer(1, heaviest) for _ in range(n)]
    h1, rule1 = _best_stump(y, counts)
    missed = [i for i in range(n) if h1[i] != y[i]]
    total, bad = sum(counts), sum(counts[i] for i in missed)
    q.require(1000 * bad % total == 0, "the first error needs no rounding")
    shares = [count * (total - bad if i in missed else bad) for i, count in enumerate(counts)]
    h2, rule2 = _best_stump(y, shares)
    w, new = Matrix(counts) / total, Matrix(shares) / sum(shares)
    missed2 = [i for i in range(n) if h2[i] != y[i]]
    e1, e2 = Rational(bad, total), sum(new[i] for i in missed2)
    q.require(e1 != e2)
    k = rng.pick([i for i in range(n) if h1[i] != h2[i]])
    score = h1[k] * _say(e1) + h2[k] * _say(e2)
    q.require(abs(float(score)) > 0.1)

    def reweighted(alpha: q.Exact) -> q.Exact:
        odds = exp(2 * alpha)
        raised = Matrix([w[i] * odds if i in missed else w[i] for i in range(n)])
        return raised / (1 - e1 + e1 * odds)

    parts = [
        q.quantity(
            r"Find the best stump $h_1$, and give its weighted error $\epsilon_1$.",
            e1,
            points=2,
            wrong=[
                (Rational(len(missed), n), "Add the weights of the mistakes; do not count them.")
            ],
            steps=[
                f"Try each gap, with both signs. The best stump says {rule1}, and errs at "
                rf"$x \in \{{{', '.join(str(i + 1) for i in missed)}\}}$, of weight ${q.tex(e1)}$."
            ],
        ),
        q.quantity(
            r"Compute $\alpha_1$.",
            _say(e1),
            follow=lambda a: _say(a) if 0 < a < 1 and 2 * a != 1 else None,
            wrong=[
                (2 * _say(e1), "The factor $1/2$ is missing."),
                (-_say(e1), "The ratio is upside down: a good stump has a positive weight."),
            ],
            steps=[rf"It is $\frac{{1}}{{2}} {q.ln(1 / e1 - 1)} \approx {q.dec(_say(e1))}$."],
        ),
        q.quantity(
            "Compute the points' weights for the next round, from left to right.",
            new,
            points=2,
            hint="After the update, the mistakes hold half of the weight.",
            follow=lambda b: reweighted(b),
            steps=[
                rf"With the normaliser, the update divides a mistake's weight by $2 \epsilon_1 = "
                rf"{q.tex(2 * e1)}$, and any other by $2 (1 - \epsilon_1) = {q.tex(2 - 2 * e1)}$. "
                f"$${q.tex(new)}$$"
            ],
        ),
        q.quantity(
            r"Find the best stump $h_2$ for the new weights, and give its error $\epsilon_2$.",
            e2,
            points=2,
            follow=lambda c: min(
                sum(c[i] for i in range(n) if (s if i >= cut else -s) != y[i])
                for cut, s in product(range(1, n), (1, -1))
            ),
            wrong=[(sum(w[i] for i in missed2), "Use the new weights.")],
            steps=[
                f"Now the best stump says {rule2}, and errs at "
                rf"$x \in \{{{', '.join(str(i + 1) for i in missed2)}\}}$, of weight ${q.tex(e2)}$."
            ],
        ),
        q.quantity(
            rf"Compute the score $\alpha_1 h_1(x) + \alpha_2 h_2(x)$ at $x = {k + 1}$.",
            score,
            decimals=2,
            follow=lambda b, d: h1[k] * b + h2[k] * _say(d) if 0 < d < 1 else None,
            steps=[
                rf"The stumps say ${h1[k]:+}$ and ${h2[k]:+}$, and $\alpha_2 = \frac{{1}}{{2}} "
                rf"{q.ln(1 / e2 - 1)} \approx {q.dec(_say(e2))}$. The score is about "
                f"${q.dec(score, 2)}$: the stump with the smaller error decides."
            ],
        ),
    ]
    return q.Question(
        "AdaBoost has these points and weights. A stump has its threshold between two neighbouring "
        "points, and says $+1$ on one side and $-1$ on the other. Each round takes the stump $h$ "
        r"with the least weighted error $\epsilon$, sets $\alpha = \frac{1}{2} \ln((1 - \epsilon) "
        r"/ \epsilon)$, multiplies each weight by $\exp(-\alpha y "
        "h(x))$, and scales their sum to 1."
        + q.table(["$x$", *range(1, n + 1)], [["$y$", *y], ["Weight", *w]]),
        parts,
        given={"y": y, "weights": w, "x": k + 1},
    )
