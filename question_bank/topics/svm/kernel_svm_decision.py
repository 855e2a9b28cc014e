"""From the dual solution of a kernel SVM to its offset and a decision."""

from sympy import Matrix, Rational

from question_bank import authoring as q
from question_bank.topics.kernels._families import KERNELS


@q.template("calculation", minutes=11, difficulty=2)
def kernel_svm_decision(rng: q.Random) -> q.Question:
    k = rng.rotate(KERNELS)
    first, second, lone, z = rng.sample(k.grid, 4)
    s, C = rng.pick([-1, 1]), Rational(1, rng.pick([1, 2] if k.offset is None else [2, 4, 5, 10]))
    # The lone point is bounded. The others share C so that their decision values agree.
    apart = k(first, first) - 2 * k(first, second) + k(second, second)
    lean = k(first, lone) - k(second, lone) - k(first, second) + k(second, second)
    q.require(0 < lean < apart and (share := lean / apart).q <= 8)
    q.require((1000 * C * share).is_Integer, "a rounded multiplier would change the offset")
    rows = [(first, s, C * share), (second, s, C * (1 - share)), (lone, -s, C)]
    points, y, alpha = (list(column) for column in zip(*rng.shuffled(rows), strict=True))
    free, bounded = points.index(first), points.index(lone)
    K, row = k.gram(points), Matrix([k(z, x) for x in points])
    weights = Matrix([a * label for a, label in zip(alpha, y, strict=True)])
    sums = K * weights
    b = s - sums[free]
    value = weights.dot(row) + b
    q.require(-s * (sums[bounded] + b) < 1 and value)
    known = " and ".join(rf"$\alpha_{i + 1} = {q.tex(alpha[i])}$" for i in range(3) if i != free)
    missing = q.quantity(
        rf"Find $\alpha_{free + 1}$.",
        alpha[free],
        hint="Which constraint does the offset put on the dual?",
        wrong=[(C * (2 - share), "The multipliers enter the constraint with their labels.")],
        steps=[
            rf"By $\sum_i \alpha_i y_i = 0$, both classes have the same total. So "
            rf"$\alpha_{free + 1} = {q.tex(C)} - {q.tex(C * (1 - share))} = {q.tex(alpha[free])}$."
        ],
    )
    offset = q.quantity(
        "Compute the offset $b$.",
        b,
        points=3,
        hint="Which points are certain to lie exactly on their margin?",
        follow=lambda a: b - (a - alpha[free]) * s * K[free, free],
        wrong=[
            (-s - sums[bounded], r"A point with $\alpha_i = C$ need not lie on its margin."),
            ((s - sum(sums)) / 3, r"Average only over points with $0 < \alpha_i < C$."),
        ],
        steps=[
            rf"Since $0 < \alpha_{free + 1} < C$, this point lies on its margin: "
            rf"$f(x_{free + 1}) = {s}$. Its kernel values with the data are "
            rf"${q.tex(K.col(free))}$.",
            rf"$$b = {s} - \left({q.products(weights, K.col(free))}\right) = {q.tex(b)}$$",
        ],
    )
    decision = q.quantity(
        f"Compute the decision value $f(z)$ at $z = {q.tex(z)}$.",
        value,
        points=2,
        follow=lambda a, b: weights.dot(row) + (a - alpha[free]) * s * row[free] + b,
        wrong=[
            (value - b, "Add the offset."),
            (row.dot(alpha) + b, "Multiply each term by its label."),
        ],
        steps=[
            f"The kernel values are ${q.tex(row)}$. "
            f"$$f(z) = {q.products(weights, row)} + {q.paren(b)} = {q.tex(value)}$$ So $z$ gets "
            f"the label ${'+1' if value > 0 else '-1'}$."
        ],
    )
    return q.Question(
        rf"A soft-margin SVM with $C = {q.tex(C)}$ and the kernel $k(x, z) = {k.formula}$ decides "
        rf"by the sign of $f(z) = \sum_i \alpha_i y_i k(x_i, z) + b$. It was trained on "
        rf"{q.listed('x', points)} with the labels $y = {q.tex(y)}$. The dual optimum has {known}.",
        [missing, offset, decision],
        given={"offset": k.offset, "points": points, "y": y, "C": C, "z": z, "missing": free},
    )
