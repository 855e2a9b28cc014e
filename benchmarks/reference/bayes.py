from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from reference import bayes
from reference.marking import draws


def pairs(n, rng):
    _, means, covs = draws.gaussians(rng, 5, 20)
    X, y = draws.sample(rng, n, means, covs)
    yield (
        "Gaussian classifier, fit and predict",
        lambda: bayes.gaussian_classify(X, *bayes.fit_gaussian_classes(X, y)),
        lambda: QuadraticDiscriminantAnalysis().fit(X, y).predict(X),
    )
