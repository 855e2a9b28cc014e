"""Precision, recall and the area under the ROC curve, and what a rarer class does to them."""

from sympy import Rational

from question_bank import authoring as q

STORIES = ["fraud", "spam", "faulty parts"]


@q.template("calculation", minutes=12, difficulty=1)
def precision_and_roc(rng: q.Random) -> q.Question:
    target, positives = rng.rotate([1, 0]), rng.rotate([3, 4, 5])
    negatives, subject = 9 - positives, rng.pick(STORIES)
    labels = rng.shuffled([1] * positives + [0] * negatives)
    scores, flagged = sorted(rng.sample(range(1, 20), 9), reverse=True), rng.integer(3, 6)
    tp, fp = sum(labels[:flagged]), flagged - sum(labels[:flagged])
    fn, tn = positives - tp, negatives - fp
    beaten = [labels[i:].count(0) for i in range(9) if labels[i]]
    area, share = Rational(sum(beaten), positives * negatives), Rational(1, rng.pick([5, 10, 20]))
    q.require(tp and fp and fn and tn and fp != fn and 2 * area > 1)
    hits, alarms, misses = (tp, fp, fn) if target else (tn, fn, fp)
    precision, recall = Rational(hits, hits + alarms), Rational(hits, hits + misses)
    f1 = Rational(2 * hits, 2 * hits + alarms + misses)
    tpr, fpr = Rational(tp, positives), Rational(fp, negatives)

    def in_use(tpr: q.Exact, fpr: q.Exact) -> q.Exact:
        found = share * tpr
        return found / (found + (1 - share) * fpr) if 0 < tpr < 1 and 0 < fpr < 1 else None

    diluted = in_use(tpr, fpr)
    parts = [
        q.quantity(
            f"Compute the precision and the recall of class {target}, in this order.",
            [precision, recall],
            points=2,
            wrong=[
                ([recall, precision], "Precision divides by the predictions, recall by the truth."),
                ([Rational(tp, flagged), tpr], "Those are the scores of class 1."),
            ],
            steps=[
                f"Class {target} is predicted ${hits + alarms}$ times, of which ${hits}$ are "
                f"right, and it has ${hits + misses}$ cases. So the precision is "
                f"${q.tex(precision)}$, and the recall is ${q.tex(recall)}$."
            ],
        ),
        q.quantity(
            "Compute that class's $F_1$ score.",
            f1,
            decimals=2,
            follow=lambda a: 2 * a[0] * a[1] / (a[0] + a[1]) if a[0] != a[1] else None,
            wrong=[((precision + recall) / 2, "Take the harmonic mean, not the arithmetic one.")],
            steps=[
                f"It is their harmonic mean. $$F_1 = "
                f"{q.frac(2, q.signed_sum([1 / precision, 1 / recall]))} = {q.tex(f1)}$$"
            ],
        ),
        q.quantity(
            "Now let the threshold vary. Compute the area under the ROC curve, with class 1 as "
            "the positive class.",
            area,
            points=3,
            hint="It is the share of (positive, negative) pairs that the score orders rightly.",
            wrong=[
                (1 - area, "That is the area above the curve."),
                ((1 + tpr - fpr) / 2, "That uses one threshold only. Use them all."),
            ],
            steps=[
                "For each positive, count the negatives with a lower score. Divide by the number "
                f"of pairs. $${q.frac(q.signed_sum(beaten), q.products([positives], [negatives]))}"
                f" = {q.tex(area)}$$"
            ],
        ),
        q.quantity(
            f"In use, only a share of ${q.dec(share)}$ of the cases is in class 1. The true and "
            "false positive rates stay those of the first threshold. What is the precision of "
            "class 1 then?",
            diluted,
            points=2,
            hint="Precision is a posterior. Use Bayes' rule.",
            follow=lambda a: in_use(a[1], fpr) if target else in_use(tpr, 1 - a[1]),
            wrong=[(Rational(tp, flagged), "Precision depends on the shares of the classes.")],
            steps=[
                f"The true positive rate is ${q.tex(tpr)}$, and the false one ${q.tex(fpr)}$. $$"
                + q.frac(q.products([share], [tpr]), q.products([share, 1 - share], [tpr, fpr]))
                + f" = {q.tex(diluted)}$$"
            ],
        ),
    ]
    threshold = scores[flagged - 1]
    return q.Question(
        f"A detector of {subject} (class 1) scores nine test cases. It predicts class 1 if the "
        f"score is at least ${threshold}$, and class 0 otherwise."
        + q.table(["Score", *scores], [["Class", *labels]]),
        parts,
        given={
            "scores": scores,
            "labels": labels,
            "threshold": threshold,
            "target": target,
            "share": share,
        },
    )
