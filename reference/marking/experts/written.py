"""Model answers to the written questions."""

from grader import Written

product_or_mixture = Written(
    "product_or_mixture",
    2,
    """A mixture is high wherever any one component is high, so each component must describe whole
    observations. A product is high only where no expert is low: each has a veto, and may attend to
    one aspect and ignore the rest, so that h experts can describe exponentially many combinations
    (1 point). The price is Z. A mixture of normalised densities is normalised, but a product's Z is
    a sum or integral over all inputs that depends on all parameters, so that the likelihood and its
    gradient usually have to be estimated (1 point).""",
)

cd_against_pcd = Written(
    "cd_against_pcd",
    2,
    """The model's term is an expectation under p(x), which a chain reaches only after many steps.
    After one step from the data, the samples still lie near the data, so the estimate is biased,
    and states far from the data that the model wrongly favours are hardly ever lowered (1 point).
    Persistent chains add up their steps over all updates. If the rate is so small that the model
    changes more slowly than the chains mix, they stay close to p(x); otherwise they lag behind it,
    and training oscillates (1 point).""",
)
