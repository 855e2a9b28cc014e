"""Kernel ridge regression on two points, beside a kernel-weighted average."""

from collections.abc import Callable

from sympy import Matrix, Rational, eye

from question_bank import authoring as q

# The kernel in LaTeX and as a function, and the inputs that keep its values small.
KERNELS: list[tuple[str, Callable[[int, int], q.Exact], range]] = [
    (r"8 \cdot 2^{-\lvert x - z \rvert}", lambda x, z: Rational(8, 2 ** abs(x - z)), range(4)),
    (r"\frac{10}{1 + (x - z)^2}", lambda x, z: Rational(10, 1 + (x - z) ** 2), range(4)),
    (r"\min(x, z)", min, range(1, 6)),
    ("1 + x z", lambda x, z: 1 + x * z, range(4)),
]


@q.template("calculation", minutes=14, difficulty=2)
def kernel_ridge_pair(rng: q.Random) -> q.Question:
    name, kernel, inputs = rng.rotate(KERNELS)
    *xs, new = rng.sample(inputs, 3)
    lam, alpha = rng.integer(1, 3), Matrix([rng.nonzero(-2, 2), rng.nonzero(-2, 2)])
    K, k = Matrix([[kernel(x, z) for z in xs] for x in xs]), Matrix([kernel(new, z) for z in xs])
    A = K + lam * eye(2)
    y, determinant = A * alpha, A[0, 0] * A[1, 1] - A[0, 1] ** 2
    q.require(all(y) and y[0] != y[1] and k[0] != k[1])
    alone = [y[1] / A[1, 1], y[0] / A[0, 0]]
    residuals = y - K[0, 1] * Matrix(alone)
    average = k.dot(y) / sum(k)
    parts = [
        q.quantity(
            r"Compute $(\alpha_1, \alpha_2)$.",
            alpha,
            names=["alpha_1", "alpha_2"],
            points=3,
            hint=r"The gradient vanishes if $(K + \lambda I) \alpha = y$.",
            wrong=[
                (K.solve(y), r"That interpolates. Add $\lambda$ to the diagonal of $K$."),
                ((A + lam * eye(2)).solve(y), r"Do not scale $\lambda$ by $n$."),
            ],
            steps=[
                rf"The Gram matrix is $$K = {q.tex(K)}$$",
                rf"Then $$\alpha = (K + \lambda I)^{{-1}} y = {q.frac(1, determinant)} "
                f"{q.tex(A.adjugate())} {q.grid(y)} = {q.grid(alpha)}$$",
            ],
        ),
        q.quantity(
            f"Compute $f({new})$.",
            k.dot(alpha),
            follow=lambda a: k.dot(a),
            wrong=[(k.dot(y), r"Weight the kernel values by $\alpha$, not by $y$.")],
            steps=[
                f"The kernel values are ${q.tex(k)}$, so $f({new}) = {q.products(alpha, k)} = "
                f"{k.dot(alpha)}$."
            ],
        ),
        q.quantity(
            r"Compute both leave-one-out residuals $y_i - f_i(x_i)$, for $i = 1, 2$. The model "
            r"$f_i$ is trained without point $i$, with the same $\lambda$.",
            residuals,
            points=3,
            hint="With one training point, the system is a single equation.",
            wrong=[
                (lam * alpha, "Those are the residuals of the model that saw both points."),
                (y - residuals, "Those are the predictions. Subtract them from the targets."),
            ],
            steps=[
                rf"Point {2 - i} alone has $\alpha = {q.frac(y[1 - i], A[1 - i, 1 - i])}$. At "
                f"point {i + 1}, that leaves ${y[i]} - {q.products([K[0, 1]], [alone[i]])} = "
                f"{q.tex(residuals[i])}$."
                for i in (0, 1)
            ],
        ),
        q.quantity(
            f"For comparison, compute the kernel-weighted average of the targets at $x = {new}$ "
            "(the Nadaraya-Watson estimate), with weights proportional to $k(x, x_i)$.",
            average,
            wrong=[(k.dot(y), "Divide by the sum of the weights.")],
            steps=[
                f"Normalise the weights. $${q.frac(q.products(k, y), q.signed_sum(k))} = "
                f"{q.tex(average)}$$ Unlike the ridge prediction, this must lie between the "
                "targets."
            ],
        ),
    ]
    return q.Question(
        r"Kernel ridge regression fits $f(x) = \sum_i \alpha_i k(x, x_i)$ by minimising "
        r"$\sum_i (y_i - f(x_i))^2 + \lambda \alpha^\top K \alpha$, where $K$ is the Gram matrix. "
        rf"Use $\lambda = {lam}$, the kernel $k(x, z) = {name}$, and two training points."
        + q.table(["$i$", 1, 2], [["$x_i$", *xs], ["$y_i$", *y]]),
        parts,
        given={"kernel": name, "x": xs, "y": y, "lam": lam, "new": new},
    )
