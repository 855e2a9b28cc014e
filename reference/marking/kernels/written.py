"""Model answers to the written questions."""

from grader import Written

why_semidefinite = Written(
    "why_semidefinite",
    2,
    """If k(x, y) is the inner product of phi(x) and phi(y), then c'Kc is the squared length of
    sum_i c_i phi(x_i), and a squared length cannot be negative (1 point). Passing the test on one
    data set proves nothing, since the condition must hold for every finite set of points, whereas
    one failure disproves it. A proof gives a feature map, or builds the function from known kernels
    by sums, products and positive multiples (1 point).""",
)

extreme_widths = Written(
    "extreme_widths",
    2,
    """As sigma goes to 0, K becomes the identity: all feature vectors are orthogonal and equally
    far apart. The n - 1 non-zero eigenvalues of the centred matrix are equal, so the components are
    arbitrary, and all new points get the same coordinates (1 point). For a large sigma, k(x, y) is
    about 1 - |x - y|^2 / (2 sigma^2). Centring removes the terms that depend on one point alone and
    leaves the centred linear kernel over sigma^2, so the result is ordinary PCA, scaled down
    (1 point).""",
)
