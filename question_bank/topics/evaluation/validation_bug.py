"""Trace and mend a cross-validation of the simplest model, which predicts the mean."""

from collections.abc import Callable

from sympy import Rational

from question_bank import authoring as q

# Right-hand sides for `guess`: what each does, and its value from the held and the total sum.
LINES: dict[str, tuple[str, Callable[..., q.Exact]]] = {
    "y[~held].mean()": (
        "averages the four training targets",
        lambda held, total: Rational(total - held, 4),
    ),
    "y[held].mean()": ("trains on the validation fold", lambda held, total: Rational(held, 2)),
    "y.mean()": (
        "lets the validation fold leak into training",
        lambda _, total: Rational(total, 6),
    ),
    "(y * ~held).mean()": (
        "counts the two held-out targets as zeros",
        lambda held, total: Rational(total - held, 6),
    ),
}
SPLITS = {"% 3": [(0, 3), (1, 4), (2, 5)], "// 2": [(0, 1), (2, 3), (4, 5)]}


@q.template("code", minutes=10, difficulty=1)
def validation_bug(rng: q.Random) -> q.Question:
    bug, split = q.Bug(rng, LINES), rng.rotate(list(SPLITS))
    y = [0] * 6
    for (i, j), centre in zip(SPLITS[split], rng.sample([0, 3, 6, 9], 3), strict=True):
        gap = rng.nonzero(-3, 3)
        y[i], y[j] = centre + gap, centre - gap
    pairs = [(y[i], y[j]) for i, j in SPLITS[split]]

    def squared_errors(guess: Callable[..., q.Exact]) -> list[q.Exact]:
        return [sum((y_i - guess(sum(pair), sum(y))) ** 2 for y_i in pair) / 2 for pair in pairs]

    errors = bug.results(squared_errors)
    guesses = [bug.model(sum(pair), sum(y)) for pair in pairs]
    source = f"""
        y = np.array({y})
        folds = np.arange(6) {split}
        errors = []
        for k in range(3):
            held = folds == k
            guess = {bug.line}
            errors.append(np.mean((y[held] - guess) ** 2))
    """
    trace = q.quantity(
        "What is `errors` after this code has run?",
        errors[bug.line],
        points=3,
        hint="Write down `folds` first. `~` swaps true and false.",
        wrong=bug.mistakes(errors),
        steps=[
            f"The folds hold the targets {', '.join(f'${q.tex(pair)}$' for pair in pairs)}.",
            f"{bug.effect} So the guesses are ${q.tex(guesses)}$, and the mean squared "
            f"errors are ${q.tex(errors[bug.line])}$.",
        ],
    )
    mend = bug.mend("Which right-hand side for `guess` mends the code?")
    scale = q.rubric(
        "A real model has features `X` of shape `(n, d)`. Write the lines "
        "inside the loop that give standardised `X_train` and `X_held`, without a leak.",
        "The held-out rows must not influence the mean or the scale."
        + q.code(
            "mean, std = X[~held].mean(axis=0), X[~held].std(axis=0)\n"
            "X_train, X_held = (X[~held] - mean) / std, (X[held] - mean) / std"
        ),
        required=[
            "Takes each column's mean and standard deviation from the training rows alone.",
            "Applies those same values to the held-out rows.",
        ],
        points=2,
    )
    return q.Question(
        "This code should cross-validate a model that predicts the mean of its training targets. "
        f"It runs, but it is wrong.{q.code(source)}",
        [trace, mend, scale],
        given={"source": source},
    )
