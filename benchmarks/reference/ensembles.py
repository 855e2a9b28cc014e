import numpy as np
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import RANSACRegressor
from sklearn.tree import DecisionTreeClassifier

from reference import ensembles


def pairs(n, rng):
    X = rng.normal(size=(n, 10))
    labels = (np.sin(X[:, 0]) + X[:, 1] * X[:, 2] > rng.normal(0, 0.3, n)).astype(int)
    yield (
        "Decision tree, fit and predict",
        lambda: ensembles.tree_classify(X, labels, X, 100, ensembles.best_split),
        lambda: DecisionTreeClassifier().fit(X, labels).predict(X),
    )
    yield (
        "Random forest, 10 trees, fit and predict",
        lambda: ensembles.apply_forest(ensembles.fit_forest(X, labels, 10, 3, rng)[0], X),
        lambda: RandomForestClassifier(10, max_features=3).fit(X, labels).predict(X),
    )
    yield (
        "AdaBoost, 30 stumps, fit and predict",
        lambda: ensembles.boosted_score(X, *ensembles.fit_adaboost(X, 2 * labels - 1, 30)),
        lambda: AdaBoostClassifier(n_estimators=30).fit(X, labels).predict(X),
    )
    y = X.sum(axis=1) + rng.normal(0, np.where(rng.random(n) < 0.3, 20, 0.1))
    yield (
        "RANSAC, 100 samples",
        lambda: ensembles.fit_ransac(X, y, 1, 100, rng),
        lambda: RANSACRegressor(residual_threshold=1, stop_probability=1).fit(X, y),
    )
