"""Oral: the support vector machine and its objective."""

from question_bank import authoring as q


@q.template("oral", minutes=10, difficulty=1)
def oral_support_vector_machine(rng: q.Random) -> q.Question:
    return q.oral(
        "Present the support vector machine.",
        conceptual=q.rubric(
            "Explain the SVM, and give an example of its use.",
            "It is a binary classifier that puts a hyperplane as far as possible from the "
            "nearest training points. Only the support vectors, which lie on their margin or "
            "violate it, shape the result. A kernel makes the boundary non-linear. One use is to "
            "tell spam from other mail by word counts, where there are many features and few "
            "examples. Training is convex, but the kernel and $C$ must be chosen, and the output "
            "is no probability.",
            required=[
                "Explains the margin and the support vectors.",
                "Gives an application, with inputs and labels.",
                "Names the kernel, and one limitation.",
            ],
            bonus=["Extends it to several classes, or to regression."],
            points=3,
        ),
        algorithmic=q.rubric(
            "Discuss each term of the objective, and the constraints.",
            r"Minimise $\frac{1}{2} \lVert w \rVert^2 + C \sum_i \xi_i$ subject to "
            r"$y_i (w^\top x_i + b) \ge 1 - \xi_i$ and $\xi_i \ge 0$. The band between the "
            r"margins has the width $2 / \lVert w \rVert$, so the first term widens it. A slack "
            "says how far a point falls short of its margin, and exceeds 1 on the wrong side of "
            "the boundary. A large $C$ makes slack dear, and can overfit. A small $C$ gives a "
            "wide margin with more violations. Choose it by cross-validation.",
            required=[
                "Writes the objective and the constraints.",
                "Links the norm to the margin.",
                "Explains the slacks and the effect of $C$.",
            ],
            bonus=["Eliminates the slacks to get the hinge loss."],
            points=3,
        ),
        follow_ups={
            "Is the hard-margin solution unique?": (
                "The pair $(w, b)$ is. The multipliers need not be."
            ),
            "Why is the 1 in the constraints no restriction?": (
                "Scaling $w$ and $b$ together keeps the hyperplane. The 1 only fixes that scale."
            ),
        },
    )
