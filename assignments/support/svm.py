"""How the answers of `svm` that are not unique are judged."""

import numpy as np

from grader import Case, Mismatch

# How far a solver may stop from the constraints and from the optimum, relative to their size.
SLACK = 1e-3


def solves_svm_dual(alpha: np.ndarray, case: Case) -> bool:
    K, y, C = case.args
    if not _within(alpha, 0, C, case.expected):
        raise Mismatch("Every alpha should lie between 0 and C.")
    if not _cancels(alpha * y, case.expected):
        raise Mismatch(f"The sum of alpha * y should be 0, but is {alpha @ y:.3g}.")
    return _is_optimal(alpha * y, case.expected * y, K, y, 0)


def solves_svr_dual(beta: np.ndarray, case: Case) -> bool:
    K, y, C, epsilon = case.args
    if not _within(beta, -C, C, case.expected):
        raise Mismatch("Every beta should lie between -C and C.")
    if not _cancels(beta, case.expected):
        raise Mismatch(f"The sum of beta should be 0, but is {beta.sum():.3g}.")
    return _is_optimal(beta, case.expected, K, y, epsilon)


def is_optimal_offset(b: np.ndarray, case: Case) -> bool:
    """The evidence is the interval of optimal offsets, which is often a single number."""
    low, high = case.evidence
    if low - SLACK <= b <= high + SLACK:
        return True
    if high - low > SLACK:
        raise Mismatch(f"Here every offset from {low:.4g} to {high:.4g} is optimal, and no other.")
    return False


def _within(values: np.ndarray, low: float, high: float, optimum: np.ndarray) -> bool:
    slack = SLACK * np.abs(optimum).max()
    return bool(low - slack <= values.min() and values.max() <= high + slack)


def _cancels(terms: np.ndarray, optimum: np.ndarray) -> bool:
    return bool(abs(terms.sum()) <= SLACK * np.abs(optimum).sum())


def _is_optimal(
    found: np.ndarray, optimum: np.ndarray, K: np.ndarray, y: np.ndarray, epsilon: float
) -> bool:
    reached, best = (y @ u - epsilon * np.abs(u).sum() - u @ K @ u / 2 for u in (found, optimum))
    if reached < best * (1 - SLACK):
        raise Mismatch(
            f"The constraints hold, but the dual objective is {reached:.5g}: "
            f"{1 - reached / best:.2%} below its maximum of {best:.5g}, where {SLACK:.1%} is "
            "allowed. Check the objective, and give your solver more steps or passes."
        )
    return True
