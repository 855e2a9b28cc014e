"""Model answers to the written questions."""

from grader import Written

pca_or_fisher = Written(
    "pca_or_fisher",
    2,
    """PCA never sees the labels. It keeps the direction of largest total variance, which may be
    spread that both classes share, as with two long parallel clouds; Fisher's criterion divides by
    that spread (1 point). With more features than samples the within-class scatter is singular, and
    there are directions on which each training class collapses to a point, which says nothing about
    new data. PCA first, to well below n dimensions, makes the scatter invertible (1 point).""",
)

change_of_units = Written(
    "change_of_units",
    2,
    """The feature's variance grows by a factor of a million, so the first principal component turns
    almost onto its axis: PCA depends on the units (1 point). The canonical correlation stays the
    same. Dividing that feature's weight by 1000 gives the same projection as before, so the same
    correlations can be reached, and only that entry of wx changes (1 point).""",
)
