"""The posterior of a Gaussian's unknown mean, and the prediction that follows from it."""

from sympy import Matrix, Rational

from question_bank import authoring as q

STORIES = [
    ("A scale reads a parcel's weight", "weight"),
    ("A sonar reads a lake's depth", "depth"),
    ("A probe reads a cellar's temperature", "temperature"),
]


@q.template("calculation", minutes=10, difficulty=2)
def gaussian_mean_posterior(rng: q.Random) -> q.Question:
    scene, unknown = rng.rotate(STORIES)
    noise, spread = rng.sample([1, 2, 3, 4], 2)
    guess, data = rng.integer(4, 10), [rng.integer(4, 12) for _ in range(rng.integer(2, 4))]
    n, total = len(data), sum(data)
    q.require(total != n * guess)

    def posterior(noise_variance: int, prior_variance: int) -> Matrix:
        variance = 1 / (Rational(n, noise_variance) + Rational(1, prior_variance))
        pull = Rational(total, noise_variance) + Rational(guess, prior_variance)
        return Matrix([variance * pull, variance])

    mean, variance = posterior(noise**2, spread**2)
    target = Rational(1, rng.pick([2, 3, 4, 5]))
    needed = noise**2 * (1 / target - Rational(1, spread**2))
    q.require(target < variance and mean.q < 30)
    parts = [
        q.quantity(
            r"The posterior of $\mu$ is Gaussian. Give its mean and variance, in this order.",
            [mean, variance],
            points=4,
            hint=r"Add the log prior and the log-likelihood, and complete the square in $\mu$.",
            wrong=[
                (posterior(noise, spread), "Square the standard deviations."),
                ([Rational(total, n), Rational(noise**2, n)], "The prior is missing."),
                ([mean, 1 / variance], "The second entry is the precision. Take its reciprocal."),
            ],
            steps=[
                rf"The terms in $\mu^2$ show that precisions add. $$\frac{{1}}{{\sigma_n^2}} = "
                f"{q.frac(n, noise**2)} + {q.frac(1, spread**2)} = {q.tex(1 / variance)}$$",
                rf"So $\sigma_n^2 = {q.tex(variance)}$. The readings add up to ${total}$, and the "
                rf"terms in $\mu$ give $$\mu_n = {q.tex(variance)} \left({q.frac(total, noise**2)}"
                rf" + {q.frac(guess, spread**2)}\right) = {q.tex(mean)}$$",
            ],
        ),
        q.quantity(
            "Give the posterior predictive mean and variance of the next reading, in this order.",
            [mean, variance + noise**2],
            points=2,
            follow=lambda a: [a[0], a[1] + noise**2],
            wrong=[
                ([mean, variance], "The next reading has noise of its own."),
                ([mean, noise**2], r"Add the uncertainty that remains about $\mu$."),
            ],
            steps=[
                rf"The reading is $\mu$ plus independent noise. The mean stays ${q.tex(mean)}$, "
                f"and the variance is ${q.tex(variance)} + {noise**2} = "
                f"{q.tex(variance + noise**2)}$."
            ],
        ),
        q.quantity(
            r"What is the smallest total number of readings for which the posterior variance of "
            rf"$\mu$ is at most ${q.tex(target)}$?",
            needed.ceiling(),
            decimals=None,
            points=2,
            wrong=[(noise**2 / target, "The prior contributes some precision too.")],
            steps=[
                rf"The precision must reach ${1 / target}$: ${q.frac('n', noise**2)} + "
                rf"{q.frac(1, spread**2)} \ge {1 / target}$, so $n \ge {q.tex(needed)}$. That "
                f"takes ${needed.ceiling()}$ readings, whatever they show."
            ],
        ),
    ]
    return q.Question(
        rf"{scene} $\mu$, with independent Gaussian errors of mean $0$ and standard deviation "
        f"${noise}$. The readings are ${q.tex(data)}$. The prior on the {unknown} is Gaussian, "
        f"with the mean ${guess}$ and the standard deviation ${spread}$.",
        parts,
        given={"data": data, "noise": noise, "guess": guess, "spread": spread, "target": target},
    )
