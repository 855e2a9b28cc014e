"""Model answers to the written questions."""

from grader import Written

why_em_climbs = Written(
    "why_em_climbs",
    2,
    """The E-step sets q to the posterior, so the KL gap is 0 and the bound equals the old
    log-likelihood. The M-step maximises that bound, so it cannot lower it, and the new
    log-likelihood lies at or above the new bound, since the gap is never negative (1 point). This
    only shows that EM climbs: it comes to rest at a stationary point, usually a local maximum,
    which depends on the start. Hence the restarts (1 point).""",
)

collapsing_component = Written(
    "collapsing_component",
    2,
    """The density at that point grows without limit as the variance shrinks, while the other
    components keep the remaining points' densities above zero. So the likelihood is unbounded, and
    its highest values belong to useless models (1 point). A tied covariance prevents it, since all
    points would pay for a small one; diagonal and isotropic ones do not. A floor or ridge on the
    variances, or a prior on them, also works, and held-out likelihood exposes it (1 point for tied
    and one other remedy).""",
)
