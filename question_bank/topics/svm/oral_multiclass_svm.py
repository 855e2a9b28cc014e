"""Oral: support vector machines for several classes."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_multiclass_svm(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the use of kernel SVMs on a task with several classes.",
        conceptual=q.rubric(
            "What speaks for and against an SVM, compared with boosting?",
            "The SVM solves one convex problem, works well with many features, and limits the "
            "pull of each point by $C$. But it needs a kernel and scaled features, training on "
            "many points is slow, and each prediction visits all support vectors. Boosting adds "
            "simple classifiers greedily. It is easy to implement, fast to evaluate with stumps, "
            "and selects features. AdaBoost's exponential weights make it sensitive to wrong "
            "labels.",
            required=[
                "Names a strength and a weakness of the SVM.",
                "Names a strength and a weakness of boosting.",
                "Compares their costs at prediction time.",
            ],
            bonus=["Relates the hinge loss to the exponential loss."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Give the steps of one against the rest, from the raw data to a label.",
            "Standardise the features with the statistics of the training set. For each of the "
            "$K$ classes, train a binary SVM with that class as $+1$ and all others as $-1$. For "
            r"a new point, compute all $K$ decision values $\sum_i \alpha_i y_i k(x_i, z) + b$, "
            "and return the class with the largest. Signs alone would leave points that no class "
            "claims, or several. Choose $C$ and the kernel's width together, by cross-validation.",
            required=[
                "Trains one machine for each class.",
                "Takes the largest decision value, and says why signs are not enough.",
                "Names the hyperparameters, and how to select them.",
            ],
            bonus=[
                "The binary problems are unbalanced, and their scores are not calibrated against "
                "each other."
            ],
            points=3,
        ),
        follow_ups={
            "How many machines does one against one need?": (
                "$K (K - 1) / 2$, each trained on two classes only."
            ),
            "Nearly all points are support vectors, and the training error is zero. What do "
            "you suspect?": ("That the Gaussian kernel is too narrow, and the model overfits."),
        },
    )
