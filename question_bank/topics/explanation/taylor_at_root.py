"""Gradient × input, and the first-order Taylor terms at a root of the model."""

from sympy import Add, Matrix, Rational, symbols

from question_bank import authoring as q

x1, x2, x3 = FEATURES = symbols("x_1 x_2 x_3")

# The terms of a model and their common degree.
MODELS = [((x1, x2, x3), 1), ((x1 * x2, x3**2), 2), ((x1 * x2, x2 * x3), 2)]


@q.template("calculation", minutes=10, difficulty=2)
def taylor_at_root(rng: q.Random) -> q.Question:
    terms, degree = rng.rotate(MODELS)
    weighted = [(rng.nonzero(-3, 3), term) for term in terms]
    root, stretch = Matrix([rng.nonzero(-2, 2) for _ in FEATURES]), rng.integer(2, 3)
    x, g = stretch * root, Add(*(weight * term for weight, term in weighted))

    def at(formula: q.Exact, point: q.Exact) -> q.Exact:
        return formula.xreplace(dict(zip(FEATURES, point, strict=True)))

    bias = -at(g, root)
    q.require(0 < abs(bias) <= 8)
    gradient, output = Matrix([g.diff(feature) for feature in FEATURES]), at(g, x) + bias

    def attribution(slope_at: q.Exact, step: q.Exact) -> q.Exact:
        return Matrix(at(gradient, slope_at)).multiply_elementwise(step)

    simple, phi = attribution(x, x), attribution(root, x - root)
    on_segment = q.linear((at(g, x), "t" if degree == 1 else "t^2"), (bias, ""))
    parts = [
        q.quantity(
            "Compute the attribution by gradient × input.",
            simple,
            points=2,
            wrong=[(at(gradient, x), "That is the gradient. Multiply each entry by its feature.")],
            steps=[
                rf"The gradient is $\nabla f = {q.tex(gradient)}$. At $x$, the products are "
                rf"$${q.tex(at(gradient, x))} \odot {q.tex(x)} = {q.tex(simple)}$$"
            ],
        ),
        q.quantity(
            r"Find the root point $\tilde{x} = t x$ with $0 < t < 1$ and $f(\tilde{x}) = 0$.",
            root,
            points=2,
            hint="Write $f(t x)$ as a function of $t$.",
            steps=[
                f"On the segment, $f(t x) = {on_segment}$. That is zero at "
                rf"$t = {q.tex(Rational(1, stretch))}$, so $\tilde{{x}} = {q.tex(root)}$."
            ],
        ),
        q.quantity(
            r"Expand $f$ around $\tilde{x}$, and give the first-order terms $\phi_i$ at $x$.",
            phi,
            points=2,
            hint=r"$\phi_i = [\nabla f(\tilde{x})]_i \, (x_i - \tilde{x}_i)$.",
            follow=lambda b: attribution(b, x - b) if b != x else None,
            wrong=[
                (attribution(x, x - root), "Take the gradient at the root point, not at $x$."),
                (attribution(root, x), r"Multiply by $x - \tilde{x}$, not by $x$."),
                (-phi, r"The step leads from the root point to the input: $x - \tilde{x}$."),
            ],
            steps=[
                r"Multiply the gradient at the root by the step $x - \tilde{x}$. "
                rf"$$\phi = {q.tex(at(gradient, root))} \odot {q.tex(x - root)} = {q.tex(phi)}$$"
            ],
        ),
        q.quantity(
            r"How much of the output stays unexplained? Give $f(x) - \sum_i \phi_i$.",
            output - sum(phi),
            follow=lambda c: output - sum(c),
            steps=[
                f"The output is $f(x) = {output}$, which leaves "
                f"${output} - {q.paren(sum(phi))} = {output - sum(phi)}$. "
                + (
                    "A linear model has no higher terms. Without the constant, the origin would "
                    r"be a root, and $\phi_i = w_i x_i$ would be gradient × input."
                    if degree == 1
                    else "That is the second-order term, which the explanation leaves out."
                )
            ],
        ),
    ]
    shown = q.linear(*((weight, q.tex(term)) for weight, term in weighted), (bias, ""))
    return q.Question(
        f"A model computes $$f(x) = {shown}$$ Explain its output at $x = {q.tex(x)}$.",
        parts,
        given={"f": g + bias, "x": x},
    )
