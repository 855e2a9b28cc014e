"""The direction of most variance is not the one that correlates most with a second view."""

from sympy import Matrix, eye, sqrt

from question_bank import authoring as q

VIEWS = [
    "two features $x$ of a video, and the loudness $y$ of its sound",
    "two electrode signals $x$, and the speed $y$ of a hand",
]


@q.template("calculation", minutes=12, difficulty=2)
def cca_against_pca(rng: q.Random) -> q.Question:
    u = Matrix(rng.shuffled([rng.pick([-1, 1]) * n for n in rng.rotate([(1, 1), (2, 1), (2, 0)])]))
    floor, w = rng.integer(1, 3), Matrix([rng.nonzero(-2, 2), rng.nonzero(-2, 2)])
    Cxx = u * u.T + floor * eye(2)
    Cxy, top = Cxx * w, u.dot(u) + floor
    explained = w.dot(Cxy)
    q.require(u.dot(w) and u[0] * w[1] != u[1] * w[0] and explained <= 30)
    Cyy = explained + rng.integer(1, 9)

    def correlation(v: q.Exact) -> q.Exact:
        return abs(v.dot(Cxy)) / sqrt(v.dot(Cxx * v) * Cyy)

    unit = Matrix([q.round_to(entry / u.norm(), 3) for entry in u])
    from_rounded = abs(unit.dot(Cxy)) / sqrt(top * Cyy)
    q.require(q.round_to(from_rounded, 2) == q.round_to(correlation(u), 2))

    component = q.quantity(
        "Find the direction $u$ of the first principal axis of $x$.",
        u,
        up_to="scale",
        points=2,
        wrong=[([-u[1], u[0]], "That is the axis of the smaller variance.")],
        steps=[
            f"The eigenvalues of $C_{{xx}}$ are ${top}$ and ${floor}$. The larger has the "
            f"eigenvector $u = {q.tex(u)}$."
        ],
    )
    by_pca = q.quantity(
        r"Compute the absolute value of the correlation between $u^\top x$ and $y$.",
        correlation(u),
        decimals=2,
        points=2,
        hint="Divide the covariance by both standard deviations.",
        follow=lambda a: correlation(a),
        wrong=[(correlation(u) ** 2, "That is the squared correlation.")],
        steps=[
            rf"The covariance is $u^\top C_{{xy}} = {u.dot(Cxy)}$, and the variance of the "
            rf"projection is $u^\top C_{{xx}} u = {top * u.dot(u)}$. "
            rf"$$\frac{{{abs(u.dot(Cxy))}}}{{\sqrt{{{top * u.dot(u)} \cdot {Cyy}}}}} = "
            rf"{q.result(correlation(u))}$$"
        ],
    )
    canonical = q.quantity(
        r"Find the direction $w$ that CCA chooses for $x$.",
        w,
        up_to="scale",
        points=2,
        hint=r"Maximise $w^\top C_{xy}$ subject to $w^\top C_{xx} w = 1$.",
        wrong=[
            (Cxy, "That maximises the covariance at a fixed length, not the correlation."),
            (u, "That is the principal axis, which ignores $y$."),
        ],
        steps=[
            r"The Lagrangian $w^\top C_{xy} - \lambda (w^\top C_{xx} w - 1)$ is stationary where "
            r"$C_{xx} w$ is parallel to $C_{xy}$. "
            f"Solving $C_{{xx}} w = {q.tex(Cxy)}$ gives $w = {q.tex(w)}$."
        ],
    )
    by_cca = q.quantity(
        "Compute the canonical correlation.",
        correlation(w),
        points=2,
        follow=lambda c: correlation(c),
        wrong=[(explained / Cyy, "That is the squared correlation.")],
        steps=[
            rf"Here $w^\top C_{{xy}}$ and $w^\top C_{{xx}} w$ are both ${explained}$. So "
            rf"$$\rho = \sqrt{{{q.frac(explained, Cyy)}}} = {q.result(correlation(w))}$$ This is "
            "more than the principal axis reaches."
        ],
    )
    return q.Question(
        rf"We record {rng.rotate(VIEWS)}. The covariances are "
        rf"$$C_{{xx}} = {q.tex(Cxx)} \qquad C_{{xy}} = {q.grid(Cxy)} \qquad C_{{yy}} = {Cyy}$$",
        [component, by_pca, canonical, by_cca],
        given={"Cxx": Cxx, "Cxy": Cxy, "Cyy": Cyy},
    )
