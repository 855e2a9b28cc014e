"""Oral: which classifier to use when."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_which_classifier(rng: q.Random) -> q.Question:
    return q.oral(
        "Present how you would choose a classifier for an application.",
        conceptual=q.rubric(
            "Compare nearest neighbours, a kernel SVM, a Gaussian mixture per class, boosting "
            "and a multi-layer perceptron.",
            "Ask what matters: time for training, time for prediction, memory, the cost of each "
            "kind of error, and a measure of confidence. Nearest neighbours need no training, "
            "but store and search all the data. A kernel SVM solves a convex problem and keeps "
            "only its support vectors, but trains slowly on many points and gives no "
            "probabilities. Mixtures are compact and generative, so a low likelihood reveals "
            "inputs far from the data, but EM finds local optima. Boosting combines simple "
            "learners with little tuning, but suffers from wrong labels. A multi-layer "
            "perceptron has a fixed size and predicts quickly, but its training is not convex "
            "and needs data and tuning. All but the mixtures are discriminative: they do not model "
            "the inputs.",
            required=[
                "Names at least three criteria besides accuracy.",
                "Gives a strength and a weakness of at least four methods.",
                "Tells generative from discriminative methods.",
            ],
            bonus=["Says that no method is best on all problems."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Describe $k$ nearest neighbours, and how you would compare it fairly with another "
            "method.",
            "The inputs are labelled points, a distance and $k$. For a query, find the $k$ "
            "nearest points, and output their commonest class. A plain search costs $O(n d)$ for "
            "each query. A small $k$ has low bias and high variance, and a large $k$ the "
            "reverse. Scale the features first, and expect irrelevant ones to spoil the "
            "distance. For the comparison, tune each method on the same folds with similar "
            "effort, include a linear baseline, and judge the winners on the same untouched test "
            "set.",
            required=[
                "Gives the steps, with $k$ and the distance as hyperparameters.",
                "Explains the effect of $k$, and of the features' scales.",
                "Tunes every method, and compares on the same held-out data.",
            ],
            bonus=["Tries a linear method first, and a non-linear one only if that fails."],
            points=3,
        ),
        follow_ups={
            "Is a large SVM output far from the data a sign of a safe prediction?": (
                "No. It is no probability, and the model knows nothing about where the data lie. "
                "A density model can flag such inputs."
            ),
            "How do supervised, unsupervised and reinforcement learning differ?": (
                "The first learns from given targets, the second finds structure without any, "
                "and the third learns from rewards for its own actions."
            ),
        },
    )
