"""Model answers to the written questions."""

from grader import Written

why_no_overfitting = Written(
    "why_no_overfitting",
    2,
    """The marginal likelihood is a density over all possible target vectors, and so integrates to
    1. A very flexible prior can explain almost any targets, and therefore gives little density to
    each, including the observed ones (1 point). In the formula, the first term rewards the fit, and
    the log-determinant charges for flexibility: with a tiny length scale the values are
    independent, and the determinant is as large as it can be for that noise (1 point).""",
)

two_kinds_of_variance = Written(
    "two_kinds_of_variance",
    2,
    """The GP's variance says how little is known about the function. It depends on where the inputs
    lie and not on the targets, so it grows in the gap and beyond the data, while one noise level
    serves everywhere (1 point). GMR's variance is the spread of y under one fitted mixture, which
    is taken to be true. It follows the changing noise, but knows nothing of the model's own
    uncertainty: far out, one component's line goes on with a constant variance. A low density p(x)
    is the warning sign there (1 point).""",
)
