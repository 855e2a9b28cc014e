from sklearn.covariance import EmpiricalCovariance

from reference import probability
from reference.marking import draws


def pairs(n, rng):
    X = draws.points(rng, n, 50)
    yield (
        "Gaussian, maximum likelihood",
        lambda: probability.gaussian_mle(X),
        lambda: EmpiricalCovariance(store_precision=False).fit(X),
    )
