"""True and false statements on kernels and kernel PCA."""

from question_bank import authoring as q

TRUE = {
    "The entrywise product of two Gram matrices on the same points is positive semi-definite.": (
        "It is the Gram matrix of all products of a feature of the first kernel with one of the "
        "second."
    ),
    "A valid kernel can take negative values for some pairs of inputs.": (
        "The linear kernel gives $k(1, -1) = -1$. It is the quadratic forms that must not be "
        "negative."
    ),
    r"Every valid kernel satisfies $k(x, z)^2 \le k(x, x) k(z, z)$ for all inputs.": (
        "This is the Cauchy–Schwarz inequality for the two feature vectors."
    ),
    "Under a Gaussian kernel with $k(x, x) = 1$, no two feature vectors are more than "
    r"$\sqrt{2}$ apart.": ("The squared distance is $2 - 2 k(x, z)$, and the kernel is positive."),
    "Kernel PCA can find more components with non-zero variance than the inputs have dimensions.": (
        "The limit is the rank of the centred Gram matrix, which can reach $n - 1$."
    ),
    "With the linear kernel, kernel PCA gives the same coordinates as PCA, up to sign, if the "
    "eigenvalues differ.": (
        "The centred Gram matrix and the scatter matrix come from one singular value decomposition."
    ),
    "For any real function $f$, the product $f(x) f(z)$ is a valid kernel.": (
        "It has the one-dimensional feature map $f$."
    ),
    "The Gram matrix of centred feature vectors is always singular.": (
        "The vectors add up to zero, so the matrix sends the vector of ones to zero."
    ),
}
FALSE = {
    "A symmetric function whose values are all positive is always a valid kernel.": (
        "$1 + (x - z)^2$ on the points 0 and 1 has a Gram matrix with the determinant $-3$."
    ),
    "The difference of two valid kernels on the same inputs is always a valid kernel.": (
        "$x z - 2 x z$ is negative at $x = z = 1$, where it should be a squared length."
    ),
    "Each valid kernel has exactly one feature map that reproduces its values.": (
        "Rotating the feature space, or appending a zero, gives another map with the same inner "
        "products."
    ),
    "A positive semi-definite Gram matrix on one data set proves that a kernel is valid.": (
        "Validity needs this for every finite set of points. One data set can only refute it."
    ),
    "Centring the inputs also centres the feature vectors, whatever the kernel is.": (
        r"With $\phi(x) = x^2$, the centred inputs $\pm 1$ have features with the mean 1."
    ),
    "For $n$ points in $d$ dimensions, the eigenvectors of the Gram matrix have $d$ entries.": (
        r"The Gram matrix is $n \times n$, so they have one entry for each point."
    ),
    "As the width of a Gaussian kernel shrinks, the Gram matrix of distinct points tends to "
    "all ones.": ("It tends to the identity. A growing width makes all points alike."),
    "Evaluating a polynomial kernel takes time in proportion to the number of its monomials.": (
        "It takes one inner product in the input space, and one power."
    ),
}


@q.template("choice", minutes=3, difficulty=2)
def kernels_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "kernels and kernel PCA", true=TRUE, false=FALSE)
