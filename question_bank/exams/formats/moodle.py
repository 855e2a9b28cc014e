"""Moodle XML. A variant is a cloze question, and an essay for the parts that cloze cannot mark."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import gcd, lcm

from markupsafe import Markup

from question_bank.display.html import delimited, inline, typeset
from question_bank.exams.export import Export
from question_bank.exams.formats import automatic
from question_bank.exams.formats.pages import render
from question_bank.exams.manifest import Manifest, Part, Question

FINEST = 8

_ENTITIES = str.maketrans({"&": "&amp;", "#": "&#35;", "~": "&#126;", "}": "&#125;", "\n": "&#10;"})


@dataclass(frozen=True)
class Item:
    """One Moodle question. `fields` has, by part, the rows of its cloze fields."""

    question: Question
    parts: list[Part]
    fields: dict[str, list[list[Markup]]]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)


def export(manifest: Manifest) -> Export:
    essays = automatic.essays(manifest, FINEST)
    categories: dict[str, list[Item]] = {}
    for name, batch in manifest.batches.items():
        items = [item for question in batch for item in _items(question, essays)]
        mixed = any(item.fields for item in items)
        for item in items:
            category = f"{name}/essay" if mixed and not item.fields else name
            categories.setdefault(category, []).append(item)
    xml = render(
        "moodle.xml",
        delimited,
        course=manifest.title.replace("/", "//"),
        categories=dict(sorted(categories.items())),
        instruction=automatic.instruction,
    )
    notes = list(automatic.notes(manifest, FINEST))
    notes.append("In the quiz, set each question's maximum mark to the points in its name.")
    return Export({"moodle.xml": xml.encode()}, tuple(essays.values()), tuple(notes))


def _items(question: Question, essays: Collection[tuple[str, str]]) -> Iterator[Item]:
    by_hand = [part for part in question.parts if (question.name, part.id) in essays]
    if marked := [part for part in question.parts if part not in by_hand]:
        # Weights are whole numbers, so all are scaled until each part's boxes share it evenly.
        sizes = [len(part.numbers.entries) if part.numbers else 1 for part in marked]
        scale = lcm(*(n // gcd(n, part.points) for part, n in zip(marked, sizes, strict=True)))
        yield Item(question, marked, {p.id: _fields(p, p.points * scale) for p in marked})
    if by_hand:
        yield Item(question, by_hand, {})


def _fields(part: Part, weight: int) -> list[list[Markup]]:
    if part.numbers is None:
        options = [
            f"{'=' if o.right else '%0%'}{o.letter}) {_embedded(o.text)}#{_embedded(o.explanation)}"
            for o in part.options
        ]
        return [[_field(weight, "MULTICHOICE_V", options)]]
    boxes = automatic.boxes(part.numbers)
    fields = []
    for box in boxes:
        answers = [f"={box.key:f}:{box.tolerance:f}"]
        answers += [
            f"%0%{mistake.number}:{box.tolerance:f}#{_embedded(mistake.feedback)}"
            for mistake in part.mistakes
            if mistake.number
        ]
        fields.append(_field(weight // len(boxes), "NUMERICAL", answers))
    width = part.numbers.shape[-1] if part.numbers.shape else 1
    return [fields[start : start + width] for start in range(0, len(fields), width)]


def _field(weight: int, kind: str, answers: list[str]) -> Markup:
    return Markup(f"{{{weight}:{kind}:{'~'.join(answers)}}}")


@lru_cache(maxsize=4096)
def _embedded(markdown: str) -> str:
    r"""HTML for within a field. Moodle decodes its entities, and then turns `\}` into `}`."""
    html = inline(typeset(markdown, delimited))
    return html.replace(r"\}", r"\\}").replace(r"\#", r"\\#").translate(_ENTITIES)
