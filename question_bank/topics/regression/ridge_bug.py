"""Trace and mend the normal equations of ridge regression."""

from collections.abc import Callable

from sympy import eye, ones

from question_bank import authoring as q

# Right-hand sides for `A`: what each does, and its value.
LINES: dict[str, tuple[str, Callable[..., q.Exact]]] = {
    "X.T @ X + lam * np.eye(2)": (
        "adds the penalty to the diagonal",
        lambda X, lam: X.T * X + lam * eye(2),
    ),
    "X.T @ X + lam * np.ones(2)": (
        "adds the penalty to every entry",
        lambda X, lam: X.T * X + lam * ones(2),
    ),
    "X @ X.T + lam * np.eye(2)": (
        "takes inner products of points, not of features",
        lambda X, lam: X * X.T + lam * eye(2),
    ),
    "X.T * X + lam * np.eye(2)": (
        "multiplies entry by entry",
        lambda X, lam: X.T.multiply_elementwise(X) + lam * eye(2),
    ),
}


@q.template("code", minutes=10, difficulty=2)
def ridge_bug(rng: q.Random) -> q.Question:
    bug, X = q.Bug(rng, LINES), rng.matrix(2, 2, -1, 2)
    y, lam = rng.vector(2, -3, 3), rng.integer(1, 3)
    A = bug.results(lambda value: value(X, lam))
    q.require(A[bug.line].det() != 0 and all(y) and any(X.T * y))
    w, faulty = (A[line].adjugate() * X.T * y / A[line].det() for line in (bug.right, bug.line))
    q.require(w != faulty)
    source = f"X = np.array({X.tolist()})\ny = np.array({list(y)})\nlam = {lam}\nA = {bug.line}\n"
    source += "w = np.linalg.solve(A, X.T @ y)"
    parts = [
        q.quantity(
            "What is `A` after this code has run?",
            A[bug.line],
            points=2,
            wrong=bug.mistakes(A),
            steps=[f"{bug.effect} $$A = {q.tex(A[bug.line])}$$"],
        ),
        bug.mend("Which right-hand side for `A` mends the code?"),
        q.quantity(
            "What is `w` once the code is mended?",
            w,
            points=2,
            wrong=[(faulty, "That is the result of the faulty code.")],
            steps=[
                rf"Solve $(X^\top X + \lambda I) w = X^\top y$. $${q.tex(A[bug.right])} w = "
                f"{q.grid(X.T * y)}$$ So $w = {q.tex(w)}$."
            ],
        ),
        q.rubric(
            "Now `X` has the shape `(n, d)`, with far more features than points. Compute the same "
            r"`w` without any $d \times d$ matrix.",
            r"Use $(X^\top X + \lambda I)^{-1} X^\top = X^\top (X X^\top + \lambda I)^{-1}$."
            + q.code("alpha = np.linalg.solve(X @ X.T + lam * np.eye(len(X)), y)\nw = X.T @ alpha"),
            required=[
                r"Solves the $n \times n$ system with `X @ X.T` and `y`.",
                "Maps its solution back with `X.T`.",
            ],
            points=2,
        ),
    ]
    return q.Question(
        r"This code should minimise $\lVert y - X w \rVert^2 + \lambda \lVert w \rVert^2$, where "
        f"the rows of `X` are points. It runs, but it is wrong.{q.code(source)}",
        parts,
        given={"source": source},
    )
