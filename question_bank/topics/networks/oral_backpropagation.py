"""Oral: backpropagation."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_backpropagation(rng: q.Random) -> q.Question:
    return q.oral(
        "Present backpropagation.",
        conceptual=q.rubric(
            "What does it compute, why is it efficient, and what can go wrong in a deep network?",
            "It computes the gradient of the loss in all parameters by the chain rule. Going "
            "from the output backwards, each layer reuses the result of the layer above, so "
            "the cost is a small multiple of a forward pass. Finite differences would need a "
            "pass for each parameter. The gradient in an early layer is a product of many "
            "weights and slopes, so it can vanish or explode. Saturated sigmoids make it "
            "vanish.",
            required=[
                "Says that it is the chain rule, and yields a gradient.",
                "Explains the reuse of intermediate results.",
                "Explains vanishing or exploding gradients.",
            ],
            bonus=["The activations must be stored, which costs memory."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Give the steps for one sample, from the forward pass to the update.",
            r"Compute and store $z_l = W_l a_{l-1} + b_l$ and $a_l = g(z_l)$. Let $\delta_l = "
            r"\partial L / \partial z_l$. At the output it is the prediction minus the target, "
            "for a linear output with half the squared error, or a softmax with "
            r"cross-entropy. Pass it back by $\delta_{l-1} = g'(z_{l-1}) \odot W_l^\top "
            r"\delta_l$. The gradients are $\delta_l a_{l-1}^\top$ for $W_l$ and $\delta_l$ "
            "for $b_l$. Subtract them, times the learning rate.",
            required=[
                "Starts with a forward pass and the error at the output.",
                "Gives the recursion, with the transpose and the activation's slope.",
                "Gives the gradients of weights and biases, and the update.",
            ],
            bonus=["Updates no weight before the backward pass has used it."],
            points=3,
        ),
        follow_ups={
            "How would you test an implementation?": (
                "Compare it with central differences on a small network, away from the kinks of "
                "any ReLU."
            ),
            "What is the gradient of a weight that is used twice?": (
                "The sum of the gradients of its two uses."
            ),
        },
    )
