"""Probabilities, cross-entropy and gradients of a softmax layer, on a batch of two."""

from sympy import Matrix, Rational, log

from question_bank import authoring as q


@q.template("calculation", minutes=10, difficulty=2)
def softmax_layer(rng: q.Random) -> q.Question:
    reduction, scale = rng.rotate([("mean", Rational(1, 2)), ("sum", 1)])
    odds = [[rng.integer(1, 6) for _ in range(3)] for _ in range(2)]
    q.require(all(sum(row) in (4, 5, 8, 10) for row in odds) and odds[0] != odds[1])
    labels, A = rng.sample([1, 2, 3], 2), rng.matrix(2, 2, 0, 3)
    q.require(A[0, 0] * A[1, 1] != A[0, 1] * A[1, 0])
    P = Matrix([[Rational(entry, sum(row)) for entry in row] for row in odds])
    T = Matrix(2, 3, lambda n, k: int(k + 1 == labels[n]))
    first, second = (P[n, label - 1] for n, label in enumerate(labels))
    loss, D = scale * log(1 / (first * second)), scale * (P - T)
    factor = r"\frac{1}{2}" if reduction == "mean" else ""
    logits = ["$(" + ", ".join(rf"\ln {k}" for k in row) + ")$" for row in odds]
    parts = [
        q.quantity(
            "Compute the class probabilities $P$, with one row for each sample.",
            P,
            points=2,
            wrong=[(Matrix(odds), "Divide each row of exponentials by its sum.")],
            steps=[
                f"The exponentials are ${q.tex(odds[0])}$ and ${q.tex(odds[1])}$. Divide each row "
                f"by its sum. $$P = {q.tex(P)}$$"
            ],
        ),
        q.quantity(
            "Compute the loss $L$.",
            loss,
            decimals=2,
            follow=lambda a: -scale * (log(a[0, labels[0] - 1]) + log(a[1, labels[1] - 1])),
            wrong=[
                (-loss, "The loss is the negative log-probability."),
                (loss / (2 * scale**2), f"The loss is the {reduction} over the batch."),
            ],
            steps=[
                f"Only the true classes count: $L = -{factor} ({q.ln(first)} + {q.ln(second)}) "
                rf"\approx {q.dec(loss, 2)}$."
            ],
        ),
        q.quantity(
            r"Compute $\partial L / \partial Z$, in the shape of $P$.",
            D,
            points=2,
            hint=r"One sample's loss is $-z_t + \ln \sum_k \exp(z_k)$, where $t$ is its class.",
            follow=lambda a: scale * (a - T),
            wrong=[
                (-D, "Subtract the one-hot target from the probabilities, not the reverse."),
                (D / (2 * scale**2), f"The loss is the {reduction} over the batch."),
            ],
            steps=[rf"With the one-hot targets $T$, it is $${factor} (P - T) = {q.tex(D)}$$"],
        ),
        q.quantity(
            r"Compute $\partial L / \partial W$, in the shape of $W$.",
            A.T * D,
            points=2,
            follow=lambda c: A.T * c,
            wrong=[(A * D, "The sum runs over the samples, so $A$ must be transposed.")],
            steps=[
                r"Each sample adds the outer product of its input and its row of the gradient. "
                rf"$$A^\top \frac{{\partial L}}{{\partial Z}} = {q.tex(A.T * D)}$$"
            ],
        ),
    ]
    rows = [[n + 1, list(A.row(n)), logits[n], labels[n]] for n in range(2)]
    return q.Question(
        r"The last layer of a classifier computes the logits $Z = A W + b$, where the rows of $A$ "
        r"are its inputs, $W$ is $2 \times 3$, and $b$ is added to each row. A softmax turns them "
        f"into probabilities of the classes 1, 2 and 3. The loss $L$ is the {reduction} of the "
        "samples' cross-entropies, with natural logarithms."
        + q.table(["Sample", "Input", "Logits", "True class"], rows),
        parts,
        given={"odds": odds, "labels": labels, "A": A, "reduction": reduction},
    )
