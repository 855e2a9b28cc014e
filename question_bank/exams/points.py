"""Sharing an exam's points among questions and parts, in whole numbers."""

from collections.abc import Sequence
from dataclasses import replace

from question_bank import QuestionError
from question_bank.model.question import Variant

Batch = Sequence[Variant]  # the variants of one question


def weighted(batches: Sequence[Batch], points: int | None) -> list[Batch]:
    """The same batches, worth `points` in all. The variants of a batch are worth the same."""
    least = [least_points([batch]) for batch in batches]
    own = [max(round(batch[0].points), n) for batch, n in zip(batches, least, strict=True)]
    if points is not None and points < sum(least):
        raise QuestionError(
            f"{points} points are too few: each of {sum(least)} parts needs one. Ask for more."
        )
    shares = own if points is None else apportion(points, own, least)
    return [[_worth(v, share) for v in batch] for batch, share in zip(batches, shares, strict=True)]


def least_points(batches: Sequence[Batch]) -> int:
    """One for each part."""
    return sum(max(len(variant.parts) for variant in batch) for batch in batches)


def apportion(total: int, weights: Sequence[float], least: Sequence[int]) -> list[int]:
    """Whole shares of `total` in proportion to `weights`, by Sainte-Laguë's method."""
    shares = list(least)
    for _ in range(total - sum(least)):
        shares[max(range(len(shares)), key=lambda i: weights[i] / (shares[i] + 0.5))] += 1
    return shares


def _worth(variant: Variant, points: int) -> Variant:
    shares = apportion(points, [part.points for part in variant.parts], [1] * len(variant.parts))
    parts = (replace(part, points=n) for part, n in zip(variant.parts, shares, strict=True))
    return replace(variant, parts=tuple(parts))
