"""The M-step of a Gaussian mixture, with full and with restricted covariances."""

from functools import cache
from itertools import permutations
from operator import mul

from sympy import Matrix, diag, ones

from question_bank import authoring as q

# One component's responsibilities for four points, in tenths. The components' sizes are 1.5 and
# 2.5: a size of 1 would hide a missing division, and equal sizes a missing weight.
TENTHS = [(1, 1, 4, 9), (1, 1, 5, 8), (1, 1, 6, 7), (1, 2, 4, 8), (1, 3, 3, 8), (2, 2, 4, 7)]


@q.template("calculation", minutes=12, difficulty=2)
def gmm_covariances(rng: q.Random) -> q.Question:
    d, tenths, order = rng.rotate([1, 2]), rng.pick(TENTHS), rng.shuffled(range(4))
    X = Matrix([rng.pick(_tidy_coordinates(tenths)) for _ in range(d)]).T[order, :]
    r = Matrix(rng.pick([tenths, [10 - k for k in tenths]]))[order, :] / 10
    size, rest = sum(r), ones(4, 1) - r

    def plain(value: q.Exact) -> q.Exact:
        return value[0] if d == 1 else value

    def scatter(r: q.Exact, centre: q.Exact) -> q.Exact:
        centred = X - ones(4, 1) * centre.T
        return plain(centred.T * diag(*r) * centred)

    mean, other_mean = X.T * r / size, X.T * rest / (4 - size)
    own, other = scatter(r, mean), scatter(rest, other_mean)
    cov, name = own / size, r"\sigma_1^2" if d == 1 else r"\Sigma_1"
    q.require(d == 1 or (cov.det() != 0 and cov[0, 1] != 0 and cov[0, 0] != cov[1, 1]))
    points = [plain(X.row(n).T) for n in range(4)]
    offsets = ", ".join(f"${q.tex(x - plain(mean))}$" for x in points)
    parts = [
        q.quantity(
            r"Compute the new weight $\alpha_1$.",
            size / 4,
            wrong=[(size, "Divide by the number of points.")],
            steps=[
                rf"The responsibilities add up to $N_1 = {q.tex(size)}$, so $\alpha_1 = N_1/4 = "
                rf"{q.tex(size / 4)}$."
            ],
        ),
        q.quantity(
            r"Compute the new mean $\mu_1$.",
            plain(mean),
            points=2,
            wrong=[
                (plain(X.T * r / 4), "Divide by the sum of the responsibilities, not by 4."),
                (plain(X.T * r), "Divide the weighted sum by the sum of the responsibilities."),
            ],
            steps=[
                rf"Take the weighted average. $$\mu_1 = \frac{{1}}{{N_1}} \sum_n r_n x_n = "
                rf"{q.products([1 / size], [plain(X.T * r)])} = {q.tex(plain(mean))}$$"
            ],
        ),
        q.quantity(
            f"Compute the new {'variance' if d == 1 else 'covariance matrix'} ${name}$.",
            cov,
            points=3,
            hint="Weight each point's squared offset from the new mean, as you did for the mean.",
            follow=lambda b: scatter(r, Matrix([b])) / size,
            wrong=[
                (own / 4, "Divide by the sum of the responsibilities, not by 4."),
                (own, "Divide the weighted sum by the sum of the responsibilities."),
                (own / 3, "Maximum likelihood divides by the sum of the responsibilities."),
                (scatter(r, 0 * mean) / size, "Subtract the mean first."),
            ],
            steps=[
                rf"The offsets from $\mu_1$ are {offsets}. Weight their "
                f"{'squares' if d == 1 else 'outer products'} by $r_n$, add them up and divide by "
                f"$N_1$. $${name} = {q.products([1 / size], [own])} = {q.tex(cov)}$$"
            ],
        ),
        _tied(size, own, other, other_mean[0]) if d == 1 else _isotropic(cov),
    ]
    return q.Question(
        "A Gaussian mixture has two components. The E-step has given the first of them these "
        "responsibilities $r_n$. Carry out the maximum-likelihood M-step."
        + q.table(["$x_n$", "$r_n$"], ((x, f"${q.dec(r[n])}$") for n, x in enumerate(points))),
        parts,
        given={"X": X, "r": r},
    )


@cache
def _tidy_coordinates(tenths: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Four different numbers whose means under the two components are whole, and differ."""

    def tidy(x: tuple[int, ...]) -> bool:
        weighted = sum(map(mul, tenths, x))
        first, rest = divmod(weighted, sum(tenths))
        second, other_rest = divmod(10 * sum(x) - weighted, 40 - sum(tenths))
        return rest == other_rest == 0 and first != second

    return list(filter(tidy, permutations(range(10), 4)))


def _tied(size: q.Exact, own: q.Exact, other: q.Exact, other_mean: q.Exact) -> q.Part:
    return q.quantity(
        "Suppose that both components must share one variance. Compute its new value.",
        (own + other) / 4,
        points=3,
        hint="The second component has the responsibilities $1 - r_n$, and a mean of its own.",
        follow=lambda c: (size * c + other) / 4,
        wrong=[((own / size + other / (4 - size)) / 2, "Weight the variances by $N_1$ and $N_2$.")],
        steps=[
            rf"With the responsibilities $1 - r_n$, the second mean is $\mu_2 = {other_mean}$, and "
            f"the weighted squared offsets from it add up to ${q.tex(other)}$. Pool both sums. "
            rf"$$\sigma^2 = \frac{{1}}{{4}} \left({q.signed_sum([own, other])}\right) = "
            f"{q.tex((own + other) / 4)}$$"
        ],
    )


def _isotropic(cov: q.Exact) -> q.Part:
    return q.quantity(
        r"Suppose that $\Sigma_1$ must have the form $\sigma^2 I$. Compute the new $\sigma^2$.",
        cov.trace() / 2,
        follow=lambda c: c.trace() / 2,
        wrong=[(cov.trace(), "That is the mean squared distance. Divide by the dimension.")],
        steps=[
            r"It is the mean of the diagonal. $$\sigma^2 = \frac{1}{2} \left("
            rf"{q.signed_sum(cov.diagonal())}\right) = {q.tex(cov.trace() / 2)}$$"
        ],
    )
