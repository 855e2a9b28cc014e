"""Build an RBM that favours given corners of the cube, as in the universality argument."""

import math
from itertools import product

from sympy import Matrix, Rational

from question_bank import authoring as q
from question_bank.topics.experts._rbm import MODEL

SLACK = 1e-9  # a ratio that is met exactly must survive the logarithms


@q.template("construction", minutes=10, difficulty=3)
def rbm_favoured_corners(rng: q.Random) -> q.Question:
    d, hidden = rng.rotate([(3, 1), (3, 2), (4, 1), (4, 2)])
    states = list(product((0, 1), repeat=d))
    corners, ratio = rng.sample(states, hidden), rng.integer(3, 30)
    others = [x for x in states if x not in corners]

    def flaw(answer: q.Exact) -> str | None:
        units = answer.reshape(hidden, d + 1)
        f = {x: sum(map(_softplus, units * Matrix([*x, 1]))) for x in states}
        low, high = min(corners, key=f.__getitem__), max(others, key=f.__getitem__)
        if f[low] - f[high] < math.log(ratio) - SLACK:
            return f"The state ${q.tex(low)}$ is not {ratio} times as probable as ${q.tex(high)}$."
        return None

    c = math.ceil(math.log(2 * ratio))
    rows = [[*(2 * c * (2 * bit - 1) for bit in x), c - 2 * c * sum(x)] for x in corners]
    sample = Matrix(rows[0] if hidden == 1 else rows)
    named = " and ".join(f"${q.tex(x)}$" for x in corners)
    layout = ", ".join(f"w_{{{i}{'1' if hidden == 1 else 'j'}}}" for i in range(1, d + 1))
    part = q.construction(
        f"Choose the parameters so that the visible state {named} is at least {ratio} times as "
        f"probable as every other. Give $({layout}, b_1)$."
        if hidden == 1
        else f"Choose the parameters so that each of the states {named} is at least {ratio} "
        f"times as probable as each of the remaining {len(others)}. Give a row $({layout}, b_j)$ "
        "for each hidden unit.",
        sample,
        flaw=flaw,
        invalid=[0 * sample, sample / 20],
        points=5,
        hint="Give each favoured state a hidden unit whose input is large there, and negative "
        "everywhere else.",
        steps=[
            r"Summed over $h$, $p(x)$ is proportional to $\prod_j (1 + \exp(z_j))$, with $z_j$ "
            "the input of unit $j$. Aim a unit at each favoured state: the weight $2 c$ where "
            "it has a 1, the weight $-2 c$ where it has a 0, and a bias for $z_j = c$ there.",
            r"Each flipped bit lowers $z_j$ by $2 c$, so elsewhere the expert is at most $1 + "
            rf"\exp(-c)$. The ratio is then above $\exp(c)/2$, and $c = {c}$ is enough. "
            f"$${q.tex(sample)}$$",
            "With a unit for every corner, the same idea approximates any distribution.",
        ],
    )
    return q.Question(
        f"{MODEL} It has {d} visible units and {hidden} hidden unit{'s' * (hidden - 1)}.",
        [part],
        given={"corners": corners, "ratio": ratio},
    )


def _softplus(z: q.Exact) -> q.Exact:
    """The linear part stays exact, so that huge weights neither overflow nor hide the rest."""
    return max(z, 0) + Rational(math.log1p(math.exp(-min(abs(z), 50))))
