"""Split rules for the trees of `ensembles`, and how answers that are not unique are judged."""

import numpy as np

from grader import Case, Mismatch, could_follow


def halve_the_widest_feature(X: np.ndarray, labels: np.ndarray) -> tuple[int, float]:
    feature = int(np.ptp(X, axis=0).argmax())
    return feature, (X[:, feature].min() + X[:, feature].max()) / 2


def cut_between_two_class_means(X: np.ndarray, labels: np.ndarray) -> tuple[int, float]:
    first, last = (X[labels == k].mean(axis=0) for k in (labels.min(), labels.max()))
    feature = int(np.abs(first - last).argmax())
    return feature, (first[feature] + last[feature]) / 2


def is_a_best_split(got: tuple[np.ndarray, ...], case: Case) -> bool:
    """The evidence has a row for each best answer: the answer with the lowest threshold that gives
    its partition, and then the next larger value of that feature."""
    feature, threshold, *sign = got
    for best_feature, low, *best_sign, high in case.evidence:
        if feature == best_feature and low <= threshold < high and sign == best_sign:
            return True
    raise Mismatch("This is not one of the best answers.")


def are_bootstrap_samples(bags: np.ndarray, case: Case) -> bool:
    """The evidence is the distribution of the number of different indices in a bag."""
    n = bags.shape[1]
    if not np.isin(bags, np.arange(n)).all():
        raise Mismatch(f"Every entry should be an integer from 0 to {n - 1}.")
    if not could_follow(np.bincount(bags.astype(int).ravel(), minlength=n), np.full(n, 1 / n)):
        raise Mismatch("Some indices are drawn more often than others, by more than chance.")
    if not could_follow(np.bincount(_variety(bags), minlength=n + 1), case.evidence):
        raise Mismatch("Your bags repeat indices more or less often than independent draws would.")
    return True


def same_kind_of_bags(got: np.ndarray, other: np.ndarray) -> bool:
    def kind(bags: np.ndarray) -> tuple[object, ...]:
        return (
            bags.min(),
            bags.max(),
            _variety(bags).min() == bags.shape[1],
            (bags == bags[0]).all(),
        )

    return kind(got) == kind(other)


def _variety(bags: np.ndarray) -> np.ndarray:
    return 1 + np.count_nonzero(np.diff(np.sort(bags)), axis=1)
