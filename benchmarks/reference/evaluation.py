from functools import partial

from sklearn import metrics
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from reference import evaluation
from reference.marking import draws


def pairs(n, rng):
    X, y = draws.points(rng, n, 5), rng.integers(5, size=n)
    predicted, scores = rng.integers(5, size=n), rng.normal(y == 0)
    ks, folds = [1, 5, 15], evaluation.assign_folds(n, 5)
    learners = [partial(evaluation.knn_regress, k=k) for k in ks]
    for d in 5, 30:
        points = draws.points(rng, n + 1000, d)
        data, new = (points[:n], y), points[n:]
        yield (
            f"5 nearest neighbours of 1,000 points, {d} features",
            lambda data=data, new=new: evaluation.knn_classify(*data, new, 5),
            lambda data=data, new=new: KNeighborsClassifier(5).fit(*data).predict(new),
        )
    search = GridSearchCV(
        KNeighborsRegressor(),
        {"n_neighbors": ks},
        scoring="neg_mean_squared_error",
        cv=PredefinedSplit(folds),
        refit=False,
    )
    yield (
        "Selection by 5-fold cross-validation",
        lambda: evaluation.select_learner(learners, X, scores, folds),
        lambda: search.fit(X, scores),
    )
    yield (
        "Precision, recall and F1",
        lambda: evaluation.class_scores(evaluation.confusion_counts(y, predicted, 5)),
        lambda: metrics.precision_recall_fscore_support(y, predicted),
    )
    yield (
        "Area under the ROC curve",
        lambda: evaluation.area_under_roc(*evaluation.roc_points(scores, y == 0)),
        lambda: metrics.roc_auc_score(y == 0, scores),
    )
