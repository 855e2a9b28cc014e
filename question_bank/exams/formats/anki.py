"""An Anki package: a card for each variant, with the worked solution on its back."""

import json
import re
import sqlite3
from contextlib import closing
from hashlib import sha256
from itertools import count

import genanki

from question_bank.display.html import delimited
from question_bank.exams.export import Export
from question_bank.exams.formats.archive import zipped
from question_bank.exams.formats.pages import render
from question_bank.exams.manifest import Manifest

CREATED = 1_700_000_000  # a fixed time, so that the same exam gives the same bytes
NOTE = "Anki marks nothing: the student compares each answer with the back of the card."


def export(manifest: Manifest) -> Export:
    model = genanki.Model(
        _number("tenfold question"),
        "tenfold question",
        fields=[{"name": "Question"}, {"name": "Solution"}],
        templates=[
            {
                "name": "Question",
                "qfmt": "{{Question}}",
                "afmt": '{{FrontSide}}<hr id="answer">{{Solution}}',
            }
        ],
        css=render("anki.css", _maths),
    )
    deck = genanki.Deck(_number(manifest.title), manifest.title)
    figures: dict[str, str] = {}
    for batch in manifest.batches.values():
        for question in batch:
            front, back = (
                render("anki.html", _maths, question=question, back=back) for back in (False, True)
            )
            tags = ["_".join(tag.split()) for tag in (question.topic, question.kind, question.name)]
            deck.add_note(genanki.Note(model, [front, back], tags=tags))
            if question.figure:
                figures[f"{question.figure.name}.svg"] = question.figure.svg
    files = {
        "collection.anki2": _collection(deck),
        "media": json.dumps(dict(enumerate(figures))).encode(),
        **{str(index): svg.encode() for index, svg in enumerate(figures.values())},
    }
    return Export({"anki.apkg": zipped(files)}, notes=(NOTE,))


def _collection(deck: genanki.Deck) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), CREATED, count(CREATED * 1000))
        database.commit()
        return database.serialize()


def _number(name: str) -> int:
    """Anki tells decks and note types apart by a number, which must be stable."""
    return 2**30 + int.from_bytes(sha256(name.encode()).digest()) % 2**30


def _maths(latex: str, displayed: bool) -> str:
    """Doubled braces are Anki's own syntax."""
    return delimited(re.sub(r"([{}])(?=\1)", r"\1 ", latex), displayed)
