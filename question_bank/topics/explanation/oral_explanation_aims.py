"""Oral: what explanations are for, and activation maximisation."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_explanation_aims(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the aims of explainable AI, and activation maximisation as one of its methods.",
        conceptual=q.rubric(
            "Why explain a model that already has a low test error, and what makes an "
            "explanation good?",
            "A test set shares the artefacts of the training set, so a model can score well by "
            "reading a watermark. An explanation shows what the model relies on, so that one can "
            "check and mend it, or learn something about the data. It should be faithful to the "
            "model, understandable to its reader, and say enough about how the prediction arose. "
            "It should not cost the model accuracy or speed, and should itself be quick to "
            "compute.",
            required=[
                "Gives an example of a model that is right for the wrong reason.",
                "Names both uses: checking a model, and learning about the data.",
                "Names fidelity, understandability and sufficiency.",
            ],
            bonus=["Names low overhead and a short running time."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Describe activation maximisation: its input, its objective, its output and its "
            "limits.",
            r"Fix a trained model and one of its outputs $f$. Maximise $f(x) + \Omega(x)$ over "
            "the input, by gradient ascent. Without the regulariser there may be no maximum, as "
            r"for a linear model. With $\Omega(x) = -\lambda \lVert x \rVert^2$, the model "
            r"$w^\top x + b$ gives $w/(2 \lambda)$. The result is a prototype. It depends on "
            r"$\lambda$ and on the start, and it does not explain any one prediction.",
            required=[
                "Optimises the input, with the parameters fixed.",
                "Says why a regulariser is needed, and gives one.",
                "Tells a prototype from the explanation of one prediction.",
            ],
            bonus=[
                r"With log-probabilities and $\Omega = \ln p(x)$, the prototype is the class's "
                "mode."
            ],
            points=3,
        ),
        follow_ups={
            "Is the prototype unique?": (
                r"Not always. For $\max(x_1, x_2)$ with a norm penalty, both $(1/(2 \lambda), 0)$ "
                "and its mirror image are best."
            ),
            "How could you test whether an attribution is faithful?": (
                "Remove the features in the order of their relevance, and see whether the output "
                "falls faster than in a random order."
            ),
        },
    )
