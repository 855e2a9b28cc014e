import re
from decimal import Decimal
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from question_bank.exams.export import export
from tests.question_bank.exams.formats.platforms import assert_marks_alike, assert_well_formed


def test_canvas_marks_every_template_as_we_do(whole_bank, whole_manifest):
    made = export(whole_manifest, "qti")
    archive = ZipFile(BytesIO(made.files["qti.zip"]))
    contents = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    quiz, *figures = [file.get("href") for file in contents.findall(".//{*}file")]
    assert {quiz, *figures, "imsmanifest.xml"} == set(archive.namelist())
    xml = archive.read(quiz).decode()
    assert set(re.findall(r"FILEBASE\$/(.*?svg)", xml)) == set(figures)
    items = ElementTree.fromstring(xml).findall(".//{*}item")
    assert len({item.get("ident") for item in items}) == len(items)
    places = {}
    for item in items:
        places.setdefault(tuple(item.get("title").split()[:2]), []).append(item)
        for text in item.findall(".//{*}mattext"):
            assert_well_formed(text.text)
        links = {link.get("linkrefid") for link in item.findall(".//{*}displayfeedback")}
        assert links == {feedback.get("ident") for feedback in item.findall("{*}itemfeedback")}
    essays = {(essay.question, essay.part) for essay in made.essays}
    questions = whole_manifest.papers[0].questions
    for variant, question in zip(whole_bank.questions, questions, strict=True):
        assert ("Question", question.number) in places
        for part in variant.parts:
            own = places[question.number, f"({part.id})"]
            assert_canvas_items(variant, part, own, (variant.name, part.id) in essays)


def assert_canvas_items(variant, part, items, essay):
    fields = [[entry.text for entry in item.findall(".//{*}fieldentry")] for item in items]
    assert sum(float(points) for _, points in fields) == pytest.approx(part.points)
    scoring = [c for item in items for c in item.findall(".//{*}setvar/../{*}conditionvar")]
    if essay:
        assert (fields[0][0], scoring) == ("essay_question", [])
    elif part.kind == "choice":
        [[right]] = scoring
        option = items[0].find(f".//{{*}}response_label[@ident='{right.text}']//{{*}}mattext")
        assert option.text.startswith(f"<div>{part.key})")
    else:
        ranges = [tuple(Decimal(bound.text) for bound in bounds) for bounds in scoring]
        assert_marks_alike(variant, part, ranges)


def test_a_title_stays_text_in_canvas(manifest_of):
    manifest = manifest_of("shapley", count=2, title='A/B & <"C">')
    archive = ZipFile(BytesIO(export(manifest, "qti").files["qti.zip"]))
    quizzes = [ElementTree.fromstring(archive.read(name))[0] for name in archive.namelist()[1:]]
    assert [quiz.get("title").split(",")[0] for quiz in quizzes] == [manifest.title] * 2
