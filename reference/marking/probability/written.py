"""Model answers to the written questions."""

from grader import Written

marginal_and_conditional = Written(
    "marginal_and_conditional",
    2,
    """The marginal averages over all values of the other variable, and the conditional fixes one.
    Conditioning takes the explained part, a positive semi-definite matrix, away from the marginal
    covariance, so for a Gaussian the conditional is never the wider one (1 point). The two are
    equal exactly when the cross-covariance is zero, which for a Gaussian means that the variables
    are independent (1 point).""",
)

plug_in_or_average = Written(
    "plug_in_or_average",
    2,
    """A plugged-in estimate is treated as the truth, so the prediction has only the variance of the
    noise. A new measurement also differs from the estimate by the estimate's own error, which is
    large when there are few measurements. The predictive adds the posterior variance for that
    (1 point). As n grows, this variance falls like 1/n and the data outweigh the prior, so all
    three predictions tend to the same Gaussian, whose variance is that of the noise (1 point).""",
)
