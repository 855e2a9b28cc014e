"""Both conditionals of an RBM, one update by contrastive divergence, and denoising."""

from itertools import product

from sympy import Matrix, Rational

from question_bank import authoring as q
from question_bank.topics.experts._rbm import described

VISIBLE = list(product((0, 1), repeat=3))[1:]


@q.template("calculation", minutes=15, difficulty=2)
def rbm_contrastive_step(rng: q.Random) -> q.Question:
    base, h = rng.rotate([2, 3]), Matrix(rng.rotate([(1, 0), (1, 1), (0, 1)]))
    W, b = rng.matrix(3, 2, -1, 1), rng.vector(2, -1, 1)
    x, sample = map(Matrix, rng.sample(VISIBLE, 2))
    z, z_sample, i = W.T * x + b, W.T * sample + b, rng.integer(0, 2)
    q.require(max(map(abs, [*z, *z_sample])) <= 2 and any(b) and z != z_sample and any(W.row(i)))

    def sigm(z: q.Exact) -> q.Exact:
        """Of inputs that are given as multiples of the logarithm of the base."""
        return z.applyfunc(lambda n: 1 / (1 + Rational(base) ** -n))

    p, p_sample, visible = sigm(z), sigm(z_sample), sigm(W * h)
    data, model = x * p.T, sample * p_sample.T
    back = W.row(i) * p
    parts = [
        q.quantity(
            rf"Compute $P(h_j = 1 \mid x)$ for both $j$, at the data point $x = {q.tex(x)}$.",
            p,
            points=2,
            hint=rf"The sigmoid of $n \ln {base}$ is ${base}^n/(1 + {base}^n)$.",
            wrong=[(sigm(z - b), "The biases are missing."), (sigm(-z), "That is for $h_j = 0$.")],
            steps=[
                rf"The inputs are $W^\top x + b = \ln {base} \cdot {q.tex(z)}$, and their sigmoids "
                f"are $p = {q.tex(p)}$."
            ],
        ),
        q.quantity(
            rf"A Gibbs step draws $h = {q.tex(h)}$. Compute $P(x_i = 1 \mid h)$ for all three "
            "visible units.",
            visible,
            points=2,
            wrong=[(sigm(-W * h), "That is for $x_i = 0$.")],
            steps=[
                rf"There is no visible bias. The inputs are $W h = \ln {base} \cdot "
                f"{q.tex(W * h)}$, and their sigmoids are ${q.tex(visible)}$."
            ],
        ),
        q.quantity(
            f"The step ends at $x' = {q.tex(sample)}$. Compute the matrix that CD-1 adds to "
            r"$W$ at the learning rate 1. Use the gradient of the score $f(x) = \ln p(x) + \ln Z$ "
            "at $x$ and at $x'$, not sampled hidden states.",
            data - model,
            points=3,
            hint=r"$\partial f/\partial w_{ij} = x_i \, P(h_j = 1 \mid x)$.",
            follow=lambda a: x * a.T - model,
            wrong=[
                (model - data, "The update is an ascent: the data's term minus the sample's."),
                (data, "Subtract the same term for the sample $x'$."),
                ((x - sample) * p.T, "The sample $x'$ has hidden probabilities of its own."),
            ],
            steps=[
                f"At $x'$, the hidden probabilities are $p' = {q.tex(p_sample)}$. Raise the score "
                r"of the data, and lower that of the sample. $$x p^\top - x' (p')^\top = "
                f"{q.tex(data)} - {q.tex(model)} = {q.tex(data - model)}$$"
            ],
        ),
        q.quantity(
            "Denoise $x$ with the original parameters: project the probabilities from (a) back "
            f"to the visible units, without sampling. Give entry {i + 1} of the reconstruction.",
            sigm(back)[0],
            decimals=2,
            hint="Proceed as in (b), with the probabilities in place of $h$.",
            follow=lambda a: sigm(W.row(i) * a)[0] if 0 < min(a) <= max(a) < 1 else None,
            steps=[
                rf"Entry {i + 1} of $W p$ is $\ln {base} \cdot {q.paren(back[0])}$, whose sigmoid "
                f"is about ${q.dec(sigm(back)[0], 2)}$."
            ],
        ),
    ]
    return q.Question(
        described(base, W, b),
        parts,
        given={"base": base, "W": W, "b": b, "x": x, "h": h, "sample": sample, "i": i},
    )
