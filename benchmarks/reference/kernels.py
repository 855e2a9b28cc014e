from sklearn.decomposition import KernelPCA
from sklearn.metrics import pairwise
from sklearn.preprocessing import KernelCenterer

from reference import kernels
from reference.marking import draws


def pairs(n, rng):
    X = draws.points(rng, n, 20)
    Y = X[:1000].copy()
    K, K_test = kernels.gaussian_kernel(Y, Y, 5), kernels.gaussian_kernel(X, Y, 5)

    def kernel_pca():
        K = kernels.gaussian_kernel(Y, Y, 5)
        alphas, _ = kernels.kernel_pca(K, 5)
        return kernels.kernel_pca_project(K, kernels.gaussian_kernel(X, Y, 5), alphas)

    yield (
        "Polynomial kernel, n by 1,000",
        lambda: kernels.polynomial_kernel(X, Y, 3, 1),
        lambda: pairwise.polynomial_kernel(X, Y, 3, 1, 1),
    )
    yield (
        "Gaussian kernel, n by 1,000",
        lambda: kernels.gaussian_kernel(X, Y, 5),
        lambda: pairwise.rbf_kernel(X, Y, 1 / 50),
    )
    yield (
        "Centring, n by 1,000",
        lambda: kernels.centre_test_kernel(K, K_test),
        lambda: KernelCenterer().fit(K).transform(K_test),
    )
    yield (
        "Kernel PCA, fit on 1,000 and project n",
        kernel_pca,
        lambda: KernelPCA(5, kernel="rbf", gamma=1 / 50).fit(Y).transform(X),
    )
