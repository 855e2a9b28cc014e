"""Oral: which clustering method suits which data."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=2)
def oral_clustering_methods(rng: q.Random) -> q.Question:
    return q.oral(
        "Compare methods of clustering, and present a hierarchical one.",
        conceptual=q.rubric(
            "When would you choose k-means, a Gaussian mixture, kernel k-means or DBSCAN?",
            "For many points in round clusters, k-means is fast and simple. A Gaussian mixture "
            "allows elliptic, overlapping clusters of unequal size, and gives probabilities, but "
            "has more parameters to estimate. Kernel k-means finds curved clusters, given a "
            "suitable kernel and a data set whose Gram matrix fits in memory. These three need "
            "the number of clusters. DBSCAN instead follows dense regions of any shape and marks "
            "noise, but struggles if the clusters' densities differ.",
            required=[
                "Matches each method to a shape of cluster.",
                "Tells hard from soft assignments.",
                "Says which methods need the number of clusters.",
            ],
            bonus=["Compares the costs, or the treatment of outliers."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Describe agglomerative clustering, and the choices that it needs.",
            "Begin with each point as a cluster of its own, and keep merging the two nearest "
            "clusters. The linkage defines their distance: the smallest, the largest or the mean "
            "distance between their members. The output is a tree of merges, which is cut at a "
            "chosen height or number of clusters. Single linkage follows long shapes, but a "
            "chain of noise can join two clusters. Complete linkage favours compact ones. No "
            "merge is ever undone.",
            required=[
                "Describes the repeated merging.",
                "Defines two linkages, and their effects.",
                "Explains how the tree gives a clustering.",
            ],
            bonus=["Contrasts it with divisive clustering, which splits from the top."],
            points=3,
        ),
        follow_ups={
            "Which methods separate two concentric rings with a clear gap?": (
                "DBSCAN, single linkage, and kernel k-means with a suitable kernel and start. "
                "Plain k-means with two centroids cannot."
            ),
            "Why can you not compare two clusterings label by label?": (
                "The labels are arbitrary names. Compare the partitions, for instance by the "
                "pairs of points that share a cluster."
            ),
        },
    )
