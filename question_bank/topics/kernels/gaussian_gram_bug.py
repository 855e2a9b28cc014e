"""Trace and mend a Gaussian kernel matrix whose broadcasting goes wrong."""

from sympy import Matrix

from question_bank import authoring as q

# Replacements for the line of D, with the entries of sx and sz that each adds at (i, j).
INDICES = {
    "sx[:, None] + sz[None, :] - 2 * G": "ij",
    "sx[None, :] + sz[:, None] - 2 * G": "ji",
    "sx[:, None] + sz[:, None] - 2 * G": "ii",
    "sx + sz - 2 * G": "jj",
}
LINES = {
    line: (f"adds `sx[{at[0]}] + sz[{at[1]}]` at `[i, j]`", at) for line, at in INDICES.items()
}
CENTRING = "Kc = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()"


@q.template("code", minutes=8, difficulty=1)
def gaussian_gram_bug(rng: q.Random) -> q.Question:
    bug = q.Bug(rng, LINES)
    X, Z = rng.matrix(2, 2, -2, 3), rng.matrix(2, 2, -2, 3)
    sx, sz = ([a * a + b * b for a, b in points.tolist()] for points in (X, Z))
    q.require(sx[0] != sx[1] and sz[0] != sz[1] and sx[0] - sx[1] != sz[0] - sz[1])
    G = X * Z.T

    def distances(indices: str) -> q.Exact:
        first, second = map("ij".index, indices)
        return Matrix(2, 2, lambda *at: sx[at[first]] + sz[at[second]]) - 2 * G

    source = f"X = np.array({X.tolist()})\nZ = np.array({Z.tolist()})\n"
    source += "sx, sz = (X**2).sum(axis=1), (Z**2).sum(axis=1)\n"
    source += f"G = X @ Z.T\nD = {bug.line}\nK = np.exp(-D / 2)"
    trace = q.quantity(
        "What is `D` after this code has run?",
        distances(bug.model),
        points=3,
        hint="Broadcasting treats an array of shape `(2,)` as a row.",
        wrong=bug.mistakes({line: distances(at) for line, at in INDICES.items()}, lead=""),
        steps=[
            f"The squared lengths are ${q.tex(sx)}$ and ${q.tex(sz)}$, and $$G = {q.tex(G)}$$",
            f"{bug.effect} $$D = {q.tex(distances(bug.model))}$$",
        ],
    )
    mend = bug.mend(
        "Which right-hand side for `D` is correct, for any numbers of rows in `X` and `Z`?",
        steps=[r"We need $\lVert x_i \rVert^2 + \lVert z_j \rVert^2 - 2 x_i^\top z_j$."],
    )
    centre = q.rubric(
        "Now let `K` be the `(n, n)` Gram matrix of one data set. Without a loop, compute the Gram "
        "matrix `Kc` of the centred feature vectors.",
        "Multiplying out the centred inner product gives four terms." + q.code(CENTRING),
        required=[
            "Subtracts column means and row means, each along the right axis.",
            "Adds the grand mean back, or centres from both sides by a matrix product.",
        ],
        points=2,
    )
    return q.Question(
        r"`K[i, j]` should be $\exp(-\lVert x_i - z_j \rVert^2 / 2)$, for row $i$ of `X` and row "
        "$j$ of `Z`. This code runs without an error, but it is wrong." + q.code(source),
        [trace, mend, centre],
        given={"source": source, "centring": CENTRING},
    )
