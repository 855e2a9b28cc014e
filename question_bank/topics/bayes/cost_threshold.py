"""From a cost table to the posterior threshold, and on to the boundary between two Gaussians."""

from sympy import Matrix, Rational, log

from question_bank import authoring as q

# The situation, the two classes, and the action that suits each class.
STORIES = [
    ("A buyer inspects a second-hand car", "defective", "sound", "decline", "buy"),
    ("A clinic screens a patient", "ill", "healthy", "treat", "discharge"),
    ("A bank reviews a card payment", "fraud", "honest", "block", "allow"),
    ("A filter scores an e-mail", "spam", "genuine", "discard", "deliver"),
    ("An engineer monitors a turbine", "worn", "intact", "service", "run on"),
    ("A grower reads the night's forecast", "frost", "mild", "cover", "leave open"),
    ("A firm surveys a site", "oil", "dry", "drill", "move on"),
]


@q.template("calculation", minutes=14, difficulty=2)
def cost_threshold(rng: q.Random) -> q.Question:
    scene, class1, class2, act1, act2 = rng.rotate(STORIES)
    unit = rng.pick([1, 2, 5, 10])
    miss, alarm = (unit * n for n in rng.sample([1, 2, 3, 4, 5, 6, 8, 9], 2))
    right1, right2 = unit * rng.integer(-2, 2), unit * rng.integer(-2, 0)
    cost = Matrix([[right1, right2 + alarm], [right1 + miss, right2]])
    p, prior = rng.probability(10), rng.probability(rng.pick([3, 4, 5]))
    middle, half, variance = rng.integer(3, 9), rng.pick([-2, -1, 1, 2]), rng.pick([1, 2, 4])
    mu1, mu2, slope = middle + half, middle - half, Rational(2 * half, variance)
    x = middle + rng.integer(-2, 2)
    posterior, threshold = Matrix([p, 1 - p]), Rational(alarm, miss + alarm)
    odds, prior_odds = Rational(alarm, miss), prior / (1 - prior)
    q.require(p != threshold and 2 * p != 1 and odds != prior_odds and prior_odds != 1)

    def boundary(posterior_odds: q.Exact) -> q.Exact:
        return middle + log(posterior_odds / prior_odds) / slope

    def action(boundary: q.Exact) -> str | None:
        return None if boundary == x else act1 if (x - boundary) * half > 0 else act2

    risks, x_star = cost * posterior, boundary(odds)
    q.require(0.1 < abs(x_star - x) < 3 and x_star > 0.1)
    risk_lines = [q.linear((cost[j, 0], "p"), (cost[j, 1], "(1 - p)")) for j in (0, 1)]
    sides = ("above", "below") if half > 0 else ("below", "above")
    parts = [
        q.quantity(
            rf"In one case, $P(\omega_1 \mid x) = {q.dec(p)}$. "
            rf"Compute the expected costs of $\alpha_1$ and $\alpha_2$, in this order.",
            risks,
            points=2,
            hint="Weight each cost in an action's row by the posterior of its class.",
            wrong=[
                (cost.T * posterior, "An action's costs stand in its row, not in a column."),
                (cost * Matrix([1 - p, p]), "You swapped the posteriors of the two classes."),
            ],
            steps=[
                r"The expected cost of an action weights its row by the posteriors."
                + "".join(
                    rf"$$R(\alpha_{j + 1} \mid x) = "
                    rf"{q.products(cost.row(j), map(q.dec, posterior))} = {q.dec(risks[j])}$$"
                    for j in (0, 1)
                )
            ],
        ),
        q.quantity(
            r"At which posterior $p^* = P(\omega_1 \mid x)$ do both actions cost the same?",
            threshold,
            points=2,
            hint="Write both expected costs in terms of $p$ and $1 - p$, and equate them.",
            wrong=[
                (1 - threshold, r"That is the posterior of $\omega_2$ at the threshold."),
                (odds, "Those are the odds $p/(1 - p)$. Solve for $p$."),
                (cost[0, 1] / (cost[0, 1] + cost[1, 0]), "The costs of right decisions count too."),
                (Rational(1, 2), "That threshold minimises the error rate, not the cost."),
            ],
            steps=[
                f"Equate the two expected costs. $${risk_lines[0]} = {risk_lines[1]}$$",
                f"So ${q.linear((alarm, '(1 - p)'))} = {q.linear((miss, 'p'))}$, and "
                f"$p^* = {q.frac(alarm, f'{alarm} + {miss}')} = {q.tex(threshold)}$. "
                f"Above it, the cheaper action is to {act1}.",
            ],
        ),
        q.quantity(
            rf"A measurement $x$ is Gaussian, with mean ${mu1}$ in class $\omega_1$, mean ${mu2}$ "
            rf"in class $\omega_2$, and variance ${variance}$ in both. The prior is "
            rf"$P(\omega_1) = {q.tex(prior)}$. At which $x^*$ does the cheaper action change?",
            x_star,
            points=3,
            hint="The log odds of the posterior are linear in $x$. Equate them to those of $p^*$.",
            follow=lambda b: boundary(b / (1 - b)) if 0 < b < 1 and b != prior else None,
            wrong=[
                (boundary(1), "That boundary minimises the error rate. The costs shift it."),
                (boundary(odds * prior_odds), "You left out the priors."),
                (2 * middle - x_star, "The boundary moves the other way from the midpoint."),
                (middle, "The midpoint is right only if the priors and the costs cancel."),
            ],
            steps=[
                r"The terms in $x^2$ cancel from the log odds $g(x)$ of $\omega_1$."
                r"$$g(x) = \frac{\mu_1 - \mu_2}{\sigma^2} \left(x - \frac{\mu_1 + \mu_2}{2}\right)"
                r" + \ln\left(\frac{P(\omega_1)}{P(\omega_2)}\right) = "
                rf"{q.linear((slope, f'(x - {middle})'))} + \ln({q.tex(prior_odds)})$$",
                rf"At the boundary, $g(x^*) = \ln(\frac{{p^*}}{{1 - p^*}}) = \ln({q.tex(odds)})$, "
                rf"so$$x^* = {q.linear((middle, ''), (1 / slope, q.ln(odds / prior_odds)))}"
                rf" \approx {q.dec(x_star)}$$",
            ],
        ),
        q.choice(
            rng,
            f"Under that model, which action is cheaper at $x = {x}$?",
            str(action(x_star)),
            {
                act1: f"This is cheaper {sides[0]} $x^*$, where the posterior exceeds $p^*$.",
                act2: f"This is cheaper {sides[1]} $x^*$, where the posterior is under $p^*$.",
            },
            steps=[rf"Here ${x} {'>' if x > x_star else '<'} x^* \approx {q.dec(x_star)}$."],
            follow=lambda c: action(c),
        ),
    ]
    header = ["Cost", rf"$\omega_1$: {class1}", rf"$\omega_2$: {class2}"]
    rows = [[rf"$\alpha_1$: {act1}", *cost.row(0)], [rf"$\alpha_2$: {act2}", *cost.row(1)]]
    return q.Question(
        rf"{scene}, and must choose between the actions $\alpha_1$ and $\alpha_2$ without knowing "
        f"the class. A negative cost is a gain.{q.table(header, rows)}",
        parts,
        given={
            "cost": cost,
            "p": p,
            "means": [mu1, mu2],
            "variance": variance,
            "prior": prior,
            "x": x,
            "actions": [act1, act2],
        },
    )
