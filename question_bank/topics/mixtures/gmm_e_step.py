"""One responsibility of a simplified or a full Gaussian mixture, and on to the M-step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sympy import Matrix, Rational, diag, exp

from question_bank import authoring as q

Point = tuple[int, ...]
GRIDS: dict[int, list[Point]] = {
    1: [(i,) for i in range(-2, 6)],
    2: [(i, j) for i in range(4) for j in range(4)],
}
UNEQUAL = [Rational(n, m) for m in (3, 4, 5) for n in range(1, m) if 2 * n != m]


@dataclass(frozen=True)
class Mixture:
    """Component i contributes weights[i] / prod(stds[i]) * exp(-gamma * D_i)."""

    full: bool
    means: Sequence[Point]
    stds: Sequence[Point]
    weights: Sequence[q.Exact]
    gamma: q.Exact

    @property
    def factors(self) -> list[q.Exact]:
        return [Rational(w, math.prod(s)) for w, s in zip(self.weights, self.stds, strict=True)]

    def distances(self, x: Point, power: int = 2) -> list[q.Exact]:
        return [
            sum(Rational((a - m) ** 2, s**power) for a, m, s in zip(x, mean, std, strict=True))
            for mean, std in zip(self.means, self.stds, strict=True)
        ]

    def responsibility(self, D: Sequence[q.Exact]) -> q.Exact:
        """Of the first component, for a point at the squared distances `D`."""
        f = self.factors
        return 1 / (
            1 + sum(f[i] / f[0] * exp(self.gamma * (D[0] - D[i])) for i in range(1, len(f)))
        )


@q.template("calculation", minutes=14, difficulty=2)
def gmm_e_step(rng: q.Random) -> q.Question:
    full, d, c = rng.rotate([(False, 2, 2), (True, 1, 2), (False, 1, 3), (True, 2, 2)])
    means, points = rng.sample(GRIDS[d], c), rng.sample(GRIDS[d], 3)
    if full:
        alpha, stds = (
            rng.pick(UNEQUAL),
            rng.sample([(1,), (2,), (3,)] if d == 1 else [(1, 1), (1, 2), (2, 1), (2, 2)], 2),
        )
        model = Mixture(full, means, stds, [alpha, 1 - alpha], Rational(1, 2))
    else:
        model = Mixture(full, means, [(1,) * d] * c, [1] * c, Rational(1, rng.pick([1, 2, 4])))
    D = model.distances(points[0])
    q.require(0 not in D and len(set(D)) == c and model.gamma * max(D) <= 5)
    q.require(model.gamma * abs(D[0] - min(D[1:])) <= 2)
    r = model.responsibility(D)
    others = [q.round_to(model.responsibility(model.distances(x)), 1) for x in points[1:]]
    q.require(Rational(1, 4) < sum(others) < 2)
    return q.Question(
        f"{_described(model)}Run one iteration of EM on the points {q.listed('x', points)}.",
        [*_e_step(model, points[0]), *_m_step(full, points, r, others)],
        given={**vars(model), "points": points, "others": others},
    )


def _described(model: Mixture) -> str:
    numbers, means = range(1, len(model.means) + 1), map(q.plain, model.means)
    if not model.full:
        return (
            r"A simplified Gaussian mixture has equally likely components, with $p(x \mid z = i) "
            rf"\propto \exp(-\gamma \lVert x - \mu_i \rVert^2)$ and $\gamma = "
            rf"{q.tex(model.gamma)}$."
        ) + q.table(["$i$", r"$\mu_i$"], zip(numbers, means, strict=True))
    spread = r"\sigma_i^2" if len(model.means[0]) == 1 else r"\Sigma_i"
    covs = (q.plain(diag(*std) ** 2) for std in model.stds)
    return (
        rf"A Gaussian mixture has the weights $\alpha_i$ and the components "
        rf"$\mathcal{{N}}(\mu_i, {spread})$."
    ) + q.table(
        ["$i$", r"$\alpha_i$", r"$\mu_i$", f"${spread}$"],
        zip(numbers, model.weights, means, covs, strict=True),
    )


def _e_step(model: Mixture, x: Point) -> list[q.Part]:
    if not model.full:
        distance, joint = r"\lVert x_1 - \mu_i \rVert^2", r"\exp(-\gamma D_i)"
    elif len(x) == 1:
        distance, joint = r"(x_1 - \mu_i)^2/\sigma_i^2", r"\frac{\alpha_i}{\sigma_i} \exp(-D_i/2)"
    else:
        distance = r"(x_1 - \mu_i)^\top \Sigma_i^{-1} (x_1 - \mu_i)"
        joint = r"\frac{\alpha_i}{\sqrt{\det \Sigma_i}} \exp(-D_i/2)"
    D, gamma, c = model.distances(x), model.gamma, len(model.means)
    r = model.responsibility(D)

    def written_out(i: int) -> str:
        squares = [q.power(a - m, 2) for a, m in zip(x, model.means[i], strict=True)]
        scaled = (q.frac(square, s**2) for square, s in zip(squares, model.stds[i], strict=True))
        return f"$D_{i + 1} = {' + '.join(scaled if model.full else squares)} = {q.tex(D[i])}$"

    def but(**slip: q.Exact) -> q.Exact:
        return replace(model, **slip).responsibility(D)

    terms = [q.linear((model.factors[i], rf"\exp({q.tex(-gamma * D[i])})")) for i in range(c)]
    return [
        q.quantity(
            f"Compute $D_i = {distance}$ for each component $i$, in order.",
            D,
            points=2,
            wrong=[
                (model.distances(x, 0), "Divide each squared difference by its variance."),
                (model.distances(x, 1), "Divide by the variance, not the standard deviation."),
                ([gamma * value for value in D], "The exponent's factor is not part of $D_i$."),
            ],
            steps=[", ".join(map(written_out, range(c))) + "."],
        ),
        q.quantity(
            r"E-step: compute the responsibility $r_1 = q(z = 1 \mid x_1)$.",
            r,
            points=3,
            hint="Use Bayes' rule. Factors that all components share cancel.",
            follow=lambda a: model.responsibility(a) if max(a) - min(a) > 0 else None,
            wrong=[
                (but(weights=[1] * c), "You left out the mixing weights."),
                (but(stds=[(1,)] * c), "The Gaussians' normalisers differ, so they do not cancel."),
                (but(gamma=1), "You left out the factor of $D_i$ in the exponent."),
                (but(gamma=-gamma), "The exponent is negative: nearer means more likely."),
                (model.factors[0] * exp(-gamma * D[0]), "Divide by the sum over all components."),
            ],
            steps=[
                rf"Apart from a shared factor, $p(z = i)\, p(x_1 \mid z = i)$ is ${joint}$.",
                rf"By Bayes' rule, "
                rf"$$r_1 = {q.frac(terms[0], ' + '.join(terms))} \approx {q.dec(r)}$$",
            ],
        ),
    ]


def _m_step(full: bool, points: list[Point], r: q.Exact, others: list[q.Exact]) -> list[q.Part]:
    def size(r: q.Exact) -> q.Exact:
        return (r + sum(others)) / (3 if full else 1)

    def mean(r: q.Exact) -> q.Exact:
        return Matrix(points).T * Matrix([r, *others]) / (r + sum(others))

    # A student who carries three decimals of r, and of the size, must reach the same digits.
    short = q.round_to(r, 3)
    total, new_mean = short + sum(others), mean(r)
    q.require(all(abs(coordinate) > 0.06 for coordinate in mean(short)))
    carried = mean(short) * size(short) / q.round_to(size(short), 3)
    q.require(q.dec(mean(short), 2) == q.dec(carried, 2) == q.dec(new_mean, 2))
    q.require(q.round_to(size(r), 3) == q.round_to(size(short), 3))
    shares = [q.dec(share) for share in (short, *others)]
    weighted = q.products(shares, map(q.plain, points))
    return [
        q.quantity(
            f"For the other points, take $r_2 = {shares[1]}$ and $r_3 = {shares[2]}$ as the "
            "responsibilities of component 1. M-step: compute "
            + (r"its new weight $\alpha_1$." if full else "its effective number of points $N_1$."),
            size(r),
            follow=lambda b: size(b) if 0 < b < 1 else None,
            wrong=[(r + sum(others), "Divide by the number of points.")],
            steps=[
                rf"$N_1 = r_1 + r_2 + r_3 \approx {' + '.join(shares)} = {q.dec(total)}$"
                + (rf", so $\alpha_1 = N_1/3 \approx {q.dec(size(r))}$." if full else ".")
            ],
        ),
        q.quantity(
            r"Compute its new mean $\mu_1$.",
            q.plain(new_mean),
            decimals=2,
            points=2,
            hint="It is an average of all three points, weighted by the responsibilities.",
            follow=lambda b: mean(b) if 0 < b < 1 else None,
            wrong=[
                (q.plain(mean(short) * total / 3), "Divide by $r_1 + r_2 + r_3$, not by 3."),
                (q.plain(mean(short) * total), "Divide the weighted sum by $r_1 + r_2 + r_3$."),
            ],
            steps=[
                r"The new mean is a weighted average. $$\mu_1 = \frac{r_1 x_1 + r_2 x_2 + r_3 x_3}"
                rf"{{N_1}} \approx {q.frac(weighted, q.dec(total))} \approx "
                f"{q.dec(q.plain(new_mean), 2)}$$"
            ],
        ),
    ]
