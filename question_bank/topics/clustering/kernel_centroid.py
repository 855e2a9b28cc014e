"""The centroid of kernel k-means, and the distance to it in terms of the kernel."""

from collections.abc import Callable

from sympy import Rational, Symbol, exp

from question_bank import authoring as q

x = Symbol("x")

# Each kernel has a parameter c, which stands as C in its LaTeX.
KERNELS: list[tuple[str, Callable[[q.Exact, q.Exact, int], q.Exact]]] = [
    ("(C + x x')^2", lambda u, v, c: (c + u * v) ** 2),
    (r"\exp(-(x - x')^2/C)", lambda u, v, c: exp(-((u - v) ** 2) * Rational(1, c))),
]


@q.template("derivation", minutes=14, difficulty=3)
def kernel_centroid(rng: q.Random) -> q.Question:
    name, kernel = rng.rotate(KERNELS)
    c, (u, v, w) = rng.integer(2, 6), rng.sample(range(-3, 4), 3)
    u, v = sorted([u, v])

    def k(first: q.Exact, second: q.Exact) -> q.Exact:
        return kernel(first, second, c)

    block = [k(u, u), 2 * k(u, v), k(v, v)]
    norm, mixed = sum(block) * Rational(1, 4), k(x, u) + k(x, v)
    first, second = k(x, x) - mixed + norm, k(x, x) - 2 * k(x, w) + k(w, w)
    centroid = q.rubric(
        r"Show that $\sum_{n \in C} \lVert \phi(x_n) - \mu \rVert^2$ is smallest at a $\mu = "
        r"\sum_j \beta_j \phi(x_j)$ with $\beta_j = 1/\left|C\right|$ for the members of a cluster "
        "$C$, and 0 for all other points.",
        r"The sum is convex in $\mu$, with the gradient $-2 \sum_{n \in C} (\phi(x_n) - \mu)$. "
        r"That vanishes at $\mu = \frac{1}{\left|C\right|} \sum_{n \in C} \phi(x_n)$, which has "
        "the stated coefficients. No Gram matrix has to be inverted.",
        required=[
            "Shows that the mean is the minimum, by the gradient or by completing the square.",
            "Reads off the coefficients.",
        ],
        points=2,
    )
    distance = q.formula(
        r"Derive $D_1(x) = \lVert \phi(x) - \mu_1 \rVert^2$ as a function of $x$.",
        first,
        over={x: q.REAL},
        points=3,
        hint="Multiply out, and replace each inner product by the kernel.",
        wrong=[
            (first - k(x, x), "The distance includes $k(x, x)$."),
            (first + norm, r"In $\lVert \mu_1 \rVert^2$, divide by the square of the size."),
            (first - norm, r"The term $\lVert \mu_1 \rVert^2$ is missing."),
        ],
        steps=[
            rf"With $\mu_1 = (\phi({u}) + \phi({v}))/2$, $$D_1(x) = k(x, x) - k(x, {u}) - k(x, {v})"
            rf" + \frac{{k({u}, {u}) + 2 k({u}, {v}) + k({v}, {v})}}{{4}}$$",
            "Insert the kernel. $$D_1(x) = "
            f"{q.signed_sum([k(x, x), -k(x, u), -k(x, v), q.frac(q.signed_sum(block), 4)])}$$",
        ],
    )
    decision = q.formula(
        r"With $D_2(x) = \lVert \phi(x) - \mu_2 \rVert^2$, derive $g(x) = D_2(x) - D_1(x)$, which "
        "is positive where $x$ goes to cluster 1.",
        second - first,
        over={x: q.REAL},
        points=2,
        follow=lambda b: second - b,
        wrong=[(first - second, "That is $D_1(x) - D_2(x)$.")],
        steps=[
            f"Likewise, $D_2(x) = k(x, x) - 2 k(x, {w}) + k({w}, {w})$, and $k(x, x)$ cancels. "
            f"$$g(x) = {q.signed_sum([k(x, u), k(x, v), -2 * k(x, w), k(w, w) - norm])}$$",
            "With a linear kernel, $g$ would be linear in $x$, as in plain k-means.",
        ],
    )
    return q.Question(
        f"Kernel k-means uses $k(x, x') = {name.replace('C', str(c))}$ on the real line, with the "
        rf"feature map $\phi$. Cluster 1 holds the points ${u}$ and ${v}$, and cluster 2 only "
        rf"${w}$. Their centroids in feature space are $\mu_1$ and $\mu_2$.",
        [centroid, distance, decision],
        given={"kernel": name, "c": c, "points": [u, v, w]},
    )
