"""True and false statements on PCA, Fisher's discriminant and CCA."""

from question_bank import authoring as q

TRUE = {
    "The coordinates of the training data along different principal axes are uncorrelated.": (
        "The covariance matrix is diagonal in the basis of its eigenvectors."
    ),
    "Of all affine subspaces of a given dimension, that of PCA has the least squared "
    "reconstruction error on its data.": (
        "Kept variance and error add up to the total variance, and PCA keeps the most."
    ),
    "Changing the unit of one feature can turn the first principal axis.": (
        "A feature with a large variance pulls the axis towards itself."
    ),
    "An invertible linear map of one view leaves the canonical correlations unchanged.": (
        "The weights can undo the map, so the same projections are available."
    ),
    "If the within-class scatter is a multiple of the identity, Fisher's direction is that "
    "from one class mean to the other.": (
        "The direction is $S_W^{-1} (m_2 - m_1)$, and such a matrix does not turn it."
    ),
    "With $K$ classes, the between-class scatter matrix has a rank of at most $K - 1$.": (
        "The $K$ class means span an affine space of at most $K - 1$ dimensions."
    ),
    r"In the Lagrangian $w^\top C w - \lambda (w^\top w - 1)$ of PCA, the multiplier at the "
    "solution is the projected variance.": (
        r"Stationarity gives $C w = \lambda w$, so $w^\top C w = \lambda$ for a unit vector."
    ),
    "A single distant outlier can move the first principal axis almost anywhere.": (
        "Its contribution to the covariance grows with the square of its distance."
    ),
}
FALSE = {
    "The coordinates along different principal axes are independent, whatever the distribution.": (
        "They are only uncorrelated. On a circle, one coordinate fixes the other up to sign."
    ),
    "The first principal axis is always the direction that best separates two classes.": (
        "PCA never sees the labels. The classes may differ along the direction of least variance."
    ),
    "CCA needs its two views to have the same number of features.": (
        "It needs paired samples. Each view has a weight vector of its own size."
    ),
    "The first pair of CCA always consists of the first principal axes of the two views.": (
        "The shared signal may have little variance in either view."
    ),
    r"Subtracting the mean from the data never changes the leading eigenvector of $X^\top X$.": (
        "For data far from the origin, that eigenvector points roughly at the mean."
    ),
    "Power iteration on a covariance matrix converges faster as the two largest eigenvalues "
    "get closer.": (
        r"The error shrinks by $\lambda_2 / \lambda_1$ in each step, so a small gap is slow."
    ),
    "New points should be centred by their own mean before they are projected on the principal "
    "axes.": ("They must undergo the same map as the training data, with the training mean."),
    "Doubling the length of $w$ multiplies Fisher's criterion by four.": (
        "Numerator and denominator both grow fourfold, so only the direction matters."
    ),
}


@q.template("choice", minutes=3, difficulty=2)
def projections_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "PCA, Fisher's discriminant and CCA", true=TRUE, false=FALSE)
