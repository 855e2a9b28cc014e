"""One and a half iterations of k-means, and the objective in between."""

from itertools import product

from sympy import sqrt

from question_bank import authoring as q
from question_bank.topics.clustering import _lloyd as lloyd

# The places for points, how many there are, and the number of clusters.
SETTINGS: list[tuple[list[tuple[int, ...]], int, int]] = [
    (list(product(range(7), repeat=2)), 5, 2),
    ([(i,) for i in range(16)], 6, 3),
]


@q.template("calculation", minutes=12, difficulty=1)
def kmeans_by_hand(rng: q.Random) -> q.Question:
    places, n, k = rng.rotate(SETTINGS)
    points = sorted(rng.sample(places, n))
    start = rng.sample(points, k)
    before = lloyd.distances(points, start)
    labels = lloyd.nearest(before)
    q.require(lloyd.is_partition(labels, k))
    centroids = lloyd.means(points, labels)
    q.require(all(value.q <= 2 for centroid in centroids for value in centroid))
    after = lloyd.distances(points, centroids)
    moved = lloyd.nearest(after)
    q.require(lloyd.is_partition(moved, k) and moved != labels)
    costs, in_plane = lloyd.costs(points, labels, centroids), len(points[0]) == 2

    def answer(centroids: list[lloyd.Point]) -> q.Exact:
        return [q.plain(centroid) for centroid in centroids]

    def table(rows: list[list[q.Exact]], labels: list[int]) -> str:
        header = ["Point", *(rf"To $\mu_{i + 1}$" for i in range(k)), "Cluster"]
        return q.table(header, [[f"$x_{i + 1}$", *rows[i], labels[i]] for i in range(n)])

    def assigned(b: q.Exact) -> list[int] | None:
        found = lloyd.nearest(lloyd.distances(points, b.tolist()))
        return found if lloyd.is_partition(found, k) else None

    parts = [
        q.quantity(
            "Assign the points. Give the number of each point's cluster, in order.",
            labels,
            decimals=None,
            points=2,
            steps=[f"Compare the squared distances.{table(before, labels)}"],
        ),
        q.quantity(
            f"Compute the new centroids, in order{', one in each row' if in_plane else ''}.",
            answer(centroids),
            points=2,
            follow=lambda a: answer(lloyd.means(points, a)) if lloyd.is_partition(a, k) else None,
            steps=["Each is the mean of its points: " + q.listed(r"\mu", centroids) + "."],
        ),
        q.quantity(
            r"Compute $J = \sum_n \lVert x_n - \mu_{c(n)} \rVert^2$ for the new centroids, where "
            "$c(n)$ is still the cluster from (a).",
            sum(costs),
            points=2,
            follow=lambda a, b: (
                sum(lloyd.costs(points, a, b.tolist())) if lloyd.is_partition(a, k) else None
            ),
            wrong=[
                (sum(lloyd.costs(points, labels, start)), "That is $J$ for the old centroids."),
                (sum(map(min, after)), "That is $J$ after the next assignment."),
                (sum(map(sqrt, costs)), "The distances are squared."),
                (sum(costs) / n, "$J$ is a sum, not a mean."),
            ],
            steps=[
                f"Add the squared distances. $$J = {q.signed_sum(costs)} = {q.tex(sum(costs))}$$"
            ],
        ),
        q.quantity(
            "Assign the points again, and give their clusters.",
            moved,
            decimals=None,
            points=2,
            follow=lambda b: assigned(b),
            wrong=[(labels, "Check the points near a boundary: the centroids have moved.")],
            steps=[
                f"Compare the squared distances to the new centroids.{table(after, moved)}"
                f"This lowers $J$ to ${q.tex(sum(map(min, after)))}$."
            ],
        ),
    ]
    return q.Question(
        f"Run k-means on the points {q.listed('x', points)}, starting from the centroids "
        + q.listed(r"\mu", start)
        + ".",
        parts,
        given={"points": points, "start": start},
    )
