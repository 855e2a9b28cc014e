"""Exact Shapley values of three features, from the table of all subsets."""

from collections.abc import Callable
from itertools import combinations

from sympy import Rational

from question_bank import authoring as q

# Each function is a weighted sum of two terms in the features u, v and w.
Term = tuple[str, Callable[[int, int, int], int]]
FUNCTIONS: list[tuple[Term, Term]] = [
    (("{u} {v} {w}", lambda u, v, w: u * v * w), ("{u}", lambda u, v, w: u)),
    (("{u} ({v} + {w})", lambda u, v, w: u * (v + w)), ("{w}", lambda u, v, w: w)),
    ((r"{u} \max({v}, {w})", lambda u, v, w: u * max(v, w)), ("{v}", lambda u, v, w: v)),
    ((r"\min({u}, {v} + {w})", lambda u, v, w: min(u, v + w)), ("{w}", lambda u, v, w: w)),
    ((r"\max(x_1, x_2, x_3)", max), ("{u} {v}", lambda u, v, w: u * v)),
    ((r"\min({u}, {v})", lambda u, v, w: min(u, v)), ("{v} {w}", lambda u, v, w: v * w)),
    ((r"\max(0, {u} + {v} - {w})", lambda u, v, w: max(0, u + v - w)), ("{u}", lambda u, v, w: u)),
]
SUBSETS = [subset for size in range(4) for subset in combinations((1, 2, 3), size)]
WEIGHTS = [Rational(1, 3), Rational(1, 6), Rational(1, 6), Rational(1, 3)]


@q.template("calculation", minutes=12, difficulty=2)
def shapley(rng: q.Random) -> q.Question:
    (first, g), (second, h) = rng.rotate(FUNCTIONS)
    baseline = rng.rotate([[0, 0, 0], [rng.integer(-1, 2) for _ in range(3)]])
    x = [rng.pick([n for n in range(-2, 5) if n not in (0, absent)]) for absent in baseline]
    c1, c2 = rng.integer(1, 4), rng.nonzero(-3, 3)
    u, v, w = rng.shuffled([1, 2, 3])
    f = q.linear((c1, first), (c2, second)).format(u=f"x_{u}", v=f"x_{v}", w=f"x_{w}")

    inputs = {S: [x[i - 1] if i in S else baseline[i - 1] for i in (1, 2, 3)] for S in SUBSETS}
    ordered = {S: (z[u - 1], z[v - 1], z[w - 1]) for S, z in inputs.items()}
    value = {S: c1 * g(*z) + c2 * h(*z) for S, z in ordered.items()}
    full, empty = value[1, 2, 3], value[()]
    pairs = {i: [(tuple(sorted({*S, i})), S) for S in SUBSETS if i not in S] for i in (1, 2, 3)}
    gains = {i: [value[larger] - value[S] for larger, S in pairs[i]] for i in pairs}
    phi = {i: sum(a * gain for a, gain in zip(WEIGHTS, gains[i], strict=True)) for i in gains}
    q.require(all(len(set(gains[i])) > 1 for i in (1, 2)) and max(map(abs, value.values())) <= 40)
    q.require(0 not in phi.values() and len(set(phi.values())) > 1)

    def attribution(i: int, points: int, *first_steps: str) -> q.Part:
        rows = [
            [_named(S), weight, f"${value[larger]} - {q.paren(value[S])} = {gain}$"]
            for (larger, S), weight, gain in zip(pairs[i], WEIGHTS, gains[i], strict=True)
        ]
        return q.quantity(
            rf"Compute the Shapley value $\phi_{i}$.",
            phi[i],
            points=points,
            hint=f"Add feature {i} to each of the four subsets that lack it, and weight the gains.",
            wrong=[
                (Rational(sum(gains[i]), 4), "The subsets do not count equally: weight by size."),
                (gains[i][3], "That is the gain when the feature joins last. Use all subsets."),
                (gains[i][0], "That is the gain when the feature joins first. Use all subsets."),
                (Rational(sum(gains[i]), 6), r"Each gain also needs the factor $|S|!\,(2-|S|)!$."),
            ],
            steps=[
                *first_steps,
                f"Feature {i} joins each subset $S$ that lacks it."
                + q.table(["$S$", "Weight", rf"$f(x_{{S \cup \{{{i}\}}}}) - f(x_S)$"], rows),
                rf"$$\phi_{i} = {q.products(WEIGHTS, gains[i])} = {q.tex(phi[i])}$$",
            ],
        )

    subsets = q.table(
        ["$S$", "$x_S$", "$f(x_S)$"], [[_named(S), inputs[S], value[S]] for S in value]
    )
    weights = (
        r"A subset $S$ has the weight $\frac{|S|!\,(d - |S| - 1)!}{d!}$. For $d = 3$, that is "
        r"$\frac{1}{3}$, $\frac{1}{6}$ and $\frac{1}{3}$ for the sizes 0, 1 and 2."
    )
    third = q.quantity(
        r"Find $\phi_3$. You need no further sum over subsets.",
        phi[3],
        points=2,
        hint="What do the three Shapley values add up to?",
        follow=lambda a, b: full - empty - a - b,
        wrong=[(phi[3] + empty, r"The values add up to $f(x) - f(\tilde{x})$, not to $f(x)$.")],
        steps=[
            r"The values add up to $f(x) - f(\tilde{x})$, so"
            rf"$$\phi_3 = {q.signed_sum([full, -empty, -phi[1], -phi[2]])} = {q.tex(phi[3])}$$"
        ],
    )
    return q.Question(
        f"A model computes $$f(x) = {f}$$ Explain its output at $x = {q.tex(x)}$ by Shapley "
        rf"values. An absent feature takes its value in the baseline "
        rf"$\tilde{{x}} = {q.tex(baseline)}$.",
        [
            attribution(
                1, 4, f"Evaluate $f$ for each subset of present features.{subsets}", weights
            ),
            attribution(2, 2),
            third,
        ],
        given={"f": f, "x": x, "baseline": baseline},
    )


def _named(subset: tuple[int, ...]) -> str:
    return rf"$\{{{', '.join(map(str, subset))}\}}$" if subset else r"$\emptyset$"
