"""A forward pass through a small ReLU network, and two LRP rules on the way back."""

from sympy import Matrix, Rational

from question_bank import authoring as q

# Each rule's name, its share of R_j for input i, and the gamma and epsilon that it stands for.
RULES = [
    (
        r"LRP-γ with $\gamma = 1$",
        r"\frac{x_i (w_{ij} + \gamma \max(0, w_{ij}))}"
        r"{\sum_k x_k (w_{kj} + \gamma \max(0, w_{kj}))}",
        (1, 0),
    ),
    (r"LRP-ε with $\epsilon = 1$", r"\frac{x_i w_{ij}}{\epsilon + \sum_k x_k w_{kj}}", (0, 1)),
]


@q.template("calculation", minutes=14, difficulty=2)
def lrp_by_hand(rng: q.Random) -> q.Question:
    name, share, (gamma, epsilon) = rng.rotate(RULES)
    x = [rng.integer(1, 3), rng.integer(1, 3)]
    # One unit has weights of both signs, one has positive weights, and one is switched off.
    mixed = rng.shuffled([rng.integer(2, 3), -1])
    positive, off = [rng.integer(1, 2), 1], rng.shuffled([rng.integer(-3, -2), 1])
    columns = rng.shuffled([mixed, positive, off])
    b, v = [rng.integer(-1, 0) for _ in columns], [rng.nonzero(-2, 3) for _ in columns]
    z = [x[0] * w[0] + x[1] * w[1] for w in columns]
    a = [max(0, z[j] + b[j]) for j in range(3)]
    q.require(
        0 not in z and max(z) <= 7 and [w for j, w in enumerate(columns) if not a[j]] == [off]
    )
    R = Matrix([a[j] * v[j] for j in range(3)])
    q.require(sum(R) > 0)
    active = [j for j in range(3) if a[j]]

    def shares(j: int, gamma: int, extra: int) -> q.Exact:
        given = [x[i] * (w + gamma * max(0, w)) for i, w in enumerate(columns[j])]
        return Matrix([Rational(term, sum(given) + extra) for term in given])

    def passed(R: q.Exact, gamma: int = 0, epsilon: int = 0) -> q.Exact:
        return sum((R[j] * shares(j, gamma, epsilon) for j in active), Matrix([0, 0]))

    def worked(gamma: int = 0, epsilon: int = 0) -> str:
        terms = q.linear(*((R[j], q.tex(shares(j, gamma, epsilon))) for j in active))
        return f"$$(R_1, R_2) = {terms} = {q.tex(passed(R, gamma, epsilon))}$$"

    plain, other = passed(R), passed(R, gamma, epsilon)
    q.require(all(r.q <= 30 and abs(r) > Rational(1, 10) for r in (*plain, *other)))
    W = Matrix(columns).T
    biased = sum((R[j] * shares(j, 0, b[j]) for j in active), Matrix([0, 0]))
    parts = [
        q.quantity(
            "Compute the hidden activations $a$.",
            a,
            wrong=[(Matrix(z) + Matrix(b), "The ReLU sets negative values to zero.")],
            steps=[f"The weighted sums are ${q.tex(z)}$. Add $b$ and clip: $a = {q.tex(a)}$."],
        ),
        q.quantity(
            "Pass the output $y$ back to the three hidden units by LRP-0. Give their relevances.",
            R,
            hint="Each unit's share of $y$ is in proportion to what it adds to $y$.",
            follow=lambda a: a.multiply_elementwise(Matrix(v)),
            wrong=[(R / sum(R), "Those are the shares. Multiply them by $y$.")],
            steps=[f"Unit $j$ gets $(a_j v_j / y) \\, y = a_j v_j$, which gives ${q.tex(R)}$."],
        ),
        q.quantity(
            r"Pass these on to the two inputs by LRP-0, in which input $i$ gets the share "
            r"$\frac{x_i w_{ij}}{\sum_k x_k w_{kj}}$ of the relevance of unit $j$.",
            plain,
            points=3,
            follow=lambda b: passed(b),
            wrong=[(biased, "This rule has no bias in its denominator.")],
            steps=[
                f"Split the relevance of each active unit by its shares. {worked()}",
                f"The relevances add up to $y = {sum(R)}$.",
            ],
        ),
        q.quantity(
            f"Repeat that last step by {name}, where the share is $${share}$$",
            other,
            points=3,
            follow=lambda b: passed(b, gamma, epsilon),
            wrong=[(plain, "That is LRP-0 again. The shares change.")],
            steps=[
                f"The hidden relevances stay, and the shares change. {worked(gamma, epsilon)}",
                "The sum is still $y$."
                if gamma
                else r"$\epsilon$ absorbs a part of each unit's relevance, positive or negative.",
            ],
        ),
    ]
    inputs, hidden = ["x₁", "x₂"], ["a₁", "a₂", "a₃"]
    edges = {(inputs[i], hidden[j]): str(W[i, j]) for i in range(2) for j in range(3)}
    return q.Question(
        r"A network computes $a_j = \max(0, \sum_i x_i w_{ij} + b_j)$ and $y = \sum_j a_j v_j$, "
        rf"with $$W = {q.tex(W)}, \quad b = {q.tex(b)}, \quad v = {q.tex(v)}$$ Explain its output "
        f"at $x = {q.tex(x)}$ by layer-wise relevance propagation.",
        parts,
        given={"x": x, "W": W, "b": b, "v": v, "gamma": gamma, "epsilon": epsilon},
        figure=q.Network(
            "Two inputs feed three hidden units, which feed the output.",
            [inputs, hidden, ["y"]],
            edges | {(unit, "y"): str(weight) for unit, weight in zip(hidden, v, strict=True)},
        ),
    )
