"""Model answers to the written questions."""

from grader import Written

saturation = Written(
    "saturation",
    2,
    """At (2, 2) both terms are flat, so the gradient, and with it gradient times input, is (0, 0).
    Each feature adds θ whenever it arrives, so the Shapley values are (θ, θ) (1 point). Only these
    sum to f(x) - f(0) = 2θ. The gradient says what a tiny change of x would do, which is nothing;
    Shapley values compare x with the baseline, and so see the rise that lies between the two
    (1 point).""",
)

shapley_or_lrp = Written(
    "shapley_or_lrp",
    2,
    """Exact Shapley values need 2^d calls of the model, and sampled ones about d per order, which
    is millions for a photograph. LRP needs one forward and one backward pass (1 point). In return,
    LRP needs the network's inside and a choice of rules, so two networks that compute the same
    function may get different explanations. Shapley values treat any model as a black box and are
    determined by their axioms, though only once a baseline is chosen (1 point).""",
)
