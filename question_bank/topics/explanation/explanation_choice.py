"""True and false statements on explaining models."""

from question_bank import authoring as q

TRUE = {
    "Shapley values add up to the output at the input minus the output at the baseline.": (
        "In every order of adding the features, the gains telescope to that difference, and so "
        "does their average."
    ),
    r"For $f(x) = w^\top x$ and a zero baseline, gradient × input equals the Shapley values.": (
        "Feature $i$ gains $w_i x_i$ whenever it joins, and the gradient is $w$ everywhere."
    ),
    "A feature can have a large Shapley value although the gradient at the input is zero.": (
        r"The function $\min(x_1, 5)$ is flat at $x_1 = 6$, yet the feature raises the output from "
        "0 at a zero baseline to 5."
    ),
    "Without a regulariser, activation maximisation has no solution for a non-constant linear "
    r"model on $\mathbb{R}^d$.": (
        "The output grows without bound along the weight vector. With "
        r"$-\lambda \lVert x \rVert^2$, the maximum is at $w/(2 \lambda)$."
    ),
    "The first-order Taylor attribution of one prediction can change with the choice of root "
    "point.": (
        "Both the gradient at the root and the step from the root to the input depend on it."
    ),
    "A classifier can reach a high test accuracy by relying on an artefact of its data set.": (
        "If a watermark marks one class in both the training and the test set, the test error "
        "cannot reveal the shortcut. An explanation can."
    ),
    r"Maximising $\ln p(\omega \mid x) + \ln p(x)$ over $x$ finds the mode of the density of "
    r"class $\omega$.": (r"By Bayes' rule, the sum is $\ln p(x \mid \omega)$ plus a constant."),
    "LRP needs access to the layers of a model, whereas Shapley values need only its outputs.": (
        "LRP passes relevance back through weights and activations. Shapley values only evaluate "
        "the function on altered inputs."
    ),
}

FALSE = {
    "Activation maximisation says which features caused the prediction for one given input.": (
        "It has no given input. It builds a prototype of what an output responds to. Single "
        "predictions need an attribution method."
    ),
    "The exact Shapley values of any model with $d$ features need only $d + 1$ evaluations.": (
        "That covers one order of the features. In general, all $2^d$ subsets are needed."
    ),
    "In the formula for Shapley values, all subsets of the other features have the same weight.": (
        r"A subset of size $s$ has the weight $s!\,(d - s - 1)!/d!$. All orders count equally, not "
        "all subsets."
    ),
    "For every differentiable model, the entries of gradient × input add up to the model's "
    "output.": ("For $f(x) = x_1^2$, gradient × input is $2 x_1^2$, which is twice the output."),
    "All propagation rules of LRP lead to the same heatmap, and differ only in their running "
    "time.": (
        "LRP-0, LRP-ε and LRP-γ split relevance differently, and the choice of rule for each "
        "layer shapes the result."
    ),
    "A heatmap that looks convincing to a person is thereby faithful to what the model computes.": (
        "Being understandable and being faithful are separate aims. An edge detector gives "
        "plausible pictures without looking at the model."
    ),
    "LRP-0 gives every input a relevance of zero or more, provided that the output is positive.": (
        "For $f(x) = 2 x_1 - x_2$ at $(1, 1)$, the output is 1 and the relevances are $(2, -1)$."
    ),
    "The Shapley values of a prediction are the same for every baseline that stands in for "
    "absent features.": (
        r"For a linear model, they are $w_i (x_i - \tilde{x}_i)$, which depends on the baseline "
        r"$\tilde{x}$."
    ),
}


@q.template("choice", minutes=3, difficulty=2)
def explanation_choice(rng: q.Random) -> q.Question:
    return q.single_choice(rng, "explaining models", true=TRUE, false=FALSE)
