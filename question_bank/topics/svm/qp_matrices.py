"""Put the primal or the dual of a soft-margin SVM into the form that a QP solver takes."""

from sympy import Matrix, eye

from question_bank import authoring as q

DUAL = """
n = len(y)
P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
G = np.vstack([-np.eye(n), np.eye(n)])
h = np.concatenate([np.zeros(n), np.full(n, C)])
A, c = y[None, :], np.zeros(1)
"""
PRIMAL = """
n, d = X.shape
P = np.diag(np.concatenate([np.ones(d), np.zeros(1 + n)]))
q = np.concatenate([np.zeros(d + 1), np.full(n, C)])
G = -np.block([[y[:, None] * X, y[:, None], np.eye(n)], [np.zeros((n, d + 1)), np.eye(n)]])
h = np.concatenate([-np.ones(n), np.zeros(n)])
"""


@q.template("code", minutes=12, difficulty=2)
def qp_matrices(rng: q.Random) -> q.Question:
    dual = rng.rotate([True, False])
    X, C = rng.matrix(3, 2 if dual else 1, -3, 3), rng.integer(2, 9)
    y = rng.shuffled([1, -1, rng.pick([1, -1])])
    q.require(len({tuple(x) for x in X.tolist()}) == 3)
    signed = Matrix.diag(*y) * X
    if dual:
        problem = (
            r"The dual of a linear soft-margin SVM maximises "
            r"$\sum_i \alpha_i - \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j x_i^\top x_j$ "
            r"subject to $\sum_i \alpha_i y_i = 0$, $\alpha_i \ge 0$ and $\alpha_i \le C$. Let "
            r"$u = \alpha$."
        )
        task, matrix = "Give `P`, as a symmetric matrix.", signed * signed.T
        how = (
            r"The solver minimises, so negate the objective. Then $P_{ij} = y_i y_j x_i^\top x_j$."
        )
        slip = (X * X.T, "That is the Gram matrix. The labels are missing.")
        linear, bounds = Matrix([-1] * 3), Matrix([0] * 3 + [C] * 3)
        term, rows = r"-\sum_i \alpha_i", rf"$-\alpha_i \le 0$ and $\alpha_i \le {C}$"
    else:
        problem = (
            r"A linear soft-margin SVM minimises $\frac{1}{2} \lVert w \rVert^2 + C \sum_i \xi_i$ "
            r"subject to $y_i (w^\top x_i + b) \ge 1 - \xi_i$ and $\xi_i \ge 0$. Let "
            r"$u = (w, b, \xi)$, in this order."
        )
        task, matrix = (
            "Give the first three rows of `G`.",
            -Matrix.hstack(signed, Matrix(y), eye(3)),
        )
        how = r"Turn each margin constraint round: $-y_i x_i w - y_i b - \xi_i \le -1$."
        slip = (-Matrix.hstack(signed, Matrix([1] * 3), eye(3)), "The label multiplies $b$ too.")
        linear, bounds = Matrix([0, 0] + [C] * 3), Matrix([-1] * 3 + [0] * 3)
        term, rows = rf"{C} \sum_i \xi_i", r"$-y_i (w x_i + b) - \xi_i \le -1$ and $-\xi_i \le 0$"
    direction = r"The solver minimises, and its inequalities read $\le$. Check the sign."
    data = f"X = np.array({X.tolist()})\ny = np.array({y})\nC = {C}"
    source = DUAL if dual else PRIMAL
    parts = [
        q.quantity(
            task,
            matrix,
            points=3,
            wrong=[(-matrix, direction), slip],
            steps=[f"{how} $${q.tex(matrix)}$$"],
        ),
        q.quantity(
            "Give `q`.",
            linear,
            wrong=[(-linear, direction)],
            steps=[f"The linear term to be minimised is ${term}$, so $q = {q.tex(linear)}$."],
        ),
        q.quantity(
            "Give `h`.",
            bounds,
            wrong=[(-bounds, direction)],
            steps=[f"The rows are {rows}, so $h = {q.tex(bounds)}$."],
        ),
        q.rubric(
            "Write numpy code without loops that builds all the arguments that the solver needs, "
            "for any `X` of shape `(n, d)`.",
            ("The equality is a single row." if dual else "There is no equality.") + q.code(source),
            required=[
                "`P` and `q` give the objective, as one to minimise.",
                "`G` and `h` have two blocks of `n` rows, with the right signs.",
                "`A` is `y` as a row, and `c` is zero." if dual else "`P` does not penalise `b`.",
            ],
            points=4,
        ),
    ]
    return q.Question(
        rf"A solver `qp(P, q, G, h, A, c)` minimises $\frac{{1}}{{2}} u^\top P u + q^\top u$ "
        rf"subject to $G u \le h$ and, if given, $A u = c$. {problem}"
        "\n\nThe rows of `G` hold the first kind of inequality for every point in turn, then the "
        "second kind. Rescale nothing, except by $-1$. The points are the rows of `X`."
        + q.code(data),
        parts,
        given={"dual": dual, "data": data, "source": source},
    )
