"""How the questions describe a restricted Boltzmann machine."""

from question_bank import authoring as q

MODEL = (
    r"A restricted Boltzmann machine has visible units $x_i$ and hidden units $h_j$, each 0 or 1, "
    r"and $$p(x, h) = \frac{1}{Z} \exp\left(\sum_{i, j} x_i w_{ij} h_j + \sum_j b_j h_j\right)$$"
)


def described(base: int, W: q.Exact, b: q.Exact) -> str:
    """The model whose weights and biases are `W` and `b` times the logarithm of `base`."""
    return (
        rf"{MODEL} Its parameters are $$W = \ln {base} \cdot {q.tex(W)}, \quad b = \ln {base} "
        rf"\cdot {q.tex(b)}$$ with a row of $W$ for each visible unit."
    )
