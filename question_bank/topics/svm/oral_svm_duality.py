"""Oral: the dual of the support vector machine."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=3)
def oral_svm_duality(rng: q.Random) -> q.Question:
    return q.oral(
        "Present Lagrange duality, with the soft-margin SVM as the example.",
        conceptual=q.rubric(
            "What is a dual problem, and why does one solve it for the SVM?",
            r"Add each constraint $g_i \le 0$ to the objective with a multiplier "
            r"$\alpha_i \ge 0$. The minimum of this Lagrangian is a lower bound on the optimum, "
            "and the dual seeks the best such bound. For a convex problem with a strictly "
            "feasible point, the bound is tight. The SVM's dual has one variable for each point, "
            "and sees the data only through inner products, so it admits kernels.",
            required=[
                "Defines the dual as the best lower bound.",
                "Gives a condition for strong duality.",
                "Says that only inner products occur.",
            ],
            bonus=["The gap between primal and dual values bounds a solver's error."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive the dual, and recover the classifier from its solution.",
            r"With multipliers $\mu_i$ for $\xi_i \ge 0$, stationarity gives "
            r"$w = \sum_i \alpha_i y_i \phi(x_i)$, $\sum_i \alpha_i y_i = 0$ and "
            r"$\alpha_i + \mu_i = C$. Inserting these leaves "
            r"$\sum_i \alpha_i - \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j k(x_i, x_j)$, "
            r"to be maximised under that equality and $0 \le \alpha_i \le C$. The label of $z$ is "
            r"the sign of $f(z) = \sum_i \alpha_i y_i k(x_i, z) + b$. A point with "
            r"$0 < \alpha_i < C$ lies on its margin, so $f(x_i) = y_i$ gives $b$.",
            required=[
                "Derives the three stationarity conditions.",
                "States the dual with its constraints.",
                "Gives the decision function, and finds the offset by complementary slackness.",
            ],
            bonus=[
                "If no multiplier is strictly between its bounds, a whole interval of offsets "
                "may be optimal."
            ],
            points=3,
        ),
        follow_ups={
            "What changes for a hard margin?": ("The upper bound $C$ disappears."),
            "What happens to the hard-margin dual if the data are not separable?": (
                "It is unbounded, and the primal is infeasible."
            ),
        },
    )
