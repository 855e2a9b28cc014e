"""Choose the number of neighbours by three-fold cross-validation, and predict with it."""

from sympy import Rational

from question_bank import authoring as q

FOLDS = [[1, 2, 3, 1, 2, 3], [1, 1, 2, 2, 3, 3], [1, 2, 3, 3, 2, 1]]


@q.template("calculation", minutes=14, difficulty=2)
def choosing_neighbours(rng: q.Random) -> q.Question:
    folds, (*xs, new) = rng.rotate(FOLDS), rng.sample(range(16), 7)
    xs, ys = sorted(xs), [2 * rng.integer(0, 4) for _ in xs]

    def predict(x: int, k: int, held: int | None) -> q.Exact:
        near = sorted((abs(xs[i] - x), ys[i]) for i in range(6) if folds[i] != held)
        q.require(near[k - 1][0] != near[k][0], "a tie in distance")
        return Rational(sum(y for _, y in near[:k]), k)

    guesses = {k: [predict(xs[i], k, folds[i]) for i in range(6)] for k in (1, 2)}
    gaps = {k: [guess - y for guess, y in zip(guesses[k], ys, strict=True)] for k in (1, 2)}
    errors = {k: sum(gap**2 for gap in gaps[k]) / 6 for k in (1, 2)}
    final = {k: predict(new, k, None) for k in (1, 2)}
    q.require(errors[1] != errors[2] and final[1] != final[2])
    best = 1 if errors[1] < errors[2] else 2
    validations = [
        q.quantity(
            f"Compute the cross-validated mean squared error for $k = {k}$.",
            errors[k],
            points=3,
            hint="A point's neighbours must come from the other two folds.",
            wrong=[
                (6 * errors[k], "That is the sum. Divide it by the six points."),
                (3 * errors[k], "That adds up the folds' errors. Take their mean."),
                (sum(map(abs, gaps[k])) / 6, "Square the errors."),
            ],
            steps=[
                f"From the other folds, the six points get the predictions ${q.tex(guesses[k])}$.",
                "The folds are equally large, so average all the squared errors. "
                f"$${q.frac(q.signed_sum(gap**2 for gap in gaps[k]), 6)} = {q.tex(errors[k])}$$",
            ],
        )
        for k in (1, 2)
    ]
    prediction = q.quantity(
        f"Take the better $k$, and use all six points. What is the prediction at $x = {new}$?",
        final[best],
        follow=lambda a, b: None if a == b else final[1 if a < b else 2],
        wrong=[(final[3 - best], f"That is the prediction for $k = {3 - best}$.")],
        steps=[
            f"The error is lower for $k = {best}$. The two points nearest to ${new}$ have the "
            f"targets ${final[1]}$ and ${2 * final[2] - final[1]}$, the nearer first. So the "
            f"prediction is ${final[best]}$."
        ],
    )
    honesty = q.rubric(
        "Why should the lower of the two errors not be reported as the final model's error?",
        "The same folds chose $k$, so the minimum profits from their noise, and tends to flatter "
        "the choice. Report the error on a test set that took no part in it, or nest the selection "
        "inside an outer cross-validation.",
        required=["Selection makes it optimistic.", "Names a test set or nested cross-validation."],
    )
    return q.Question(
        "Regression by $k$ nearest neighbours predicts the plain mean of the neighbours' targets. "
        "Choose $k$ by cross-validation on these three folds."
        + q.table(["$x$", *xs], [["$y$", *ys], ["Fold", *folds]]),
        [*validations, prediction, honesty],
        given={"x": xs, "y": ys, "folds": folds, "new": new},
    )
