"""Trace and mend a block Gibbs sampler, then write the score of an RBM."""

from sympy import ImmutableMatrix

from question_bank import authoring as q

# The code for the hidden and the visible inputs, and what is wrong with it.
RIGHT = ("x @ W + b", "W @ h")
BUGS = {
    ("x0 @ W + b", "W @ h"): "Every step starts again from `x0`, so the chain never moves on.",
    ("x @ W + b", "h @ W"): "The way back uses the columns of `W` where it needs the rows.",
    ("x @ W + b", "W @ h + b"): "The hidden biases are also added to the visible units.",
    ("W @ x + b", "W @ h"): "The way up uses the rows of `W` where it needs the columns.",
}
SOURCE = """x = x0
for _ in range(2):
    h = rand(3) < sigm({})
    z = {}
    x = rand(3) < sigm(z)"""


@q.template("code", minutes=10, difficulty=2)
def gibbs_bug(rng: q.Random) -> q.Question:
    bug = rng.rotate(list(BUGS))
    W, b, x0 = rng.matrix(3, 3, -3, 3), rng.vector(3, -2, 2), rng.vector(3, 0, 1)
    q.require(any(x0) and any(b))

    def run(up: str, down: str) -> list[list[q.Exact]]:
        x, rows = x0, []
        for _ in range(2):
            inputs = (W if up.startswith("W") else W.T) * (x0 if "x0" in up else x) + b
            h = _positive(inputs)
            z = (W if down.startswith("W") else W.T) * h + b * int("b" in down)
            x = _positive(z)
            rows.append([inputs, h, z, x])
        return rows

    traced, mended = run(*bug), run(*RIGHT)
    z, right = traced[-1][2], mended[-1][2]
    q.require(z != right and any(z) and any(right))
    header = ["Hidden inputs", "`h`", "`z`", "`x`"]
    source = f"W = np.array({W.tolist()})\nb = np.array({list(b)})\nx0 = np.array({list(x0)})\n"
    source += SOURCE.format(*bug)
    trace = q.quantity(
        "Suppose that every random number is 0.5, so that a unit is on exactly if its input is "
        "positive. What is `z` at the end?",
        z,
        points=3,
        wrong=[(right, "That is what a correct sampler gives. Follow the code as it stands.")],
        steps=[f"Each row is one pass through the loop.{q.table(header, traced)}"],
    )
    mend = q.rubric(
        "Name the fault, and mend it.",
        f"{BUGS[bug]} The hidden inputs must be `{RIGHT[0]}`, and the visible ones `{RIGHT[1]}`.",
        required=["Names the fault.", "Gives the right expression."],
        points=2,
    )
    score = q.rubric(
        r"Write one line that computes the score $\ln p(x) + \ln Z$ for each row of a matrix `X`, "
        "and does not overflow for large weights.",
        r"The score is $\sum_j \ln(1 + \exp(z_j))$ over the hidden inputs $z_j$."
        + q.code("f = np.logaddexp(0, X @ W + b).sum(axis=1)"),
        required=["Sums a softplus over the hidden units.", "Never takes `exp` of a large input."],
        points=2,
    )
    return q.Question(
        "This code should take two block Gibbs steps in a restricted Boltzmann machine, but it has "
        "one fault. `W[i, j]` joins visible unit $i$ to hidden unit $j$, `b` holds the hidden "
        "biases, and there are no visible biases. `sigm` is the logistic function, and `rand(3)` "
        f"gives three uniform numbers between 0 and 1.{q.code(source)}",
        [trace, mend, score],
        given={"source": source},
    )


def _positive(inputs: q.Exact) -> q.Exact:
    return ImmutableMatrix([int(value.p > 0) for value in inputs])
