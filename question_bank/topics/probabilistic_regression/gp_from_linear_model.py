"""From Bayesian regression on one feature to a Gaussian process and its best prior."""

from sympy import Matrix, symbols

from question_bank import authoring as q

x, z, v = symbols("x z v")


@q.template("derivation", minutes=16, difficulty=3)
def gp_from_linear_model(rng: q.Random) -> q.Question:
    feature = rng.rotate([x, x**2, x + 1, x**2 - 1])
    inputs, y = sorted(rng.sample(range(-2, 3), 3)), rng.vector(3, -4, 4)
    phi, noise = Matrix([feature.xreplace({x: point}) for point in inputs]), rng.integer(2, 4)
    S, T = phi.dot(phi), phi.dot(y)
    q.require(10 * (T**2 - noise * S) >= S**2)
    mean, variance = T * v / (S * v + noise), noise * v / (S * v + noise)
    best, kernel = (T**2 - noise * S) / S**2, v * feature * feature.xreplace({x: z})
    posterior = q.formula(
        "Derive the mean and the variance of the posterior of $w$, in this order.",
        [mean, variance],
        over={v: q.POSITIVE},
        points=3,
        hint="Collect the terms in $w^2$ and in $w$ in the log posterior.",
        wrong=[
            ([mean, 1 / variance], "The second entry is the precision. Invert it."),
            ([T / S, noise / S], "The prior is missing."),
        ],
        steps=[
            rf"The features are $\phi = {q.tex(phi)}$, so $\phi^\top \phi = {S}$ and "
            rf"$\phi^\top y = {T}$. Up to a constant, the log posterior is "
            rf"$$-\frac{{1}}{{2}} \left({q.frac(S, noise)} + \frac{{1}}{{v}}\right) w^2 + "
            rf"{q.frac(T, noise)} w$$",
            f"The bracket is the precision, so the variance is ${q.tex(variance)}$. The mean is "
            f"this times the coefficient of $w$, which gives ${q.tex(mean)}$.",
        ],
    )
    predictive = q.formula(
        "Derive the predictive variance of a new noisy target at the input $x$.",
        feature**2 * variance + noise,
        over={x: q.REAL, v: q.POSITIVE},
        points=2,
        follow=lambda a: feature**2 * a[1] + noise,
        wrong=[(feature**2 * variance, "A new target has noise of its own.")],
        steps=[
            rf"The weight and the new noise are independent, so their variances add. "
            rf"$${q.power(feature, 2)} \cdot {q.tex(variance)} + {noise}$$"
        ],
    )
    covariance = q.formula(
        "Before any data, $f$ is a Gaussian process. Derive its kernel $k(x, z)$, the covariance "
        "of $f(x)$ and $f(z)$.",
        kernel,
        over={x: q.REAL, z: q.REAL, v: q.POSITIVE},
        wrong=[
            (kernel / v, "The prior variance scales the kernel."),
            (kernel + noise, "$f$ is free of noise."),
        ],
        steps=[
            rf"The mean is zero, so "
            rf"$k(x, z) = \mathbb{{E}}[w^2] \phi(x) \phi(z) = {q.tex(kernel)}$."
        ],
    )
    evidence = q.quantity(
        "Find the $v$ that maximises the marginal likelihood of the three targets.",
        best,
        points=3,
        hint="The targets' covariance has the vector of features as an eigenvector. Only that "
        "eigenvalue depends on $v$.",
        wrong=[(T**2 / S**2, "The noise explains a part of the targets' variance too.")],
        steps=[
            rf"The targets have the covariance $v \phi \phi^\top + {noise} I$. Along $\phi$ its "
            rf"eigenvalue is $s = {q.tex(S * v + noise)}$, and the others do not depend on $v$.",
            rf"The squared component of $y$ along $\phi$ is "
            rf"$c = (\phi^\top y)^2 / \phi^\top \phi = {q.tex(T**2 / S)}$. So we maximise "
            rf"$-\frac{{1}}{{2}} (\ln s + c / s)$, which gives $s = c$ and $v = {q.tex(best)}$.",
        ],
    )
    return q.Question(
        rf"Let $f(x) = w \phi(x)$, with the feature $\phi(x) = {q.tex(feature)}$ and a prior on "
        rf"$w$ that is Gaussian with mean zero and variance $v$. Each target is $f(x)$ plus "
        rf"independent Gaussian noise of variance ${noise}$. At the inputs ${q.tex(inputs)}$, the "
        rf"targets are $y = {q.tex(y)}$.",
        [posterior, predictive, covariance, evidence],
        given={"feature": feature, "inputs": inputs, "y": y, "noise": noise},
    )
