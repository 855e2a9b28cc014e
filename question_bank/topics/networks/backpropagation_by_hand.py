"""A forward and a backward pass through a small rectified network."""

from collections.abc import Callable

from sympy import Matrix, Rational, sign

from question_bank import authoring as q

# Each loss, its derivative in the output y, and the value of that derivative.
LOSSES: list[tuple[str, str, Callable[..., q.Exact]]] = [
    (r"\frac{1}{2} (y - t)^2", "y - t", lambda y, t: y - t),
    ("(y - t)^2", "2 (y - t)", lambda y, t: 2 * (y - t)),
    (r"\lvert y - t \rvert", r"\operatorname{sign}(y - t)", lambda y, t: sign(y - t)),
]


@q.template("calculation", minutes=12, difficulty=2)
def backpropagation_by_hand(rng: q.Random) -> q.Question:
    (loss, rule, slope), (d, h) = rng.rotate(LOSSES), rng.rotate([(2, 2), (2, 3), (3, 2)])
    x, v = (Matrix([rng.nonzero(-2, 3) for _ in range(size)]) for size in (d, h))
    W, b, rate = rng.matrix(h, d, -2, 2), rng.vector(h, -2, 2), Rational(1, rng.pick([10, 20]))
    z = W * x + b
    q.require(0 not in z.flat() and sum(1 for entry in z if entry < 0) == 1 and max(z) <= 6)
    on = Matrix([int(bool(entry > 0)) for entry in z])
    a, gated = z.multiply_elementwise(on), v.multiply_elementwise(on)
    y = v.dot(a)
    t = y + rng.nonzero(-3, 3)
    delta = slope(y, t)
    dW = delta * gated * x.T
    parts = [
        q.quantity(
            "Compute the hidden activations $a$.",
            a,
            wrong=[(z, "That is $W x + b$. The rectifier sets negative entries to zero.")],
            steps=[f"First $W x + b = {q.tex(z)}$. Rectifying gives $a = {q.tex(a)}$."],
        ),
        q.quantity(
            "Compute the output $y$.",
            y,
            follow=lambda a: v.dot(a),
            steps=[f"The output is linear: $y = {q.products(v, a)} = {y}$."],
        ),
        q.quantity(
            r"Compute the gradient $\partial L / \partial v$.",
            delta * a,
            points=2,
            follow=lambda a, b: slope(b, t) * a if b != t else None,
            wrong=[(-delta * a, "The gradient points uphill. Check the sign of $y - t$.")],
            steps=[
                rf"At the output, $\delta = \partial L / \partial y = {rule} = {delta}$. So "
                rf"$\partial L / \partial v = \delta a = {q.tex(delta * a)}$."
            ],
        ),
        q.quantity(
            r"Compute $\partial L / \partial W$, in the shape of $W$.",
            dW,
            points=3,
            hint="A unit passes the gradient back only if it is active.",
            follow=lambda b: slope(b, t) * gated * x.T if b != t else None,
            wrong=[(delta * v * x.T, "An inactive unit passes no gradient back.")],
            steps=[
                rf"An active unit $j$ receives $\delta v_j$, and an inactive one $0$: "
                rf"${q.tex(delta * gated)}$. Row $j$ is entry $j$ times $x^\top$. $${q.tex(dW)}$$"
            ],
        ),
        q.quantity(
            f"What is $v$ after one step of gradient descent with the rate ${q.dec(rate)}$?",
            v - rate * delta * a,
            follow=lambda c: v - rate * c,
            wrong=[(v + rate * delta * a, "Descent subtracts the gradient.")],
            steps=[
                rf"Step against the gradient: ${q.tex(v)} - {q.dec(rate)} \cdot "
                f"{q.tex(delta * a)} = {q.dec(v - rate * delta * a)}$."
            ],
        ),
    ]
    return q.Question(
        r"A network computes $a = \max(0, W x + b)$, entry by entry, and $y = v^\top a$, with "
        rf"$$W = {q.tex(W)}, \quad b = {q.grid(b)}, \quad v = {q.grid(v)}$$ The input is "
        f"$x = {q.tex(x)}$, the target is $t = {t}$, and the loss is $L = {loss}$.",
        parts,
        given={"W": W, "b": b, "v": v, "x": x, "t": t, "rate": rate, "loss": loss},
    )
