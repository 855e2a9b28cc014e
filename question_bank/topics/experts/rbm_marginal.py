"""From an RBM's joint distribution to its score, a conditional and the gradient."""

from sympy import Matrix, Symbol, exp, log, symbols

from question_bank import authoring as q
from question_bank.topics.experts._rbm import MODEL

x1, x2 = symbols("x_1 x_2")
theta = Symbol("theta")
OVER = {x1: q.Domain(0, 1, whole=True), x2: q.Domain(0, 1, whole=True), theta: q.REAL}


@q.template("derivation", minutes=14, difficulty=2)
def rbm_marginal(rng: q.Random) -> q.Question:
    # The rows hold the weights of the two visible units, and then the biases.
    row, j = rng.rotate([0, 2, 1]), rng.integer(0, 1)
    P = Matrix(3, 2, [rng.nonzero(-3, 3) for _ in range(6)])
    P[row, j] = theta
    inputs = Matrix([x1, x2, 1])
    z = P.T * inputs
    f = sum(log(1 + exp(z_j, evaluate=False), evaluate=False) for z_j in z)
    on, factor = 1 / (1 + exp(-z[j], evaluate=False)), inputs[row]
    shown = [q.linear(*zip(P.col(k), ["x_1", "x_2", ""], strict=True)) for k in (0, 1)]
    sigmoid = rf"\frac{{\exp({shown[j]})}}{{1 + \exp({shown[j]})}}"
    softplus = " + ".join(rf"\ln(1 + \exp({z_j}))" for z_j in shown)
    score = q.formula(
        r"Sum out the hidden units, and derive the score $f(x) = \ln p(x) + \ln Z$.",
        f,
        over=OVER,
        points=3,
        hint="The exponential is a product with one factor for each hidden unit.",
        wrong=[(sum(z), "That is only the state $h = (1, 1)$. Sum over all four.")],
        steps=[
            f"With $z_1 = {shown[0]}$ and $z_2 = {shown[1]}$, the sum splits: "
            r"$$\sum_h \exp(z_1 h_1) \exp(z_2 h_2) = (1 + \exp(z_1)) (1 + \exp(z_2))$$",
            f"This is a product of experts, and its logarithm is $$f(x) = {softplus}$$",
        ],
    )
    conditional = q.formula(
        rf"Derive $P(h_{j + 1} = 1 \mid x)$.",
        on,
        over=OVER,
        points=2,
        wrong=[(1 - on, f"That is the probability of $h_{j + 1} = 0$.")],
        steps=[
            r"In $p(x, h)/p(x)$, $Z$ cancels, and each hidden unit keeps a factor of its own, "
            rf"$\exp(z_j h_j)/(1 + \exp(z_j))$. So $$P(h_{j + 1} = 1 \mid x) = {sigmoid}$$"
        ],
    )
    slope = q.formula(
        r"Derive $\partial f/\partial \theta$.",
        factor * on,
        over=OVER,
        points=2,
        follow=lambda b: factor * b,
        steps=[
            rf"The derivative of the softplus is the sigmoid, and $\partial z_{j + 1}/\partial "
            rf"\theta = {q.tex(factor)}$. So the result is "
            rf"${q.tex(factor)} \cdot P(h_{j + 1} = 1 \mid x)$."
        ],
    )
    gradient = q.rubric(
        r"Show that $\partial \ln Z/\partial \theta$ is an expectation, and write down the "
        "gradient of the mean log-likelihood of a data set.",
        r"From $Z = \sum_x \exp(f(x))$ follows $$\frac{\partial \ln Z}{\partial \theta} = \sum_x "
        r"\frac{\exp(f(x))}{Z} \frac{\partial f(x)}{\partial \theta}$$ which is the expectation of "
        r"$\partial f/\partial \theta$ under $p$. Since $\ln p(x) = f(x) - \ln Z$, the gradient is "
        r"the mean of $\partial f/\partial \theta$ over the data, minus that expectation.",
        required=[
            r"Differentiates $\ln Z$, and recognises $p(x)$ in the result.",
            "Subtracts the model's expectation from the data's mean.",
        ],
        points=2,
    )
    return q.Question(
        rf"{MODEL} There are two units of each kind, and one unknown parameter $\theta$: "
        rf"$$W = {q.tex(P[:2, :])}, \quad b = {q.tex(P[2, :].T)}$$ $W$ has a row for each visible "
        "unit.",
        [score, conditional, slope, gradient],
        given={"parameters": P, "j": j},
    )
