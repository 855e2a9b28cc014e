"""Oral: a comparison of support vector machines and boosting."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_svm_against_boosting(rng: q.Random) -> q.Question:
    return q.oral(
        "Present a comparison of support vector machines and boosting.",
        conceptual=q.rubric(
            "What do the two have in common, and when would you prefer each?",
            "Both classify by the sign of a weighted sum, and both favour large margins. An "
            "SVM sums kernels centred on support vectors; boosting sums weak classifiers that "
            "it picks as it goes. The hinge loss is zero beyond the margin and linear for "
            "violations, whereas AdaBoost's loss is exponential, and so more sensitive to "
            "wrong labels. An SVM suits a moderate amount of data with a good kernel. Boosted "
            "trees suit large tables with features of mixed scales, and they select features.",
            required=[
                "Describes both models as weighted sums.",
                "Compares the losses and their sensitivity to noise.",
                "Gives a reasoned case for each.",
            ],
            bonus=["The SVM's margin uses the 2-norm of the weights, and boosting's the 1-norm."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Compare their training, their hyperparameters and the cost of a prediction.",
            "An SVM solves one convex quadratic programme, with a dual variable for each "
            r"point and an $n \times n$ kernel matrix. One chooses $C$, the kernel and its "
            "parameters. A prediction costs one kernel value for each support vector. "
            "Boosting is greedy: each round fits one weak classifier to reweighted data, and "
            "leaves the earlier ones alone. One chooses the weak learner and the number of "
            "rounds. A prediction costs one weak classifier for each round. Tune both by "
            "cross-validation.",
            required=[
                "Contrasts one convex programme with greedy rounds.",
                "Names the hyperparameters of both.",
                "Says what the cost of a prediction depends on.",
            ],
            bonus=[
                "Only the SVM is affected by the scale of the features, if the weak learners are "
                "trees."
            ],
            points=3,
        ),
        follow_ups={
            "Which points matter most to each?": (
                "To an SVM, those on or on the wrong side of the margin. To AdaBoost, those with "
                "the smallest margins, which weigh most."
            ),
            "Can each of them solve XOR?": (
                "An SVM can with a quadratic or Gaussian kernel. Boosting can with trees of depth "
                "two, but not with stumps."
            ),
        },
    )
