"""Oral: SVR, GPR and GMR compared."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_three_regressors(rng: q.Random) -> q.Question:
    return q.oral(
        "Compare support vector regression (SVR), Gaussian process regression (GPR) and Gaussian "
        "mixture regression (GMR).",
        conceptual=q.rubric(
            "What does each model, what does it keep, and when would you use it?",
            "SVR fits one function by a convex problem, and keeps its support vectors. It suits "
            r"tasks that need a sparse predictor without error bars. GPR models $p(y \mid x)$ "
            "directly, in closed form once its hyperparameters are fixed, and keeps all points. "
            "It suits small data sets where uncertainty matters. GMR fits $p(x, y)$ by EM, "
            "reaches a local optimum, and keeps only a few components. It suits many points in "
            "few dimensions, and noise that varies with the input.",
            required=[
                "Says what each one models and optimises.",
                "Compares the sizes of the models.",
                "Gives a situation that suits each.",
            ],
            bonus=["Only GMR is generative for the inputs."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the optimisation problem of SVR, and explain its hyperparameters.",
            r"Minimise $\frac{1}{2} \lVert w \rVert^2 + C \sum_i \max(0, \lvert y_i - f(x_i) "
            r"\rvert - \varepsilon)$ for $f(x) = w^\top \phi(x) + b$. The dual gives "
            r"$f(z) = \sum_i \beta_i k(x_i, z) + b$, with $\lvert \beta_i \rvert \le C$ and "
            r"$\sum_i \beta_i = 0$. Points strictly inside the tube have $\beta_i = 0$. A larger "
            r"$\varepsilon$ usually leaves fewer support vectors and a coarser fit. A larger $C$ "
            "follows the data more closely. The kernel's width sets how fast the function can "
            "vary.",
            required=[
                "Writes the objective with the tube loss.",
                "Gives the predictor, and says which points are support vectors.",
                r"Explains the effects of $\varepsilon$, $C$ and the kernel.",
            ],
            bonus=["The bound on the coefficients limits the pull of an outlier."],
            points=3,
        ),
        follow_ups={
            "What does each predict far from the data, with Gaussian kernels for SVR and GPR?": (
                "SVR tends to its offset, and GPR to its prior mean. GMR typically follows the "
                "line of the component that is widest in that direction."
            ),
            "Which of them depends on a random start?": (
                "GMR, through EM. GPR does only if its hyperparameters are fitted from one."
            ),
        },
    )
