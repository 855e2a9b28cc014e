"""Oral: Gaussian process regression."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=3)
def oral_gaussian_process(rng: q.Random) -> q.Question:
    return q.oral(
        "Present Gaussian process regression (GPR).",
        conceptual=q.rubric(
            "What are the pros and cons of GPR, compared with support vector regression (SVR)?",
            "GPR returns a whole predictive distribution, in closed form. With a Gaussian "
            "kernel, its variance rises away from the data. Its hyperparameters can be fitted by "
            "the marginal likelihood, without a validation set. But exact training takes time of "
            "order $n^3$, all points are kept, and Gaussian noise makes it sensitive to "
            "outliers. SVR keeps only its support vectors, and its loss grows only linearly. It "
            r"gives no variance, and needs a search over $C$, $\varepsilon$ and the kernel.",
            required=[
                "Names the predictive variance.",
                "Contrasts all points with support vectors.",
                "Compares how the hyperparameters are chosen.",
            ],
            bonus=["The marginal likelihood can have several local maxima."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Derive GPR from linear probabilistic regression.",
            r"Let $y = w^\top \phi(x)$ plus Gaussian noise of variance $\sigma^2$, with the prior "
            r"$w \sim \mathcal{N}(0, \Sigma)$. Function values are linear in $w$, so they are "
            r"jointly Gaussian, with the covariance $k(x, z) = \phi(x)^\top \Sigma \phi(z)$. The "
            r"targets have the covariance $A = K + \sigma^2 I$, and their covariances with $f(z)$ "
            r"are $v_i = k(x_i, z)$. Conditioning gives the mean $v^\top A^{-1} y$ and the "
            r"variance $k(z, z) - v^\top A^{-1} v$. Only kernel values occur, so any valid kernel "
            "can replace the features.",
            required=[
                "States the model, the noise and the prior.",
                "Identifies the kernel.",
                "Reaches the predictive mean and variance, by conditioning or through the "
                "posterior of the weights.",
            ],
            bonus=[r"A new noisy target has the further variance $\sigma^2$."],
            points=3,
        ),
        follow_ups={
            "Why does the marginal likelihood not simply favour the most flexible model?": (
                "It is a normalised density over all possible targets. A model that can explain "
                "everything gives little density to each."
            ),
            "What does a very short length scale do?": (
                "The mean spikes at the data, and returns to the prior between them."
            ),
        },
    )
