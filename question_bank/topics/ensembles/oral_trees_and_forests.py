"""Oral: decision trees, bagging and random forests."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_trees_and_forests(rng: q.Random) -> q.Question:
    return q.oral(
        "Present decision trees, bagging and random forests.",
        conceptual=q.rubric(
            "Why does a single tree overfit, and why does a forest do better?",
            "A tree cuts the space into boxes with one prediction each. It is easy to read "
            "and needs no scaling, but a deep tree fits noise, and a small change in the data "
            "can alter all its splits. Averaging trees from resampled data lowers this "
            "variance, and leaves the bias about the same. The mean of $T$ trees with "
            r"variance $\sigma^2$ and correlation $\rho$ has the variance $\rho \sigma^2 + (1 "
            r"- \rho) \sigma^2 / T$. A forest lowers $\rho$ by offering each node only some of "
            "the features.",
            required=[
                "Says that deep trees have low bias and high variance.",
                "Explains that averaging lowers the variance.",
                "Explains why the trees should be decorrelated.",
            ],
            bonus=["Contrasts this with boosting, which is sequential and lowers bias."],
            points=3,
        ),
        algorithmic=q.rubric(
            "How is a random forest grown, used and validated?",
            "For each tree, draw $n$ of the $n$ points with replacement. At each node, draw a "
            "subset of the features, and take the feature and threshold whose two sides have "
            "the least impurity, weighted by their sizes. Gini impurity and entropy are "
            "common. Recurse until a node is pure or a limit is reached. Predict by majority "
            "vote. The hyperparameters are the number of trees, the size of the subset and "
            "the depth. For the out-of-bag error, judge each point by the trees that have not "
            "seen it.",
            required=[
                "Describes greedy splitting by impurity.",
                "Names both sources of randomness.",
                "Gives the vote and the hyperparameters.",
            ],
            bonus=["Explains the out-of-bag error."],
            points=3,
        ),
        follow_ups={
            "Do more trees cause overfitting?": (
                "No. The vote converges as trees are added; they only cost time."
            ),
            "How does RANSAC use random subsets differently?": (
                "It fits minimal samples and keeps the one model with the most inliers, instead "
                "of averaging."
            ),
        },
    )
