"""Trace and mend a backward pass whose square arrays hide a fault."""

from collections.abc import Callable

from sympy import Matrix

from question_bank import authoring as q

# Right-hand sides for the last line, what each does, and its value given the mask M of Z > 0.
LINES: dict[str, tuple[str, Callable[..., q.Exact]]] = {
    "(D @ W.T) * (Z > 0)": (
        "sends `D` back through the transposed weights, then blocks the inactive units",
        lambda D, W, Z, M: (D * W.T).multiply_elementwise(M),
    ),
    "(D @ W) * (Z > 0)": (
        "masks the right entries, but does not transpose `W`",
        lambda D, W, Z, M: (D * W).multiply_elementwise(M),
    ),
    "(D * W.T) * (Z > 0)": (
        "multiplies entry by entry, where a matrix product is needed",
        lambda D, W, Z, M: D.multiply_elementwise(W.T).multiply_elementwise(M),
    ),
    "(D * (Z > 0)) @ W.T": (
        "masks the outputs, although the rectifier acts on the hidden units",
        lambda D, W, Z, M: D.multiply_elementwise(M) * W.T,
    ),
    "(D @ W.T) * Z.clip(0)": (
        "multiplies by the rectifier's value instead of its slope",
        lambda D, W, Z, M: (D * W.T).multiply_elementwise(Z).multiply_elementwise(M),
    ),
}


@q.template("code", minutes=9, difficulty=2)
def backward_pass_bug(rng: q.Random) -> q.Question:
    bug = q.Bug(rng, LINES)
    entries = rng.shuffled([rng.integer(-3, -1), *rng.sample([1, 2, 3], 3)])
    Z, M = Matrix(2, 2, entries), Matrix(2, 2, [int(entry > 0) for entry in entries])
    D, W = (Matrix(2, 2, [rng.nonzero(-2, 3) for _ in range(4)]) for _ in range(2))
    dZ = bug.results(lambda value: value(D, W, Z, M))
    arrays = [f"{name} = np.array({m.tolist()})" for name, m in {"Z": Z, "W": W, "D": D}.items()]
    source = "\n".join([*arrays, "A = np.maximum(Z, 0)", "Y = A @ W", f"dZ = {bug.line}"])
    trace = q.quantity(
        "What is `dZ` after this code has run?",
        dZ[bug.line],
        points=3,
        hint="`@` is the matrix product, and `*` works entry by entry.",
        wrong=bug.mistakes(dZ),
        steps=[f"The mask `Z > 0` is $${q.tex(M)}$$ {bug.effect} $${q.tex(dZ[bug.line])}$$"],
    )
    mend = bug.mend(
        "Which right-hand side makes `dZ` the gradient of the loss with respect to `Z`?",
        steps=["Undo the forward steps in reverse order: first the weights, then the rectifier."],
    )
    first_layer = q.rubric(
        "`Z` came from `X @ U + b`. Given the right `dZ`, write one step of gradient descent on "
        "`U` and `b`, with the learning rate `eta` and without loops.",
        "`dZ` already holds any factor $1/n$ of the loss, so the samples are summed."
        + q.code("U = U - eta * X.T @ dZ\nb = b - eta * dZ.sum(axis=0)"),
        required=[
            "Uses `X.T @ dZ` for the weights.",
            "Sums `dZ` over the rows for the bias, and does not average.",
            "Subtracts `eta` times each gradient.",
        ],
        points=3,
    )
    return q.Question(
        "Rows are samples, and `D` is the gradient of a loss with respect to the outputs `Y`. This "
        f"backward pass runs without an error, but it is wrong.{q.code(source)}",
        [trace, mend, first_layer],
        given={"source": source},
    )
