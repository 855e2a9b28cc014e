"""Votes and the out-of-bag error of three bagged nearest-neighbour classifiers."""

from sympy import Rational

from question_bank import authoring as q

# No point lies midway between two others, so nearest neighbours never tie.
POSITIONS = [0, 1, 3, 4, 9, 10, 12, 13]


def _majority(votes: list[int]) -> int:
    return max(sorted(votes), key=votes.count)


@q.template("calculation", minutes=10, difficulty=2)
def bagging_by_hand(rng: q.Random) -> q.Question:
    n, classes = rng.rotate([(5, 2), (4, 2), (5, 3)])
    x, y = sorted(rng.sample(POSITIONS, n)), [rng.integer(1, classes) for _ in range(n)]
    bags = [sorted(rng.integer(0, n - 1) for _ in range(n)) for _ in range(3)]
    unseen = [[t for t, bag in enumerate(bags) if i not in bag] for i in range(n)]
    judged = [i for i in range(n) if unseen[i]]
    q.require(len(set(y)) == classes and len(judged) >= n - 1)
    votes = [[y[min(bag, key=lambda j: abs(x[j] - point))] for bag in bags] for point in x]
    ballots = {i: [votes[i][t] for t in unseen[i]] for i in judged}
    q.require(all(2 * b.count(_majority(b)) > len(b) for b in ballots.values()))
    errors = sum(_majority(ballots[i]) != y[i] for i in judged)
    trained = [_majority(row) for row in votes]
    q.require(0 < errors < len(judged) and all(len(set(row)) < 3 for row in votes))
    out, p = Rational(n - 1, n) ** n, Rational(rng.integer(1, 4), 10)
    fails = 3 * p**2 * (1 - p) + p**3
    rows = [[x[i], y[i], ", ".join(map(str, b)), _majority(b)] for i, b in ballots.items()]
    parts = [
        q.quantity(
            f"With what probability does a fresh bootstrap sample of size {n} miss a given point?",
            out,
            wrong=[(1 - out, "That is the chance that the point is drawn at least once.")],
            steps=[f"Every draw must miss it: ${q.power(Rational(n - 1, n), n)} = {q.tex(out)}$."],
        ),
        q.quantity(
            "Which class does the ensemble give each training point, from left to right?",
            trained,
            decimals=None,
            points=2,
            wrong=[(y, "A model whose bag lacks the point uses the nearest point that it has.")],
            steps=[
                "Each model takes the class of the nearest point in its own bag."
                + q.table(["$x$", "Votes", "Majority"], zip(x, votes, trained, strict=True))
            ],
        ),
        q.quantity(
            "Compute the out-of-bag error rate. Leave out any point that is in all three bags.",
            Rational(errors, len(judged)),
            points=2,
            hint="Only the models that have not seen a point may vote on it.",
            wrong=[
                (
                    Rational(sum(a != b for a, b in zip(trained, y, strict=True)), n),
                    "That is the training error. Only models that have not seen a point may vote.",
                ),
                (Rational(errors, n), "Divide by the number of points that get a vote."),
            ],
            steps=[
                "Keep the votes of the models whose bags lack the point."
                + q.table(["$x$", "Class", "Votes", "Majority"], rows),
                f"The majority is wrong for {errors} of these {len(judged)} points.",
            ],
        ),
        q.quantity(
            f"If each model erred on a new point with probability ${q.dec(p)}$, independently, "
            "what would be the probability that at least two of them err?",
            fails,
            wrong=[(fails - p**3, "Add the case in which all three err.")],
            steps=[
                rf"Two or three must err: $3 \cdot {q.dec(p)}^2 \cdot {q.dec(1 - p)} + "
                f"{q.dec(p)}^3 = {q.dec(fails)}$. Real bags overlap, so they gain less."
            ],
        ),
    ]
    drawn = [[x[i] for i in bag] for bag in bags]
    return q.Question(
        "Three 1-nearest-neighbour classifiers are each trained on a bootstrap sample, or bag, of "
        "these points. The ensemble takes a majority vote."
        + q.table(["$x$", *x], [["Class", *y]])
        + f"The bags hold the points at {', '.join(f'${q.tex(bag)}$' for bag in drawn)}.",
        parts,
        given={"x": x, "y": y, "bags": drawn, "p": p},
    )
