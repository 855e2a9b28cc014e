"""Least squares and ridge regression on one feature, with an offset that is not penalised."""

from collections.abc import Callable
from operator import mul

from sympy import Abs, Matrix, Rational, Symbol

from question_bank import authoring as q

x = Symbol("x")

# The feature map, and the inputs that keep its values small.
FEATURES: list[tuple[Callable[[q.Exact], q.Exact], range]] = [
    (lambda x: x, range(-2, 7)),
    (lambda x: x**2, range(-2, 4)),
    (Abs, range(-4, 6)),
]


@q.template("calculation", minutes=12, difficulty=1)
def ridge_line(rng: q.Random) -> q.Question:
    apply, inputs = rng.rotate(FEATURES)
    *xs, new = rng.sample(inputs, 5)
    xs, ys, lam = sorted(xs), [rng.integer(-2, 7) for _ in range(3)], rng.integer(1, 8)
    ys.append(4 * rng.integer(1, 3) - sum(ys))
    *phi, phi_new = map(apply, [*xs, new])
    feature, centre, level = apply(x), Rational(sum(phi), 4), Rational(sum(ys), 4)
    q.require((2 * centre).is_Integer and centre not in (0, phi_new) and abs(ys[3]) < 10)
    centred = [value - centre for value in phi]
    square, cross = sum(c**2 for c in centred), sum(map(mul, centred, ys))
    q.require(0 < square < 25 and 4 * abs(cross) > square + lam)

    def fit(penalty: int) -> Matrix:
        slope = cross / (square + penalty)
        return Matrix([slope, level - slope * centre])

    plain, ridge = fit(0), fit(lam)
    uncentred = Rational(sum(map(mul, phi, ys)), sum(value**2 for value in phi))
    prediction = ridge[0] * phi_new + ridge[1]
    q.require(abs(prediction) > 0.1)
    parts = [
        q.quantity(
            r"Compute the $(w, b)$ that minimise $\sum_i (y_i - f(x_i))^2$.",
            plain,
            names=["w", "b"],
            points=3,
            hint="Centre the feature and the targets. The fit passes through their means.",
            wrong=[
                ([plain[0], level], "The offset must also undo the feature's mean."),
                ([uncentred, level - uncentred * centre], "Centre the feature first."),
            ],
            steps=[
                rf"The feature $\phi = {q.tex(feature)}$ has the mean ${q.tex(centre)}$, and the "
                f"centred values $c = {q.tex(centred)}$. The targets have the mean ${level}$.",
                rf"So $w = c^\top y / c^\top c = {q.frac(cross, square)}$, and $b = {level} - "
                f"{q.products([centre], [plain[0]])}$. That is $(w, b) = {q.tex(plain)}$.",
            ],
        ),
        q.quantity(
            rf"Compute the $(w, b)$ that minimise $\sum_i (y_i - f(x_i))^2 + "
            f"{q.linear((lam, 'w^2'))}$.",
            ridge,
            names=["w", "b"],
            points=2,
            hint="The offset has no penalty, so the fit still passes through the means.",
            wrong=[
                (fit(4 * lam), "The errors are summed, so do not scale the penalty by $n$."),
                ([ridge[0], plain[1]], "The offset changes with the slope."),
            ],
            steps=[
                f"The penalty joins the denominator: $w = "
                f"{q.frac(cross, q.signed_sum([square, lam]))}$, and $b = {level} - "
                f"{q.products([centre], [ridge[0]])}$. That is $(w, b) = {q.tex(ridge)}$."
            ],
        ),
        q.quantity(
            f"What does the model of (b) predict at $x = {new}$?",
            prediction,
            decimals=2,
            follow=lambda b: b[0] * phi_new + b[1],
            wrong=[(ridge[0] * new + ridge[1], "Apply the feature map first.")],
            steps=[
                f"The feature is ${phi_new}$, so $f = "
                f"{q.signed_sum([q.products([ridge[0]], [phi_new]), ridge[1]])} = "
                f"{q.tex(prediction)}$."
            ],
        ),
        q.quantity(
            "What does that prediction tend to, as the penalty's factor grows without bound?",
            level,
            wrong=[(0, "Only the slope is penalised. The offset is free.")],
            steps=[f"The slope vanishes, and the offset tends to the targets' mean, ${level}$."],
        ),
    ]
    return q.Question(
        f"Fit the model $f(x) = w {q.tex(feature)} + b$ to four points."
        + q.table(["$x$", *xs], [["$y$", *ys]]),
        parts,
        given={"feature": feature, "x": xs, "y": ys, "lam": lam, "new": new},
    )
