"""A variant and its marks as the JSON of `tenfold question --json`."""

from collections.abc import Mapping

from question_bank.marking.marker import Mark
from question_bank.model.parts import Part
from question_bank.model.question import Variant


def record(variant: Variant, marks: Mapping[str, Mark]) -> dict[str, object]:
    return {
        "name": variant.name,
        "seed": variant.seed,
        "text": variant.described_text,
        "solution": variant.solution,
        "parts": [_part(part, marks.get(part.id)) for part in variant.parts],
    }


def _part(part: Part, mark: Mark | None) -> dict[str, object]:
    fields: dict[str, object] = {
        "id": part.id,
        "kind": part.kind,
        "prompt": part.prompt,
        "points": part.points,
        "key": part.key,
    }
    if mark:
        fields |= {"score": mark.score, "read_as": mark.read_as, "feedback": mark.feedback}
    return fields
