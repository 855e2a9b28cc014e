"""Derive the dual of an SVM or of one of its relatives, on three points."""

from sympy import Matrix, Rational, symbols

from question_bank import authoring as q

a1, a2 = symbols("alpha_1 alpha_2")
OVER = {a1: q.POSITIVE, a2: q.POSITIVE}
NORM, MARGIN = r"\frac{1}{2} \lVert w \rVert^2", r"1 - y_i (w^\top x_i + b)"

# The variables, the objective and the constraint g_i ≤ 0 of each problem.
PROBLEMS = {
    "hard-margin SVM": ("w, b", NORM, MARGIN),
    "SVM with squared slacks": (r"w, b, \xi", NORM + r" + C \sum_i \xi_i^2", MARGIN + r" - \xi_i"),
    "smallest enclosing ball": ("w, r", "r", r"\lVert x_i - w \rVert^2 - r"),
    "one-class SVM": ("w, r", NORM + " - r", r"r - w^\top x_i"),
}


@q.template("derivation", minutes=16, difficulty=3)
def lagrange_dual(rng: q.Random) -> q.Question:
    name = rng.rotate(list(PROBLEMS))
    variables, objective, constraint = PROBLEMS[name]
    X, C, labelled = rng.matrix(3, 2, -2, 2), rng.integer(1, 4), "b" in variables
    q.require(X.row_join(Matrix.ones(3, 1)).det())
    y = rng.pick([(1, 1, -1), (-1, -1, 1)]) if labelled else (1, 1, 1)
    a3 = a1 + a2 if labelled else 1 - a1 - a2
    signed, alpha = Matrix.diag(*y) * X, Matrix([a1, a2, a3])
    w = signed.T * alpha
    data = f"$x_1 = {q.tex(X.row(0).T)}$, $x_2 = {q.tex(X.row(1).T)}$, $x_3 = {q.tex(X.row(2).T)}$"
    data += f", with the labels $y = {q.tex(y)}$" if labelled else ""
    # The dual is rest(α) - weight |w|², where rest has these terms in α_i and α_i².
    weight, linear, squared = Rational(1, 2), [int(labelled)] * 3, 0
    left = r"The terms in $b$ cancel, and those in $w$ add up to $-\frac{1}{2} \lVert w \rVert^2$."
    if "xi" in variables:
        squared, data = Rational(-1, 4 * C), f"{data} and $C = {C}$"
        left += (
            r" The slacks are stationary at $\xi_i = \alpha_i / (2 C)$, where each adds "
            r"$-\alpha_i^2 / (4 C)$."
        )
    elif objective == "r":
        weight, linear = 1, [u * u + v * v for u, v in X.tolist()]
        left = (
            r"The terms in $r$ cancel. Multiplying out the squares leaves "
            r"$\sum_i \alpha_i \lVert x_i \rVert^2 - \lVert w \rVert^2$."
        )
    elif not labelled:
        left = left.replace("$b$", "$r$")

    def dual(third: q.Exact, w: q.Exact) -> q.Exact:
        rest = sum(c * a + squared * a**2 for c, a in zip(linear, (a1, a2, third), strict=True))
        return rest - weight * (w[0] ** 2 + w[1] ** 2)

    terms = [(c, rf"\alpha_{i}") for i, c in enumerate(linear, start=1)]
    terms += [(squared, r"(\alpha_1^2 + \alpha_2^2 + \alpha_3^2)")]
    terms += [(-weight, q.power(entry, 2)) for entry in w if entry]
    scalar, condition = ("b", r"\alpha_i y_i = 0") if labelled else ("r", r"\alpha_i = 1")
    third = q.formula(
        rf"Set $\partial L / \partial {scalar} = 0$, and solve for $\alpha_3$.",
        a3,
        over=OVER,
        wrong=[(-a1 - a2, "Mind the labels." if labelled else "The objective holds $r$ too.")],
        steps=[rf"The derivative vanishes if $\sum_i {condition}$. So $\alpha_3 = {q.tex(a3)}$."],
    )
    normal = q.formula(
        r"Set $\nabla_w L = 0$, and express $w$ by $\alpha_1$ and $\alpha_2$ alone.",
        w,
        over=OVER,
        points=2,
        follow=lambda a: signed.T * Matrix([a1, a2, a]),
        wrong=[
            (-w, "Check the sign of the constraints in $L$."),
            (X.T * alpha, "Mind the labels."),
        ],
        steps=[
            rf"The gradient vanishes at $w = \sum_i \alpha_i {'y_i' if labelled else ''} x_i$. "
            rf"Inserting $\alpha_3$ gives $w = {q.tex(w)}$."
        ],
    )
    value = q.formula(
        rf"Derive the dual function, the minimum of $L$ over ${variables}$, with $\alpha_3$ "
        "eliminated. You need not multiply out squares.",
        dual(a3, w),
        over=OVER,
        points=3,
        hint=r"Simplify $L$ with general $x_i$ first, and insert the numbers last.",
        follow=lambda a, b: dual(a, b),
        wrong=[(-dual(a3, w), "That is the negative, which a solver would minimise.")],
        steps=[rf"{left} With $\alpha_3 = {q.tex(a3)}$, $$D = {q.linear(*terms)}$$"],
    )
    duality = q.rubric(
        "State the dual problem, and say why its optimal value is that of the primal.",
        r"Maximise $D$ subject to $\alpha_1, \alpha_2, \alpha_3 \ge 0$. The objective and the "
        "constraints of the primal are convex, and some point meets all constraints strictly. This "
        "is Slater's condition, which gives strong duality.",
        required=[
            "Maximises, with all three multipliers non-negative.",
            "Names convexity, and Slater's or another constraint qualification.",
        ],
        points=2,
    )
    return q.Question(
        rf"The {name} solves "
        rf"$$\min_{{{variables}}} \; {objective} \quad \text{{subject to}} \quad g_i = "
        rf"{constraint} \le 0$$ Its Lagrangian $L$ is the objective plus $\sum_i \alpha_i "
        rf"g_i$. The data are {data}.",
        [third, normal, value, duality],
        given={"problem": name, "X": X, "y": y, "C": C},
    )
