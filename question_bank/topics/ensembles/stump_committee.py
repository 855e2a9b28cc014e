"""Combine three stumps to classify points that defeat any one of them."""

from itertools import product

from question_bank import authoring as q

GRID = list(product(range(1, 7), repeat=2))


def _score(stumps: q.Exact, x: tuple[int, ...]) -> q.Exact:
    return sum(alpha if x[int(j) - 1] > theta else -alpha for j, theta, alpha in stumps)


@q.template("construction", minutes=10, difficulty=3)
def stump_committee(rng: q.Random) -> q.Question:
    j, (s, t, u) = rng.integer(1, 2), (rng.pick([1, -1]) for _ in range(3))
    low, middle, high = sorted(rng.sample(range(1, 6), 3))
    layout, stumps = rng.rotate(
        [
            (f"a band in $x_{j}$", [(j, low, s), (j, high, -s), (j, 0, -s)]),
            ("a corner of the plane", [(1, middle, s), (2, rng.integer(2, 4), t), (1, 0, u)]),
            (f"alternate stripes in $x_{j}$", [(j, low, s), (j, middle, -s), (j, high, s)]),
        ]
    )
    points = sorted(rng.sample(GRID, 7))
    y = [_score(stumps, x) // abs(_score(stumps, x)) for x in points]
    singles = product((1, 2), range(7), (1, -1))
    q.require(min(y.count(1), y.count(-1)) >= 2)
    q.require(all([_score([stump], x) for x in points] != y for stump in singles))

    def flaw(answer: q.Exact) -> str | None:
        if any(feature not in (1, 2) for feature in answer.col(0)):
            return "Each row must start with a feature, 1 or 2."
        for x, label in zip(points, y, strict=True):
            if label * (score := _score(answer.tolist(), x)) <= 0:
                return f"At ${q.tex(x)}$, of class ${label:+}$, your score is ${q.dec(score)}$."
        return None

    votes = [[x, [_score([stump], x) for stump in stumps], _score(stumps, x)] for x in points]
    part = q.construction(
        r"Give three rows $(j, \theta, \alpha)$, one for each stump, such that $F(x) > 0$ at every "
        "point of class $+1$ and $F(x) < 0$ at every point of class $-1$.",
        stumps,
        flaw=flaw,
        invalid=[[stumps[0]] * 3, [(j, theta, -alpha) for j, theta, alpha in stumps]],
        points=5,
        hint=f"One class fills {layout}. A threshold below all points acts as a constant vote.",
        steps=[
            f"One class fills {layout}. Put a stump on each border. Where two of them can tie, a "
            f"third with its threshold below all points decides. $${q.tex(stumps)}$$",
            "Check the weighted votes." + q.table(["$x$", "Votes", "$F(x)$"], votes),
        ],
    )
    classes = {c: [x for x, label in zip(points, y, strict=True) if label == c] for c in (1, -1)}
    return q.Question(
        r"A stump $h(x)$ is $+1$ if $x_j > \theta$, and $-1$ otherwise. A boosted classifier has "
        r"the score $F(x) = \sum_t \alpha_t h_t(x)$. Any threshold is allowed, and a negative "
        r"$\alpha$ reverses its stump. No single stump separates these points.",
        [part],
        given={"X": points, "y": y},
        figure=q.Plot(
            " ".join(
                f"Class ${c:+}$ lies at {', '.join(f'${q.tex(x)}$' for x in members)}."
                for c, members in classes.items()
            ),
            [q.Points(members, f"class {c:+}") for c, members in classes.items()],
        ),
    )
