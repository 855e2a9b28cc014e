"""The lower bound of EM for one observation, and its gap to the log-likelihood."""

from sympy import Matrix, Rational

from question_bank import authoring as q

# Distributions of powers of two, each given by its negative logarithms.
BITS = {3: [[1, 2, 2]], 4: [[1, 2, 3, 3], [2, 2, 2, 2]]}


@q.template("calculation", minutes=10, difficulty=2)
def jensen_gap(rng: q.Random) -> q.Question:
    c = rng.rotate([3, 4])
    exact_bits, guess_bits = (rng.shuffled(rng.pick(BITS[c])) for _ in range(2))
    counts, surprise = [rng.integer(1, 3) for _ in range(c)], rng.integer(1, 3)
    prior = [Rational(count, sum(counts)) for count in counts]
    posterior, guess = (Matrix([Rational(1, 2**n) for n in b]) for b in (exact_bits, guess_bits))
    joint = posterior / 2**surprise
    likelihood = [joint[i] / prior[i] for i in range(c)]
    q.require(exact_bits != guess_bits and max(likelihood) < 1 and list(posterior) != prior)
    excess = Matrix(exact_bits) - Matrix(guess_bits)
    logs = [-surprise - n for n in excess]
    bound, gap = guess.dot(logs), guess.dot(excess)
    parts = [
        q.quantity(
            r"Compute the log-likelihood $\log_2 p(x)$.",
            -surprise,
            points=2,
            wrong=[(sum(joint), "That is $p(x)$. Take its logarithm.")],
            steps=[
                rf"The products $p(x, z) = p(z) \, p(x \mid z)$ are ${q.tex(joint)}$. They add up "
                rf"to $p(x) = {q.tex(sum(joint))}$, so $\log_2 p(x) = {-surprise}$."
            ],
        ),
        q.quantity(
            r"Write $p(x) = \sum_z q(z) \, p(x, z)/q(z)$, and apply Jensen's inequality. Compute "
            r"the lower bound on $\log_2 p(x)$ that results.",
            bound,
            points=3,
            hint="The logarithm of a mean under $q$ is at least the mean of the logarithms.",
            wrong=[
                (bound - guess.dot(guess_bits), "Divide $p(x, z)$ by $q(z)$ inside the logarithm."),
                (sum(logs), "Weight each logarithm by $q(z)$."),
            ],
            steps=[
                rf"The ratios $p(x, z)/q(z)$ have the logarithms ${q.tex(logs)}$. Their mean "
                rf"under $q$ is $${q.products(guess, logs)} = {q.tex(bound)}$$"
            ],
        ),
        q.quantity(
            r"Give $\operatorname{KL}(q(z) \parallel p(z \mid x))$, to base 2.",
            gap,
            hint="How is this divergence related to your two results?",
            follow=lambda a, b: a - b if a > b else None,
            wrong=[(-gap, "A KL divergence is never negative: it is the likelihood's lead.")],
            steps=[
                "It is the gap between the log-likelihood and the bound: "
                f"${-surprise} - {q.paren(bound)} = {q.tex(gap)}$."
            ],
        ),
        q.quantity(
            "Which distribution $q$ makes the bound largest?",
            posterior,
            points=2,
            wrong=[
                (prior, "The prior ignores $x$. The gap closes at the posterior."),
                (joint, "Divide by $p(x)$, so that $q$ adds up to one."),
                (Matrix(likelihood) / sum(likelihood), "The prior is missing."),
            ],
            steps=[
                "The gap vanishes only at the posterior, which is what the E-step computes. "
                f"$$q = p(x, z)/p(x) = {q.tex(posterior)}$$"
            ],
        ),
    ]
    rows = zip(range(1, c + 1), prior, likelihood, guess, strict=True)
    return q.Question(
        "A model has a latent variable $z$. The table gives its prior, the probability of one "
        "observation $x$, and a guess $q$ at the distribution of $z$. All logarithms have base 2."
        + q.table(["$z$", "$p(z)$", r"$p(x \mid z)$", "$q(z)$"], rows),
        parts,
        given={"prior": prior, "likelihood": likelihood, "q": guess},
    )
