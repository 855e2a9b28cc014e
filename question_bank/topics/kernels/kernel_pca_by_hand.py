"""Kernel PCA of three points, from the Gram matrix to a new point's coordinate."""

from sympy import Matrix, sqrt

from question_bank import authoring as q


@q.template("calculation", minutes=14, difficulty=3)
def kernel_pca_by_hand(rng: q.Random) -> q.Question:
    patterns = Matrix(rng.shuffled([(1, 1), (-1, 1), (0, -2)]))
    scales = rng.pick([(1, 1), (2, 1), (3, 1), (1, 2), (3, 2), (4, 2)])
    Z = patterns * Matrix.diag(*scales)  # the centred feature vectors, along their principal axes
    mean, new = rng.vector(2, -2, 2), rng.vector(2, -3, 3)
    values = [2 * scales[0] ** 2, 6 * scales[1] ** 2]
    top = values.index(value := max(values))
    q.require(mean[top] and new[top] != mean[top])
    features = Z + Matrix([mean.T] * 3)
    K, centred, row = features * features.T, Z * Z.T, features * new
    means = features * mean
    u, alpha = patterns.col(top), Z.col(top) / value
    shifted = Z * (new - mean)
    centring = q.quantity(
        r"Compute the Gram matrix $\tilde K$ of the centred feature vectors $\tilde\phi(x_i)$.",
        centred,
        points=3,
        hint="Every row and every column of the result must add up to zero.",
        wrong=[(features * Z.T, "Only the rows are centred. Centre the columns as well.")],
        steps=[
            rf"The row means are $r = {q.tex(means)}$, and their mean is ${mean.dot(mean)}$. So "
            rf"$\tilde K_{{ij}} = K_{{ij}} - r_i - r_j + {mean.dot(mean)}$. "
            rf"$$\tilde K = {q.tex(centred)}$$"
        ],
    )
    eigenvalue = q.quantity(
        rf"Two eigenvectors of $\tilde K$ are ${q.tex(patterns.col(0))}$ and "
        rf"${q.tex(patterns.col(1))}$. Find its largest eigenvalue $\lambda$.",
        value,
        wrong=[(min(values), "The other eigenvector has a larger eigenvalue.")],
        steps=[
            rf"Multiplying by $\tilde K$ scales them by ${values[0]}$ and ${values[1]}$. The third "
            rf"eigenvector, $(1, 1, 1)$, has the eigenvalue 0. So $\lambda = {value}$."
        ],
    )
    weights = q.quantity(
        r"The first principal axis is $v = \sum_i \alpha_i \tilde\phi(x_i)$, with "
        r"$\lVert v \rVert = 1$ and an eigenvector $\alpha$ of $\tilde K$. Find $\alpha$.",
        alpha,
        up_to="sign",
        points=2,
        hint=r"Write $\lVert v \rVert^2$ in terms of $\alpha$ and $\tilde K$.",
        follow=lambda b: u / sqrt(b * u.dot(u)) if b > 0 else None,
        wrong=[(u / sqrt(u.dot(u)), r"It is $v$ that has length 1, not $\alpha$.")],
        steps=[
            rf"We need $\alpha^\top \tilde K \alpha = \lambda \lVert \alpha \rVert^2 = 1$. So "
            rf"divide ${q.tex(u)}$ by $\sqrt{{{value} \cdot {u.dot(u)}}}$, which gives "
            rf"$\alpha = {q.tex(alpha)}$."
        ],
    )
    coordinate = q.quantity(
        rf"A new point $z$ has the kernel values $k(z, x_i) = {q.tex(row)}$. Compute its "
        rf"coordinate $v^\top \tilde\phi(z)$, centred by the training mean.",
        alpha.dot(shifted),
        decimals=1,
        up_to="sign",
        points=2,
        follow=lambda c: c.dot(shifted),
        wrong=[(alpha.dot(row), "Centre the new point's kernel values too.")],
        steps=[
            rf"From the kernel values subtract $r$ and their own mean ${new.dot(mean)}$, and add "
            rf"${mean.dot(mean)}$. That gives ${q.tex(shifted)}$. Weight these by $\alpha$. "
            rf"$${q.products(alpha, shifted)} = {q.tex(alpha.dot(shifted))}$$"
        ],
    )
    return q.Question(
        f"Carry out kernel PCA on three points with the Gram matrix $$K = {q.tex(K)}$$",
        [centring, eigenvalue, weights, coordinate],
        given={"K": K, "row": row},
    )
