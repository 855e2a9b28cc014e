"""Model answers to the written questions."""

from grader import Written

ridge_as_a_prior = Written(
    "ridge_as_a_prior",
    2,
    """The negative log-posterior is |Phi w - y|² / (2 sigma²) + |w|² / (2 tau²) plus a constant. So
    its minimum, which for a Gaussian is also the mean, is the ridge solution without an offset for
    lam = sigma² / tau²: more noise or a narrower prior means more shrinkage (1 point). The
    posterior also has a covariance, and so gives each prediction an error bar, which grows where
    the data leave the weights undetermined (1 point).""",
)

far_from_the_data = Written(
    "far_from_the_data",
    2,
    """Kernel ridge regression is a sum of Gaussian bumps with fixed coefficients. Far away all
    bumps vanish, so it predicts 0 (1 point). The weighted average divides by the sum of the
    weights, so only their ratios count. The nearest training point outweighs all others more and
    more, and the prediction tends to its target; it never leaves the range of the targets (1
    point).""",
)
