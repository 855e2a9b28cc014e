"""Build a network for a Boolean function that no single neuron computes."""

from collections.abc import Callable
from itertools import combinations, product

from question_bank import authoring as q

UNITS: list[tuple[str, Callable[..., q.Exact]]] = [
    ("H(z)", lambda z: int(bool(z > 0))),
    (r"\max(0, z)", lambda z: max(0, z)),
]
INPUTS, HIDDEN = ["x₁", "x₂", "x₃"], ["a₁", "a₂", "a₃"]


def _argument(neuron: q.Exact, inputs: q.Exact) -> q.Exact:
    return sum(weight * value for weight, value in zip(neuron, [*inputs, 1], strict=True))


@q.template("construction", minutes=12, difficulty=2)
def network_for_truth_table(rng: q.Random) -> q.Question:
    (unit, g), off = rng.rotate(UNITS), rng.rotate([0, -1])
    patterns = list(product([off, 1], repeat=3))
    rare, label = rng.sample(patterns, rng.pick([2, 3, 3])), rng.integer(0, 1)
    adjacent = sum(sum(map(int.__ne__, a, b)) == 1 for a, b in combinations(rare, 2))
    q.require(adjacent < len(rare) - 1, "a plane cuts off connected corners")
    table = {x: label if x in rare else 1 - label for x in patterns}
    signs = [[(2 + off) * (1 if entry == 1 else -1) for entry in x] for x in rare]
    detectors = [[*w, 1 - _argument([*w, 0], x)] for w, x in zip(signs, rare, strict=True)]
    hidden = detectors + [[0, 0, 0, 0]] * (3 - len(rare))
    output = [2, 2, 2, -1] if label else [-2, -2, -2, 1]

    def neuron_flaw(neuron: q.Exact) -> str | None:
        for x in patterns:
            if bool(_argument(neuron, x) > 0) != (x == rare[0]):
                return f"At ${q.tex(x)}$, the argument is ${q.dec(_argument(neuron, x))}$."
        return None

    def network_flaw(answer: q.Exact) -> str | None:
        *neurons, last = answer.tolist()
        for x, y in table.items():
            a = [g(_argument(neuron, x)) for neuron in neurons]
            if bool(_argument(last, a) > 0) != bool(y):
                return f"At ${q.tex(x)}$, your network has $a = {q.dec(a)}$ and $y = {1 - y}$."
        return None

    parts = [
        q.construction(
            rf"Give $(w_1, w_2, w_3, b)$ such that $w^\top x + b > 0$ for $x = {q.tex(rare[0])}$, "
            "and for none of the other seven inputs.",
            detectors[0],
            names=["w_1", "w_2", "w_3", "b"],
            flaw=neuron_flaw,
            invalid=[[*signs[0], detectors[0][3] + 2], [0, 0, 0, 0]],
            points=2,
            steps=[
                f"Reward each entry that agrees with the pattern: $w = {q.tex(signs[0])}$. With "
                f"$b = {detectors[0][3]}$, the argument is $1$ at the pattern, and falls by $2$ "
                "for each entry that differs."
            ],
        ),
        q.construction(
            "Give a network that computes the table: three rows $(w_{j1}, w_{j2}, w_{j3}, b_j)$ "
            "for the hidden neurons, and a fourth row $(v_1, v_2, v_3, c)$ for the output.",
            [*hidden, output],
            flaw=network_flaw,
            invalid=[[*hidden, [-entry for entry in output]], [hidden[1], *hidden[1:], output]],
            points=4,
            hint="Which output is rarer? Give each of its inputs a neuron, as in (a).",
            steps=[
                f"Only {len(rare)} inputs have $y = {label}$. As in (a), give each a neuron that "
                "is $1$ there and $0$ elsewhere. A spare neuron can have zero weights."
                + q.table(["Input", "Neuron"], zip(rare, detectors, strict=True)),
                f"The output must be ${label}$ exactly if one of them fires: ${q.tex(output)}$.",
            ],
        ),
    ]
    return q.Question(
        rf"A network has three hidden neurons $a_j = g(w_j^\top x + b_j)$ with $g(z) = {unit}$, "
        r"and the output $y = H(v^\top a + c)$. $H(z)$ is $1$ for $z > 0$, and $0$ otherwise."
        + q.table(["$x_1$", "$x_2$", "$x_3$", "$y$"], [[*x, y] for x, y in table.items()]),
        parts,
        given={"X": patterns, "y": list(table.values()), "unit": unit, "pattern": rare[0]},
        figure=q.Network(
            "Every input feeds every hidden neuron, and these feed the output.",
            [INPUTS, HIDDEN, ["y"]],
            dict.fromkeys([*product(INPUTS, HIDDEN), *product(HIDDEN, ["y"])], ""),
        ),
    )
