"""Model answers to the written questions."""

from grader import Written

why_random_weights = Written(
    "why_random_weights",
    2,
    """Two hidden units with the same incoming and outgoing weights compute the same activation and
    get the same gradient, so they stay equal for ever, and the layer acts like a single unit. With
    all weights 0, no gradient reaches any weight at all (1 point). Each layer multiplies the mean
    square of the signal by about n_in * variance / 2, so any other variance than 2 / n_in makes
    activations and gradients shrink or grow exponentially with the depth (1 point).""",
)

why_backpropagation = Written(
    "why_backpropagation",
    2,
    """Central differences need two forward passes for each of the p parameters, so O(p^2) steps
    per sample. Backpropagation reuses each layer's delta for all the weights before it, and gives
    the whole gradient for about the price of two more forward passes, O(p) (1 point). Differences
    still make a good test, because they use only the forward pass and so share no mistake with the
    backward pass (1 point).""",
)
