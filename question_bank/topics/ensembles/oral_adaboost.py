"""Oral: AdaBoost."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_adaboost(rng: q.Random) -> q.Question:
    return q.oral(
        "Present AdaBoost.",
        conceptual=q.rubric(
            "How can weak classifiers form a strong one, and what should one be careful about?",
            "A weak classifier only needs to beat chance on weighted data. Boosting trains "
            "such classifiers in turn, each with more weight on the mistakes so far, and "
            "combines them in a weighted vote. This greedily minimises the exponential loss "
            r"$\sum_i \exp(-y_i F(x_i))$, which bounds the number of training errors. It "
            "lowers the bias of a simple model. Points with wrong labels keep gaining weight, "
            "so noise can mislead it.",
            required=[
                "Explains sequential training on reweighted data.",
                "Names the exponential loss.",
                "Warns of outliers and wrong labels.",
            ],
            bonus=["The margins can go on growing after the training error reaches zero."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the algorithm, with its inputs, output and hyperparameters.",
            r"The inputs are points with labels $\pm 1$. The hyperparameters are the weak "
            "learner and the number of rounds. Start with $w_i = 1/n$. In each round, fit $h$ "
            r"to the weighted data, and sum the weights of its mistakes to get $\epsilon$. Set "
            r"$\alpha = \frac{1}{2} \ln((1 - \epsilon)/\epsilon)$, multiply $w_i$ by "
            r"$\exp(-\alpha y_i h(x_i))$, and normalise. Predict the sign of $F(x) = \sum_t "
            r"\alpha_t h_t(x)$.",
            required=[
                "Gives the weighted error and the classifier's weight.",
                "Gives the update of the points' weights, with normalisation.",
                "Gives the final vote and the hyperparameters.",
            ],
            bonus=[
                r"The training error rate is at most the product of $2 \sqrt{\epsilon (1 - "
                r"\epsilon)}$ over the rounds."
            ],
            points=3,
        ),
        follow_ups={
            "What happens at an error of one half?": (
                "The classifier gets the weight zero and the points' weights stay, so boosting "
                "stalls."
            ),
            "Can the same classifier be useful twice in a row?": (
                "No. Under the new weights its error is exactly one half."
            ),
        },
    )
