"""PCA of four points in the plane, through to a reconstruction."""

from sympy import Matrix, sqrt

from question_bank import authoring as q

# Uncorrelated, centred coordinates of four points along the first and the second axis.
SHAPES = [
    [(2, 0), (-2, 0), (0, 1), (0, -1)],
    [(1, 1), (1, -1), (-2, 0), (0, 0)],
    [(-1, 1), (-1, -1), (-1, 0), (3, 0)],
    [(2, 1), (2, -1), (-2, 1), (-2, -1)],
]


def eigenvalues(C: q.Exact) -> q.Exact:
    middle, radius = C.trace() / 2, sqrt((C[0, 0] - C[1, 1]) ** 2 / 4 + C[0, 1] ** 2)
    return Matrix([middle + radius, middle - radius])


@q.template("calculation", minutes=14, difficulty=1)
def pca_by_hand(rng: q.Random) -> q.Question:
    scores = Matrix(rng.shuffled(rng.rotate(SHAPES)))
    u = Matrix(rng.shuffled([1, rng.nonzero(-2, 2)]))
    v, mean, z = Matrix([-u[1], u[0]]), rng.vector(2, -3, 3), rng.vector(2, -4, 4)
    q.require(v.dot(mean) and u.dot(z - mean) and v.dot(z - mean))
    Z = scores * Matrix([u.T, v.T])
    X, C = Z + Matrix([mean.T] * 4), Z.T * Z / 4
    values = eigenvalues(C)

    def rebuilt(axis: q.Exact) -> q.Exact:
        return mean + axis * axis.dot(z - mean) / axis.dot(axis)

    q.require(not any(0 < 2 * abs(entry) <= 1 for entry in rebuilt(u)))

    covariance = q.quantity(
        "Compute the covariance matrix. Divide by $n = 4$.",
        C,
        points=2,
        wrong=[(X.T * X / 4, "Subtract the mean first."), (C * 4 / 3, "Divide by $n$ here.")],
        steps=[
            rf"Subtract the mean $m = {q.tex(mean)}$ from each row. "
            rf"$$Z = {q.tex(Z)} \qquad C = \frac{{1}}{{4}} Z^\top Z = {q.tex(C)}$$"
        ],
    )
    variances = q.quantity(
        "Find the variances along the two principal axes, the larger first.",
        values,
        points=2,
        follow=lambda a: eigenvalues(a),
        wrong=[(sorted(C.diagonal(), reverse=True), "These are the variances of the features.")],
        steps=[
            rf"They are the eigenvalues of $C$. Its trace and determinant give "
            rf"$\lambda^2 - {q.tex(C.trace())} \lambda + {q.tex(C.det())} = 0$, with the roots "
            f"${q.tex(values[0])}$ and ${q.tex(values[1])}$."
        ],
    )
    direction = q.quantity(
        "Find the direction of the first principal axis.",
        u,
        up_to="scale",
        follow=lambda a, b: [a[0, 1], b[0] - a[0, 0]] if a[0, 1] else None,
        wrong=[(v, "That is the axis of the smaller variance.")],
        steps=[
            rf"The first row of $(C - \lambda_1 I) u = 0$ is "
            rf"${q.linear((C[0, 0] - values[0], 'u_1'), (C[0, 1], 'u_2'))} = 0$. So $u$ is a "
            rf"multiple of ${q.tex(u)}$."
        ],
    )
    reconstruction = q.quantity(
        f"Compress the new point $z = {q.tex(z)}$ to its first principal component, and "
        "reconstruct it in the original coordinates.",
        rebuilt(u),
        decimals=1,
        points=2,
        hint="The axis passes through the mean of the data.",
        follow=lambda c: rebuilt(c),
        wrong=[
            (rebuilt(u) - mean, "Add the mean back."),
            (u * u.dot(z) / u.dot(u), "The axis passes through the mean, not the origin."),
            (mean + u * u.dot(z - mean), "Project with a vector of length 1."),
        ],
        steps=[
            rf"Centre, project, and add the mean back. "
            rf"$$m + \frac{{u^\top (z - m)}}{{u^\top u}} u = {q.tex(mean)} + "
            rf"{q.frac(u.dot(z - mean), u.dot(u))} {q.tex(u)} = {q.tex(rebuilt(u))}$$"
        ],
    )
    error = q.quantity(
        "What is the mean squared distance between the four points and their reconstructions from "
        "one component?",
        values[1],
        follow=lambda b: min(b),
        wrong=[(4 * values[1], "That is the sum. Take the mean.")],
        steps=[f"What is lost is the variance along the second axis, ${q.tex(values[1])}$."],
    )
    return q.Question(
        f"Carry out PCA on the four points that are the rows of $$X = {q.tex(X)}$$",
        [covariance, variances, direction, reconstruction, error],
        given={"X": X, "z": z},
    )
