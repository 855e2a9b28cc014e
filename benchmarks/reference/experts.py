from sklearn.neural_network import BernoulliRBM

from reference import experts


def pairs(n, rng):
    X = (rng.random((n, 64)) < 0.3).astype(float)
    model = BernoulliRBM(100, batch_size=100, n_iter=3, random_state=0)
    yield (
        "RBM, three epochs of PCD",
        lambda: experts.fit_rbm(X, 100, rng, epochs=3, batch_size=100),
        lambda: model.fit(X),
    )
    W, b = model.fit(X).components_.T, model.intercept_hidden_
    yield "RBM, Gibbs step", lambda: experts.rbm_gibbs(X, W, b, 1, rng), lambda: model.gibbs(X)
    yield "RBM, features", lambda: experts.rbm_hidden(X, W, b), lambda: model.transform(X)
