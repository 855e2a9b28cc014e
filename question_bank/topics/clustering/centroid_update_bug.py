"""Trace and mend a centroid update, then write the assignment step of kernel k-means."""

from collections.abc import Callable
from itertools import product

from sympy import Matrix

from question_bank import authoring as q
from question_bank.topics.clustering import _lloyd as lloyd

# Each update's effect, and its value from the sums S and sizes n of the two clusters.
LINES: dict[str, tuple[str, Callable[..., q.Exact]]] = {
    "X[c == k].mean(axis=0)": ("averages the members", lambda S, n, k: S[k] / n[k]),
    "X[c != k].mean(axis=0)": (
        "averages the other cluster's members",
        lambda S, n, k: S[1 - k] / n[1 - k],
    ),
    "X[c == k].sum(0) / len(c == k)": (
        "divides the members' sum by the length of the mask, which counts all points",
        lambda S, n, k: S[k] / sum(n),
    ),
    "X[c == k].sum(0) / 2": (
        "divides the members' sum by 2, whatever their number",
        lambda S, n, k: S[k] / 2,
    ),
}
PLACES = list(product(range(7), repeat=2))


@q.template("code", minutes=10, difficulty=2)
def centroid_update_bug(rng: q.Random) -> q.Question:
    bug, points = q.Bug(rng, LINES), rng.sample(PLACES, 5)
    start = rng.sample(points, 2)
    D = lloyd.distances(points, start)
    labels = lloyd.nearest(D)
    q.require(lloyd.is_partition(labels, 2))
    clusters, c = [lloyd.members(points, labels, k) for k in (1, 2)], [k - 1 for k in labels]
    sizes = [len(cluster) for cluster in clusters]
    sums = [_total(cluster) for cluster in clusters]
    M = bug.results(lambda row: _update(row, clusters))
    source = (
        f"X = np.array({[list(x) for x in points]})\nM = np.array({[list(x) for x in start]})\n"
        "D = ((X[:, None] - M) ** 2).sum(axis=2)\nc = D.argmin(axis=1)\n"
        f"M = np.array([{bug.line} for k in range(2)])"
    )

    def updated(c: q.Exact) -> q.Exact:
        own = [k + 1 for k in c]
        if not lloyd.is_partition(own, 2):
            return None
        groups = [lloyd.members(points, own, k) for k in (1, 2)]
        return _update(bug.model, groups)

    assign = q.quantity(
        "What is `c`?",
        c,
        decimals=None,
        points=2,
        wrong=[(labels, "Indices start at 0.")],
        steps=[
            f"`D` holds the squared distances, with a row for each point. $$D = {q.tex(D)}$$",
            f"`c` holds the index of each row's smaller entry: ${q.tex(c)}$.",
        ],
    )
    trace = q.quantity(
        "What is `M` after the last line?",
        M[bug.line],
        points=2,
        follow=lambda a: updated(a),
        wrong=bug.mistakes(M),
        steps=[
            f"The clusters have ${sizes[0]}$ and ${sizes[1]}$ members, with the sums "
            f"${q.tex(sums[0].T)}$ and ${q.tex(sums[1].T)}$.",
            f"{bug.effect} $$M = {q.tex(M[bug.line])}$$",
        ],
    )
    mend = bug.mend(
        "Which expression gives the right centroid for every cluster `k` that is not empty?"
    )
    kernel = q.rubric(
        "Write one step of kernel k-means: compute the new `c` from the old `c` and the Gram "
        "matrix `K`, for two clusters that are not empty.",
        "The term `K[n, n]` is the same for both clusters, so it can be left out."
        + q.code(
            "B = c[:, None] == np.arange(2)\nB = B / B.sum(axis=0)\n"
            "c = (np.diag(B.T @ K @ B) - 2 * K @ B).argmin(axis=1)"
        ),
        required=[
            "Divides each cluster's indicator by its size.",
            "Has both the mixed term and the centroid's squared norm.",
            "Picks the nearest cluster for each point.",
        ],
        points=3,
    )
    return q.Question(
        f"This step of k-means runs without an error, but it is wrong.{q.code(source)}",
        [assign, trace, mend, kernel],
        given={"source": source},
    )


def _total(cluster: list[lloyd.Point]) -> q.Exact:
    return Matrix([lloyd.mean(cluster)]) * len(cluster)


def _update(row: Callable[..., q.Exact], clusters: list[list[lloyd.Point]]) -> q.Exact:
    sums, sizes = list(map(_total, clusters)), list(map(len, clusters))
    return Matrix([row(sums, sizes, k) for k in (0, 1)])
