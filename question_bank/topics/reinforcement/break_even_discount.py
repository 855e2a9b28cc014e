"""The values of two policies as functions of the discount, and where they are equal."""

from sympy import Rational, Symbol

from question_bank import authoring as q

gamma = Symbol("gamma")


@q.template("derivation", minutes=10, difficulty=2)
def break_even_discount(rng: q.Random) -> q.Question:
    r, cost, survival = rng.integer(1, 9), rng.integer(1, 9), rng.probability(rng.pick([4, 5]))
    prize, form = 2 * r + rng.integer(1, 12), rng.rotate(["invest", "alternate", "gamble"])
    match form:
        case "invest":
            story = f"earns ${-cost}$ in the first step, and ${prize}$ in every later one"
            bellman = rf"V = {-cost} + \gamma U, \quad U = {prize} + \gamma U"
            value, even = gamma * prize / (1 - gamma) - cost, Rational(r + cost, prize + cost)
            cleared = rf"{r} = {prize} \gamma - {cost} \cdot (1 - \gamma)"
        case "alternate":
            story = f"earns $0$ and ${prize}$ in turn for ever, starting with $0$"
            bellman = rf"V = \gamma U, \quad U = {prize} + \gamma V"
            value, even = gamma * prize / (1 - gamma**2), Rational(r, prize - r)
            cleared = rf"{r} \cdot (1 + \gamma) = {prize} \gamma"
        case _:
            story = (
                f"earns ${prize}$ in each step, but after each reward the episode ends with "
                f"probability ${q.tex(1 - survival)}$"
            )
            bellman = rf"V = {prize} + {q.tex(survival)} \gamma V"
            value, even = prize / (1 - survival * gamma), (prize - r) / (prize - r * survival)
            cleared = rf"{r} \cdot (1 - {q.tex(survival)} \gamma) = {prize} \cdot (1 - \gamma)"
    steady, over = r / (1 - gamma), {gamma: q.PROBABILITY}
    early = "The first reward is not discounted."
    parts = [
        q.formula(
            "Derive the expected return of the steady policy, in closed form.",
            steady,
            over=over,
            wrong=[(gamma * steady, early)],
            steps=[rf"Bellman's equation $V = {r} + \gamma V$ gives $V = {q.tex(steady)}$."],
        ),
        q.formula(
            "Derive the expected return of the bold policy, in closed form.",
            value,
            over=over,
            points=3,
            hint="Write one Bellman equation for each situation that the agent can be in.",
            wrong=[
                (gamma * value, early),
                (prize / (1 - gamma), "Not every step earns that much."),
            ],
            steps=[
                "Let $V$ be the value at the start"
                + ("" if form == "gamble" else ", and $U$ that after one step")
                + f". $${bellman}$$ Solving gives $V = {q.tex(value)}$."
            ],
        ),
        q.quantity(
            r"For which $\gamma$ are the two policies equally good?",
            even,
            points=2,
            steps=[
                f"Equate the returns and clear the denominators: ${cleared}$. So "
                rf"$\gamma = {q.tex(even)}$. Above that, the "
                f"{'steady' if form == 'gamble' else 'bold'} policy is better."
            ],
        ),
    ]
    return q.Question(
        r"An agent maximises the expectation of $r_0 + \gamma r_1 + \gamma^2 r_2 + \dots$, with "
        rf"$0 < \gamma < 1$. It commits to one of two policies. The steady one earns ${r}$ in "
        f"every step, for ever. The bold one {story}.",
        parts,
        given={"form": form, "r": r, "prize": prize, "cost": cost, "survival": survival},
    )
