"""Oral: training a restricted Boltzmann machine."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=3)
def oral_contrastive_divergence(rng: q.Random) -> q.Question:
    return q.oral(
        "Explain how a restricted Boltzmann machine is trained.",
        conceptual=q.rubric(
            "Derive the gradient of the log-likelihood, and interpret its two terms.",
            r"With the score $f$, we have $\ln p(x) = f(x) - \ln Z$ and $Z = \sum_x \exp(f(x))$. "
            r"The derivative of $\ln Z$ is $\sum_x p(x) \nabla f(x)$. So the gradient of the mean "
            r"log-likelihood is the mean of $\nabla f$ over the data, minus its expectation under "
            "the model. The first term raises the score of the data, and the second lowers that "
            "of whatever the model finds likely. The second is the hard one: it sums over "
            "exponentially many states.",
            required=[
                r"Derives the gradient of $\ln Z$ as an expectation.",
                "Interprets both terms.",
                "Says which term is intractable, and why.",
            ],
            bonus=["Notes that the terms balance once the model matches the data."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Describe block Gibbs sampling, CD-k and persistent CD, with the update and the "
            "hyperparameters.",
            "A block Gibbs step draws all hidden units given $x$, and then all visible units "
            "given $h$. Repeated, it converges to the model's distribution. CD-k starts at a "
            "data point $x$ and takes only $k$ steps, to $x'$. With the hidden probabilities $p$ "
            r"at $x$ and $p'$ at $x'$, it adds $x p^\top - x' (p')^\top$ to $W$ and $p - p'$ to "
            "$b$, each times the learning rate and averaged over a batch. Persistent CD instead "
            "continues its chains from the previous update. One chooses the number of hidden "
            "units, $k$, the learning rate and the batch size.",
            required=[
                "Describes the alternating sampling.",
                "Gives the update, as an ascent.",
                "Tells CD-k from persistent CD by where the chains start.",
            ],
            bonus=["Explains that a small $k$ is fast but biased."],
            points=3,
        ),
        follow_ups={
            "What would happen without the second term?": (
                "The scores would grow without bound, with nothing to make the data more likely "
                "than other states."
            ),
            "Why does persistent CD need a small learning rate?": (
                "Its chains stay near the model's distribution only if the model changes slowly."
            ),
        },
    )
