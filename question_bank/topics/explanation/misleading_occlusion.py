"""Build a function on which removing one feature disagrees with its Shapley value."""

from sympy import Rational, symbols

from question_bank import authoring as q

x1, x2 = symbols("x_1 x_2")


@q.template("construction", minutes=8, difficulty=3)
def misleading_occlusion(rng: q.Random) -> q.Question:
    i, j = rng.rotate([(1, 2), (2, 1)])
    a, b = rng.integer(1, 4), rng.integer(1, 4)
    phi = {i: rng.nonzero(-4, 4), j: rng.nonzero(-4, 4)}
    drop = rng.pick([0, -phi[i]])
    corners = [(0, 0), (a, 0), (0, b), (a, b)]

    def flaw(f: q.Exact) -> str | None:
        none, first, second, both = (q.value_at(f, {x1: u, x2: v}) for u, v in corners)
        alone = {1: first, 2: second}
        found = {k: (alone[k] - none + both - alone[3 - k]) / 2 for k in (1, 2)}
        if not q.same([found[1], found[2]], [phi[1], phi[2]]):
            return f"Your function has the Shapley values ${q.dec([found[1], found[2]])}$."
        if not q.same(both - alone[j], drop):
            return f"The Shapley values fit, but the drop is ${q.dec(both - alone[j])}$."
        return None

    total = phi[1] + phi[2]
    alone = {i: 2 * phi[i] - drop, j: total - drop}
    c = [Rational(alone[1], a), Rational(alone[2], b), Rational(total - alone[1] - alone[2], a * b)]
    without = corners[j]
    part = q.construction(
        rf"Give a function $f(x_1, x_2)$ with the Shapley values $\phi_1 = {phi[1]}$ and "
        rf"$\phi_2 = {phi[2]}$, for which the drop $f{q.tex((a, b))} - f{q.tex(without)}$ is "
        rf"${drop}$.",
        c[0] * x1 + c[1] * x2 + c[2] * x1 * x2,
        over={x1: q.REAL, x2: q.REAL},
        flaw=flaw,
        invalid=[phi[1] * x1 / a + phi[2] * x2 / b, 0 * x1],
        points=5,
        hint="Only four values of $f$ matter. Find them, then fit "
        "$c_1 x_1 + c_2 x_2 + c_3 x_1 x_2$.",
        steps=[
            f"Choose $f(0, 0) = 0$. The Shapley values add up to $f{q.tex((a, b))} = {total}$, so "
            f"the drop needs $f{q.tex(without)} = {alone[j]}$.",
            rf"$\phi_{i}$ is the mean of the drop and of the gain from feature {i} alone, so "
            rf"$f{q.tex(corners[i])} = 2 \cdot {q.paren(phi[i])} - {q.paren(drop)} = {alone[i]}$.",
            "One function through these four values is "
            f"$$f(x_1, x_2) = {q.linear((c[0], 'x_1'), (c[1], 'x_2'), (c[2], 'x_1 x_2'))}$$",
        ],
    )
    return q.Question(
        f"A quick way to explain a model is to remove feature {i} and see how far the output "
        f"drops. Show that this can mislead, at the input $x = {q.tex((a, b))}$ with the baseline "
        "$(0, 0)$.",
        [part],
        given={"x": (a, b), "phi": [phi[1], phi[2]], "feature": i, "drop": drop},
        figure=q.Plot(
            f"The baseline and the input are opposite corners of a rectangle, whose other corners "
            f"${q.tex(corners[1])}$ and ${q.tex(corners[2])}$ keep one feature each.",
            [
                q.Region([corners[k] for k in (0, 1, 3, 2)]),
                q.Points(corners, names=["baseline", "x₁ only", "x₂ only", "input"]),
            ],
        ),
    )
