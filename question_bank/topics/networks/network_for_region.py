"""Choose the hidden layer of a threshold network so that it recognises a polygon."""

from collections.abc import Callable

from sympy import igcd

from question_bank import authoring as q

# Convex polygons, anticlockwise, from a width and a height.
SHAPES: list[Callable[[int, int], list[tuple[int, int]]]] = [
    lambda a, b: [(0, 0), (a, 0), (0, b)],
    lambda a, b: [(-a, 0), (0, -b), (a, 0), (0, b)],
    lambda a, b: [(-1, 0), (a, 0), (1, b)],
    lambda a, b: [(0, 0), (a + 1, 0), (a, b), (0, b)],
]


@q.template("construction", minutes=10, difficulty=2)
def network_for_region(rng: q.Random) -> q.Question:
    shape, inward = rng.rotate(SHAPES), rng.rotate([1, -1])
    left, low = rng.integer(-2, 2), rng.integer(-2, 2)
    corners = [(left + u, low + v) for u, v in shape(rng.integer(1, 4), rng.integer(1, 3))]
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    lines = [(v - t, s - u, u * t - s * v) for (u, v), (s, t) in edges]
    rows = [[inward * entry // igcd(*line) for entry in line] for line in lines]
    n, side = len(rows), "inside" if inward == 1 else "outside"

    def flaw(answer: q.Exact) -> str | None:
        for edge in edges:
            name = f"the edge from ${q.tex(edge[0])}$ to ${q.tex(edge[1])}$"
            far = next(corner for corner in corners if corner not in edge)
            along = [
                w1 * far[0] + w2 * far[1] + b
                for w1, w2, b in answer.tolist()
                if all(q.same(w1 * u + w2 * v, -b) for u, v in edge)
            ]
            if not any(along):
                return f"No neuron's boundary runs along {name}."
            if not any(inward * value > 0 for value in along):
                return f"The neuron for {name} fires on the wrong side."
        return None

    total = " + ".join(f"a_{j + 1}" for j in range(n))
    output = f"{total} - {n - 1}.5" if inward == 1 else f"0.5 - ({total})"
    found = [
        [f"${q.tex(start)}$ to ${q.tex(end)}$", f"${q.linear((w1, 'x_1'), (w2, 'x_2'), (b, ''))}$"]
        for (start, end), (w1, w2, b) in zip(edges, rows, strict=True)
    ]
    part = q.construction(
        "Give exact weights for which $y = 1$ inside the polygon and $y = 0$ outside it, as one "
        "row $(w_{j1}, w_{j2}, b_j)$ for each hidden neuron. Points on the edges do not matter.",
        rows,
        flaw=flaw,
        invalid=[[[-entry for entry in row] for row in rows], [rows[1], *rows[1:]]],
        points=6,
        hint="For which hidden activations is $y = 1$? Give each edge a neuron of its own.",
        steps=[
            f"The output is $1$ only if {'every' if inward == 1 else 'no'} hidden neuron fires. So "
            f"each edge needs a neuron that fires on the side that faces the {side}.",
            "Write down the line through each edge, and fix its sign by testing another corner."
            + q.table(["Edge", "Argument of the neuron"], found),
            "The rows may come in any order, and each may be scaled by a positive number.",
        ],
    )
    return q.Question(
        f"A network has {n} hidden neurons $a_j = H(w_{{j1}} x_1 + w_{{j2}} x_2 + b_j)$ and the "
        f"output $$y = H({output})$$ where $H(z)$ is $1$ for $z > 0$, and $0$ otherwise.",
        [part],
        given={"corners": corners, "inward": inward},
        figure=q.Plot(
            f"The polygon has the corners {', '.join(f'${q.tex(c)}$' for c in corners)}, in turn.",
            [q.Region(corners, "y = 1"), q.Points(corners, names=[str(c) for c in corners])],
        ),
    )
