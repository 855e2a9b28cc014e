"""The log odds of two classes from one family of distributions, and where they vanish."""

from collections.abc import Callable

from sympy import Symbol, log

from question_bank import authoring as q

x, theta = Symbol("x"), Symbol("theta")

# The name, the law in terms of θ, where x lives, and ln p(x | θ) = slope(θ) x + offset(θ) + h(x).
FAMILIES: list[tuple[str, str, q.Domain, Callable[[q.Exact], q.Exact]]] = [
    ("exponential", r"\theta \exp(-\theta x)", q.POSITIVE, lambda t: (-t, log(t))),
    (
        "Poisson",
        r"\frac{\theta^x}{x!} \exp(-\theta)",
        q.Domain(0, whole=True),
        lambda t: (log(t), -t),
    ),
    ("Gaussian", r"\frac{1}{\sqrt{\pi}} \exp(-(x - \theta)^2)", q.REAL, lambda t: (2 * t, -t * t)),
]


@q.template("derivation", minutes=10, difficulty=2)
def log_odds_boundary(rng: q.Random) -> q.Question:
    family, law, support, log_law = rng.rotate(FAMILIES)
    known, prior = rng.integer(2, 9), rng.probability(rng.integer(3, 10))
    odds, larger = prior / (1 - prior), q.Domain(known)
    q.require(odds != 1)
    (slope1, offset1), (slope2, offset2) = log_law(theta), log_law(known)
    slope, offset = slope1 - slope2, offset1 - offset2 + log(odds)
    g = slope * x + offset
    log_odds = q.formula(
        r"Derive $g(x) = \ln P(\omega_1 \mid x) - \ln P(\omega_2 \mid x)$.",
        g,
        over={x: support, theta: larger},
        points=3,
        hint="Apply Bayes' rule to both posteriors. The evidence $p(x)$ cancels.",
        wrong=[
            (g - log(odds), "That is the log-likelihood ratio. The priors are missing."),
            (g - log(odds) + 2 * prior - 1, "Add the logarithms of the priors, not the priors."),
        ],
        steps=[
            r"The evidence cancels: $g(x) = \ln p(x \mid \omega_1) - \ln p(x \mid \omega_2) + "
            rf"{q.ln(odds)}$, where the last term comes from the priors.",
            r"Apart from a term without $\theta$, which cancels too, $\ln p(x \mid \theta)$ is "
            f"${q.linear((slope1, 'x'), (offset1, ''))}$. So"
            f"$$g(x) = {q.linear((slope, 'x'))} + {q.paren(offset1 - offset2)} + {q.ln(odds)}$$",
        ],
    )
    root = q.formula(
        "Solve $g(x^*) = 0$ for the threshold $x^*$, which may be any real number.",
        -offset / slope,
        over={theta: larger},
        points=2,
        follow=lambda a: -a.subs(x, 0) / a.diff(x) if a.subs(x, 0) != 0 else None,
        steps=[f"$g$ is linear in $x$, so $$x^* = {q.frac(-offset, slope)}$$"],
    )
    return q.Question(
        rf"Two classes have {family} likelihoods $$p(x \mid \theta) = {law}$$ Class $\omega_1$ has "
        rf"a parameter $\theta > {known}$, and class $\omega_2$ has the parameter ${known}$. "
        rf"The prior is $P(\omega_1) = {q.tex(prior)}$.",
        [log_odds, root],
        given={"family": family, "known": known, "prior": prior},
    )
