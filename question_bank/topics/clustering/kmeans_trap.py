"""Find a start from which k-means ends in a poor local minimum."""

from itertools import accumulate, product

from question_bank import authoring as q
from question_bank.topics.clustering import _lloyd as lloyd


@q.template("construction", minutes=8, difficulty=2)
def kmeans_trap(rng: q.Random) -> q.Question:
    points, best, trap, idea = rng.rotate([_rectangle, _three_pairs])(rng)
    k, start = max(best), lloyd.means(points, trap)
    q.require(lloyd.nearest(lloyd.distances(points, start)) == trap)

    def objective(labels: list[int]) -> q.Exact:
        return sum(lloyd.costs(points, labels, lloyd.means(points, labels)))

    def flaw(answer: q.Exact) -> str | None:
        centroids, labels = answer.tolist(), None
        while (found := lloyd.nearest(lloyd.distances(points, centroids))) != labels:
            if 0 in found:
                return "On the way, a point is equally near to two centroids."
            if not lloyd.is_partition(found, k):
                return "On the way, a cluster has no point."
            centroids, labels = lloyd.means(points, found), found
        if objective(found) == objective(best):
            return "From this start, k-means finds the best clustering."
        return None

    def answer(centroids: list[lloyd.Point]) -> q.Exact:
        return [q.plain(centroid) for centroid in centroids]

    part = q.construction(
        f"Give {k} initial centroids{', one in each row,' if len(points[0]) == 2 else ''} from "
        "which k-means converges to a larger $J$. No cluster may ever be empty, and no point may "
        "ever have two nearest centroids.",
        answer(start),
        flaw=flaw,
        invalid=[answer(lloyd.means(points, best)), answer([points[0]] * k)],
        points=4,
        hint="Look for a poor partition in which every point is nearest to its own cluster's mean.",
        steps=[
            f"{idea} Start at the means of these clusters: " + q.listed(r"\mu", start) + ".",
            f"The points then go to the clusters ${q.tex(trap)}$, so no centroid moves, and "
            f"k-means stops at $J = {q.tex(objective(trap))}$.",
        ],
    )
    return q.Question(
        f"The best division of the points {q.listed('x', points)} into {k} clusters has "
        f"$J = {q.tex(objective(best))}$, where $J$ is the sum of the squared distances from the "
        "points to their centroids. Show that k-means can miss it.",
        [part],
        given={"points": points, "k": k, "best": objective(best)},
    )


# The points, their best clusters, those of a poor fixed point, and the idea behind it.
Setting = tuple[list[lloyd.Point], list[int], list[int], str]


def _rectangle(rng: q.Random) -> Setting:
    left, bottom = rng.integer(-3, 3), rng.integer(-3, 3)
    width, height = rng.sample(range(1, 7), 2)
    by_column, by_row = [1, 1, 2, 2], [1, 2, 1, 2]
    best, trap = (by_column, by_row) if width > height else (by_row, by_column)
    corners = product([left, left + width], [bottom, bottom + height])
    return [*corners], best, trap, "Pair the corners along the long sides of the rectangle."


def _three_pairs(rng: q.Random) -> Setting:
    near, far = rng.integer(4, 6), rng.integer(7, 10)
    first, second = rng.shuffled([near, far])
    steps = [rng.integer(1, 2), first, rng.integer(1, 2), second, rng.integer(1, 2)]
    points = [(x,) for x in accumulate(steps, initial=rng.integer(-3, 3))]
    trap = [1, 1, 1, 1, 2, 3] if first == near else [1, 2, 3, 3, 3, 3]
    return [*points], [1, 1, 2, 2, 3, 3], trap, "Join the two closer pairs, and split the third."
