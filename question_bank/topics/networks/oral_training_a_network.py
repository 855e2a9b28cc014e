"""Oral: the training of a neural classifier."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_training_a_network(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the training of a neural classifier.",
        conceptual=q.rubric(
            "Which loss would you use, and how do you recognise and prevent overfitting?",
            "The cross-entropy of the softmax outputs is the negative log-likelihood of the "
            "labels. Unlike the error rate it has a useful gradient, which stays large for a "
            "confident mistake. It is not convex in the weights, so the result depends on the "
            "start. A network overfits when its training loss falls while its validation loss "
            "rises. Early stopping, weight decay, a smaller network and more data all help.",
            required=[
                "Motivates the cross-entropy.",
                "Recognises overfitting on held-out data.",
                "Names two remedies.",
            ],
            bonus=["Weight decay corresponds to a Gaussian prior on the weights."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Describe stochastic gradient descent, with its start, its hyperparameters and "
            "its end.",
            "Standardise the inputs, and draw small random weights, so that the hidden units "
            "differ. In each epoch, shuffle the data and cut it into batches. For each batch, "
            r"backpropagate the mean loss and set $\theta \leftarrow \theta - \eta \nabla L$. "
            r"Too large a rate $\eta$ diverges, and too small a rate crawls. Smaller batches "
            "give cheaper but noisier steps. Stop when the validation loss no longer "
            "improves, and keep the best weights.",
            required=[
                "Starts at random, and says why.",
                "Gives the loop over batches and the update.",
                "Explains the effects of the rate and the batch size.",
            ],
            bonus=["A variance of $2/d$ for $d$ inputs keeps the scale of ReLU layers steady."],
            points=3,
        ),
        follow_ups={
            "The softmax overflows. What do you do?": (
                "Subtract each sample's largest logit first. The probabilities do not change."
            ),
            "What loss do you expect before training, with $c$ classes?": (
                r"About $\ln c$, if the logits are small, because the outputs are then nearly "
                "uniform."
            ),
        },
    )
