"""Refute a kernel with points and coefficients whose quadratic form is negative."""

from collections.abc import Callable

from sympy import Matrix

from question_bank import authoring as q

# From two positive numbers: the formula, the function, rows (x, c) that refute it, and their idea.
FORMS: list[Callable[[int, int], q.Exact]] = [
    lambda a, b: (
        f"(x z - {a})^2 + {b}",
        lambda x, z: (x * z - a) ** 2 + b,
        [(1, 1), (-1, -1)],
        "The term in $x z$ has a negative weight. Mirrored points of opposite sign isolate it.",
    ),
    lambda a, b: (
        rf"{a} \max(x^2, z^2) + {b}",
        lambda x, z: a * max(x**2, z**2) + b,
        [(0, 1), (1, -1)],
        "The point 0 is more similar to others than to itself. Opposite signs cancel the constant.",
    ),
    lambda a, b: (
        rf"\begin{{cases}} {a} & \text{{if }} \lvert x - z \rvert \le {b} \\ 0 & "
        rf"\text{{otherwise}} \end{{cases}}",
        lambda x, z: a if q.round_to(abs(x - z), 50) <= b else 0,
        [(0, 1), (b, -1), (2 * b, 1)],
        "Two points never suffice. Take three, of which only the outer two are not neighbours.",
    ),
    lambda a, b: (
        f"{a} (x + z)^2 + {b}",
        lambda x, z: a * (x + z) ** 2 + b,
        [(0, 3), (4, -1)],
        "The point 0 has a small value with itself, but a large one with a distant point.",
    ),
    lambda a, b: (
        rf"{a} \lvert x - z \rvert + {b}",
        lambda x, z: a * abs(x - z) + b,
        [(0, 1), (1, -1)],
        "The value grows with the distance. Opposite signs cancel the constant.",
    ),
]


@q.template("construction", minutes=8, difficulty=2)
def invalid_kernel(rng: q.Random) -> q.Question:
    a, b = rng.integer(2, 10), rng.integer(1, 15)
    formula, k, rows, idea = rng.rotate(FORMS)(a, b)

    def form(pairs: list[q.Exact]) -> q.Exact:
        return sum(c * d * k(x, z) for x, c in pairs for z, d in pairs)

    def flaw(answer: q.Exact) -> str | None:
        Q = form(answer.tolist())
        if Q < 0 and not q.same(Q, 0):
            return None
        return f"Your double sum is ${q.dec(Q)}$, which is not negative."

    points, c = zip(*rows, strict=True)
    K = Matrix([[k(x, z) for z in points] for x in points])
    counterexample = q.construction(
        r"Give points $x_i$ and coefficients $c_i$, as rows $(x_i, c_i)$, for which "
        r"$\sum_{i,j} c_i c_j k(x_i, x_j) < 0$. Use as many rows as you need.",
        rows,
        any_size=True,
        flaw=flaw,
        invalid=[[(x, 1) for x in points], [(1, 1), (1, -1)]],
        points=4,
        hint="No value of $k$ is negative, so you need coefficients of both signs. Then look for "
        "points that are more similar to each other than to themselves.",
        steps=[
            f"{idea} The points ${q.tex(points)}$ give $$K = {q.tex(K)}$$",
            rf"With $c = {q.tex(c)}$, "
            rf"$$c^\top K c = {q.products(c, K * Matrix(c))} = {form(rows)}$$",
        ],
    )
    consequence = q.rubric(
        r"Why does this rule out a feature map with $k(x, z) = \phi(x)^\top \phi(z)$?",
        r"With such a map, the double sum would be $\lVert \sum_i c_i \phi(x_i) \rVert^2$, and a "
        "squared length is never negative.",
        required=["Writes the double sum as a squared length."],
    )
    return q.Question(
        f"For real $x$ and $z$, the function $$k(x, z) = {formula}$$ is symmetric and never "
        "negative. Show that it is no valid kernel all the same.",
        [counterexample, consequence],
        given={"a": a, "b": b, "formula": formula},
    )
