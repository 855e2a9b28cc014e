"""Oral: good practice in choosing and judging a model."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_model_selection(rng: q.Random) -> q.Question:
    return q.oral(
        "Present good practice for evaluating a learning method.",
        conceptual=q.rubric(
            "What are training, validation and test sets for, and what should be measured?",
            "The training set fits the parameters. The validation set chooses the "
            "hyperparameters. The test set is used once, to compare the final model's "
            "predictions with the ground truth. An error that was minimised on a set is "
            "optimistic there, so the three must be disjoint. A low training error with a high "
            "validation error shows overfitting, and two high errors suggest underfitting. With "
            "unequal classes or costs, accuracy misleads: report precision and recall for each "
            "class, or a ROC curve, beside a simple baseline.",
            required=[
                "Gives each of the three sets its role.",
                "Explains why an error that was used for a choice is optimistic.",
                "Recognises overfitting from the two errors.",
                "Names measures beyond accuracy, and when they are needed.",
            ],
            bonus=["Related points, such as one patient's images, must stay in the same set."],
            points=4,
        ),
        algorithmic=q.rubric(
            "Describe how to choose a hyperparameter by $k$-fold cross-validation, and how to "
            "report the error.",
            "Set a test set aside. Split the rest at random into $k$ folds of nearly equal size, "
            "often ten. For each candidate value and each fold, train on the other folds, "
            "including all preprocessing, and measure the error on that fold. Take the value "
            "with the lowest mean, train again on all folds, and test once. If data are too "
            "scarce for a test set, repeat this whole procedure inside an outer "
            "cross-validation. A larger $k$ trains on more data, but needs more fits.",
            required=[
                "Validates on each fold once, after training on the others.",
                "Chooses by the mean error, and trains again on all folds.",
                "Keeps preprocessing inside the loop.",
                "Reports a test error or a nested estimate.",
            ],
            bonus=["Stratifies the folds, and reports the spread over them."],
            points=4,
        ),
        follow_ups={
            "What changes for a time series?": (
                "Train on the past and validate on the future. Random folds would leak through "
                "neighbouring times."
            ),
            "Can cross-validation choose the number of clusters by the k-means objective?": (
                "Hardly. More centroids tend to lie nearer to held-out points too, so that error "
                "keeps falling."
            ),
        },
    )
