"""Model answers to the written questions."""

from grader import Written

why_linear = Written(
    "why_linear",
    2,
    """The log odds are a difference of two log-densities, plus the log prior ratio. Each
    log-density has the quadratic term -x' inv(cov) x / 2. With one shared covariance the two terms
    cancel, as do the determinants, and what remains is linear in x (1 point). The priors enter only
    the constant, so the boundary moves parallel to itself, and the region of the class that became
    likelier grows; it does not turn (1 point).""",
)

costs_and_errors = Written(
    "costs_and_errors",
    2,
    """The error rate goes up, or at best stays: the rule that picks the likeliest class is the one
    with the least error, and between the old and the new boundary the new rule picks the less
    likely class (1 point). It is still the better rule, because it trades a few dear errors for
    more cheap ones, and so lowers the expected cost, which is what counts (1 point).""",
)
