"""The chain rule for a weight that reaches the output along several paths."""

from sympy import exp, symbols

from question_bank import authoring as q

x, w, h, h1, h2 = symbols("x w h h_1 h_2")

# The definition of g, its derivative as first found, that derivative in h = g(z), and h's range.
ACTIVATIONS = [
    (r"\frac{1}{1 + e^{-z}}", r"\frac{e^{-z}}{(1 + e^{-z})^2}", h * (1 - h), q.PROBABILITY),
    (r"\tanh(z)", r"1 - \tanh(z)^2", 1 - h**2, q.Domain(-1, 1)),
    (r"\ln(1 + e^z)", r"1 - \frac{1}{1 + e^z}", 1 - exp(-h), q.POSITIVE),
]


@q.template("derivation", minutes=12, difficulty=2)
def shared_weight_gradient(rng: q.Random) -> q.Question:
    definition, derivative, slope, outputs = rng.rotate(ACTIVATIONS)
    k, m, u, v = rng.integer(2, 4), rng.nonzero(-3, 3), rng.nonzero(-3, 3), rng.nonzero(-3, 3)
    z2, y = rng.rotate(
        [
            (w * h1 + m * x, u * h1 + v * h2),
            (w * x + m * h1, u * h1 + v * h2),
            (m * w * h1, v * h1 * h2 + u * x),
        ]
    )
    over = {x: q.REAL, w: q.REAL, h1: outputs, h2: outputs}
    d1 = k * x * slope.subs(h, h1)
    d2 = slope.subs(h, h2) * (z2.diff(w) + z2.diff(h1) * d1)
    dy = y.diff(h1) * d1 + y.diff(h2) * d2
    parts = [
        q.formula(
            "Express $g'(z)$ through $h = g(z)$ alone.",
            slope,
            over={h: outputs},
            steps=[f"Differentiate, then substitute $h$: $g'(z) = {derivative} = {q.tex(slope)}$."],
        ),
        q.formula(
            "Derive $d h_1 / d w$.",
            d1,
            over={x: q.REAL, h1: outputs},
            follow=lambda a: k * x * a.subs(h, h1),
            wrong=[(slope.subs(h, h1), "Multiply by the derivative of the unit's argument.")],
            steps=[f"The argument has the derivative ${k} x$, which gives ${q.tex(d1)}$."],
        ),
        q.formula(
            "Derive the total derivative $d h_2 / d w$.",
            d2,
            over=over,
            points=3,
            hint="$w$ acts on $h_2$ directly, and also through $h_1$. Add the two paths.",
            follow=lambda a, b: a.subs(h, h2) * (z2.diff(w) + z2.diff(h1) * b),
            wrong=[(slope.subs(h, h2) * z2.diff(w), "$h_1$ depends on $w$ too.")],
            steps=[
                f"The argument of $h_2$ has the partial derivatives ${q.tex(z2.diff(w))}$ in $w$ "
                f"and ${q.tex(z2.diff(h1))}$ in $h_1$. Multiply the second by (b), add the first, "
                f"and multiply the sum by the slope of $g$. $${q.tex(d2)}$$"
            ],
        ),
        q.formula(
            "Derive the total derivative $d y / d w$.",
            dy,
            over=over,
            points=2,
            follow=lambda b, c: y.diff(h1) * b + y.diff(h2) * c,
            wrong=[(y.diff(h2) * d2, "$h_1$ also reaches $y$ directly.")],
            steps=[
                f"The output has the partial derivatives ${q.tex(y.diff(h1))}$ in $h_1$ and "
                f"${q.tex(y.diff(h2))}$ in $h_2$. Weight (b) and (c) by them. $${q.tex(dy)}$$"
            ],
        ),
    ]
    return q.Question(
        rf"A network uses one weight $w$ in two places: $$h_1 = g({k} w x), \quad h_2 = "
        rf"g({q.tex(z2)}), \quad y = {q.tex(y)}$$ Its activation is $g(z) = {definition}$. As "
        "backpropagation does, keep $h_1$ and $h_2$ as symbols, and write each slope of $g$ "
        "through the unit's output, as in (a).",
        parts,
        given={"g": definition, "k": k, "z2": z2, "y": y},
    )
