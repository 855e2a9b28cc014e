"""Choose the root of a decision tree by Gini impurity or entropy."""

from sympy import Rational, log

from question_bank import authoring as q


def _gini(labels: list[int]) -> q.Exact:
    p = Rational(sum(labels), len(labels))
    return 2 * p * (1 - p)


def _entropy(labels: list[int]) -> q.Exact:
    p = Rational(sum(labels), len(labels))
    return -sum(share * log(share) for share in (p, 1 - p) if share) / log(2)


MEASURES = [
    ("Gini impurity", r"1 - \sum_k p_k^2", _gini),
    ("entropy in bits", r"-\sum_k p_k \log_2 p_k", _entropy),
]


@q.template("calculation", minutes=10, difficulty=1)
def tree_split(rng: q.Random) -> q.Question:
    (name, definition, impurity), n = rng.rotate(MEASURES), rng.rotate([8, 10])
    ones, cuts = rng.integer(3, n - 3), [rng.integer(2, 4) for _ in range(2)]
    y = rng.shuffled([1] * ones + [0] * (n - ones))
    X = [[rng.integer(1, 6) for _ in y] for _ in cuts]
    splits = [
        [[y[i] for i in range(n) if (x[i] <= cut) == left] for left in (True, False)]
        for x, cut in zip(X, cuts, strict=True)
    ]
    q.require(all(len(side) > 1 for sides in splits for side in sides))
    rough = [sum(len(side) * _gini(side) for side in sides) / n for sides in splits]
    q.require(min(rough) > 0 and abs(rough[0] - rough[1]) > Rational(1, 10))
    root = impurity(y)
    after = [sum(len(side) * impurity(side) for side in sides) / n for sides in splits]
    # A student who rounds the impurity of each side must reach the same digits.
    carried = [sum(len(side) * q.round_to(impurity(side), 3) for side in s) / n for s in splits]
    q.require(
        all(q.round_to(u, 3) == q.round_to(v, 3) for u, v in zip(carried, after, strict=True))
    )
    best = min((0, 1), key=lambda j: float(after[j]))
    gain = root - after[best]
    q.require(
        q.round_to(q.round_to(root, 3) - q.round_to(after[best], 3), 2) == q.round_to(gain, 2)
    )
    mistakes = [min(side.count(0), side.count(1)) for side in splits[best]]
    rows = [
        [j + 1, answer, side.count(0), side.count(1), f"${q.dec(impurity(side))}$"]
        for j, sides in enumerate(splits)
        for answer, side in zip(("yes", "no"), sides, strict=True)
    ]
    parts = [
        q.quantity(
            "Compute the impurity of the root.",
            root,
            wrong=[(1 - root if impurity is _gini else root * log(2), f"Use ${definition}$.")],
            steps=[f"The classes have {n - ones} and {ones} points, which gives ${q.dec(root)}$."],
        ),
        q.quantity(
            "Compute the impurity that remains after split 1, and that after split 2.",
            after,
            points=3,
            hint="Weight the impurity of each side by its share of the points.",
            wrong=[
                ([sum(map(impurity, s)) / 2 for s in splits], "Weight each side by its size."),
                ([sum(map(impurity, s)) for s in splits], "Take a weighted mean, not the sum."),
            ],
            steps=[
                "Count the classes on each side."
                + q.table(["Split", "Side", "Class 0", "Class 1", "Impurity"], rows),
                f"Weighting the sides by their shares of the {n} points gives ${q.dec(after)}$.",
            ],
        ),
        q.quantity(
            "By how much does the better split lower the impurity?",
            gain,
            decimals=2,
            follow=lambda a, b: a - min(b),
            wrong=[(root - after[1 - best], "The better split leaves the lower impurity.")],
            steps=[
                rf"Split {best + 1} leaves less: ${q.dec(root)} - {q.dec(after[best])} \approx "
                f"{q.dec(gain, 2)}$."
            ],
        ),
        q.quantity(
            "The tree stops after that split, and each leaf predicts a most frequent class. What "
            "share of the training points does it get wrong?",
            Rational(sum(mistakes), n),
            steps=[f"Each leaf gets its minority wrong: ${q.frac(q.signed_sum(mistakes), n)}$."],
        ),
    ]
    return q.Question(
        f"A decision tree measures a node by its {name}, ${definition}$, where $p_k$ is the share "
        rf"of class $k$. For the root, split 1 asks whether $x_1 \le {cuts[0]}$, and split 2 "
        rf"whether $x_2 \le {cuts[1]}$."
        + q.table(["Point", *range(1, n + 1)], [["$x_1$", *X[0]], ["$x_2$", *X[1]], ["Class", *y]]),
        parts,
        given={"X": X, "y": y, "cuts": cuts, "measure": name},
    )
