"""Trace a power iteration on wrongly centred data, mend it, and go on to the second axis."""

from collections.abc import Callable

from sympy import Matrix, Rational

from question_bank import authoring as q

# Replacements for the line of Z. Each subtracts from entry (i, j) what it names.
SUBTRACTS = "subtracts from each entry"
LINES: dict[str, tuple[str, Callable[..., q.Exact]]] = {
    "X - X.mean(axis=0)": (
        f"{SUBTRACTS} the mean of its column",
        lambda X, i, j: Rational(sum(X[j::2]), 3),
    ),
    "X - X.mean()": (f"{SUBTRACTS} the mean of all entries", lambda X, i, j: Rational(sum(X), 6)),
    "X - X.mean(axis=1)[:, None]": (
        f"{SUBTRACTS} the mean of its row",
        lambda X, i, j: Rational(sum(X[2 * i : 2 * i + 2]), 2),
    ),
    "X - X.min(axis=0)": (f"{SUBTRACTS} the least of its column", lambda X, i, j: min(X[j::2])),
}
LOOP = """
S = Z.T @ Z
w = np.array([1, 0])
for _ in range(2):
    w = S @ w
    w = w / np.abs(w).max()
"""
DEFLATION = "u = w / np.linalg.norm(w)\nS2 = S - (u @ S @ u) * np.outer(u, u)"


def iterated(S: q.Exact) -> q.Exact:
    w = S * S.col(0)
    return w / max(map(abs, w))


@q.template("code", minutes=10, difficulty=2)
def power_iteration_bug(rng: q.Random) -> q.Question:
    bug = q.Bug(rng, LINES)
    entries = [rng.integer(0, 5) for _ in range(6)]

    def centred(line: str) -> q.Exact:
        return Matrix(3, 2, lambda i, j: entries[2 * i + j] - LINES[line][1](entries, i, j))

    Z = centred(bug.line)
    q.require(all(entry.is_Integer for entry in Z))
    S, right = Z.T * Z, centred(bug.right)
    q.require(S[0, 1] and max(S) <= 20 and right != Z)
    once = S.col(0) / max(map(abs, S.col(0)))
    source = f"X = np.array({Matrix(3, 2, entries).tolist()})\nZ = {bug.line}{LOOP}"
    scatter = q.quantity(
        "What is `S` after this code has run?",
        S,
        points=2,
        wrong=[(right.T * right, f"That is what the code should compute. {bug.effect}")],
        steps=[rf"{bug.effect} $$Z = {q.tex(Z)} \qquad S = {q.tex(S)}$$"],
    )
    trace = q.quantity(
        "What is `w` at the end?",
        iterated(S),
        points=2,
        follow=lambda a: iterated(a) if a[1, 0] else None,
        wrong=[(once, "The loop runs twice.")],
        steps=[
            f"The first pass gives ${q.tex(S.col(0))}$, scaled to ${q.tex(once)}$. The second "
            f"gives ${q.tex(S * once)}$, scaled to ${q.tex(iterated(S))}$."
        ],
    )
    mend = bug.mend(
        "Which right-hand side for `Z` does PCA need?",
        steps=["Each feature, which is a column, must have the mean zero."],
    )
    deflate = q.rubric(
        "Suppose that the mended loop has run until `w` has converged. Compute a matrix `S2` on "
        "which power iteration finds the second axis.",
        "Remove the first eigenvalue from the spectrum." + q.code(DEFLATION),
        required=[
            "Accounts for the length of `w`, which is not 1.",
            "Subtracts the eigenvalue times the outer product, or projects the axis out of the "
            "data.",
        ],
        points=2,
    )
    return q.Question(
        "This code should approximate the first principal axis of the rows of `X` by power "
        "iteration. It runs without an error, but the line for `Z` is wrong." + q.code(source),
        [scatter, trace, mend, deflate],
        given={"source": source, "deflation": DEFLATION},
    )
