"""Model answers to the written questions."""

from grader import Written

winners_error = Written(
    "winners_error",
    2,
    """Each cross-validated error is the true error plus noise. Taking the least of many favours the
    learners whose noise happened to be negative, so the minimum is too low on average, and more so
    the more learners there are: the folds have been used to fit the choice (1 point). Report the
    error on data that had no part in the choice, from a test set or nested cross-validation. The
    latter estimates the whole procedure, selection included, not one fixed learner (1 point).""",
)

rare_disease = Written(
    "rare_disease",
    2,
    """Of 100,000 people, 100 are ill and 90 of them are found, while 5% of the 99,900 others, or
    4,995, are flagged too. The precision is 90 / 5,085, about 1.8% (1 point). The ROC curve is
    made of rates within each class, so it is the same however rare the disease is. Accuracy is
    dominated by the healthy: it is about 95% here, and calling everybody healthy reaches 99.9%
    (1 point).""",
)
