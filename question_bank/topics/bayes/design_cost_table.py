"""Build costs under which a third action is best in a given band of posteriors."""

from sympy import Matrix, Rational

from question_bank import authoring as q

# The situation, the first class, and the three actions.
STORIES = [
    ("A clinic screens a patient", "ill", "treat", "discharge", "test again"),
    ("A bank reviews a card payment", "fraud", "block", "allow", "call the owner"),
    ("A buyer looks at a second-hand car", "defective", "decline", "buy", "ask a mechanic"),
]


@q.template("construction", minutes=8, difficulty=2)
def design_cost_table(rng: q.Random) -> q.Question:
    scene, class1, act1, act2, act3 = rng.rotate(STORIES)
    low, high = (Rational(k, 10) for k in sorted(rng.sample(range(1, 10), 2)))
    fee = rng.integer(1, 12)

    def flaw(cost: q.Exact) -> str | None:
        for row, action, edge, inside in ((0, act1, high, low), (1, act2, low, high)):
            at_edge, within = (cost[row, 0] * p + cost[row, 1] * (1 - p) for p in (edge, inside))
            if not q.same(at_edge, fee):
                if abs(at_edge - fee) < Rational(1, 100):
                    return f"The cost to {action} is close. Write it exactly, like 1/3."
                return (
                    f"At $p = {q.dec(edge)}$, to {action} costs ${q.dec(at_edge)}$. The best "
                    f"action changes there, so it must cost ${fee}$."
                )
            if within < fee or q.same(within, fee):
                return f"Inside the band, to {action} must cost more than ${fee}$."
        return None

    alarm, miss = fee / (1 - high), fee / low
    sample = Matrix([[0, alarm], [miss, 0]])
    part = q.construction(
        rf"Give the costs of $\alpha_1$ and $\alpha_2$ as a $2 \times 2$ matrix, with a row for "
        rf"each action and a column for each class. The only cheapest action must be $\alpha_2$ "
        rf"for $p < {q.dec(low)}$, $\alpha_3$ for ${q.dec(low)} < p < {q.dec(high)}$, and "
        rf"$\alpha_1$ for $p > {q.dec(high)}$.",
        sample,
        flaw=flaw,
        invalid=[2 * sample, Matrix([[fee, fee], [miss, 0]])],
        points=4,
        hint="Each expected cost is a straight line in $p$. Where must the lines cross?",
        steps=[
            r"Let right decisions cost nothing. Then $\alpha_1$ costs $a (1 - p)$, which falls "
            r"with $p$, and $\alpha_2$ costs $m p$, which rises.",
            rf"They must cross the constant ${fee}$ at the ends of the band: $a \cdot "
            rf"{q.dec(1 - high)} = {fee}$ and $m \cdot {q.dec(low)} = {fee}$. One answer is "
            f"$${q.tex(sample)}$$",
        ],
    )
    return q.Question(
        rf"{scene}. The class $\omega_1$, {class1}, has the posterior $p$, and $\omega_2$ has "
        rf"$1 - p$. The actions are to {act1} ($\alpha_1$), to {act2} ($\alpha_2$), and to {act3} "
        rf"($\alpha_3$). The last costs ${fee}$ in either class.",
        [part],
        given={"low": low, "high": high, "fee": fee},
    )
