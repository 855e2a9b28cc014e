"""Highest accuracy as a special case of lowest cost, and the option to pass a case on."""

from sympy import Rational, symbols

from question_bank import authoring as q

p, r = symbols("p r")

STORIES = [
    ("A machine sorts fish into {} species", "a worker"),
    ("A scanner assigns letters to {} districts", "a clerk"),
    ("A model tells {} kinds of tissue apart", "a pathologist"),
]


@q.template("derivation", minutes=10, difficulty=1)
def zero_one_cost(rng: q.Random) -> q.Question:
    scene, expert = rng.rotate(STORIES)
    classes, right, wrong = rng.integer(3, 8), -rng.integer(0, 4), rng.integer(1, 12)
    risk, threshold = wrong - (wrong - right) * p, (wrong - r) / (wrong - right)
    worst = risk.subs(p, Rational(1, classes))
    q.require(worst > 0)
    parts = [
        q.formula(
            r"Derive the expected cost $R(\alpha_j \mid x)$ in terms of $p = P(\omega_j \mid x)$.",
            risk,
            over={p: q.PROBABILITY},
            points=2,
            hint="The posteriors of all the other classes add up to $1 - p$.",
            wrong=[
                (wrong * (1 - p), "A right decision has a cost too."),
                (right * p + (classes - 1) * wrong * (1 - p), "The other classes share $1 - p$."),
            ],
            steps=[
                r"Split the sum over the classes into $k = j$ and the rest. $$R(\alpha_j \mid x) = "
                rf"{right} \cdot p + {wrong} \sum_{{k \ne j}} P(\omega_k \mid x) = "
                f"{q.linear((wrong, ''), (right - wrong, 'p'))}$$"
            ],
        ),
        q.rubric(
            "Show that the cheapest of these actions gives the most accurate classifier. For which "
            "costs is the expected cost the error rate itself?",
            f"The expected cost is the same function of $p$ for every $j$, with the slope "
            f"${right - wrong}$. So the cheapest action names the class with the largest "
            "posterior, which has the best chance of being right at every $x$. If right decisions "
            "cost $0$ and wrong ones $1$, then $R = 1 - p$ is the probability of an error.",
            required=[
                "The cost falls with the posterior, so the largest posterior wins.",
                "Zero-one costs give $R = 1 - p$, the probability of an error.",
            ],
            points=2,
        ),
        q.formula(
            f"A further action passes the case to {expert}, at a total cost of $r$ whatever the "
            "class. It is strictly cheapest if the largest posterior is below some $p^*$. "
            "Derive $p^*$.",
            threshold,
            over={r: q.Domain(0, wrong)},
            points=2,
            follow=lambda a: (r - a.subs(p, 0)) / a.diff(p) if a.has(p) else None,
            wrong=[(1 - threshold, "That is the chance of an error at the threshold.")],
            steps=[
                f"Passing wins if $r < {q.linear((wrong, ''), (right - wrong, 'p'))}$, that is, "
                f"below $$p^* = {q.frac(f'{wrong} - r', wrong - right)}$$"
            ],
        ),
        q.quantity(
            "From which $r$ upwards is passing never strictly cheapest, whatever the posteriors?",
            worst,
            points=2,
            hint=f"How small can the largest of {classes} posteriors be?",
            follow=lambda a: q.value_at(a, {p: Rational(1, classes)}),
            wrong=[(wrong, "Even a blind guess is sometimes right.")],
            steps=[
                f"The largest posterior is at least $1/{classes}$, so naming its class costs at "
                f"most ${wrong} - {q.frac(wrong - right, classes)} = {q.tex(worst)}$."
            ],
        ),
    ]
    return q.Question(
        rf"{scene.format(classes)}. The action $\alpha_j$ names the class $\omega_j$. It costs "
        f"${right}$ if that is right, and ${wrong}$ if it is wrong.",
        parts,
        given={"classes": classes, "right": right, "wrong": wrong},
    )
