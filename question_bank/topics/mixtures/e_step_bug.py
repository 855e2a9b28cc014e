"""Trace and mend an E-step whose broadcasting goes wrong without an error."""

from sympy import Matrix, diag

from question_bank import authoring as q

# Replacements for the last line. Each divides entry (n, i) of J by the sum that it names.
DIVIDES = "divides entry $(n, i)$ by the sum of"
LINES = {
    "J / J.sum(axis=1, keepdims=True)": (f"{DIVIDES} row $n$", lambda J, n, i: sum(J.row(n))),
    "J / J.sum(axis=0, keepdims=True)": (f"{DIVIDES} column $i$", lambda J, n, i: sum(J.col(i))),
    "J / J.sum(axis=1, keepdims=False)": (f"{DIVIDES} row $i$", lambda J, n, i: sum(J.row(i))),
    "J / J.sum(axis=0)[:, None]": (f"{DIVIDES} column $n$", lambda J, n, i: sum(J.col(n))),
}


@q.template("code", minutes=7, difficulty=1)
def e_step_bug(rng: q.Random) -> q.Question:
    bug = q.Bug(rng, LINES)
    L, alpha = rng.matrix(2, 2, 1, 6), rng.probability(5)
    J = L * diag(alpha, 1 - alpha)
    R = bug.results(lambda by: Matrix(2, 2, lambda n, i: J[n, i] / by(J, n, i)))
    source = f"L = np.array({L.tolist()})\nalpha = np.array([{q.dec(alpha)}, {q.dec(1 - alpha)}])"
    source += f"\nJ = L * alpha\nR = {bug.line}"
    trace = q.quantity(
        "What is `R` after this code has run?",
        R[bug.line],
        points=3,
        hint="Broadcasting treats an array of shape `(2,)` as a row.",
        wrong=bug.mistakes(R),
        steps=[
            f"`alpha` scales the columns of `L`. $$J = {q.tex(J)}$$",
            f"{bug.effect} $$R = {q.tex(R[bug.line])}$$",
        ],
    )
    mend = bug.mend(
        "Which right-hand side makes the last line compute the responsibilities?",
        steps=["The responsibilities of one point, which form a row, must add up to one."],
    )
    stable = q.rubric(
        "For a far-away point, a whole row of `L` underflows to zero. Compute `R` safely from "
        "the log-densities `log_L`, using numpy alone.",
        "Shift each row so that its largest entry is zero. The shift cancels in the quotient."
        + q.code(
            "S = log_L + np.log(alpha)\nJ = np.exp(S - S.max(axis=1, keepdims=True))\n"
            f"R = {bug.right}"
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
