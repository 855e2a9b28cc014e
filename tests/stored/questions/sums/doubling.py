"""The stored progress has work on this question, so it must stay as it is."""

from question_bank import authoring as q


@q.template("derivation", minutes=5, difficulty=1)
def doubling(rng):
    n = rng.pick(list(range(11, 19)))
    return q.Question(
        f"Let $n = {n}$.",
        [
            q.quantity(
                "Double it.",
                2 * n,
                points=2,
                hint="Add it to itself.",
                steps=["First step.", "Second step."],
                wrong=[(n * n, "That is the square.")],
            ),
            q.quantity("Add one.", 2 * n + 1, points=2, follow=lambda a: a + 1),
            q.rubric(
                "Why is that odd?",
                "It leaves a remainder.",
                points=4,
                required=["Divides.", "Names the remainder."],
                bonus=["Generalises."],
            ),
        ],
    )
