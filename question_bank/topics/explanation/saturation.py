"""A model that saturates, explained by gradient × input, Shapley values and LRP."""

from sympy import Matrix, Rational

from question_bank import authoring as q


@q.template("calculation", minutes=12, difficulty=2)
def saturation(rng: q.Random) -> q.Question:
    saturated = rng.shuffled(rng.rotate([[True, True], [True, False]]))
    c, caps = [rng.integer(1, 4) for _ in saturated], [rng.integer(2, 5) for _ in saturated]
    x = [
        rng.integer(cap + 1, cap + 3) if flat else rng.integer(1, cap - 1)
        for cap, flat in zip(caps, saturated, strict=True)
    ]
    slopes = [0 if saturated[i] else c[i] for i in (0, 1)]
    local, linear = ([factor[i] * x[i] for i in (0, 1)] for factor in (slopes, c))
    phi = [c[i] * min(x[i], caps[i]) for i in (0, 1)]
    hidden = Matrix([max(0, x[i] - shift) for i in (0, 1) for shift in (0, caps[i])])
    v = Matrix([c[0], -c[0], c[1], -c[1]])
    R = hidden.multiply_elementwise(v)
    parts = [
        q.quantity(
            "Compute the attribution by gradient × input.",
            local,
            points=2,
            hint="Sketch one of the two terms as a function of its feature.",
            wrong=[(linear, "Beyond its kink, a term is flat."), (slopes, "Multiply by $x$.")],
            steps=[
                rf"The model is ${q.linear(*((c[i], _capped(i, caps[i])) for i in (0, 1)))}$, so "
                f"its gradient at $x$ is ${q.tex(slopes)}$. Times the input, that is "
                f"${q.tex(local)}$: a saturated feature gets nothing, although $f(x) = {sum(phi)}$."
            ],
        ),
        q.quantity(
            "Compute the Shapley values, with the baseline $(0, 0)$.",
            phi,
            points=2,
            hint="Does the gain from one feature depend on the other?",
            wrong=[
                (linear, "A feature gains nothing beyond its kink."),
                ([Rational(value, 2) for value in phi], "Both orders count, with half each."),
            ],
            steps=[
                "Each term has one feature, so a feature gains the value of its own term, whenever "
                rf"it joins: $\phi = {q.tex(phi)}$."
            ],
        ),
        q.quantity(
            rf"As a ReLU network, $f = \sum_j v_j a_j$ has the hidden units $a_1 = \max(0, x_1)$, "
            rf"$a_2 = \max(0, x_1 - {caps[0]})$, $a_3 = \max(0, x_2)$ and $a_4 = \max(0, x_2 - "
            rf"{caps[1]})$. Give their relevances when LRP-0 passes $f(x)$ back.",
            R,
            points=2,
            wrong=[(hidden, "Those are the activations. Weight them by $v_j$.")],
            steps=[
                r"Unit $j$ gets the share $a_j v_j / f(x)$ of $f(x)$. "
                rf"$$R = {q.tex(hidden)} \odot {q.tex(v)} = {q.tex(R)}$$"
            ],
        ),
        q.quantity(
            r"Pass them on to the inputs by $R_i = \sum_j \frac{x_i w_{ij}}{\sum_k x_k w_{kj}} "
            r"R_j$, where $w_{ij}$ is the weight from input $i$ to unit $j$.",
            phi,
            follow=lambda c: [c[0] + c[1], c[2] + c[3]],
            wrong=[(local, "This rule has no bias in its denominator.")],
            steps=[
                "Each unit has one input, which gets all of its relevance: "
                f"$({q.signed_sum(R[:2])}, {q.signed_sum(R[2:])}) = {q.tex(phi)}$. LRP finds the "
                "Shapley values here, because it follows the structure and not the slope."
            ],
        ),
    ]
    f = q.linear(*((c[i], rf"[x_{i + 1} - \max(0, x_{i + 1} - {caps[i]})]") for i in (0, 1)))
    return q.Question(
        f"For inputs that are not negative, a model computes $$f(x) = {f}$$ Explain its output "
        f"at $x = {q.tex(x)}$.",
        parts,
        given={"c": c, "caps": caps, "x": x},
    )


def _capped(i: int, cap: int) -> str:
    return rf"\min(x_{i + 1}, {cap})"
