"""Model answers to the written questions."""

from grader import Written

removing_points = Written(
    "removing_points",
    2,
    """Nothing changes. The point has alpha = 0, so it appears neither in w nor in a constraint
    that is active, and the remaining multipliers still satisfy all optimality conditions (1 point).
    In leave-one-out, such a point is therefore judged by the same classifier as before, which has
    it on the right side of the margin. Only support vectors can be misclassified, so the
    leave-one-out error is at most their share of the training set (1 point).""",
)

role_of_c = Written(
    "role_of_c",
    2,
    """C is the price of slack, and caps each point's pull. With a small C the margin is wide, many
    points lie inside it, and all of those are support vectors; with a large C the margin narrows,
    and the boundary bends to fit single points (1 point). The training error tends to fall as C
    grows, so it would favour the largest C and overfit. Choose C, together with the kernel's
    width, on validation data or by cross-validation (1 point).""",
)
