"""A Gaussian process on two observations: mean, variance and marginal likelihood."""

from sympy import Matrix, Rational, eye, log, pi

from question_bank import authoring as q
from question_bank.topics.kernels._families import KERNELS


@q.template("calculation", minutes=14, difficulty=2)
def gp_by_hand(rng: q.Random) -> q.Question:
    k = rng.rotate(KERNELS)
    *points, z = rng.sample(k.grid, 3)
    sigma = Rational(1, 2) if k.offset is None else rng.pick([1, 2])
    K, row = k.gram(points), Matrix([k(z, x) for x in points])
    q.require(K[0, 1] and any(row))
    A, alpha = K + sigma**2 * eye(2), Matrix([rng.nonzero(-2, 2), rng.nonzero(-2, 2)])
    y, det = A * alpha, A[0, 0] * A[1, 1] - A[0, 1] ** 2
    q.require(max(map(abs, y)) <= 12)

    def solved(noise: q.Exact, right: q.Exact) -> q.Exact:
        (a, b), (_, c) = (K + noise * eye(2)).tolist()
        return Matrix([[c, -b], [-b, a]]) * right / (a * c - b * b)

    gains = solved(sigma**2, row)
    mean, variance = row.dot(alpha), k(z, z) - row.dot(gains)
    rest = -log(det) / 2 - log(2 * pi)
    evidence = rest - y.dot(alpha) / 2
    weights = q.quantity(
        r"The posterior mean has the form $\sum_i \alpha_i k(x_i, z)$. Compute $\alpha$.",
        alpha,
        points=3,
        hint="The covariance of the targets is that of the function plus that of the noise.",
        wrong=[
            (solved(sigma, y), "Add the variance of the noise, not its standard deviation."),
            (solved(0, y), "Add the variance of the noise to the diagonal."),
        ],
        steps=[
            rf"The targets have the covariance $$A = K + \sigma^2 I = {q.tex(A)}$$ with "
            rf"$\det A = {q.tex(det)}$. Solving $A \alpha = y$ gives $\alpha = {q.tex(alpha)}$."
        ],
    )
    prediction = q.quantity(
        f"Compute the posterior mean of $f(z)$ at $z = {q.tex(z)}$.",
        mean,
        follow=lambda a: row.dot(a),
        wrong=[(row.dot(y), r"Weight the kernel values by $\alpha$, not by the targets.")],
        steps=[
            f"The kernel values with the data are $v = {q.tex(row)}$. So the mean is "
            f"${q.products(alpha, row)} = {q.tex(mean)}$."
        ],
    )
    spread = q.quantity(
        "Compute the posterior variance of the noise-free value $f(z)$.",
        variance,
        points=2,
        wrong=[
            (variance + sigma**2, "That is the variance of a new noisy target."),
            (row.dot(gains), "That is what the data explain. Subtract it from $k(z, z)$."),
        ],
        steps=[
            rf"First, $A^{{-1}} v = {q.tex(gains)}$. Then "
            rf"$$k(z, z) - v^\top A^{{-1}} v = {q.tex(k(z, z))} - {q.tex(row.dot(gains))} = "
            rf"{q.tex(variance)}$$"
        ],
    )
    likelihood = q.quantity(
        r"Compute the log marginal likelihood $\ln p(y \mid x_1, x_2)$.",
        evidence,
        decimals=2,
        points=2,
        hint="It is the log density of a Gaussian in two dimensions.",
        follow=lambda a: rest - y.dot(a) / 2,
        wrong=[
            (evidence + log(2 * pi), r"The constant $-\frac{n}{2} \ln(2 \pi)$ is missing."),
            (evidence + log(det) / 2, "The term with the determinant is missing."),
        ],
        steps=[
            rf"The targets follow $\mathcal{{N}}(0, A)$, and "
            rf"$y^\top A^{{-1}} y = y^\top \alpha = {q.tex(y.dot(alpha))}$. "
            rf"$$-\frac{{1}}{{2}} \cdot {q.tex(y.dot(alpha))} - \frac{{1}}{{2}} {q.ln(det)} - "
            rf"\ln(2 \pi) \approx {q.dec(evidence, 2)}$$"
        ],
    )
    return q.Question(
        rf"A function $f$ has a Gaussian process prior with mean zero and the kernel "
        rf"$k(x, z) = {k.formula}$. At {q.listed('x', points)} we observe $y = {q.tex(y)}$, with "
        rf"independent Gaussian noise of standard deviation $\sigma = {q.tex(sigma)}$.",
        [weights, prediction, spread, likelihood],
        given={"offset": k.offset, "points": points, "z": z, "y": y, "sigma": sigma},
    )
