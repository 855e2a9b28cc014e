"""The piecewise linear function of a rectified network with one input."""

from sympy import Matrix

from question_bank import authoring as q


@q.template("calculation", minutes=9, difficulty=2)
def relu_pieces(rng: q.Random) -> q.Question:
    skip = rng.nonzero(-2, 2) if rng.rotate([False, True]) else 0
    kinks = rng.sample(range(-3, 4), 3)
    w, v = ([rng.nonzero(-2, 2) for _ in kinks] for _ in range(2))
    q.require(min(w) < 0 < max(w))
    b, ordered = [-wj * kink for wj, kink in zip(w, kinks, strict=True)], sorted(kinks)
    inside = [ordered[0] - 0.5, *(kink + 0.5 for kink in ordered)]
    active = [[j for j in range(3) if w[j] * x + b[j] > 0] for x in inside]
    slopes = [skip + sum(v[j] * w[j] for j in units) for units in active]
    hidden = [[max(0, w[j] * x + b[j]) for j in range(3)] for x in ordered]
    values = [Matrix(v).dot(Matrix(a)) + skip * x for a, x in zip(hidden, ordered, strict=True)]
    output = q.linear(*((v[j], f"a_{j + 1}") for j in range(3)), (skip, "x"))
    pieces = [
        [k + 1, ", ".join(f"$a_{j + 1}$" for j in units) or "none", slopes[k]]
        for k, units in enumerate(active)
    ]
    parts = [
        q.quantity(
            "At which three inputs does the graph of $f$ have a kink?",
            ordered,
            up_to="order",
            wrong=[([-kink for kink in kinks], "Solve $w x + b = 0$: the kink is at $-b/w$.")],
            steps=[f"A unit switches where its argument is zero: at ${q.tex(kinks)}$, in turn."],
        ),
        q.quantity(
            "Compute $f$ at the kinks, from left to right.",
            values,
            points=2,
            follow=lambda a: [
                sum(v[j] * max(0, w[j] * x + b[j]) for j in range(3)) + skip * x for x in sorted(a)
            ],
            steps=[
                f"Run a forward pass at each, with $f = {output}$."
                + q.table(["$x$", "$a$", "$f(x)$"], zip(ordered, hidden, values, strict=True))
            ],
        ),
        q.quantity(
            "Compute the slopes of the four linear pieces, from left to right.",
            slopes,
            points=3,
            hint="List the active units of each piece. A negative weight is active on the left.",
            wrong=[
                (
                    [skip + sum(v[j] for j in units) for units in active],
                    "By the chain rule, an active unit adds its outer times its inner weight.",
                ),
                (
                    [skip + sum(v[j] * w[j] for j in range(3) if kinks[j] < x) for x in inside],
                    "A unit with a negative input weight is active to the left of its kink.",
                ),
            ],
            steps=[
                "While it is active, a unit adds the product of its two weights to the slope. "
                f"These products are ${q.tex([v[j] * w[j] for j in range(3)])}$."
                + (f" The direct connection always adds ${skip}$." if skip else "")
                + q.table(["Piece", "Active", "Slope"], pieces)
            ],
        ),
    ]
    units = (rf"a_{j + 1} = \max(0, {q.linear((w[j], 'x'), (b[j], ''))})" for j in range(3))
    return q.Question(
        "A network with one input has the hidden units $$"
        + r", \quad ".join(units)
        + f"$$ and the output $f(x) = {output}$.",
        parts,
        given={"w": w, "b": b, "v": v, "skip": skip},
    )
