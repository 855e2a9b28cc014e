"""Oral: the multi-layer perceptron."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_multilayer_perceptron(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the multi-layer perceptron.",
        conceptual=q.rubric(
            "What can it represent that one neuron cannot, and what are its strengths and "
            "weaknesses?",
            "One neuron cuts the input space with a hyperplane, so it fails on XOR. A hidden "
            "layer makes several cuts, and the next layer combines them into a nonlinear "
            "boundary. Without nonlinear activations, the layers would collapse into one "
            "affine map. With enough hidden units, a network approximates any continuous "
            "function on a compact set. Its size is fixed in advance, so prediction is fast "
            "however much data there was. But training is not convex, and needs tuning.",
            required=[
                "Explains how hidden neurons cut the space, and how the cuts are combined.",
                "Says why the activation must be nonlinear.",
                "Gives one strength and one weakness.",
            ],
            bonus=["Universal approximation says nothing about finding the weights."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Give the forward pass and the hyperparameters, and build a network for XOR.",
            "Each hidden layer computes $a = g(W a' + b)$ from the previous activations $a'$. "
            "The output is linear for regression, or a softmax for classes. One chooses the "
            r"depth, the widths and $g$, and learns the weights and biases. For XOR on $\{0, "
            r"1\}^2$, with the step function $H$, take $a_1 = H(x_1 + x_2 - 0.5)$, $a_2 = "
            "H(x_1 + x_2 - 1.5)$ and $y = H(a_1 - a_2 - 0.5)$.",
            required=[
                "Writes a layer as an affine map and an activation.",
                "Tells hyperparameters from learned parameters.",
                "Gives working weights for XOR.",
            ],
            bonus=["A layer from $d$ to $h$ units has $(d + 1) h$ parameters."],
            points=3,
        ),
        follow_ups={
            "How many hidden threshold neurons are enough for a triangle?": (
                "Three, one for each edge, with an output that fires if all of them do."
            ),
            "Why are step functions not used in training?": (
                "Their slope is zero wherever it exists, so they pass no gradient."
            ),
        },
    )
