"""Which parts a learning platform can mark, and with what tolerance."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from question_bank.exams.export import Essay
from question_bank.exams.manifest import Manifest, Numbers, Part

# Platforms compare floats, and a tie such as 419.5675 must still pass rounded either way.
SLACK = Decimal("1e-10")


@dataclass(frozen=True)
class Box:
    """A field for one number. `label` names the entry of a vector or matrix."""

    label: str
    key: Decimal
    tolerance: Decimal


def obstacle(part: Part, finest: int) -> str | None:
    """Why a platform that takes numbers of up to `finest` decimals cannot mark this part."""
    if part.options:
        return None
    if (numbers := part.numbers) is None:
        return {"rubric": "marked by a rubric"}.get(part.kind, f"a {part.kind}")
    if numbers.up_to:
        return f"right up to {numbers.up_to}"
    if numbers.decimals is None:
        longest = max(len(entry.partition(".")[2]) for entry in numbers.entries)
        return "exact, and no short decimal" if numbers.rounded or longest > finest else None
    return f"finer than {finest} decimals" if numbers.decimals > finest else None


def essays(manifest: Manifest, finest: int) -> dict[tuple[str, str], Essay]:
    """By question and part. What one variant needs holds for all, so that they stay alike."""
    found = {
        (name, part.id): Essay(name, part.id, reason)
        for name, batch in manifest.batches.items()
        for question in batch
        for part in question.parts
        if (reason := obstacle(part, finest))
    }
    return dict(sorted(found.items()))


def boxes(numbers: Numbers) -> list[Box]:
    decimals = numbers.decimals
    tolerance = Decimal(0) if decimals is None else Decimal(5).scaleb(-decimals - 1) + SLACK
    match numbers.shape:
        case (rows, columns):
            labels = [f"row {r + 1}, column {c + 1}" for r in range(rows) for c in range(columns)]
        case (size,):
            labels = [f"entry {index + 1}" for index in range(size)]
        case _:
            labels = [""]
    keys = map(Decimal, numbers.entries)
    return [Box(label, key, tolerance) for label, key in zip(labels, keys, strict=True)]


def instruction(numbers: Numbers) -> str:
    """Replaces the part's own, which allows fractions. Platforms do not read those."""
    wording = {None: "exactly", 0: "to the nearest integer", 1: "to 1 decimal"}
    precision = wording.get(numbers.decimals, f"to {numbers.decimals} decimals")
    form = "decimal numbers" if numbers.shape else "a decimal number"
    return f"Type {form} (like -0.25, not -1/4), {precision}."


def notes(manifest: Manifest, finest: int) -> Iterator[str]:
    """Where the platform's partial credit differs from that of `mark`."""
    by_hand = essays(manifest, finest)
    marked = [
        (name, part)
        for name, batch in manifest.batches.items()
        for question in batch
        for part in question.parts
        if (name, part.id) not in by_hand
    ]
    differences = {
        "Vectors and matrices earn their points entry by entry, not all or nothing": [
            (name, part) for name, part in marked if part.numbers and part.numbers.shape
        ],
        "The platform gives no follow-through marks": [(n, p) for n, p in marked if p.follows],
    }
    for difference, parts in differences.items():
        if names := dict.fromkeys(f"{name} ({part.id})" for name, part in parts):
            yield f"{difference}: {', '.join(names)}."
