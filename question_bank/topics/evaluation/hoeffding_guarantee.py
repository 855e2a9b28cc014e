"""Hoeffding's inequality for one model, and with the union bound for the best of many."""

from sympy import Rational, ceiling, log, sqrt

from question_bank import authoring as q


@q.template("calculation", minutes=10, difficulty=2)
def hoeffding_guarantee(rng: q.Random) -> q.Question:
    u, v = rng.integer(3, 6), rng.integer(3, 8)
    search, count, models = rng.rotate(
        [
            (f"every pair of {u} kernel widths and {v} penalties", rf"{u} \cdot {v}", u * v),
            (f"every subset of {v} features, even the empty one", f"2^{v}", 2**v),
            (f"every way to set {v} switches with three positions each", f"3^{v}", 3**v),
        ]
    )
    n, delta = rng.pick([200, 250, 400, 500, 800, 1000]), Rational(1, rng.pick([10, 20, 50, 100]))
    goal = Rational(rng.integer(3, 8), 100)

    def margin(events: int) -> q.Exact:
        return sqrt(log(events / delta) / (2 * n), evaluate=False)

    def size(events: int) -> q.Exact:
        return log(events / delta) / (2 * goal**2)

    q.require(2 * models / delta <= 10_000)
    needed = float(size(2 * models))
    q.require(needed > n and 0.2 < needed % 1 < 0.8)
    parts = [
        q.quantity(
            r"For one model, what is the smallest $\epsilon$ for which the inequality guarantees "
            rf"$\lvert \hat{{E}} - E \rvert \le \epsilon$ with probability at least "
            f"${q.dec(1 - delta)}$?",
            margin(2),
            decimals=4,
            points=2,
            hint=rf"Set the right-hand side to $\delta = {q.dec(delta)}$.",
            wrong=[
                (margin(1), "The factor $2$ in front is missing."),
                (log(2 / delta) / (2 * n), r"That is $\epsilon^2$."),
            ],
            steps=[
                rf"Solve $2 \exp(-2 n \epsilon^2) = {q.dec(delta)}$. $$\epsilon = "
                rf"\sqrt{{{q.frac(q.ln(2 / delta), 2 * n)}}} \approx {q.dec(margin(2), 4)}$$"
            ],
        ),
        q.quantity(
            f"You train one model for {search}, and keep the one with the lowest validation "
            r"error. With the union bound, which $\epsilon$ holds for all of them at once, with "
            "the same probability?",
            margin(2 * models),
            decimals=4,
            points=3,
            hint="The chance that any model deviates is at most the sum of their chances.",
            follow=lambda a: sqrt(a**2 + log(models) / (2 * n)) if a > 0 else None,
            wrong=[(margin(2), "That holds for one model, chosen without the validation set.")],
            steps=[
                rf"There are $M = {count} = {models}$ models. Solve $2 M \exp(-2 n \epsilon^2) = "
                rf"{q.dec(delta)}$. $$\epsilon = \sqrt{{{q.frac(q.ln(2 * models / delta), 2 * n)}}}"
                rf" \approx {q.dec(margin(2 * models), 4)}$$"
            ],
        ),
        q.quantity(
            "What is the smallest whole number of validation points for which the bound in (b) "
            rf"gives $\epsilon \le {q.dec(goal)}$?",
            ceiling(size(2 * models)),
            decimals=None,
            points=2,
            follow=lambda b: ceiling(q.round_to(n * (b / goal) ** 2, 9)) if b > goal else None,
            wrong=[
                (int(needed), "Round up: this many points fall just short."),
                (ceiling(size(2)), "That is enough for one model only."),
            ],
            steps=[
                rf"Solve for $n$, and round up. $$n \ge \frac{{{q.ln(2 * models / delta)}}}"
                rf"{{2 \cdot {q.dec(goal)}^2}} \approx {needed:.1f}$$ That takes "
                f"${int(needed) + 1}$ points."
            ],
        ),
    ]
    return q.Question(
        rf"A classifier has the true error rate $E$, and the error rate $\hat{{E}}$ on $n = {n}$ "
        "i.i.d. validation points that took no part in its training. Hoeffding's inequality says "
        r"$$P(\lvert \hat{E} - E \rvert > \epsilon) \le 2 \exp(-2 n \epsilon^2)$$ "
        "You may use a calculator.",
        parts,
        given={"n": n, "delta": delta, "models": models, "goal": goal},
    )
