"""True and false statements on trees, bagging and boosting."""

from question_bank import authoring as q

TRUE = {
    "After an AdaBoost update, the classifier just added has a weighted error of "
    "exactly one half.": (
        "The update gives its mistakes the same total weight as the points that it gets right."
    ),
    "A bootstrap sample of $n$ out of $n$ points misses about 37% of them when $n$ is large.": (
        "A point is missed with probability $(1 - 1/n)^n$, which tends to $1/e$."
    ),
    "A random forest restricts the features at each node to make its trees less correlated.": (
        "Averaging removes only the part of the variance that the trees do not share."
    ),
    "Far on the wrong side, AdaBoost's loss grows faster than the hinge loss of an SVM.": (
        "It is exponential in the margin, and the hinge is linear. So wrong labels weigh "
        "heavily on boosting."
    ),
    "A strictly increasing map of one feature leaves a tree's possible training "
    "splits unchanged.": (
        "A threshold uses only the order of the values, so trees need no standardisation."
    ),
    "No split can raise the Gini impurity when the two sides are weighted by their sizes.": (
        "The impurity is concave, and the parent's class shares are the weighted mean of "
        "the children's."
    ),
    "RANSAC needs more trials for the same confidence when its samples contain more points.": (
        "With an inlier share $w < 1$, a sample of size $s$ is clean with probability "
        "$w^s$, which falls with $s$."
    ),
}
FALSE = {
    "Bagging helps mainly by lowering the bias of a stable model, such as a linear one.": (
        "It lowers variance, and so helps unstable models such as deep trees."
    ),
    "The rounds of AdaBoost are independent of each other, so they can be trained in any order.": (
        "Each round needs the weights that the earlier ones leave. Bagged models are "
        "independent given the data."
    ),
    "AdaBoost raises the weights of the points that the latest classifier has got right.": (
        "It raises the weights of the mistakes, so that the next classifier attends to them."
    ),
    "A weighted vote of enough axis-parallel stumps can classify the four points of XOR.": (
        "The score has the form $f(x_1) + g(x_2)$, whose sums over the two diagonals are equal."
    ),
    "Averaging enough models drives the variance to zero, however correlated they are.": (
        r"With correlation $\rho > 0$, the variance falls only to $\rho \sigma^2$."
    ),
    "Choosing the best split at each node always yields the smallest tree that fits the data.": (
        "The choice is greedy. A split with no immediate gain, as in XOR, may be the best start."
    ),
    "The training error rate of AdaBoost's vote falls strictly with every round that it runs.": (
        "The exponential loss falls. It only bounds the error rate, which can stall or rise."
    ),
}


@q.template("choice", minutes=3, difficulty=1)
def ensembles_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "trees, bagging and boosting", true=TRUE, false=FALSE)
