"""Every template for Moodle, Canvas and Anki. The files must mark as `mark` does."""

import json
import re
import sqlite3
from contextlib import closing
from decimal import Decimal
from html import unescape
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from question_bank import mark
from question_bank.arithmetic.values import arranged
from question_bank.exams.export import export
from question_bank.exams.formats import automatic, moodle
from question_bank.exams.manifest import Numbers

FIELD = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V):([^}]*)\}")
MATHS = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]|\$\$.*?\$\$", re.S)


def assert_well_formed(html):
    """All LaTeX stands where MathJax looks for it, and `<` opens nothing but tags."""
    text = "".join(ElementTree.fromstring(f"<a>{re.sub('<(img|br).*?>', '', html)}</a>").itertext())
    assert not re.search(r"\\|\$", MATHS.sub("", text)), text


def assert_marks_alike(variant, part, ranges):
    """Just within each range earns full marks from `mark`, and just outside it earns none."""
    assert len(ranges) == len(part.expects.value.flat() if part.expects.shape else [0])
    middles = [(low + high) / 2 for low, high in ranges]

    def score(entries):
        typed = arranged([f"{entry:.14f}" for entry in entries], part.expects.shape)
        return mark(variant, {part.id: typed})[part.id].score

    step = Decimal("1e-9")
    assert score([min(low + step, m) for (low, _), m in zip(ranges, middles, strict=True)])
    assert score([max(high - step, m) for (_, high), m in zip(ranges, middles, strict=True)])
    assert score([ranges[0][0] - step, *middles[1:]]) == 0
    assert score([*middles[:-1], ranges[-1][1] + step]) == 0


def as_moodle_reads(text):
    return unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def test_moodle_marks_every_template_as_we_do(whole_bank, whole_manifest):
    made = export(whole_manifest, "moodle")
    variants = {variant.name: variant for variant in whole_bank.questions}
    seen = {}
    for item in ElementTree.fromstring(made.files["moodle.xml"]):
        if item.get("type") == "category":
            category = item.findtext("category/text").split("/")[3]
            continue
        name, ids = re.match(r"(\w+), seed \d+ \((.*)\)", item.findtext("name/text")).groups()
        variant, text = variants[name], item.findtext("questiontext/text")
        parts = [part for part in variant.parts if part.id in ids.split(", ")]
        seen |= {(name, part.id): item.get("type") for part in parts}
        assert name == category
        assert float(item.findtext("defaultgrade")) == sum(part.points for part in parts)
        assert_well_formed(FIELD.sub("", text))
        assert_well_formed(item.findtext("generalfeedback/text"))
        files = [file.get("name") for file in item.iter("file")]
        assert re.findall('@@PLUGINFILE@@/(.*?)"', text) == files
        assert len(files) == bool(variant.figure)
        if item.get("type") == "essay":
            assert_well_formed(item.findtext("graderinfo/text"))
            assert not FIELD.search(text)
        else:
            assert_cloze(variant, parts, FIELD.findall(text))
    assert set(seen) == {(v.name, part.id) for v in variants.values() for part in v.parts}
    essays = {place for place, kind in seen.items() if kind == "essay"}
    assert essays == {(essay.question, essay.part) for essay in made.essays}


def assert_cloze(variant, parts, fields):
    rates = set()
    for part in parts:
        size = 1 if part.kind in ("choice", "number") else len(part.expects.value)
        own, fields = fields[:size], fields[size:]
        rates.add(sum(int(weight) for weight, _, _ in own) / part.points)
        answers = [re.split("(?<!&)#", a) for *_, field in own for a in field.split("~")]
        right = [answer[1:] for answer, *_ in answers if answer.startswith("=")]
        if part.kind == "choice":
            assert [answer[0] for answer in right] == [part.key]
            assert len(answers) == len(part.expects.options)
        else:
            keys = [map(Decimal, answer.split(":")) for answer in right]
            assert_marks_alike(variant, part, [(key - slack, key + slack) for key, slack in keys])
        for answer, *feedback in answers:
            assert re.match("=|%0%", answer)
            assert len(feedback) <= 1
            assert_well_formed(as_moodle_reads(" ".join([answer, *feedback])))
    assert len(rates) == 1
    assert not fields


def test_cloze_syntax_in_an_option_survives():
    embedded = moodle._embedded(r"~ # $\{a\} < \frac{b}{c}$")
    assert not re.search("[~}]|(?<!&)#", embedded)
    assert as_moodle_reads(embedded) == r"~ # \(\{a\} &lt; \frac{b}{c}\)"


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


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        (Numbers(("0.25",), (), None, None, False), None),
        (Numbers(("0.333333333333",), (), None, None, True), "exact, and no short decimal"),
        (Numbers(("1", "2"), (2,), 3, "sign", False), "right up to sign"),
        (Numbers(("1",), (), 5, None, False), "finer than 4 decimals"),
    ],
)
def test_what_a_platform_would_mark_otherwise_is_an_essay(manifest_of, numbers, reason):
    part = manifest_of("shapley").papers[0].questions[0].parts[0]
    assert automatic.obstacle(replace(part, numbers=numbers), finest=4) == reason


def test_a_tie_passes_rounded_either_way_in_floats():
    [box] = automatic.boxes(Numbers(("419.5675",), (), 3, None, False))
    typed = (419.566, 419.567, 419.568, 419.569)
    passes = [abs(number - float(box.key)) <= float(box.tolerance) for number in typed]
    assert passes == [False, True, True, False]


def test_a_title_stays_text_on_platforms(manifest_of):
    manifest = manifest_of("shapley", count=2, title='A/B & <"C">')
    bank = ElementTree.fromstring(export(manifest, "moodle").files["moodle.xml"])
    assert bank.findtext(".//category/text") == '$course$/top/A//B & <"C">/shapley'
    archive = ZipFile(BytesIO(export(manifest, "qti").files["qti.zip"]))
    quizzes = [ElementTree.fromstring(archive.read(name))[0] for name in archive.namelist()[1:]]
    assert [quiz.get("title").split(",")[0] for quiz in quizzes] == [manifest.title] * 2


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
