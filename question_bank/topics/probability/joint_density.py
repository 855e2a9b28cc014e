"""From a joint density to a marginal, its distribution function and a conditional mean."""

from math import gcd

from sympy import Rational, symbols

from question_bank import authoring as q

x, y = symbols("x y")

# The powers of x and y in each of the density's two terms.
SHAPES = [((1, 0), (0, 1)), ((2, 0), (0, 1)), ((1, 1), (0, 0)), ((1, 0), (0, 2))]


def integral(power: int, end: q.Exact) -> q.Exact:
    """The integral of a power of the variable, from 0 to `end`."""
    return end ** (power + 1) * Rational(1, power + 1)


@q.template("calculation", minutes=12, difficulty=1)
def joint_density(rng: q.Random) -> q.Question:
    shape, factors = rng.rotate(SHAPES), [rng.integer(1, 5), rng.integer(1, 5)]
    width, height = rng.integer(2, 4), rng.integer(1, 3)
    t = rng.integer(1, width - 1)
    terms = [(k, i, j) for k, (i, j) in zip(factors, shape, strict=True)]
    mass: q.Exact = sum(k * integral(i, width) * integral(j, height) for k, i, j in terms)
    q.require(gcd(*factors) == 1 and mass.p < 150)
    f: q.Exact = sum(k * x**i * y**j for k, i, j in terms)
    over_y: q.Exact = sum(k * x**i * integral(j, height) for k, i, j in terms)
    below = sum(k * integral(i, t) * integral(j, height) for k, i, j in terms)
    moment = sum(k * t**i * integral(j + 1, height) for k, i, j in terms)
    c, cut = 1 / mass, over_y.subs(x, t)
    parts = [
        q.quantity(
            "Find $c$.",
            c,
            decimals=None,
            points=2,
            hint="A density integrates to one.",
            wrong=[(mass, "That is the integral without $c$. Take its reciprocal.")],
            steps=[
                rf"Integrate over $y$ first. $$\int_0^{height} {q.paren(f)}\, dy = "
                f"{q.tex(over_y)}$$",
                f"Its integral over $x$ from $0$ to ${width}$ is ${q.tex(mass)}$, so "
                f"$c = {q.tex(c)}$.",
            ],
        ),
        q.formula(
            "Give the marginal density $p(x)$.",
            c * over_y,
            over={x: q.Domain(0, width)},
            points=2,
            follow=lambda a: a * over_y,
            wrong=[(over_y, "The factor $c$ is missing.")],
            steps=[rf"Integrate $y$ out, as above. $$p(x) = {q.tex(c)} \cdot {q.paren(over_y)}$$"],
        ),
        q.quantity(
            rf"Compute the distribution function $F({t}) = P(x \le {t})$.",
            c * below,
            follow=lambda a: a * below,
            wrong=[(c * cut, "That is the density at this point. Integrate up to it.")],
            steps=[
                rf"Integrate the marginal. $$F({t}) = \int_0^{t} p(x)\, dx = "
                rf"{q.tex(c)} \cdot {q.tex(below)} = {q.tex(c * below)}$$"
            ],
        ),
        q.quantity(
            rf"Compute the conditional mean $\mathbb{{E}}[y \mid x = {t}]$.",
            moment / cut,
            points=2,
            hint="Divide the joint density by the marginal. The constant $c$ cancels.",
            wrong=[
                (c * moment, f"Divide by $p(x)$ at ${t}$: a slice of the joint is no density."),
                (Rational(height, 2), "Given $x$, the variable $y$ is not uniform."),
            ],
            steps=[
                rf"The constant cancels from the conditional. $$p(y \mid x = {t}) = "
                f"{q.frac(f.subs(x, t), cut)}$$",
                f"The integral of $y$ times the numerator is ${q.tex(moment)}$. Divided by "
                f"${q.tex(cut)}$, that gives ${q.tex(moment / cut)}$.",
            ],
        ),
    ]
    return q.Question(
        rf"Two variables have the joint density $$p(x, y) = c \cdot {q.paren(f)}$$ for "
        rf"$0 \le x \le {width}$ and $0 \le y \le {height}$. Elsewhere it is zero.",
        parts,
        given={"f": f, "width": width, "height": height, "t": t},
    )
