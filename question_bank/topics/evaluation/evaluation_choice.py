"""True and false statements on evaluation and learning theory."""

from question_bank import authoring as q

TRUE = {
    "The lowest of many models' validation errors tends to underestimate the chosen model's true "
    "error.": (
        "The winner is partly chosen for its luck on that set. An untouched test set removes "
        "this bias."
    ),
    "Applying a strictly increasing function to all scores leaves the ROC curve unchanged.": (
        "The curve depends only on the order of the cases."
    ),
    "On a fixed test set, lowering the threshold for the positive class never lowers its recall.": (
        "Every positive that was found is still found. Precision can move either way."
    ),
    "If all training inputs differ, the rule of one nearest neighbour has no training error.": (
        "Each point is its own nearest neighbour. That says nothing about new points."
    ),
    "Linear classifiers with an offset in the plane have a VC dimension of exactly three.": (
        "They shatter the corners of a triangle. Any four points can be split into two groups "
        "whose convex hulls meet."
    ),
    "A family of classifiers with a single real parameter can have an infinite VC dimension.": (
        r"The signs of $\sin(\omega x)$ shatter suitable sets of any size. Counting parameters "
        "does not measure capacity."
    ),
    "To halve the margin of error that Hoeffding's inequality guarantees, one needs four times "
    "the data.": (
        r"The bound depends on $n \epsilon^2$, so at a fixed confidence $\epsilon$ falls like "
        r"$1/\sqrt{n}$."
    ),
    "A biased estimator can have a lower mean squared error than an unbiased one.": (
        "The error is the squared bias plus the variance, and a little bias can save much variance."
    ),
    "A generative classifier models the distribution of the inputs, which a discriminative one "
    "need not do.": (
        r"The first learns $p(x \mid y)$ and $P(y)$. The second learns only $P(y \mid x)$ or the "
        "boundary."
    ),
    "A multi-layer perceptron of fixed size needs no more time per prediction if it saw more "
    "data.": (
        "Only its weights remain. Nearest neighbours and Gaussian processes keep all the "
        "training points."
    ),
}

FALSE = {
    "A VC dimension of $h$ means that every set of $h$ distinct points can be shattered.": (
        "One such set is enough. Lines in the plane have $h = 3$, but cannot shatter three "
        "collinear points."
    ),
    "Hoeffding's bound for one fixed classifier also holds for the training error of a fitted "
    "one.": (
        "The classifier must not depend on the sample. Otherwise one needs a bound that holds "
        "for the whole family at once."
    ),
    "Selecting features on all the data before cross-validation cannot bias the estimate of the "
    "error.": (
        "The validation labels then influence the model. Even pure noise can look predictive."
    ),
    "A classifier with an accuracy of 99% must find most of the cases of each class.": (
        "If 1% of the cases are positive, always answering negative reaches 99% and finds none."
    ),
    "With fixed true and false positive rates, precision does not depend on how common the "
    "positives are.": (
        "The rarer the positives, the larger the share of false alarms among all alarms."
    ),
    "Averaging over more nearest neighbours typically lowers the bias and raises the variance.": (
        "It is the reverse. More neighbours average out noise, but reach further from the query."
    ),
    "In $k$-fold cross-validation, each point is used for validation $k - 1$ times and for "
    "training once.": (
        "Each point is validated once, and is among the training data in the other $k - 1$ rounds."
    ),
    "With enough training data, a flexible model's expected squared test error falls below the "
    "noise variance.": (
        "That error is the noise variance plus the squared bias plus the variance. No model "
        "predicts fresh noise."
    ),
    "Rescaling one feature never changes the predictions of a Euclidean nearest-neighbour "
    "classifier.": (
        "It changes that feature's weight in the distance, and so which points are nearest."
    ),
    "Of two families of classifiers, the one with the larger VC dimension always has the higher "
    "test error.": (
        "Its bound on the gap to the training error is looser. But it may fit the truth far better."
    ),
}


@q.template("choice", minutes=3, difficulty=1)
def evaluation_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "evaluation and learning theory", true=TRUE, false=FALSE)
