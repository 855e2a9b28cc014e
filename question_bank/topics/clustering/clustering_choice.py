"""True and false statements on clustering."""

from question_bank import authoring as q

TRUE = {
    "Neither step of k-means can raise the sum of squared distances to the assigned centroids.": (
        "The assignment minimises that sum over the labels, and the update minimises it over the "
        "centroids."
    ),
    "In k-means, the region of the points that are nearest to one centroid is always convex.": (
        "It is an intersection of half-spaces, one for each other centroid. This is why k-means "
        "cannot separate nested rings."
    ),
    "Kernel k-means can run on the Gram matrix alone, without ever computing a feature vector.": (
        "The squared distance to a centroid is "
        r"$k(x, x) - 2 \sum_j \beta_j k(x, x_j) + \beta^\top K \beta$."
    ),
    r"From the same initial partition, kernel k-means with $k(x, x') = x^\top x'$ takes the "
    "same steps as k-means.": (
        "The feature map is then the identity, so the centroids and distances are the same."
    ),
    "Changing the unit of a single feature can change the clusters that k-means finds.": (
        "Stretching a feature gives it more weight in the Euclidean distance."
    ),
    "EM for equally likely Gaussians of one fixed isotropic variance turns into k-means as "
    "that variance tends to 0.": (
        "The nearest mean takes all of a point's responsibility, and the weighted means become "
        "plain ones."
    ),
    "A single far-away outlier can move a centroid of k-means by an arbitrarily large distance.": (
        "A centroid is a mean, and every point has to belong to some cluster."
    ),
    "DBSCAN can leave points outside all clusters, and is not told how many clusters to find.": (
        "It takes a radius and a number of neighbours. Points that are not near any dense point "
        "are noise."
    ),
}

FALSE = {
    "Once no assignment changes any more, k-means has found the smallest value of its objective.": (
        "The corners of a long rectangle, paired along its long sides, are a fixed point, but "
        "pairing them along the short sides is better."
    ),
    "Minimising the k-means objective over $k$ as well reveals the true number of clusters in "
    "the data.": (
        "The best objective never rises with $k$, and is zero when each point has a cluster of "
        "its own."
    ),
    "Kernel k-means has to invert the Gram matrix in order to update the coefficients of its "
    "centroids.": (
        "The coefficients are one over the cluster's size for members, and zero otherwise."
    ),
    "After each update of k-means, every centroid coincides with one of the points of its "
    "cluster.": ("It is their mean, which is rarely a data point."),
    "With a Gaussian kernel, the result of kernel k-means no longer depends on the initial "
    "partition.": ("It is k-means in another space, and has local minima too."),
    "The centroid update of k-means minimises the sum of the unsquared distances to the members.": (
        "The mean minimises the squared distances. On a line, the unsquared ones lead to the "
        "median."
    ),
    "Every centroid of kernel k-means is the feature vector of some point of the input space.": (
        "With a Gaussian kernel, all feature vectors have length 1, but the mean of two different "
        "ones is shorter."
    ),
    "Agglomerative clustering begins with all points in one cluster, and splits it step by step.": (
        "That is divisive clustering. Agglomerative clustering begins with single points, and "
        "merges them."
    ),
}


@q.template("choice", minutes=3, difficulty=2)
def clustering_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "clustering", true=TRUE, false=FALSE)
