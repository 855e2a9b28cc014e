"""Support vector regression and a Gaussian process on the same four points."""

from sympy import Matrix, Rational

from question_bank import authoring as q

OUTCOMES = {
    "Both predictions change.": "This holds if the point is a support vector.",
    "Only the GP's prediction changes.": "This holds if the point lies strictly inside the tube.",
    "Only the SVR's prediction changes.": "The GP's mean here is linear in every target.",
    "Neither changes.": "The GP's mean has no tube within which it ignores a target.",
}


@q.template("calculation", minutes=13, difficulty=2)
def svr_against_gp(rng: q.Random) -> q.Question:
    left, right = rng.rotate([(0, 3), (0, 2), (1, 3)])  # the support vectors
    *inputs, z = rng.sample([-3, -2, -1, 1, 2, 3, 4], 5)
    x, w, b = Matrix(sorted(inputs)), rng.nonzero(-2, 2), rng.integer(-2, 2)
    epsilon, noise, s = rng.integer(1, 2), rng.integer(1, 5), 1 if w > 0 else -1
    signs = Matrix([s * ((i == right) - (i == left)) for i in range(4)])
    residuals = [sign * epsilon or rng.integer(1 - epsilon, epsilon - 1) for sign in signs]
    y = w * x + Matrix([b + residual for residual in residuals])
    run, rise = x[right] - x[left], y[right] - y[left]
    beta, slope = signs * Rational(abs(w), run), x.dot(y) / (x.dot(x) + noise)
    moved = rng.integer(0, 3)
    line = q.quantity(
        rf"SVR seeks the line $f(x) = w x + b$ with the least $\frac{{1}}{{2}} w^2$ that misses no "
        rf"target by more than $\varepsilon = {epsilon}$. Find $(w, b)$.",
        [w, b],
        names=["w", "b"],
        points=3,
        hint="Which pair of points forces the steepest slope, even with the tube's full width?",
        wrong=[
            (
                [rise / run, y[left] - x[left] * rise / run],
                "The line need not pass through its support vectors. They lie on the tube's edges.",
            )
        ],
        steps=[
            rf"Two points force "
            rf"$\lvert w \rvert \ge (\lvert \Delta y \rvert - 2 \varepsilon) / \lvert \Delta x "
            rf"\rvert$. Points {left + 1} and {right + 1} give the largest bound, $({abs(rise)} - "
            rf"{2 * epsilon}) / {run} = {abs(w)}$.",
            f"They lie on opposite edges of the tube, which gives $w = {w}$ and $b = {b}$. The "
            f"residuals ${q.tex(residuals)}$ confirm that all points fit.",
        ],
    )
    coefficients = q.quantity(
        r"The dual solution writes this line as $\sum_i \beta_i x_i x + b$, with "
        r"$\sum_i \beta_i = 0$. Find $\beta$.",
        beta,
        points=2,
        follow=lambda a: beta * a[0] / w if a[0] else None,
        wrong=[(-beta, "A point above the line has a positive coefficient.")],
        steps=[
            rf"Points strictly inside the tube have $\beta_i = 0$. So "
            rf"$\beta_{left + 1} = -\beta_{right + 1}$, and $w = \sum_i \beta_i x_i$ reads "
            rf"${w} = {run} \beta_{right + 1}$. Hence $\beta = {q.tex(beta)}$."
        ],
    )
    process = q.quantity(
        f"A Gaussian process has mean zero, the kernel $k(x, x') = x x'$ and the noise variance "
        f"${noise}$. Compute its posterior mean at $x = {z}$.",
        slope * z,
        points=2,
        hint=r"This is the model $f(x) = w x$ with $w \sim \mathcal{N}(0, 1)$. No matrix needs "
        "inverting.",
        wrong=[(z * x.dot(y) / x.dot(x), "That is least squares. The prior shrinks the slope.")],
        steps=[
            r"This kernel belongs to $f(x) = w x$ with $w \sim \mathcal{N}(0, 1)$. The posterior "
            rf"mean of $w$ is "
            rf"$$\frac{{\sum_i x_i y_i}}{{\sum_i x_i^2 + \sigma^2}} = "
            rf"\frac{{{x.dot(y)}}}{{{x.dot(x)} + {noise}}}$$ Multiplying by ${z}$ gives "
            rf"${q.tex(slope * z)}$."
        ],
    )
    sparsity = q.choice(
        rng,
        f"The target $y_{moved + 1}$ rises very slightly, and both models are fitted again. What "
        f"happens to their predictions at $x = {z}$?",
        list(OUTCOMES)[0 if signs[moved] else 1],
        OUTCOMES,
        steps=[
            f"Point {moved + 1} has the residual ${residuals[moved]}$, and the tube's edges are at "
            f"$\\pm {epsilon}$."
        ],
    )
    return q.Question(
        "Compare support vector regression (SVR) with a Gaussian process (GP) on these data."
        + q.table(["$i$", 1, 2, 3, 4], [["$x_i$", *x], ["$y_i$", *y]]),
        [line, coefficients, process, sparsity],
        given={"x": x, "y": y, "epsilon": epsilon, "noise": noise, "z": z, "moved": moved},
        figure=q.Plot(
            "The four points of the table.",
            [q.Points(list(zip(x, y, strict=True)))],
            axes=("x", "y"),
            equal_scales=False,
        ),
    )
