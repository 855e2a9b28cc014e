"""Trace and mend a posterior over three candidate values of a parameter."""

from collections.abc import Callable
from math import prod

from sympy import Matrix, Rational

from question_bank import authoring as q

# Right-hand sides for `joint`: what each does, and its entry k before normalising.
LINES: dict[str, tuple[str, Callable[..., q.Exact]]] = {
    "prior * L.prod(axis=0)": (
        "multiplies over the tosses, and uses the prior once",
        lambda L, k, p: p * prod(L[:, k]),
    ),
    "(prior * L).prod(axis=0)": (
        "uses the prior once for every toss",
        lambda L, k, p: p**3 * prod(L[:, k]),
    ),
    "prior * L.sum(axis=0)": (
        "adds the tosses' probabilities, instead of multiplying them",
        lambda L, k, p: p * sum(L[:, k]),
    ),
    "prior * L.prod(axis=1)": (
        "multiplies over the candidates, instead of the tosses",
        lambda L, k, p: p * prod(L[k, :]),
    ),
}


@q.template("code", minutes=10, difficulty=2)
def grid_posterior_bug(rng: q.Random) -> q.Question:
    bug, steps = q.Bug(rng, LINES), rng.pick([4, 5, 5])
    theta = Matrix([Rational(k, steps) for k in sorted(rng.sample(range(1, steps), 3))])
    prior, x = rng.vector(3, 1, 3), rng.shuffled([0, 1, rng.integer(0, 1)])
    L = Matrix(3, 3, lambda i, k: theta[k] if x[i] else 1 - theta[k])

    def joint(entry: Callable[..., q.Exact]) -> q.Exact:
        return Matrix([entry(L, k, prior[k]) for k in range(3)])

    post = bug.results(lambda entry: (values := joint(entry)) / sum(values))
    q.require(min(post[bug.line]) > 0.02)
    source = f"""
        theta = np.array([{", ".join(map(q.dec, theta))}])
        prior = np.array({list(prior)})  # up to a factor
        x = np.array({x})
        L = np.where(x[:, None] == 1, theta, 1 - theta)
        joint = {bug.line}
        post = joint / joint.sum()
    """
    trace = q.quantity(
        "What is `post` after this code has run?",
        post[bug.line],
        points=3,
        hint="`L` has a row for each toss and a column for each candidate.",
        wrong=bug.mistakes(post),
        steps=[
            f"Rows are tosses, and columns are candidates. $$L = {q.tex(L)}$$",
            f"{bug.effect} That gives ${q.tex(joint(bug.model))}$, and after normalising "
            f"${q.tex(post[bug.line])}$.",
        ],
    )
    mend = bug.mend("Which right-hand side for `joint` makes `post` the posterior?")
    stable = q.rubric(
        "With thousands of tosses, the product underflows. Compute `post` safely from `L` and "
        "`prior`, and then the predictive probability of heads. Use numpy, and no loop.",
        "Add logarithms, and shift the largest sum to zero. The shift cancels in the quotient."
        + q.code(
            "S = np.log(prior) + np.log(L).sum(axis=0)\njoint = np.exp(S - S.max())\n"
            "post = joint / joint.sum()\nheads = post @ theta"
        ),
        required=[
            "Sums log-likelihoods over the tosses, and adds the log prior once.",
            "Subtracts the maximum before `exp`, and normalises.",
            "Averages `theta` over the posterior.",
        ],
        points=3,
    )
    return q.Question(
        "A coin's chance of heads is one of the three candidates in `theta`. This code should "
        "compute their posterior after the independent tosses `x`, where 1 is heads. It runs, but "
        f"it is wrong.{q.code(source)}",
        [trace, mend, stable],
        given={"source": source},
    )
