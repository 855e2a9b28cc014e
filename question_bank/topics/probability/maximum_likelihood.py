"""The maximum-likelihood estimator of a family with one unknown parameter."""

from collections.abc import Callable
from math import factorial
from typing import NamedTuple

from sympy import Rational, log, symbols

from question_bank import authoring as q

n, s, theta = symbols("n s theta")


class Family(NamedTuple):
    """`statistic` gives one point's share of s. `log_likelihood` omits the terms without θ."""

    law: str
    summand: str
    statistic: Callable[[int], q.Exact]
    log_likelihood: q.Exact
    estimator: q.Exact
    domain: q.Domain = q.POSITIVE


def family(name: str, k: int) -> Family:
    match name:
        case "Erlang":
            scale = q.linear((Rational(1, factorial(k - 1)), rf"\theta^{k}"))
            law = rf"{scale} {q.tex(symbols('x') ** (k - 1))} \exp(-\theta x), \quad x > 0"
            return Family(law, "x_i", lambda x: x, k * n * log(theta) - s * theta, k * n / s)
        case "Pareto":
            law = rf"\frac{{\theta \cdot {k}^\theta}}{{x^{{\theta + 1}}}}, \quad x > {k}"
            ell = n * log(theta) - s * theta
            return Family(law, rf"\ln(x_i / {k})", lambda x: log(Rational(x, k)), ell, n / s)
        case "Laplace":
            law = rf"\frac{{1}}{{2 \theta}} \exp(-\lvert x - {k} \rvert / \theta)"
            ell = -n * log(theta) - s / theta
            return Family(law, rf"\lvert x_i - {k} \rvert", lambda x: abs(x - k), ell, s / n)
        case "Gaussian":
            law = rf"\frac{{1}}{{\sqrt{{2 \pi \theta}}}} \exp(-(x - {k})^2 / (2 \theta))"
            ell = -n * log(theta) / 2 - s / (2 * theta)
            return Family(law, f"(x_i - {k})^2", lambda x: (x - k) ** 2, ell, s / n)
    law = rf"\binom{{x + {k - 1}}}{{x}} \theta^{k} (1 - \theta)^x, \quad x = 0, 1, 2, \dots"
    ell = k * n * log(theta) + s * log(1 - theta)
    return Family(law, "x_i", lambda x: x, ell, k * n / (k * n + s), q.PROBABILITY)


@q.template("derivation", minutes=12, difficulty=2)
def maximum_likelihood(rng: q.Random) -> q.Question:
    name = rng.rotate(["Erlang", "Pareto", "Laplace", "Gaussian", "negative binomial"])
    k = rng.integer(2, 5)
    model = family(name, k)
    data = [rng.integer(k + 1 if name == "Pareto" else 1, 9) for _ in range(rng.integer(3, 4))]
    shares = [model.statistic(x) for x in data]
    q.require(sum(shares) != 0)
    sample, over = {n: len(data), s: sum(shares)}, {n: q.COUNT, s: q.POSITIVE}
    score, estimate = model.log_likelihood.diff(theta), model.estimator.subs(sample)
    parts = [
        q.formula(
            r"Derive $\ell'(\theta)$, the derivative of the log-likelihood "
            r"$\ell(\theta) = \ln p(x_1, \dots, x_n \mid \theta)$.",
            score,
            over=over | {theta: model.domain},
            points=3,
            hint=r"The logarithm turns the product into a sum. Drop the terms without $\theta$.",
            wrong=[(score.subs(n, 1), "A term without $x_i$ occurs $n$ times in the sum.")],
            steps=[
                r"By independence, $\ell(\theta) = \sum_i \ln p(x_i \mid \theta)$. Apart from "
                rf"terms without $\theta$, that is $${q.tex(model.log_likelihood)}$$",
                rf"Differentiate. $$\ell'(\theta) = {q.tex(score)}$$",
            ],
        ),
        q.formula(
            r"Derive the maximum-likelihood estimator $\hat{\theta}$.",
            model.estimator,
            over=over,
            points=2,
            wrong=[(1 / model.estimator, "That is its reciprocal.")],
            steps=[
                rf"The only root of $\ell'$ is $$\hat{{\theta}} = {q.tex(model.estimator)}$$ The "
                "derivative is positive below it and negative above it, so it is the maximum."
            ],
        ),
        q.quantity(
            rf"Compute $\hat{{\theta}}$ for the data ${q.tex(data)}$.",
            estimate,
            follow=lambda b: q.value_at(b, sample),
            steps=[
                f"Here $n = {len(data)}$ and $s = {q.signed_sum(shares)}$, so "
                rf"$\hat{{\theta}} = {q.result(estimate)}$."
            ],
        ),
    ]
    limits = r"0 < \theta < 1" if model.domain == q.PROBABILITY else r"\theta > 0"
    return q.Question(
        rf"The points $x_1, \dots, x_n$ are drawn independently from the {name} distribution "
        rf"$$p(x \mid \theta) = {model.law}$$ with an unknown ${limits}$. Write "
        rf"$s = \sum_i {model.summand}$, and assume $s > 0$.",
        parts,
        given={"family": name, "k": k, "data": data},
    )
