from types import SimpleNamespace

import numpy as np
import pytest

from assignments.support.svm import solves_svm_dual, solves_svr_dual
from grader import Mismatch
from reference import svm
from reference.marking.svm.problems import two_classes


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda u: 0.9 * u, "dual objective"),
        (lambda u: 1.05 * u, "between"),
        (lambda u: np.where(u > 0, 0.9 * u, u), "should be 0"),
    ],
)
def test_the_certificates_refuse_what_is_infeasible_or_not_optimal(spoil, reason):
    X, y = two_classes(np.random.default_rng(1), 12, 2, gap=0.5)
    K = X @ X.T
    alpha, beta = svm.svm_dual(K, y, 0.5), svm.svr_dual(K, y, 0.5, 0.1)
    with pytest.raises(Mismatch, match=reason):
        solves_svm_dual(y * spoil(y * alpha), SimpleNamespace(args=(K, y, 0.5), expected=alpha))
    with pytest.raises(Mismatch, match=reason):
        solves_svr_dual(spoil(beta), SimpleNamespace(args=(K, y, 0.5, 0.1), expected=beta))
