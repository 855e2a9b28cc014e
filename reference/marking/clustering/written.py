"""Model answers to the written questions."""

from grader import Written

why_it_stops = Written(
    "why_it_stops",
    2,
    """Neither half of a step can raise J: the nearest centroid is the best label for fixed
    centroids, and the mean is the best centroid for fixed labels. There are finitely many
    labellings, and while J falls none can come back, so the algorithm stops (1 point). It stops
    where neither half helps on its own, which is only a local optimum, and the start decides which
    one. Restarts and k-means++ make a good one likelier (1 point).""",
)

why_bananas = Written(
    "why_bananas",
    2,
    """The points nearer to one centroid than to another form a half-space, so the clusters of
    k-means are convex, and no straight line separates the bananas. Kernel k-means draws its
    hyperplanes in feature space, and in the input space they are curved (1 point). With a very wide
    kernel, k is about 1 - |x - x'|^2 / (2 sigma^2), which gives plain k-means again. With a very
    narrow one, K is nearly the identity, each point is nearest to the mean that it is part of, and
    the starting labels never change (1 point).""",
)
