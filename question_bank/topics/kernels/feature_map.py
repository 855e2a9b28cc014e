"""Find a feature map for a given kernel."""

from sympy import S, sqrt, symbols

from question_bank import authoring as q

x1, x2, z1, z2 = symbols("x_1 x_2 z_1 z_2")
PAIRS = dict.fromkeys((x1, x2, z1, z2), q.REAL)

# From three positive numbers: a kernel, and the features f with weights w in k = Σ w f(x) f(z).
FORMS = [
    lambda a, b, c: (
        (a * x1 * z1 + b * x2 * z2) ** 2 + c,
        {x1**2: a * a, x1 * x2: 2 * a * b, x2**2: b * b, S.One: c},
    ),
    lambda a, b, c: (
        (x1 * z1 + a) * (b * x2 * z2 + c),
        {x1 * x2: b, x1: c, x2: a * b, S.One: a * c},
    ),
    lambda a, b, c: (
        a * x1 * z1 - a * x1 * z2 - a * x2 * z1 + (a + b) * x2 * z2 + c,
        {x1 - x2: a, x2: b, S.One: c},
    ),
    lambda a, b, c: (
        (a * x1 * z1 + b) ** 2 + c * x1 * z1 + x2 * z2,
        {x1**2: a * a, x1: 2 * a * b + c, x2: 1, S.One: b * b},
    ),
]


def at_z(phi: q.Exact) -> q.Exact:
    return phi.xreplace({x1: z1, x2: z2})


@q.template("construction", minutes=8, difficulty=2)
def feature_map(rng: q.Random) -> q.Question:
    kernel, weights = rng.rotate(FORMS)(*(rng.integer(1, 6) for _ in range(3)))
    q.require(max(weights.values()) > 1)
    phi = [sqrt(weight) * feature for feature, weight in weights.items()]
    terms = [(w, f"{q.paren(f)} {q.paren(at_z(f))}" if f != 1 else "") for f, w in weights.items()]

    def flaw(answer: q.Exact) -> str | None:
        if q.same(sum(feature * at_z(feature) for feature in answer), kernel, PAIRS):
            return None
        return r"Your $\phi(x)^\top \phi(z)$ differs from $k(x, z)$. Multiply both out and compare."

    features = q.construction(
        r"Give a real feature map $\phi(x)$, of any dimension, with "
        r"$\phi(x)^\top \phi(z) = k(x, z)$.",
        phi,
        over={x1: q.REAL, x2: q.REAL},
        any_size=True,
        flaw=flaw,
        invalid=[[weight * feature for feature, weight in weights.items()], phi[:-1]],
        points=4,
        hint="Write the kernel as a sum of terms $w f(x) f(z)$ with $w > 0$.",
        steps=[
            f"Multiply out, and group into products of a function of $x$ with the same function of "
            f"$z$. $$k(x, z) = {q.linear(*terms)}$$",
            rf"Each side takes the root of each weight. $$\phi(x) = {q.tex(phi)}$$",
        ],
    )
    rank = q.quantity(
        "What is the largest rank that a Gram matrix of this kernel can have?",
        len(phi),
        decimals=None,
        wrong=[(2, "That is the dimension of the inputs. The feature space decides.")],
        steps=[
            rf"With the feature vectors as rows, $K = \Phi \Phi^\top$ has the rank of $\Phi$. The "
            rf"{len(phi)} features above are linearly independent functions, so suitable points "
            rf"give the rank {len(phi)}, and none give more."
        ],
    )
    return q.Question(
        f"For $x = (x_1, x_2)$ and $z = (z_1, z_2)$, let $$k(x, z) = {q.tex(kernel)}$$ Show that "
        "this is a valid kernel.",
        [features, rank],
        given={"kernel": kernel},
    )
