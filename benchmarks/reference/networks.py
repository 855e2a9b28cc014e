from sklearn.neural_network import MLPClassifier

from reference import networks
from reference.marking import draws


def pairs(n, rng):
    _, means, covs = draws.gaussians(rng, 10, 64, spread=0.3)
    X, y = draws.sample(rng, 500, means, covs)
    rows = rng.integers(500, size=n)
    X, y = X[rows], y[rows]
    model = MLPClassifier(
        (100,), solver="sgd", momentum=0, alpha=0, batch_size=200, max_iter=5, random_state=0
    )
    yield (
        "Multi-layer perceptron, five epochs and predict",
        lambda: networks.mlp_classify(X, *networks.fit_mlp(X, y, [100], rng, 5, 200, 0.001)),
        lambda: model.fit(X, y).predict(X),
    )
