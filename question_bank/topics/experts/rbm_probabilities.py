"""A small RBM as a product of experts: its normaliser, a probability and a score."""

from itertools import product
from math import prod

from sympy import Rational, exp, log

from question_bank import authoring as q
from question_bank.topics.experts._rbm import described

STATES = list(product((0, 1), repeat=2))


@q.template("calculation", minutes=11, difficulty=2)
def rbm_probabilities(rng: q.Random) -> q.Question:
    base, hidden = rng.rotate([(2, 2), (3, 2), (2, 3)])
    W = [[rng.integer(-1, 2) for _ in range(hidden)] for _ in range(2)]
    b, x = [rng.integer(-1, 1) for _ in range(hidden)], rng.pick(STATES[1:])
    z = {s: [s[0] * W[0][j] + s[1] * W[1][j] + b[j] for j in range(hidden)] for s in STATES}
    q.require(all(-1 <= n <= 2 for row in z.values() for n in row) and all(map(any, [*W, b])))
    g = {s: [1 + Rational(base) ** n for n in z[s]] for s in STATES}
    mass = {s: prod(g[s]) for s in STATES}
    Z = sum(mass.values())
    q.require(mass[x] > Z / 20)
    # A student who carries rounded experts, or the rounded score, must reach the same digits.
    rounded = sum(prod(q.round_to(value, 3) for value in g[s]) for s in STATES)
    carried = exp(q.round_to(log(mass[x]), 3)) / q.round_to(Z, 2)
    q.require(q.round_to(rounded, 2) == q.round_to(Z, 2))
    q.require(q.round_to(carried, 3) == q.round_to(mass[x] / Z, 3))
    unbiased = [1 + Rational(base) ** (n - bias) for n, bias in zip(z[x], b, strict=True)]
    parts = [
        q.quantity(
            r"Summing out $h$ gives $p(x) = \frac{1}{Z} \prod_j g_j(x)$, with one expert for each "
            rf"hidden unit: its factor, summed over $h_j$. Give the experts at $x = {q.tex(x)}$.",
            g[x],
            points=2,
            hint=r"Expert $j$ adds $\exp(h_j z_j)$ over $h_j = 0$ and $h_j = 1$, where $z_j$ is "
            "the unit's input.",
            wrong=[
                ([value - 1 for value in g[x]], "The state $h_j = 0$ adds 1."),
                (unbiased, "The hidden biases are missing."),
            ],
            steps=[
                rf"The inputs $z_j = \sum_i x_i w_{{ij}} + b_j$ are $\ln {base} \cdot "
                rf"{q.tex(z[x])}$, so the experts $1 + \exp(z_j)$ are ${q.tex(g[x])}$. An expert "
                "with a very negative input is close to 1: it abstains."
            ],
        ),
        q.quantity(
            r"Compute the score $f(x) = \ln p(x) + \ln Z$ at this $x$.",
            log(mass[x]),
            follow=lambda a: log(prod(a)) if min(a) > 0 else None,
            wrong=[(log(sum(g[x])), "The experts multiply, so their logarithms add.")],
            steps=[
                r"The score is a sum of softplus units, $\sum_j \ln(1 + \exp(z_j))$, or the "
                rf"logarithm of the product: ${q.ln(mass[x])} \approx {q.dec(log(mass[x]))}$."
            ],
        ),
        q.quantity(
            "Compute $Z$.",
            Z,
            decimals=2,
            points=3,
            hint="Add the product of the experts over all four visible states.",
            follow=lambda a: Z - mass[x] + prod(a) if min(a) > 0 else None,
            wrong=[
                (Z - mass[0, 0], "The state $(0, 0)$ counts too."),
                (sum(map(sum, g.values())), "Within one state, the experts multiply."),
            ],
            steps=[
                "Do the same for every visible state."
                + q.table(["$x$", "Experts", "Product"], [[s, g[s], mass[s]] for s in STATES])
                + f"The products add up to $Z = {q.tex(Z)}$."
            ],
        ),
        q.quantity(
            f"Compute $p(x)$ for $x = {q.tex(x)}$.",
            mass[x] / Z,
            follow=lambda a, c: prod(a) / c if c > prod(a) > 0 else None,
            wrong=[(log(mass[x]) / Z, "Divide the product of the experts by $Z$, not the score.")],
            steps=[f"Divide ${q.tex(mass[x])}$ by $Z$, to get ${q.tex(mass[x] / Z)}$."],
        ),
    ]
    return q.Question(described(base, W, b), parts, given={"base": base, "W": W, "b": b, "x": x})
