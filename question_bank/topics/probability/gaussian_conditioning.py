"""The marginal, the conditional and the ellipse of a Gaussian in the plane."""

from sympy import Matrix, Rational, eye, sqrt

from question_bank import authoring as q


@q.template("calculation", minutes=12, difficulty=2)
def gaussian_conditioning(rng: q.Random) -> q.Question:
    i, j = rng.rotate([(0, 1), (1, 0)])
    u, v = rng.shuffled(rng.pick([(1, 1), (1, 2), (1, 3), (2, 3)]))
    axis = Matrix([u, rng.pick([-1, 1]) * v])
    small, stretch, radius = rng.integer(1, 4), rng.integer(1, 3), rng.integer(2, 3)
    cov, large = small * eye(2) + stretch * axis * axis.T, small + stretch * axis.dot(axis)
    mean, gap = rng.vector(2, -3, 4), rng.nonzero(-3, 3)
    q.require(large < 25)
    gain, seen = Rational(cov[i, j], cov[j, j]), mean[j] + gap
    centre, spread = mean[i] + gain * gap, cov[i, i] - gain * cov[i, j]
    lengths = radius * Matrix([sqrt(large), sqrt(small)])
    hidden, known = f"x_{i + 1}", f"x_{j + 1}"
    parts = [
        q.quantity(
            f"Give the mean and the variance of the marginal $p({hidden})$, in this order.",
            [mean[i], cov[i, i]],
            wrong=[([mean[i], spread], "That variance belongs to the conditional.")],
            steps=[f"A marginal keeps its own entries: ${q.tex([mean[i], cov[i, i]])}$."],
        ),
        q.quantity(
            rf"Give the mean and the variance of $p({hidden} \mid {known} = {seen})$, in this "
            "order.",
            [centre, spread],
            points=3,
            hint=f"The mean moves by the covariance over the variance of ${known}$, for each unit "
            f"by which ${known}$ exceeds its own mean.",
            wrong=[
                ([centre, cov[i, i]], f"Knowing ${known}$ also lowers the variance."),
                ([mean[i] + gain * seen, spread], f"Subtract the mean of ${known}$ first."),
                ([mean[i] - gain * gap, spread], "The mean moves the other way."),
            ],
            steps=[
                rf"The gain is $g = \Sigma_{{12}} / \Sigma_{{{j + 1}{j + 1}}} = {q.tex(gain)}$.",
                rf"The mean is $\mu_{i + 1} + g ({known} - \mu_{j + 1}) = {mean[i]} + "
                f"{q.products([gain], [gap])} = {q.tex(centre)}$.",
                rf"The variance is $\Sigma_{{{i + 1}{i + 1}}} - g \Sigma_{{12}} = {cov[i, i]} - "
                f"{q.products([gain], [cov[i, j]])} = {q.tex(spread)}$.",
            ],
        ),
        q.quantity(
            rf"The contour $(x - \mu)^\top \Sigma^{{-1}} (x - \mu) = {radius**2}$ is an ellipse. "
            "Give the lengths of its two semi-axes, the longer first.",
            lengths,
            points=2,
            hint="The eigenvalues are the variances along the axes.",
            wrong=[
                (radius * Matrix([large, small]), "Take the square roots of the eigenvalues."),
                (lengths / radius, f"This contour lies at ${radius}$ standard deviations."),
                (lengths * radius, f"The radius is the square root of ${radius**2}$."),
            ],
            steps=[
                rf"The eigenvalues solve $\lambda^2 - {large + small} \lambda + {large * small} "
                f"= 0$, so they are ${large}$ and ${small}$.",
                rf"The semi-axes are ${radius} \sqrt{{\lambda}}$, so ${q.result(lengths)}$.",
            ],
        ),
        q.quantity(
            "Give a vector along the longer axis.",
            axis,
            up_to="scale",
            wrong=[([-axis[1], axis[0]], "That is the shorter axis.")],
            steps=[
                rf"Solve $(\Sigma - {large} I) v = 0$. $${q.tex(cov - large * eye(2))} v = 0$$ "
                f"One solution is $v = {q.tex(axis)}$."
            ],
        ),
    ]
    return q.Question(
        rf"The vector $x = (x_1, x_2)$ is Gaussian, with the mean $\mu = {q.tex(mean)}$ and the "
        rf"covariance $$\Sigma = {q.tex(cov)}$$",
        parts,
        given={"mean": mean, "cov": cov, "observed": j, "value": seen, "radius": radius},
    )
