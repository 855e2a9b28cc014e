"""Prove a kernel valid by writing its quadratic form as a sum of squares."""

from sympy import Rational, symbols

from question_bank import authoring as q

t, s = symbols("t"), symbols("s_0 s_1 s_2")

# A way to combine valid kernels, the proof that it gives a valid kernel, and that proof's idea.
RULES = [
    (
        "k_1(x, z) k_2(x, z)",
        r"Factor the first Gram matrix as $k_1(x_i, x_j) = \sum_m u_{im} u_{jm}$. The double sum "
        r"becomes $\sum_m \sum_{i,j} (c_i u_{im}) (c_j u_{jm}) k_2(x_i, x_j)$. Each inner sum is a "
        "quadratic form of $k_2$, so none is negative.",
        "Factors a Gram matrix, or multiplies out the two feature maps.",
    ),
    (
        "x^2 k_1(x, z) z^2 + k_2(x, z)",
        r"With $d_i = c_i x_i^2$, the double sum is "
        r"$\sum_{i,j} d_i d_j k_1(x_i, x_j) + \sum_{i,j} c_i c_j k_2(x_i, x_j)$. Both are "
        "quadratic forms of valid kernels, so neither is negative.",
        "Splits the sum, and absorbs the factors into the coefficients or the feature map.",
    ),
]


@q.template("derivation", minutes=14, difficulty=2)
def kernel_proof(rng: q.Random) -> q.Question:
    a, b, c = rng.integer(1, 6), rng.nonzero(-5, 5), rng.integer(1, 5)
    # The kernel, and its terms: t goes with s_j², b couples s_j to s_i, and s_m stands alone.
    kernel, (i, j, m) = rng.rotate(
        [
            ([(c, "(x z)^2"), (a, "x z"), (b, "(x + z)"), (1, "t")], (1, 0, 2)),
            ([(a, "(x z)^2"), (b, "(x - z)^2"), (2 * b + c, "x z"), (1, "t")], (2, 0, 1)),
            ([(a, "(x z)^2"), (b, "x z (x + z)"), (1, "t x z"), (c, "")], (2, 1, 0)),
        ]
    )
    combined, proof, idea = rng.rotate(RULES)
    terms = [(a, s[i] ** 2), (2 * b, s[i] * s[j]), (1, t * s[j] ** 2), (c, s[m] ** 2)]
    Q, least = sum(weight * term for weight, term in terms), Rational(b * b, a)

    def threshold(a: q.Exact) -> q.Exact:
        point = dict.fromkeys((*s, t), 0)
        square, mixed = (q.value_at(a.diff(s[i], other), point) for other in (s[i], s[j]))
        return mixed**2 / (2 * square) if square > 0 and mixed else None

    form = q.formula(
        r"Write $Q = \sum_{i,j} c_i c_j k(x_i, x_j)$ in terms of $s_0 = \sum_i c_i$, "
        r"$s_1 = \sum_i c_i x_i$ and $s_2 = \sum_i c_i x_i^2$.",
        Q,
        over=dict.fromkeys((*s, t), q.REAL),
        points=3,
        hint="Multiply out the kernel. A double sum of products is a product of sums.",
        wrong=[(Q - b * s[i] * s[j], "The mixed term occurs twice, once in each order.")],
        steps=[
            "Multiply out the kernel. Under the double sum, each $x^m z^n$ becomes $s_m s_n$. "
            f"$$Q = {q.linear(*((weight, q.tex(term)) for weight, term in terms))}$$"
        ],
    )
    inner = q.linear((1, f"s_{i}"), (Rational(b, a), f"s_{j}"))
    squares = [(a, rf"\left({inner}\right)^2"), (t - least, f"s_{j}^2"), (c, f"s_{m}^2")]
    valid = q.quantity(
        "Find the smallest $t$ for which $k$ is a valid kernel.",
        least,
        points=3,
        hint="Complete the square.",
        follow=threshold,
        wrong=[(0, "The mixed term can be negative, and the squares must outweigh it.")],
        steps=[
            f"Complete the square. $$Q = {q.linear(*squares)}$$",
            rf"The kernel is symmetric, and for $t \ge {q.tex(least)}$ no term is negative.",
            f"With three distinct points, the $c_i$ can give $s_0, s_1, s_2$ any values. Make the "
            f"first and last squares vanish while $s_{j} = 1$: any smaller $t$ then gives $Q < 0$.",
        ],
    )
    closure = q.rubric(
        f"Let $k_1$ and $k_2$ be any valid kernels on the real line. Prove that ${combined}$ is "
        "valid.",
        f"It is symmetric because $k_1$ and $k_2$ are. Take any points and coefficients. {proof}",
        required=["Notes the symmetry.", idea, "Concludes for all points and coefficients."],
        points=3,
    )
    return q.Question(
        rf"For real $x$ and $z$, let $$k(x, z) = {q.linear(*kernel)}$$ A kernel is valid if it is "
        rf"symmetric and $\sum_{{i,j}} c_i c_j k(x_i, x_j) \ge 0$ for all points $x_i$ and all "
        "real $c_i$.",
        [form, valid, closure],
        given={"terms": kernel},
    )
