"""Oral: k-means and its relation to Gaussian mixtures."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_kmeans(rng: q.Random) -> q.Question:
    return q.oral(
        "Present k-means.",
        conceptual=q.rubric(
            "What does k-means optimise, how is it related to Gaussian mixtures, and where does "
            "it fail?",
            "It seeks $k$ centroids and hard assignments with the smallest sum of squared "
            "distances. It is the limit of EM for equally likely, isotropic Gaussians whose "
            "shared variance tends to zero. Its boundaries are linear, so it suits round "
            "clusters of similar spread, and fails on long, curved or nested ones. It is "
            "sensitive to outliers and to the features' scales, and $k$ must be given.",
            required=[
                "States the objective.",
                "Explains the limit from soft to hard assignments.",
                "Names shapes on which it fails.",
            ],
            bonus=["Warns about outliers and the scaling of features."],
            points=3,
        ),
        algorithmic=q.rubric(
            "State the algorithm, and show that it stops.",
            "Take the data, $k$ and initial centroids. Assign each point to its nearest "
            "centroid, then move each centroid to the mean of its points, and repeat until no "
            "assignment changes. Each step minimises the objective over one group of variables. "
            "If points move only to strictly nearer centroids, every change lowers it, so none "
            "of the finitely many partitions can return. The result may be only a local minimum, "
            "so keep the best of several starts.",
            required=[
                "Gives both steps and the stopping rule.",
                "Argues from a falling objective and finitely many partitions.",
                "Names local minima and restarts.",
            ],
            bonus=["Says what to do with an empty cluster."],
            points=3,
        ),
        follow_ups={
            "What does one iteration cost?": (
                "About $n k d$ operations, for $n$ points in $d$ dimensions."
            ),
            "Why not choose $k$ by the smallest objective?": (
                "The best objective never rises with $k$. Look for a bend in the curve, or use "
                "another measure, such as the silhouette."
            ),
        },
    )
