"""Trace and mend an E-step whose broadcasting goes wrong without an error."""

from sympy import Matrix, diag

from question_bank import authoring as q

# Replacements for the last line. Each divides entry (n, i) of J by the sum that it names.
RIGHT = "J / J.sum(axis=1, keepdims=True)"
LINES = {
    RIGHT: ("the sum of row $n$", lambda J, n, i: sum(J.row(n))),
    "J / J.sum(axis=0, keepdims=True)": ("the sum of column $i$", lambda J, n, i: sum(J.col(i))),
    "J / J.sum(axis=1, keepdims=False)": ("the sum of row $i$", lambda J, n, i: sum(J.row(i))),
    "J / J.sum(axis=0)[:, None]": ("the sum of column $n$", lambda J, n, i: sum(J.col(n))),
}


@q.template("code", minutes=7, difficulty=1)
def e_step_bug(rng: q.Random) -> q.Question:
    bug = rng.rotate(list(LINES)[1:])
    L, alpha = rng.matrix(2, 2, 1, 6), rng.probability(5)
    J = L * diag(alpha, 1 - alpha)
    R = {
        line: Matrix(2, 2, lambda n, i, by=by: J[n, i] / by(J, n, i))
        for line, (_, by) in LINES.items()
    }
    q.require(len({tuple(matrix) for matrix in R.values()}) == len(LINES))
    effect = {line: f"`{line}` divides entry $(n, i)$ by {by}." for line, (by, _) in LINES.items()}
    source = f"L = np.array({L.tolist()})\nalpha = np.array([{q.dec(alpha)}, {q.dec(1 - alpha)}])"
    source += f"\nJ = L * alpha\nR = {bug}"
    trace = q.quantity(
        "What is `R` after this code has run?",
        R[bug],
        points=3,
        hint="Broadcasting treats an array of shape `(2,)` as a row.",
        wrong=[(R[line], f"That is the result of `{line}`. {effect[bug]}") for line in LINES],
        steps=[
            f"`alpha` scales the columns of `L`. $$J = {q.tex(J)}$$",
            f"{effect[bug]} $$R = {q.tex(R[bug])}$$",
        ],
    )
    mend = q.choice(
        rng,
        "Which right-hand side makes the last line compute the responsibilities?",
        f"`{RIGHT}`",
        {f"`{line}`": effect[line] for line in LINES},
        steps=["The responsibilities of one point, which form a row, must add up to one."],
    )
    stable = q.rubric(
        "For a far-away point, a whole row of `L` underflows to zero. Compute `R` safely from "
        "the log-densities `log_L`, using numpy alone.",
        "Shift each row so that its largest entry is zero. The shift cancels in the quotient."
        + q.code(
            f"S = log_L + np.log(alpha)\nJ = np.exp(S - S.max(axis=1, keepdims=True))\nR = {RIGHT}"
        ),
        required=[
            "Adds the log weights.",
            "Subtracts each row's maximum before `exp`.",
            "Normalises each row.",
        ],
        points=3,
    )
    return q.Question(
        r"This E-step runs without an error, but it is wrong. `L[n, i]` is the density of point "
        f"$n$ under component $i$, and `alpha` holds the mixing weights.{q.code(source)}",
        [trace, mend, stable],
        given={"source": source},
    )
