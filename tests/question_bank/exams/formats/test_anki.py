import json
import re
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from question_bank.exams.export import export
from tests.question_bank.exams.formats.platforms import (
    MATHS,
    assert_well_formed,
)


def test_anki_has_a_card_for_every_template(whole_bank, whole_manifest):
    archive = ZipFile(BytesIO(export(whole_manifest, "anki").files["anki.apkg"]))
    media = set(json.loads(archive.read("media")).values())
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(archive.read("collection.anki2"))
        cards = database.execute("select flds, tags from notes join cards on nid = notes.id")
        for variant, (fields, tags) in zip(whole_bank.questions, cards, strict=True):
            front, back = fields.split("\x1f")
            assert variant.name in tags.split()
            assert_well_formed(front + back)
            assert not any(re.search("{{|}}", maths) for maths in MATHS.findall(fields))
            assert back.count("Key to") == sum(bool(part.key) for part in variant.parts)
            assert len(media & set(re.findall('src="(.*?)"', front))) == bool(variant.figure)
