import re
from decimal import Decimal
from html import unescape
from xml.etree import ElementTree

from question_bank.exams.export import export
from question_bank.exams.formats import moodle
from tests.question_bank.exams.formats.platforms import (
    assert_marks_alike,
    assert_well_formed,
)

FIELD = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V):([^}]*)\}")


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


def test_a_title_stays_text_in_moodle(manifest_of):
    manifest = manifest_of("shapley", title='A/B & <"C">')
    bank = ElementTree.fromstring(export(manifest, "moodle").files["moodle.xml"])
    assert bank.findtext(".//category/text") == '$course$/top/A//B & <"C">/shapley'
