"""The input that maximises a model's output plus a regulariser."""

from sympy import Matrix, Max, Symbol, symbols

from question_bank import authoring as q

x1, x2 = symbols("x_1 x_2")
lam = Symbol("lambda")


@q.template("derivation", minutes=10, difficulty=2)
def activation_maximisation(rng: q.Random) -> q.Question:
    form = rng.rotate(["linear", "maximum", "density"])
    w1, w2, bias = rng.nonzero(-5, 5), rng.nonzero(-5, 5), rng.integer(-3, 3)
    q.require(abs(w1) != abs(w2))
    f, shown = w1 * x1 + w2 * x2 + bias, q.linear((w1, "x_1"), (w2, "x_2"), (bias, ""))
    omega, penalty = -lam * (x1**2 + x2**2), r"-\lambda \lVert x \rVert^2$"
    best = Matrix([w1, w2]) / (2 * lam)
    slip = (2 * best, r"The derivative of $\lambda x_i^2$ is $2 \lambda x_i$.")
    reason = (
        rf"The objective is concave. Set its derivatives to zero: ${w1} - 2 \lambda x_1 = 0$ and "
        rf"${w2} - 2 \lambda x_2 = 0$."
    )
    if form == "maximum":
        f = Max(w1 * x1, w2 * x2, evaluate=False) + bias
        shown = q.linear((1, rf"\max({q.tex(w1 * x1)}, {q.tex(w2 * x2)})"), (bias, ""))
        slip = (best, "Only one argument of the maximum counts. The other feature just costs.")
        best = Matrix([best[0], 0] if abs(w1) > abs(w2) else [0, best[1]])
        reason = (
            r"Maximise each branch $w_i x_i - \lambda \lVert x \rVert^2$ on its own: "
            r"$x_i = w_i/(2 \lambda)$, and the other feature is 0. The branches reach "
            rf"${q.tex(w1**2 / (4 * lam))}$ and ${q.tex(w2**2 / (4 * lam))}$, and the larger wins. "
            "In a tie, there would be two solutions."
        )
    if form == "density":
        (m1, m2), (v1, v2) = (rng.nonzero(-3, 3) for _ in "12"), rng.sample([1, 2, 3, 4], 2)
        omega = -lam * ((x1 - m1) ** 2 / v1 + (x2 - m2) ** 2 / v2) / 2
        penalty = (
            rf"\lambda \ln p(x)$, where $p$ is Gaussian with the mean ${q.tex((m1, m2))}$ and "
            f"independent features of the variances ${v1}$ and ${v2}$"
        )
        best = Matrix([m1 + v1 * w1 / lam, m2 + v2 * w2 / lam])
        slip = (Matrix([m1 + w1 / lam, m2 + w2 / lam]), "The variances scale the shift.")
        reason = (
            r"The objective is concave, with the derivatives $w_i - \lambda (x_i - \mu_i)/"
            r"\sigma_i^2$, where $w$ holds the weights of $f$. They vanish at $x_i = \mu_i + "
            r"\sigma_i^2 w_i/\lambda$."
        )
    output = w1 * best[0] + w2 * best[1] + bias
    prototype = q.formula(
        r"Derive the prototype $x^* = \arg\max_x \, (f(x) + \Omega(x))$.",
        best,
        over={lam: q.POSITIVE},
        points=4,
        hint="Wherever $f$ is linear, the objective is a concave quadratic in each feature.",
        wrong=[slip],
        steps=[reason, f"So $$x^* = {q.tex(best)}$$"],
    )
    activation = q.formula(
        "Give the model's output $f(x^*)$.",
        output,
        over={lam: q.POSITIVE},
        follow=lambda a: (
            bias
            + (Max(w1 * a[0], w2 * a[1], evaluate=False) if form == "maximum" else a.dot([w1, w2]))
        ),
        steps=[
            rf"Insert the prototype: $f(x^*) = {q.tex(output.expand())}$. This grows without "
            r"bound as $\lambda \to 0$, which is why a regulariser is needed."
        ],
    )
    typical = q.rubric(
        r"Now let $f(x) = \ln p(\omega \mid x)$ for a class $\omega$, and $\Omega(x) = \ln p(x)$. "
        "Show what the prototype is then.",
        r"By Bayes' rule, $\ln p(\omega \mid x) + \ln p(x) = \ln p(x \mid \omega) + \ln "
        r"P(\omega)$. The last term does not depend on $x$, so $x^*$ is the mode of $p(x \mid "
        r"\omega)$: the most typical input of the class.",
        required=["Applies Bayes' rule.", "Drops the prior, and names the class density's mode."],
        points=2,
    )
    return q.Question(
        rf"Explain the model $$f(x) = {shown}$$ by activation maximisation over $\mathbb{{R}}^2$. "
        rf"For a $\lambda > 0$, the regulariser is $\Omega(x) = {penalty}.",
        [prototype, activation, typical],
        given={"f": f, "omega": omega},
    )
