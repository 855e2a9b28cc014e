"""From a quadratic objective under a quadratic constraint to an eigenproblem."""

from sympy import Matrix, eye, symbols

from question_bank import authoring as q

w1, w2, lam = symbols("w_1 w_2 lambda")

STORIES = {
    "pca": "PCA seeks the direction of largest variance, for a covariance $A$.",
    "fisher": "Fisher's discriminant weighs the scatter $A$ between classes against that within, "
    "$B$.",
    "normal": "The normal of the best-fitting line has the least variance, for a covariance $A$.",
    "filter": "A filter weighs the covariance $A$ of a signal against that of the noise, $B$.",
}


@q.template("derivation", minutes=13, difficulty=2)
def lagrangian_eigenproblem(rng: q.Random) -> q.Question:
    story = rng.rotate(list(STORIES))
    B, least = eye(2), story == "normal"
    if story in ("fisher", "filter"):
        coupling = rng.integer(-1, 1)
        B = Matrix([[rng.integer(1, 4), coupling], [coupling, rng.integer(1, 4)]])
        q.require(B[0, 0] * B[1, 1] > 1)
    v = Matrix([rng.integer(1, 3), rng.nonzero(-3, 3)])
    d, gain, low = B * v, rng.integer(1, 3), 0 if story == "fisher" else rng.integer(1, 6)
    A, high = low * B + gain * d * d.T, low + gain * v.dot(d)
    q.require(all(d) and max(A) <= 30)
    pairs = [(high, v), (low, Matrix([-d[1], d[0]]))]
    (value, best), (other, worst) = pairs[::-1] if least else pairs
    w, M, det = Matrix([w1, w2]), A - lam * B, B[0, 0] * B[1, 1] - B[0, 1] ** 2
    coefficients = [(det, r"\lambda^2"), (-det * (low + high), r"\lambda"), (det * low * high, "")]
    row = A.row(0) - value * B.row(0)
    gradient = q.formula(
        r"Derive the gradient of $L = w^\top A w - \lambda (w^\top B w - 1)$ with respect to "
        "$w = (w_1, w_2)$.",
        2 * M * w,
        over=dict.fromkeys((w1, w2, lam), q.REAL),
        points=2,
        wrong=[(M * w, r"The gradient of $w^\top A w$ is $2 A w$. The factor cancels only later.")],
        steps=[
            rf"Both matrices are symmetric, so "
            rf"$$\nabla_w L = 2 (A - \lambda B) w = 2 {q.tex(M)} {q.grid(w)}$$"
        ],
    )
    polynomial = q.formula(
        r"The gradient can vanish at $w \ne 0$ only if $\det(A - \lambda B) = 0$. Give this "
        "determinant.",
        det * (lam - low) * (lam - high),
        over={lam: q.REAL},
        wrong=[(M[0, 0] * M[1, 1] + M[0, 1] ** 2, "Subtract the product off the diagonal.")],
        steps=[
            f"Multiply out. "
            f"$${q.paren(M[0, 0])} {q.paren(M[1, 1])} - {q.power(M[0, 1], 2)} = "
            f"{q.linear(*coefficients)}$$"
        ],
    )
    optimum = q.quantity(
        "Find the optimal value of the objective.",
        value,
        points=2,
        hint=r"Multiply the stationarity condition by $w^\top$.",
        wrong=[(other, "That root belongs to the opposite extreme.")],
        steps=[
            rf"At a stationary point, $w^\top A w = \lambda w^\top B w = \lambda$. The roots are "
            rf"${low}$ and ${high}$, so the optimum is ${value}$."
        ],
    )
    direction = q.quantity(
        "Find the direction of the optimal $w$. You need not scale it to meet the constraint.",
        best,
        up_to="scale",
        points=2,
        follow=lambda c: [c * B[0, 1] - A[0, 1], A[0, 0] - c * B[0, 0]],
        wrong=[(worst, "That direction belongs to the other root.")],
        steps=[
            rf"At $\lambda = {value}$, the first row reads "
            rf"${q.linear((row[0], 'w_1'), (row[1], 'w_2'))} = 0$. So $w$ is a multiple of "
            rf"${q.tex(best)}$."
        ],
    )
    return q.Question(
        rf"{STORIES[story]} {'Minimise' if least else 'Maximise'} $w^\top A w$ subject to "
        rf"$w^\top B w = 1$, where $$A = {q.tex(A)} \qquad B = {q.tex(B)}$$",
        [gradient, polynomial, optimum, direction],
        given={"A": A, "B": B, "least": least},
    )
