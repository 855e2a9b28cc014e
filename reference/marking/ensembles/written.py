"""Model answers to the written questions."""

from grader import Written

deep_or_shallow = Written(
    "deep_or_shallow",
    2,
    """A deep tree has little bias and much variance. Voting over trees from different bags lowers
    the variance and leaves the bias, so bagging needs members that are flexible already; random
    candidates make their errors less correlated, which lowers the variance further (1 point). A
    stump has much bias. Boosting fits each new member to what the sum so far gets wrong, which
    lowers the bias; a deep tree would make no training error, and leave nothing to reweight (1
    point).""",
)

wrong_labels = Written(
    "wrong_labels",
    2,
    """AdaBoost suffers more. A mislabelled point is misclassified again and again, its weight grows
    exponentially with its negative margin, and later stumps are spent on carving out a region for
    it (1 point). In a forest, the point never gains weight, is missing from about 37% of the bags,
    and affects only a small leaf in the other trees, so it is mostly outvoted except right beside
    it (1 point).""",
)
