"""The VC dimension of rectangles: a set that they shatter, and labels that defeat them."""

from collections.abc import Sequence

from question_bank import authoring as q

Point = Sequence[q.Exact]


def enclosed(point: Point, others: Sequence[Point]) -> bool:
    """Whether every rectangle around `others` also holds `point`."""
    return bool(others) and all(
        min(p[i] for p in others) <= point[i] <= max(p[i] for p in others) for i in (0, 1)
    )


def trapped(points: Sequence[Point]) -> int | None:
    """The index of a point that no rectangle can leave out while it holds all the others."""
    return next(
        (i for i, p in enumerate(points) if enclosed(p, [*points[:i], *points[i + 1 :]])), None
    )


@q.template("construction", minutes=12, difficulty=3)
def shattering_rectangles(rng: q.Random) -> q.Question:
    xs, ys = (sorted(rng.sample(range(9), 4)) for _ in range(2))
    inner_x, inner_y = rng.shuffled(xs[1:3]), rng.shuffled(ys[1:3])
    diamond = [(xs[0], inner_y[0]), (xs[3], inner_y[1]), (inner_x[0], ys[0]), (inner_x[1], ys[3])]
    *fixed, fourth = rng.shuffled(diamond)
    extra = [(rng.integer(0, 8), rng.integer(0, 8)) for _ in range(2)]
    five, names = [*fixed, *extra], ["A", "B", "C", "D", "E"]
    q.require(len(set(five)) == 5 and all(trapped([*fixed, p]) is not None for p in extra))
    inside = trapped(five)
    assert inside is not None  # four points at most are needed to span a rectangle

    def not_shattered(point: q.Exact) -> str | None:
        index = trapped([*fixed, list(point)])
        if index is None:
            return None
        name = [*names[:3], "your point"][index]
        return f"Every rectangle around the other three points also holds {name}."

    def realised(labels: q.Exact) -> str | None:
        if any(label not in (0, 1) for label in labels):
            return "Each label must be 0 or 1."
        ones, zeros = ([p for p, y in zip(five, labels, strict=True) if y == k] for k in (1, 0))
        if any(enclosed(point, ones) for point in zeros):
            return None
        return "A rectangle can hold exactly the points that you labelled 1."

    labels = [int(i != inside) for i in range(5)]
    parts = [
        q.construction(
            "Give a point $(x_1, x_2)$ that forms a shattered set of four with A, B and C.",
            fourth,
            names=["x_1", "x_2"],
            flaw=not_shattered,
            invalid=extra,
            points=3,
            hint="Each of the four must be the only outermost point in one direction.",
            steps=[
                f"With ${q.tex(fourth)}$, one point is leftmost, one rightmost, one lowest and one "
                "highest, without ties. The tightest rectangle around any subset then leaves out "
                "the rest, and a distant rectangle leaves out all four."
            ],
        ),
        q.construction(
            "Give labels, 0 or 1, for (A, B, C, D, E) that no such classifier produces.",
            labels,
            flaw=realised,
            invalid=[[1] * 5, [1 - label for label in labels]],
            points=2,
            steps=[
                f"The tightest rectangle around the other four holds {names[inside]}, and so does "
                f"every larger one. So ${q.tex(labels)}$ is impossible."
            ],
        ),
        q.rubric(
            "State the VC dimension, and complete the proof.",
            "It is $4$. Part (a) shows that some set of four is shattered. Among any five points, "
            "pick a leftmost, a rightmost, a lowest and a highest one, and label them 1. At least "
            "one point remains. It lies in every rectangle around them, so it cannot get a 0.",
            required=[
                "One shattered set of four gives the lower bound.",
                "The upper bound argues about every set of five, not only this one.",
            ],
            points=2,
        ),
    ]
    listed = ", ".join(f"{name} $= {q.tex(p)}$" for name, p in zip(names, five, strict=True))
    return q.Question(
        "A classifier is a rectangle with sides parallel to the axes. It outputs 1 inside and on "
        f"the edge, and 0 outside. Five points are {listed}.",
        parts,
        given={"points": five},
        figure=q.Plot("The five points, with their names.", [q.Points(five, names=names)]),
    )
