"""True and false statements on neural networks."""

from question_bank import authoring as q

TRUE = {
    "A network of any depth whose activations are all the identity computes an affine function.": (
        "A composition of affine maps is affine, so depth adds nothing without a nonlinearity."
    ),
    "Two hidden threshold neurons and one output neuron suffice to compute XOR.": (
        "Let one compute OR and the other AND. The output fires if the first does and the "
        "second does not."
    ),
    "Adding the same constant to all logits leaves the softmax probabilities unchanged.": (
        "The common factor cancels. Subtracting the largest logit therefore prevents overflow."
    ),
    "A ReLU network with a linear output is a continuous, piecewise affine function "
    "of its input.": ("While the set of active units stays the same, every layer is affine."),
    "Backpropagation finds the whole gradient for a small multiple of the cost of a "
    "forward pass.": (
        "Each weight is used once on the way forward, and about twice on the way back."
    ),
    "A ReLU unit whose argument is negative on a whole batch gets no gradient from that batch.": (
        "Its slope is zero for every sample, which blocks the path to its weights and bias."
    ),
    "Reordering the units of a hidden layer, with their weights and biases, preserves "
    "the function.": (
        "The next layer adds the same terms in another order. So minima come in equivalent copies."
    ),
}
FALSE = {
    "One threshold neuron can compute every Boolean function of two binary inputs.": (
        "Its boundary is a line, and no line separates the classes of XOR."
    ),
    "The squared loss of a network with a hidden layer is always convex in all its weights.": (
        "Swapping two hidden units preserves a minimum, but the mean of the two networks "
        "is usually worse."
    ),
    "Universal approximation guarantees that gradient descent finds weights that fit the target.": (
        "It says that suitable weights exist, and nothing on finding them or on generalising."
    ),
    "Full-batch gradient descent separates hidden units that start with the same "
    "weights and biases, in and out.": (
        "Such units get equal gradients, and stay copies of each other."
    ),
    "The logistic sigmoid passes the largest gradient when its argument is far from zero.": (
        "Its slope $h (1 - h)$ peaks at $1/4$, for the argument $0$, and vanishes in both tails."
    ),
    "A step against the exact gradient lowers the training loss for every positive "
    "learning rate.": (
        "The gradient is local. A step that is too long overshoots, and can raise the loss."
    ),
    "The cost of one prediction by a fixed network grows with the size of its training set.": (
        "It depends on the architecture alone, unlike that of nearest neighbours."
    ),
}


@q.template("choice", minutes=3, difficulty=1)
def networks_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "neural networks", true=TRUE, false=FALSE)
