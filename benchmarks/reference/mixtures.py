from functools import partial

import numpy as np
from sklearn.mixture import GaussianMixture

from reference import mixtures
from reference.marking import draws

STEPS = 20


def pairs(n, rng):
    c, d = 5, 10
    X, _ = draws.sample(rng, n, *draws.gaussians(rng, c, d)[1:])
    weights, means, covs = np.full(c, 1 / c), X[:c], np.array([np.eye(d)] * c)
    peer = partial(
        GaussianMixture,
        c,
        tol=0,
        max_iter=STEPS,
        init_params="random_from_data",
        weights_init=weights,
        means_init=means,
    )
    for kind, model in {
        "full": peer(covariance_type="full", precisions_init=covs),
        "tied": peer(covariance_type="tied", precisions_init=covs[0]),
        "diagonal": peer(covariance_type="diag", precisions_init=np.ones((c, d))),
        "isotropic": peer(covariance_type="spherical", precisions_init=np.ones(c)),
    }.items():
        yield (
            f"EM, {STEPS} steps, {kind} covariances",
            partial(mixtures.refine_gmm, X, weights, means, covs, kind, 1e-6, STEPS, 0),
            partial(model.fit, X),
        )
